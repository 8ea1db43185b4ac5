package changes

import (
	"bufio"
	"fmt"
	"io"

	"tlint/diff"
	"tlint/internal/inert"
)

// Markdown writes the changes as a section of a pull-request comment.
func Markdown(w io.Writer, c *diff.Changes) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "### Design changes\n\n%s\n", summary(c))
	for _, design := range c.Designs {
		fmt.Fprintf(out, "\n#### %s\n", inert.Markdown(title(&design)+": "+status(&design)))
		if len(design.Parts) > 0 {
			fmt.Fprintln(out)
		}
		for _, part := range design.Parts {
			markdownPart(out, &part)
		}
		if len(design.Affects) > 0 {
			fmt.Fprintf(out, "\n%s\n", inert.Markdown(affects(&design)))
		}
	}
	return out.Flush()
}

func markdownPart(out io.Writer, part *diff.Part) {
	fmt.Fprintf(out, "- **%s** %s\n", inert.Markdown(part.Subject), part.Action)
	for _, detail := range part.Details {
		text := inert.Markdown(describe(&detail))
		if detail.Waiver {
			text = "⚠️ **" + text + "**"
		}
		fmt.Fprintf(out, "  - %s\n", text)
		if len(detail.Lines) == 0 {
			continue
		}
		// Each line starts with a sign, so none can close the fence.
		fmt.Fprintln(out, "    ```diff")
		for _, line := range patch(&detail) {
			fmt.Fprintf(out, "    %s\n", inert.Line(line.Text))
		}
		fmt.Fprintln(out, "    ```")
	}
}
