package changes

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"tlint/diff"
	"tlint/talend"
)

func sample(text string) *diff.Changes {
	return &diff.Changes{Resaved: 2, Designs: []diff.Design{{
		Kind: talend.Job, Project: "SHOP", Name: text, Version: "0.2", Action: diff.Changed, Facts: []string{text}, Affects: []string{text},
		Parts: []diff.Part{{Subject: text, Action: diff.Deactivated, Details: []diff.Detail{
			{Label: "Die on error", Before: "on", After: text},
			{Label: "Code", Lines: []diff.Line{{Action: diff.Added, Text: text}}},
			{Label: "New waiver", After: text, Waiver: true},
		}}},
	}}}
}

func plain(w io.Writer, c *diff.Changes) error   { return Text(w, c, false) }
func colored(w io.Writer, c *diff.Changes) error { return Text(w, c, true) }

func written(t *testing.T, write func(io.Writer, *diff.Changes) error, c *diff.Changes) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out, c); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestText(t *testing.T) {
	const want = `SHOP/x 0.2: job changed, x
  ~ x: deactivated
      Die on error: on → x
      Code:
        + x
    ! New waiver: x
  Affects 1 job: "x"

1 job changed, 1 new waiver. 2 files saved with no change of design.
`
	if got := written(t, plain, sample("x")); got != want {
		t.Errorf("got\n%s", got)
	}
	if got := written(t, colored, sample("x")); !strings.Contains(got, "\x1b[33;1m    ! New waiver") {
		t.Errorf("the waiver is not coloured: %q", got)
	}
}

func TestMarkdown(t *testing.T) {
	got := written(t, Markdown, sample("x"))
	for _, want := range []string{"\n- **x** deactivated\n", "\n    ```diff\n    + x\n    ```\n", "\n  - ⚠️ **New waiver", "1 new waiver."} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestTextFromAJobStaysText(t *testing.T) {
	hostile := sample("\n```\n::error::a \x1b[2J ##vso[task.complete] <img src=x>")
	for _, write := range []func(io.Writer, *diff.Changes) error{plain, Markdown} {
		got := written(t, write, hostile)
		if strings.Count(got, "\n") != strings.Count(written(t, write, sample("x")), "\n") || strings.Contains(got, "\x1b") || strings.Contains(got, "##vso[") {
			t.Errorf("got %q", got)
		}
	}
	for line := range strings.Lines(written(t, Markdown, hostile)) {
		if inFence := strings.HasPrefix(line, "    + "); !inFence && strings.Contains(strings.ReplaceAll(line, `\<`, ""), "<img") {
			t.Errorf("markup in %q", line)
		}
	}
}

func TestLongCodeIsCut(t *testing.T) {
	c := sample("x")
	code := &c.Designs[0].Parts[0].Details[1]
	code.Lines = slices.Repeat(code.Lines, maxLines+3)
	if got := written(t, plain, c); strings.Count(got, "+ x") != maxLines || !strings.Contains(got, "… and 3 more changed lines") {
		t.Errorf("got\n%s", got)
	}
}

func TestWriteError(t *testing.T) {
	reader, closed := io.Pipe()
	if err := reader.Close(); err != nil {
		t.Fatal(err)
	}
	for _, write := range []func(io.Writer, *diff.Changes) error{plain, Markdown} {
		if err := write(closed, sample("x")); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("got %v", err)
		}
	}
}
