package diff

import (
	"cmp"
	"maps"
	"slices"

	"tlint/estate"
	"tlint/talend"
)

// pair is one thing before and after a change. Either half can be nil.
type pair[T any] struct{ before, after *T }

// latest is the half that names the pair.
func (p pair[T]) latest() *T { return cmp.Or(p.after, p.before) }

// match pairs the things that have equal keys, in the order of after; those that are gone come last.
func match[T any, K comparable](before, after []*T, key func(*T) K) []pair[T] {
	waiting, taken := map[K][]*T{}, map[*T]bool{}
	for _, old := range before {
		waiting[key(old)] = append(waiting[key(old)], old)
	}
	var pairs []pair[T]
	for _, now := range after {
		found := pair[T]{after: now}
		if queue := waiting[key(now)]; len(queue) > 0 {
			found.before, waiting[key(now)], taken[queue[0]] = queue[0], queue[1:], true
		}
		pairs = append(pairs, found)
	}
	for _, old := range before {
		if !taken[old] {
			pairs = append(pairs, pair[T]{before: old})
		}
	}
	return pairs
}

// rematch gives the things that found no partner another try, by a looser key.
func rematch[T any, K comparable](pairs []pair[T], key func(*T) K) (matched []pair[T]) {
	var before, after []*T
	for _, p := range pairs {
		switch {
		case p.after == nil:
			before = append(before, p.before)
		case p.before == nil:
			after = append(after, p.after)
		default:
			matched = append(matched, p)
		}
	}
	return append(matched, match(before, after, key)...)
}

func pointers[T any](values []T) []*T {
	all := make([]*T, len(values))
	for i := range values {
		all[i] = &values[i]
	}
	return all
}

// matchItems pairs the jobs and joblets of every project that holds a selected file.
func matchItems(before, after *estate.Estate) (pairs []pair[estate.Item]) {
	dirs := map[string]bool{}
	for _, project := range slices.Concat(before.Projects, after.Projects) {
		dirs[project.Dir] = true
	}
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		oldHeads, oldRest := splitVersions(before.ProjectAt(dir))
		newHeads, newRest := splitVersions(after.ProjectAt(dir))
		heads := match(oldHeads, newHeads, func(item *estate.Item) [2]string { return [2]string{item.Lineage(), item.Path} })
		pairs = append(pairs, rematch(rematch(heads, (*estate.Item).Lineage), labelKey)...)

		// A version that a bump has just made older was the latest before.
		for _, older := range match(slices.Concat(oldRest, oldHeads), slices.Concat(newRest, newHeads), versionKey) {
			wasPinned := older.before != nil && older.before.Status == estate.Pinned
			if older.after == nil && wasPinned || older.after != nil && older.after.Status == estate.Pinned {
				pairs = append(pairs, older)
			}
		}
	}
	return pairs
}

func versionKey(item *estate.Item) string { return item.Lineage() + "@" + item.Version.String() }

type label struct {
	kind talend.Kind
	name string
}

func labelKey(item *estate.Item) label { return label{item.Kind, item.Label} }

// splitVersions separates the newest version of each job and joblet, live or binned, from the rest.
func splitVersions(project *estate.Project) (heads, rest []*estate.Item) {
	if project == nil {
		return nil, nil
	}
	newest := map[string]talend.Version{}
	for _, item := range project.Items {
		if item.Version.Compare(newest[item.Lineage()]) > 0 {
			newest[item.Lineage()] = item.Version
		}
	}
	for _, item := range project.Items {
		switch {
		case !item.Kind.Linted():
		case item.Version == newest[item.Lineage()]:
			heads = append(heads, item)
		default:
			rest = append(rest, item)
		}
	}
	return heads, rest
}
