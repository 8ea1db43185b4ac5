package report

import (
	"bufio"
	"io"
	"strings"

	"github.com/fatih/color"

	"tlint/internal/inert"
	"tlint/internal/phrase"
	"tlint/rules"
)

// terminal writes lines for a person to read. Its buffer keeps the first write error for Flush.
type terminal struct {
	*bufio.Writer
	base                      string // the folder that paths are given from
	width                     int    // 0 leaves lines whole, for a file or a log
	plain, bold, faint, green style
	cyan                      style
	levels                    [rules.Error + 1]style
}

// style defuses text and then colours it. All text reaches a terminal through one.
type style func(text string) string

func newTerminal(w io.Writer, base string, colored bool) *terminal {
	styled := func(attributes ...color.Attribute) style {
		return func(text string) string { return inert.Paint(text, colored, attributes...) }
	}
	return &terminal{
		Writer: bufio.NewWriterSize(w, 64<<10),
		base:   base,
		plain:  inert.Line,
		bold:   styled(color.Bold),
		faint:  styled(color.Faint),
		green:  styled(color.FgGreen, color.Bold),
		cyan:   styled(color.FgCyan),
		levels: [...]style{
			rules.Off:     inert.Line,
			rules.Note:    styled(color.FgCyan, color.Bold),
			rules.Warning: styled(color.FgYellow, color.Bold),
			rules.Error:   styled(color.FgRed, color.Bold),
		},
	}
}

// line writes parts that are already safe. Callers keep a space between those from a job.
func (t *terminal) line(parts ...string) {
	for _, part := range parts {
		_, _ = t.WriteString(part)
	}
	_ = t.WriteByte('\n')
}

// paragraph writes a safe lead that is indent columns wide, then text whose further lines start under its first.
func (t *terminal) paragraph(lead string, indent int, paint style, text string) {
	for _, line := range phrase.Hang(inert.Line(text), indent, t.width) {
		t.line(lead, paint(line))
		lead = strings.Repeat(" ", indent)
	}
}
