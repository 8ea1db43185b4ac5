package audit

import (
	"cmp"
	"maps"
	"slices"
)

// Change is what has improved or worsened since an earlier audit.
type Change struct {
	Date   string `json:"date"`
	Commit string `json:"commit"`
	// Before is the earlier audit's summary.
	Before  Tally          `json:"before"`
	Figures []FigureChange `json:"figures"`
	// New and Fixed count findings of the rules that ran both times. Removed counts those whose
	// design has left the audit, cannot be read or is now spared the rule, which nobody has fixed.
	New     int          `json:"new"`
	Fixed   int          `json:"fixed"`
	Removed int          `json:"removed"`
	Rules   []RuleChange `json:"rules"`
	// NotCompared are the rules that ran only one of the two times.
	NotCompared []string `json:"not_compared"`
}

// FigureChange lists the entry jobs that have gained an exposure, and those that have lost it.
type FigureChange struct {
	Exposure Exposure `json:"exposure"`
	// Comparable is false if different rules fed the figure; Worsened and Improved are then empty.
	Comparable bool  `json:"comparable"`
	Before     int   `json:"before"`
	Now        int   `json:"now"`
	Worsened   []int `json:"worsened"`
	Improved   []int `json:"improved"`
}

// RuleChange counts one rule's new and fixed findings.
type RuleChange struct {
	Rule  string `json:"rule"`
	New   int    `json:"new"`
	Fixed int    `json:"fixed"`
}

func compare(before, now *Audit) *Change {
	change := &Change{Date: before.Date, Commit: before.Coverage.Commit, Before: before.Summary.Tally, NotCompared: []string{}}
	runs := map[string]int{}
	for _, rule := range slices.Concat(before.Rules, now.Rules) {
		runs[rule.ID]++
	}
	for _, id := range slices.Sorted(maps.Keys(runs)) {
		if runs[id] == 1 {
			change.NotCompared = append(change.NotCompared, id)
		}
	}
	earlier := before.readableDesigns()
	change.compareFindings(before, now, earlier)
	for _, figure := range now.Summary.Figures {
		change.Figures = append(change.Figures, change.compareFigure(figure, before, now, earlier))
	}
	return change
}

func (a *Audit) readableDesigns() map[string]*Design {
	designs := make(map[string]*Design, len(a.Designs))
	for at := range a.Designs {
		if design := &a.Designs[at]; !design.Unreadable {
			designs[design.ID] = design
		}
	}
	return designs
}

func (d *Design) spared(rule string) bool { return d != nil && slices.Contains(d.RulesOff, rule) }

// identity is like a fingerprint, but names a project by its name, not its folder: two audits
// are often of two exports that lie in different places.
type identity struct{ design, file, rule, component, subject string }

func (a *Audit) identify(finding *Finding) identity {
	id := identity{rule: finding.Rule, component: finding.Component, subject: finding.Subject}
	if finding.Design == noDesign {
		id.file = finding.File
	} else {
		id.design = a.Designs[finding.Design].ID
	}
	return id
}

func (c *Change) compareFindings(before, now *Audit, earlier map[string]*Design) {
	unmatched, byRule := map[identity]int{}, map[string]RuleChange{}
	note := func(rule string, added, fixed int) {
		c.New, c.Fixed = c.New+added, c.Fixed+fixed
		byRule[rule] = RuleChange{rule, byRule[rule].New + added, byRule[rule].Fixed + fixed}
	}
	for at := range before.Findings {
		unmatched[before.identify(&before.Findings[at])]++
	}
	for at := range now.Findings {
		finding := &now.Findings[at]
		if id := now.identify(finding); unmatched[id] > 0 {
			unmatched[id]--
		} else if !slices.Contains(c.NotCompared, id.rule) && !earlier[id.design].spared(id.rule) {
			finding.New = true
			note(finding.Rule, 1, 0)
		}
	}
	readable := now.readableDesigns()
	for id, gone := range unmatched {
		switch {
		case gone == 0 || slices.Contains(c.NotCompared, id.rule):
		case id.design != "" && readable[id.design] == nil, readable[id.design].spared(id.rule):
			c.Removed += gone
		default:
			note(id.rule, 0, gone)
		}
	}
	c.Rules = slices.AppendSeq([]RuleChange{}, maps.Values(byRule))
	slices.SortFunc(c.Rules, func(x, y RuleChange) int { return cmp.Or(y.New+y.Fixed-x.New-x.Fixed, cmp.Compare(x.Rule, y.Rule)) })
}

func (c *Change) compareFigure(figure Figure, before, now *Audit, earlier map[string]*Design) FigureChange {
	change := FigureChange{Exposure: figure.Exposure, Before: c.Before.ByExposure[figure.Exposure], Now: figure.Exposed, Worsened: []int{}, Improved: []int{}}
	change.Comparable = slices.ContainsFunc(before.Summary.Figures, func(old Figure) bool {
		return old.Exposure == figure.Exposure && slices.Equal(old.RulesOff, figure.RulesOff)
	}) && !c.rulesDifferFor(figure.Exposure, before) && !c.rulesDifferFor(figure.Exposure, now)
	for at := range now.Designs {
		job := &now.Designs[at]
		old := earlier[job.ID]
		was := old != nil && slices.Contains(old.Exposures, figure.Exposure)
		switch is := slices.Contains(job.Exposures, figure.Exposure); {
		case !job.Entry || !change.Comparable:
		case is && !was:
			change.Worsened = append(change.Worsened, at)
		case was && !is && (old.PartlyKnown || !job.PartlyKnown):
			change.Improved = append(change.Improved, at)
		}
	}
	return change
}

// rulesDifferFor reports whether an audit owes some of an exposure to a rule that the other did not run.
func (c *Change) rulesDifferFor(exposure Exposure, audit *Audit) bool {
	return slices.ContainsFunc(audit.Findings, func(finding Finding) bool {
		return slices.Contains(finding.Exposures, exposure) && slices.Contains(c.NotCompared, finding.Rule)
	})
}
