package lint

import (
	"cmp"
	"maps"
	"slices"

	"tlint/estate"
	"tlint/internal/phrase"
	"tlint/rules"
	"tlint/talend"
)

// compare lints both sides of the comparison, and leaves open only the findings that are new.
func (w *Workspace) compare(options Options, baselineFile string, accepted baseline) (*Result, error) {
	both, err := w.loadRevisions(options)
	if err != nil {
		return nil, err
	}
	change := &Change{Base: cmp.Or(w.comparison.Since, "HEAD")}
	if options.Diff {
		change.Designs = w.diff(both)
	}
	if err := w.widen(both); err != nil {
		return nil, err
	}
	both.after.CompareWith(both.before)
	earlier := w.configAtBase()
	then, now := w.judge(both.before, w.Config, earlier), w.judge(both.after, w.Config, w.Config)
	accepted.apply(now.Findings)
	change.Fixed = now.fixedOf(now.markOld(then), then)
	bySettings, err := w.looserSettings(both, earlier, now)
	if err != nil {
		return nil, err
	}
	change.Loosenings = slices.Concat(now.newWaivers(then), w.newEntries(baselineFile, accepted, now), bySettings)
	now.Change = change
	return now.Result, w.closeRevisions()
}

// filePlace finds a finding again by its file, where the fingerprint has changed through no
// fault of that file: it has become a pinned older version, or has got a copy with the same id.
type filePlace struct {
	spot
	subject, jobID string
}

func filePlaceOf(finding *rules.Finding) filePlace {
	place := filePlace{spot: spot{finding.Rule, finding.Path, finding.Component}, subject: finding.Subject}
	if finding.Item != nil {
		place.jobID = finding.Item.ID
	}
	return place
}

// markOld marks the findings that were open at the base. It returns those of the base that have no match now.
func (j *judgement) markOld(then *judgement) (gone []*rules.Finding) {
	byFingerprint, byFile := make(map[string]*rules.Finding, len(then.Findings)), make(map[filePlace]*rules.Finding, len(then.Findings))
	for _, old := range then.Findings {
		byFingerprint[old.Fingerprint], byFile[filePlaceOf(old)] = old, old
	}
	for _, finding := range j.Findings {
		if finding.Item != nil && finding.Item.Duplicate() {
			// The copy may have taken the original's fingerprint.
			if old := byFile[filePlaceOf(finding)]; old != nil {
				delete(byFingerprint, old.Fingerprint)
			}
		}
	}
	matched, inherited := make(map[*rules.Finding]bool, len(then.Findings)), tally{}
	for _, finding := range j.Findings {
		old := cmp.Or(byFile[filePlaceOf(finding)], byFingerprint[finding.Fingerprint])
		if matched[old] = true; old == nil || old.State != rules.Open || !canBeExcused(finding) {
			continue
		}
		if spread := j.spreads(finding, old); !spread || j.isJobletsOwn(finding) {
			if finding.State = rules.Old; spread {
				inherited[finding.Item.Label]++
			}
		}
	}
	j.hintAtInherited(inherited)
	return slices.DeleteFunc(slices.Clone(then.Findings), func(old *rules.Finding) bool { return matched[old] })
}

// spreads reports whether a joblet's finding now arises in a further job, which does not waive it.
func (j *judgement) spreads(finding, old *rules.Finding) bool {
	if finding.Item == nil || finding.Item.Kind != talend.Joblet {
		return false
	}
	suffered := make(map[designKey]bool, len(old.Jobs))
	for _, job := range old.Jobs {
		suffered[lineageOf(job)] = true
	}
	return slices.ContainsFunc(finding.Jobs, func(job *estate.Item) bool {
		return job.Kind == talend.Job && !suffered[lineageOf(job)] && len(j.waivers.onUses(job, finding.Item, finding.Rule)) == 0
	})
}

// lineageOf is what all versions of a design share.
func lineageOf(item *estate.Item) designKey {
	return designKey{item.Project.Dir, cmp.Or(item.ID, item.Label)}
}

// isJobletsOwn reports whether a joblet has a finding by itself. If not, the job around it is at fault.
func (j *judgement) isJobletsOwn(finding *rules.Finding) bool {
	alone := j.checkDesign(finding.Item, func(rules.Scope) bool { return true })
	return slices.ContainsFunc(alone, func(own *rules.Finding) bool { return filePlaceOf(own) == filePlaceOf(finding) })
}

func (j *judgement) hintAtInherited(findingsByJoblet tally) {
	for _, joblet := range slices.Sorted(maps.Keys(findingsByJoblet)) {
		j.Hints = append(j.Hints, `This change brings the joblet "`+joblet+`", with `+phrase.Count(findingsByJoblet[joblet], "old finding")+", into more jobs.")
	}
}

// fixedOf leaves out the findings that are gone only because the run no longer sees them.
func (j *judgement) fixedOf(gone []*rules.Finding, then *judgement) []*rules.Finding {
	return slices.DeleteFunc(gone, func(old *rules.Finding) bool {
		if old.State != rules.Open || old.Item == nil {
			return old.State != rules.Open
		}
		item := j.designs()[keyOf(old.Item)]
		if item == nil || !item.Live() {
			stillThere := slices.ContainsFunc(j.Findings, func(now *rules.Finding) bool {
				return now.Rule == rules.UnreadableItem && (estate.Within(old.Path, now.Path) || now.Item != nil && now.Item.Path == old.Path)
			})
			return stillThere || !j.covers(old.Path)
		}
		return !j.checked(old.Rule, item) || j.replaced()[spot{old.Rule, item.Path, old.Component}] ||
			old.Rule != rules.UnreadableItem && j.mayBeQuiet(old.Rule, item) && !then.mayBeQuiet(old.Rule, old.Item)
	})
}
