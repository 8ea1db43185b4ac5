package report

import (
	"strings"
	"unicode/utf8"

	"tlint/internal/inert"
	"tlint/internal/phrase"
	"tlint/lint"
	"tlint/rules"
)

// costTitles head the findings of each cost.
var costTitles = [...]string{
	rules.CostsTable:     "Can cost a table or a transaction",
	rules.CostsBatch:     "Can cost a batch of rows",
	rules.CostsFile:      "Can cost a file",
	rules.CostsRun:       "Can cost a run",
	rules.CostsRow:       "Can cost single rows",
	rules.CostsStructure: "Structure, logging and secrets",
}

func (t *terminal) findings(findings []*rules.Finding) {
	entries := fold(findings)
	for i, e := range entries {
		cost := e[0].EffectiveCost()
		opensCost := i == 0 || cost != entries[i-1][0].EffectiveCost()
		if opensCost {
			t.line(t.bold("== " + costTitles[cost] + " =="))
			t.line()
		}
		if opensCost || e.isShared() || entries[i-1].isShared() || e[0].Path != entries[i-1][0].Path {
			t.line(t.bold(e.heading(t.base)))
		}
		if e.isShared() {
			t.sharedCause(e)
		} else {
			t.equalFindings(e)
		}
		t.line()
	}
}

// heading names the design that holds a place, or else its file.
func heading(base string, place *rules.Place) string {
	if place.Item == nil {
		return lint.RelativePath(base, place.Path)
	}
	return treePath(place.Item)
}

// sharedCause writes one cause with the first few of its designs.
func (t *terminal) sharedCause(e entry) {
	t.title(e[0], "")
	t.paragraph("    ", 4, t.plain, e[0].Message)
	named, rest := first(e, namedPlaces)
	for _, finding := range named {
		t.detail(t.faint, "in:", treePath(finding.Item))
		t.at(finding)
	}
	if rest > 0 {
		t.detail(t.faint, "", "and "+more(rest)+": --format json lists them all, or name a job's file")
	}
	t.fix(e[0])
}

// equalFindings writes the first in full, and where each of the others is.
func (t *terminal) equalFindings(e entry) {
	var remarks []string
	if len(e) > 1 {
		remarks = append(remarks, "and "+more(len(e)-1)+" like it")
	}
	if reach := jobletReach(e[0]); reach != "" {
		remarks = append(remarks, "("+reach+")")
	}
	t.title(e[0], labelled(e[0]), remarks...)
	t.paragraph("    ", 4, t.plain, e[0].Message)
	t.at(e[0])
	t.evidence(e[0])
	t.fix(e[0])
	for _, finding := range e[1:] {
		t.detail(t.faint, "also:", labelled(finding))
		t.at(finding)
	}
}

// title writes the line that opens a finding: its level and rule, a name, and faint remarks.
// A part that would pass the terminal's edge starts a new line.
func (t *terminal) title(finding *rules.Finding, name string, remarks ...string) {
	const indent = "   "
	line := "  " + t.levels[finding.Level](levelAndRule(finding))
	column := len("  " + levelAndRule(finding))
	add := func(paint style, text string) {
		if text == "" {
			return
		}
		for _, part := range phrase.Hang(inert.Line(text), len(indent+" "), t.width) {
			width := utf8.RuneCountInString(" " + part)
			if t.width > 0 && column+width > t.width {
				t.line(line)
				line = indent
				column = len(indent)
			}
			line += " " + paint(part)
			column += width
		}
	}
	add(t.bold, name)
	for _, remark := range remarks {
		add(t.faint, remark)
	}
	t.line(line)
}

func (t *terminal) at(finding *rules.Finding) {
	t.line("      ", t.faint("at:"), " ", t.cyan(clickable(t.base, &finding.Place)))
}

func (t *terminal) evidence(finding *rules.Finding) {
	if steps := chain(finding); len(steps) > 1 {
		t.detail(t.faint, "path:", strings.Join(steps, " -> "))
	}
	related, rest := first(finding.Related, textRelated)
	for _, evidence := range related {
		where := "line " + itoa(position(&evidence.Place).Line)
		if evidence.Path != finding.Path {
			where = clickable(t.base, &evidence.Place)
		}
		t.detail(t.faint, "see:", explain(&evidence)+" ("+where+")")
	}
	if rest > 0 {
		t.line("          ", t.faint("and "+more(rest)))
	}
}

func (t *terminal) fix(finding *rules.Finding) {
	if finding.Fix != "" {
		t.detail(t.green, "fix:", finding.Fix)
	}
}

// detail writes one labelled part of a finding.
func (t *terminal) detail(paint style, name, text string) {
	const column = len("    path: ")
	t.paragraph(strings.Repeat(" ", column-len(name)-1)+paint(name)+" ", column, t.plain, text)
}
