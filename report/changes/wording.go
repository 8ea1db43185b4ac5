// Package changes writes a design diff as text or Markdown.
package changes

import (
	"path"
	"slices"
	"strings"

	"tlint/diff"
	"tlint/internal/phrase"
	"tlint/talend"
)

// How much of a long list is written before the rest is counted.
const (
	maxLines    = 40
	maxAffected = 10
)

var signs = map[diff.Action]string{diff.Added: "+", diff.Removed: "-"}

// sign marks a line as a patch does; ~ is any other change.
func sign(action diff.Action) string {
	if mark, found := signs[action]; found {
		return mark
	}
	return "~"
}

func title(design *diff.Design) string {
	return strings.TrimSpace(path.Join(design.Project, design.Folder, design.Name) + " " + design.Version)
}

// status is such as "job changed, renamed from load".
func status(design *diff.Design) string {
	kind := "file or folder"
	if design.Kind != talend.NotDesign {
		kind = design.Kind.String()
	}
	return strings.Join(append([]string{kind + " " + string(design.Action)}, design.Facts...), ", ")
}

func describe(detail *diff.Detail) string {
	value := detail.After
	if detail.Before != "" {
		value = detail.Before + " → " + value
	}
	switch {
	case value == "":
		value = detail.Remark
	case detail.Remark != "":
		value += " (" + detail.Remark + ")"
	}
	return strings.TrimSpace(detail.Label + ": " + value)
}

// patch returns the lines to write for changed code or rows.
func patch(detail *diff.Detail) []diff.Line {
	lines := slices.Clone(detail.Lines[:min(len(detail.Lines), maxLines)])
	for i, line := range lines {
		if lines[i].Text = sign(line.Action) + " " + line.Text; line.Action == diff.Changed {
			lines[i].Text += "   (a masked part changed)"
		}
	}
	if rest := len(detail.Lines) - len(lines); rest > 0 {
		lines = append(lines, diff.Line{Text: "… and " + phrase.Count(rest, "more changed line")})
	}
	return lines
}

func affects(design *diff.Design) string {
	return "Affects " + phrase.Count(len(design.Affects), "job") + ": " + phrase.List(design.Affects, maxAffected)
}

func summary(c *diff.Changes) string {
	var counts []string
	for _, action := range []diff.Action{diff.Changed, diff.Added, diff.Removed, diff.Binned, diff.Restored, diff.Unreadable} {
		for _, kind := range []talend.Kind{talend.Job, talend.Joblet, talend.NotDesign} {
			count := 0
			for _, design := range c.Designs {
				if design.Action == action && design.Kind == kind {
					count++
				}
			}
			if count > 0 {
				counts = append(counts, phrase.Count(count, kind.String())+" "+string(action))
			}
		}
	}
	if waivers := c.NewWaivers(); waivers > 0 {
		counts = append(counts, phrase.Count(waivers, "new waiver"))
	}
	text := "No job or joblet changed."
	if len(counts) > 0 {
		text = strings.Join(counts, ", ") + "."
	}
	if c.Resaved > 0 {
		text += " " + phrase.Count(c.Resaved, "file") + " saved with no change of design."
	}
	return text
}
