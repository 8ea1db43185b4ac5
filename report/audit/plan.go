package audit

import (
	"cmp"
	"maps"
	"slices"
)

// Fix is one step of the plan: one kind of change, wherever it is needed. Its figures hold once
// the steps before it are done.
type Fix struct {
	Action string `json:"action"`
	// Rule is empty for the step that adds catchers, which answers to no single rule.
	Rule string `json:"rule,omitempty"`
	// Unlisted is set when the rule is off, so that the audit does not list its findings.
	Unlisted bool   `json:"unlisted,omitempty"`
	Problem  string `json:"problem"`
	How      string `json:"how"`
	// Shortcut is a single change that spares many of the edits.
	Shortcut string `json:"shortcut,omitempty"`
	// Edits counts the places to change, Designs those that they lie in, and Joblets the joblets among them.
	Edits   int `json:"edits"`
	Designs int `json:"designs"`
	Joblets int `json:"joblets"`
	// Types are the types of component that need most of the edits.
	Types []TypeEdits `json:"component_types"`
	// StartWith are the designs in which an edit does the most good.
	StartWith []Repair `json:"start_with"`
	// Clears counts the entry jobs that lose a whole exposure, and Cleared says how each figure falls.
	Clears  int       `json:"clears"`
	Cleared []Cleared `json:"cleared"`
	// Remaining counts the entry jobs that still have any exposure afterwards.
	Remaining int `json:"remaining"`
}

// TypeEdits counts a step's edits on one type of component.
type TypeEdits struct {
	Type  string `json:"type"`
	Edits int    `json:"edits"`
}

// Cleared is how far a step lowers one figure.
type Cleared struct {
	Exposure Exposure `json:"exposure"`
	Before   int      `json:"before"`
	After    int      `json:"after"`
}

const (
	mostFixes    = 7
	mostExamples = 3
)

// campaign is all the causes of one kind, and the entry jobs to which they give each exposure.
type campaign struct {
	kind          int
	causes, edits []cause
	entries       [len(exposures)][]int
}

// debts count, for each entry job and exposure, the campaigns that it still waits for.
type debts [][len(exposures)]int

func (d debts) change(c *campaign, by int) {
	for exposure, entries := range c.entries {
		for _, entry := range entries {
			d[entry][exposure] += by
		}
	}
}

// clearedBy counts the entry jobs for which the campaign is the last of an exposure.
func (d debts) clearedBy(c *campaign) int {
	cleared := map[int]bool{}
	for exposure, entries := range c.entries {
		for _, entry := range entries {
			if d[entry][exposure] == 1 {
				cleared[entry] = true
			}
		}
	}
	return len(cleared)
}

func (d debts) exposed() (byExposure [len(exposures)]int, atAll int) {
	for _, owed := range d {
		atAll += count(owed != [len(exposures)]int{})
		for exposure, campaigns := range owed {
			byExposure[exposure] += count(campaigns > 0)
		}
	}
	return byExposure, atAll
}

func (b *builder) plan(causes []cause, sole []int) []Fix {
	plan, left, owed := []Fix{}, b.campaigns(causes), make(debts, len(b.Designs))
	for _, c := range left {
		owed.change(c, +1)
	}
	for len(left) > 0 && len(plan) < mostFixes {
		best := slices.MinFunc(left, func(x, y *campaign) int {
			return cmp.Or(owed.clearedBy(y)-owed.clearedBy(x), len(x.edits)-len(y.edits))
		})
		left = slices.DeleteFunc(left, func(c *campaign) bool { return c == best })
		fix := b.describeFix(best, sole)
		fix.Clears = owed.clearedBy(best)
		before, _ := owed.exposed()
		owed.change(best, -1)
		after, remaining := owed.exposed()
		for at, exposure := range exposures {
			if after[at] < before[at] {
				fix.Cleared = append(fix.Cleared, Cleared{exposure.id, before[at], after[at]})
			}
		}
		fix.Remaining = remaining
		plan = append(plan, fix)
	}
	return plan
}

// campaigns leaves out the kinds that expose no entry job.
func (b *builder) campaigns(causes []cause) (campaigns []*campaign) {
	byKind := groupBy(causes, kindOf)
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		c := &campaign{kind: kind, causes: byKind[kind], edits: editsOf(byKind[kind])}
		for at, exposure := range exposures {
			harmful := slices.DeleteFunc(slices.Clone(c.causes), func(c cause) bool { return c.harm&exposure.harm == 0 })
			c.entries[at] = b.entriesAbove(jobsOf(harmful))
		}
		if len(slices.Concat(c.entries[:]...)) > 0 {
			campaigns = append(campaigns, c)
		}
	}
	return campaigns
}

func (b *builder) describeFix(c *campaign, sole []int) Fix {
	fix := Fix{Action: b.action(c.kind), Edits: len(c.edits), Types: []TypeEdits{}, Cleared: []Cleared{}}
	for design := range groupBy(c.edits, designOf) {
		fix.Designs++
		fix.Joblets += count(design != noDesign && b.Designs[design].Joblet)
	}
	if c.kind == noCatcher {
		fix.Problem, fix.How, fix.Shortcut = noCatcherProblem, b.howToCatch(c.edits), b.catchShortcut(c.edits)
	} else {
		rule := b.causeRules[c.kind]
		fix.Rule, fix.Problem, fix.How, fix.Types = rule.ID, rule.Summary, rule.Fix, b.typesOf(c.edits)
		fix.Unlisted = c.kind >= len(b.result.Rules)
	}
	repairs := b.repairs(c.causes, sole)
	slices.SortStableFunc(repairs, func(x, y Repair) int { return y.Reaches - x.Reaches })
	fix.StartWith = firstOf(repairs, mostExamples)
	return fix
}

func (b *builder) typesOf(edits []cause) (types []TypeEdits) {
	byType := groupBy(edits, func(edit cause) string {
		if node := b.nodeOf(b.causeFindings[edit.finding]); node != nil {
			return node.Type
		}
		return ""
	})
	delete(byType, "")
	for name, held := range byType {
		types = append(types, TypeEdits{name, len(held)})
	}
	slices.SortFunc(types, func(x, y TypeEdits) int { return cmp.Or(y.Edits-x.Edits, cmp.Compare(x.Type, y.Type)) })
	return firstOf(types, mostExamples)
}
