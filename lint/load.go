package lint

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tlint/estate"
	"tlint/internal/phrase"
)

func (t target) isZip() bool { return !t.isDir && strings.EqualFold(path.Ext(t.path), ".zip") }

// Refer adds reference projects, to those that the configuration names, and checks that all exist.
func (w *Workspace) Refer(paths []string) error {
	for _, typed := range slices.Concat(w.Config.References, paths) {
		reference, err := newTarget(typed)
		if err != nil {
			return fmt.Errorf("reference project: %w", err)
		}
		w.references = append(w.references, reference)
	}
	return nil
}

// Close closes the zips that the workspace has opened.
func (w *Workspace) Close() {
	for _, file := range w.opened {
		_ = file.Close() // only read
	}
}

// sources returns the named paths and the references as they are on disk.
func (w *Workspace) sources() (sources []estate.Source, err error) {
	for _, named := range w.targets {
		if sources, err = w.addSource(sources, named, false); err != nil {
			return nil, err
		}
	}
	for _, reference := range w.references {
		// One that is linted anyway must not be read as a second project.
		if !slices.ContainsFunc(w.targets, func(named target) bool { return estate.Within(reference.path, named.path) }) {
			if sources, err = w.addSource(sources, reference, true); err != nil {
				return nil, err
			}
		}
	}
	return sources, nil
}

// addSource adds a path to the source for its tree: the Git repository, or else the whole volume.
func (w *Workspace) addSource(sources []estate.Source, named target, reference bool) ([]estate.Source, error) {
	if named.isZip() {
		source, err := w.openZip(named)
		source.Reference = reference
		return append(sources, source), err
	}
	base := filepath.ToSlash(filepath.VolumeName(named.path)) + "/"
	if w.GitRoot != "" && estate.Within(named.path, w.GitRoot) {
		base = w.GitRoot
	}
	at := slices.IndexFunc(sources, func(source estate.Source) bool { return source.Base == base && source.Reference == reference })
	if at < 0 {
		at, sources = len(sources), append(sources, estate.Source{FS: estate.Disk(filepath.FromSlash(base)), Base: base, Reference: reference})
	}
	sources[at].Paths = append(sources[at].Paths, relativeTo(base, named.path))
	return sources, nil
}

func (w *Workspace) openZip(named target) (source estate.Source, err error) {
	file, err := os.Open(named.path)
	if err == nil {
		w.opened = append(w.opened, file)
		source, err = estate.OpenZip(file, named.size, named.path)
	}
	if err != nil {
		return source, fmt.Errorf("cannot read %s: %w", named.typed, err)
	}
	return source, nil
}

// Load reads the estate on disk. It refuses a named folder or zip that holds nothing to lint,
// which would otherwise pass as clean.
func (w *Workspace) Load(options estate.Options) (*estate.Estate, error) {
	sources, err := w.sources()
	if err != nil {
		return nil, err
	}
	e := estate.Load(sources, options)
	return e, w.checkNotEmpty(e)
}

func (w *Workspace) checkNotEmpty(e *estate.Estate) error {
	for _, named := range w.targets {
		holdsItem := func(item *estate.Item) bool { return estate.Within(item.Path, named.path) }
		holdsDamage := func(damage estate.Damage) bool { return estate.Within(damage.Path, named.path) }
		if !named.isDir && !named.isZip() || slices.ContainsFunc(e.Linted, holdsItem) || slices.ContainsFunc(e.Damage, holdsDamage) {
			continue
		}
		var skipped []string
		for _, reason := range slices.Sorted(maps.Keys(e.Skipped)) {
			skipped = append(skipped, string(reason)+": "+phrase.Number(e.Skipped[reason]))
		}
		return fmt.Errorf("%s holds no Talend job or joblet to lint (skipped: %s)", named.typed, cmp.Or(strings.Join(skipped, "; "), "nothing"))
	}
	return nil
}
