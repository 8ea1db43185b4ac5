package estate

import (
	"path"
	"slices"
	"strings"

	"tlint/parser"
	"tlint/talend"
)

// linkProjects finds each project's reference projects, and theirs in turn.
func (e *Estate) linkProjects() {
	for _, project := range e.known {
		names := slices.Clone(project.References)
		for i := 0; i < len(names); i++ {
			switch referred := e.projectNamed(names[i], project); {
			case referred == nil && !slices.Contains(project.absent, names[i]) && !strings.EqualFold(names[i], project.Name):
				project.absent = append(project.absent, names[i])
			case referred != nil && !slices.Contains(project.references, referred):
				project.references, names = append(project.references, referred), append(names, referred.References...)
			}
		}
		for _, supplied := range e.known {
			if supplied.source.Reference && supplied != project && !slices.Contains(project.references, supplied) {
				project.references = append(project.references, supplied)
			}
		}
	}
}

// projectNamed finds another project by technical name or folder, and prefers one beside from.
func (e *Estate) projectNamed(name string, from *Project) (found *Project) {
	for _, project := range e.known {
		named := strings.EqualFold(project.Name, name) || strings.EqualFold(path.Base(project.Dir), name)
		if named && project != from && (found == nil || path.Dir(project.Dir) == path.Dir(from.Dir) && path.Dir(found.Dir) != path.Dir(from.Dir)) {
			found = project
		}
	}
	return found
}

// linkItems parses the selected designs, and of the others just those that can call a job or
// hold a joblet that matters. That is what keeps a check of one file quick.
func (e *Estate) linkItems(selected []*Item) {
	for _, project := range e.known {
		refersToSelected := slices.ContainsFunc(project.references, func(referred *Project) bool { return slices.Contains(e.Projects, referred) })
		if slices.Contains(e.Projects, project) || refersToSelected && !project.source.Reference {
			e.inView = append(e.inView, project.index())
		}
	}
	var joblets, first []*Item
	for _, project := range e.inView {
		for _, owner := range append([]*Project{project}, project.references...) {
			for _, item := range owner.index().Items {
				if item.Kind == talend.Joblet && !slices.Contains(joblets, item) {
					joblets = append(joblets, item)
				}
			}
		}
	}
	for _, item := range slices.Concat(selected, joblets) {
		if item.Live() {
			first = append(first, item)
		}
	}
	e.link(first)
	words := []string{talend.ChildParam[strings.IndexByte(talend.ChildParam, ':'):]} // a rare first byte makes the search quick
	matters := func(joblet *Item) bool { return joblet.Selected || runsJobs(joblet.Design()) }
	holders := func(item *Item) []*Item {
		return slices.DeleteFunc(slices.Clone(item.usedBy), func(holder *Item) bool { return holder.Kind != talend.Joblet })
	}
	for _, joblet := range reach(slices.DeleteFunc(joblets, func(joblet *Item) bool { return !matters(joblet) }), holders) {
		words = append(words, joblet.Label)
	}
	e.search(words)
}

func runsJobs(design *talend.Design) bool {
	return design != nil && slices.ContainsFunc(design.Components, func(component *talend.Component) bool {
		return component.Params.Find(talend.ChildParam) != nil
	})
}

// search links the live designs in view whose file mentions one of these words.
func (e *Estate) search(words []string) {
	words = slices.DeleteFunc(words, func(word string) bool {
		searched := e.searched[word]
		e.searched[word] = true
		return searched
	})
	if len(words) == 0 {
		return
	}
	var rest []*Item
	for _, project := range e.inView {
		for _, item := range project.Items {
			if item.Live() && !item.usesLinked && item.files.item != "" {
				rest = append(rest, item)
			}
		}
	}
	Each(len(rest), func(i int) {
		if item := rest[i]; !item.content.parsed.Load() {
			// A file that cannot be read calls nothing; it is reported when it is selected.
			_ = item.Project.source.withContent(item.files.item, func(source []byte) *parser.Error {
				if parser.Mentions(source, words...) {
					item.parse(source)
				}
				return nil
			})
		}
	})
	e.link(slices.DeleteFunc(rest, func(item *Item) bool { return !item.content.parsed.Load() }))
}

// link parses designs and records what they use. An older version that they pin becomes
// live, and is linked in turn.
func (e *Estate) link(items []*Item) {
	var fresh, pinned []*Item
	for _, item := range items {
		if !item.usesLinked {
			item.usesLinked, fresh = true, append(fresh, item)
		}
	}
	Each(len(fresh), func(i int) {
		fresh[i].uses = e.usesOf(fresh[i])
		if e.options.Progress != nil {
			e.options.Progress.Add(1)
		}
	})
	for _, item := range fresh {
		for _, used := range item.uses {
			used.usedBy = append(used.usedBy, item)
			if used.Status == Superseded {
				used.Status, pinned = Pinned, append(pinned, used)
			}
		}
	}
	if len(pinned) > 0 {
		e.link(pinned)
	}
}

func (e *Estate) usesOf(item *Item) (uses []*Item) {
	design := item.Design()
	if design == nil {
		return nil
	}
	seen := map[*Item]bool{}
	add := func(found Resolution) {
		if found.Outcome == Found && found.Item.Kind.Linted() && !seen[found.Item] {
			seen[found.Item], uses = true, append(uses, found.Item)
		}
	}
	for _, component := range design.Components {
		if !component.Active {
			continue
		}
		if item.IsInstance(component) {
			add(e.ResolveJoblet(item, component.Joblet()))
		}
		for _, child := range component.Children() {
			add(e.ResolveChild(item, child))
		}
	}
	return uses
}
