package lint

import (
	"slices"

	"tlint/diff"
	"tlint/estate"
)

// revisions are the estates on both sides of a comparison. They parse an unchanged file once.
type revisions struct {
	before, after *estate.Estate
	options       estate.Options
	// targets select after: the named paths, and what a change in them can break.
	targets []target
}

// Diff says what changed in the designs. The workspace must have been located for a Comparison.
func (w *Workspace) Diff() (*diff.Changes, error) {
	both, err := w.loadRevisions(Options{})
	if err != nil {
		return nil, err
	}
	changes := w.diff(both)
	return changes, w.closeRevisions()
}

func (w *Workspace) diff(both *revisions) *diff.Changes {
	return diff.Compare(both.before, both.after, w.Config.Catalogue, w.Config.RuleIDs())
}

func (w *Workspace) loadRevisions(options Options) (both *revisions, err error) {
	both = &revisions{options: estate.Options{Exclude: w.Config.Excludes, Cache: new(estate.Cache), Progress: options.Progress}, targets: w.targets}
	if both.after, err = w.loadFrom(w.now, w.targets, both.options); err != nil {
		return nil, err
	}
	both.options.Progress = nil
	if both.before, err = w.loadFrom(w.base, w.targetsAtBase(), both.options); err != nil {
		return nil, err
	}
	// A hook also runs on the commits that come before the first job.
	if w.comparison.Staged && len(w.targets) == 1 && w.targets[0].path == w.GitRoot {
		return both, nil
	}
	return both, w.checkNotEmpty(both.after, both.before)
}

// targetsAtBase leaves out a zip that differs from the base's, so that all its findings count.
func (w *Workspace) targetsAtBase() []target {
	return slices.DeleteFunc(slices.Clone(w.targets), func(named target) bool {
		return named.isZip() && !w.base.sameAs(view{}, named.path)
	})
}

// widen makes up for a selection that is less than whole projects. What a change in it breaks
// can lie outside, and a job that is in it now may have had another file at the base.
func (w *Workspace) widen(both *revisions) (err error) {
	for _, user := range slices.Concat(usersOfChanged(both.before, both.after), usersOfChanged(both.after, both.before)) {
		if !user.Selected && !w.Config.Excludes(user.Path) && w.base.governs(user.Path) && w.now.has(user.Path) {
			both.targets = append(slices.Clip(both.targets), target{path: user.Path})
		}
	}
	if len(both.targets) > len(w.targets) {
		if both.after, err = w.loadFrom(w.now, both.targets, both.options); err != nil {
			return err
		}
	}
	wider := w.targetsAtBase()
	named := len(wider)
	for _, project := range both.after.Projects {
		if !covered(w.targets, project.Dir) {
			wider = append(wider, target{path: project.Dir, isDir: true})
		}
	}
	if len(wider) > named {
		both.before, err = w.loadFrom(w.base, wider, both.options)
	}
	return err
}

// usersOfChanged returns the linted designs of e that the other estate lacks or holds changed, and all that lead to them.
func usersOfChanged(e, other *estate.Estate) []*estate.Item {
	others := make(map[string]*estate.Item, len(other.Linted))
	for _, item := range other.Linted {
		others[item.Path] = item
	}
	return estate.Dependents(slices.DeleteFunc(slices.Clone(e.Linted), func(item *estate.Item) bool {
		twin := others[item.Path]
		return twin != nil && twin.SameFile(item) && twin.Identity() == item.Identity() && twin.Label == item.Label
	}))
}
