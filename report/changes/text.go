package changes

import (
	"bufio"
	"io"

	ansi "github.com/fatih/color"

	"tlint/diff"
	"tlint/internal/inert"
)

var colors = map[diff.Action][]ansi.Attribute{diff.Added: {ansi.FgGreen}, diff.Removed: {ansi.FgRed}}

// Text writes the changes for a terminal.
func Text(w io.Writer, c *diff.Changes, color bool) error {
	out := terminal{bufio.NewWriter(w), color}
	for _, design := range c.Designs {
		out.line("", title(&design)+": "+status(&design), ansi.Bold)
		for _, part := range design.Parts {
			out.part(&part)
		}
		if len(design.Affects) > 0 {
			out.line("  ", affects(&design), ansi.FgCyan)
		}
		out.line("", "")
	}
	out.line("", summary(c))
	return out.Flush()
}

type terminal struct {
	*bufio.Writer
	color bool
}

func (t terminal) line(indent, text string, attributes ...ansi.Attribute) {
	_, _ = t.WriteString(inert.Paint(indent+text, t.color, attributes...) + "\n") // Flush reports a failure
}

func (t terminal) part(part *diff.Part) {
	heading := sign(part.Action) + " " + part.Subject
	if part.Action == diff.Activated || part.Action == diff.Deactivated {
		heading += ": " + string(part.Action)
	}
	t.line("  ", heading, colors[part.Action]...)
	for _, detail := range part.Details {
		if detail.Waiver {
			t.line("    ", "! "+describe(&detail), ansi.FgYellow, ansi.Bold)
			continue
		}
		t.line("      ", describe(&detail))
		for _, line := range patch(&detail) {
			t.line("        ", line.Text, colors[line.Action]...)
		}
	}
}
