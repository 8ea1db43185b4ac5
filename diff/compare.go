package diff

import (
	"cmp"
	"path"
	"slices"

	"tlint/estate"
	"tlint/internal/parallel"
	"tlint/talend"
)

// comparison is one run of Compare.
type comparison struct {
	before, after *estate.Estate
	catalogue     *talend.Catalogue
	ruleIDs       []string
	successor     map[*estate.Item]*estate.Item
}

// Compare reports on the selected jobs and joblets. The estates must share an estate.Cache.
// Of the words that a waiver gives as its rules, only those among ruleIDs are shown.
func Compare(before, after *estate.Estate, catalogue *talend.Catalogue, ruleIDs []string) *Changes {
	c := &comparison{before, after, catalogue, ruleIDs, map[*estate.Item]*estate.Item{}}
	pairs := matchItems(before, after)
	for _, items := range pairs {
		if c.successor[items.before] == nil {
			c.successor[items.before] = items.after
		}
	}
	pairs = slices.DeleteFunc(pairs, func(items pair[estate.Item]) bool {
		selected := items.before != nil && items.before.Selected || items.after != nil && items.after.Selected
		return !selected || !isLive(items.before) && !isLive(items.after)
	})
	designs := make([]Design, len(pairs))
	parallel.Each(len(pairs), func(i int) { designs[i] = c.item(pairs[i]) })

	changes := &Changes{Designs: c.newDamage()}
	for i, design := range designs {
		switch {
		case design.Action != Changed || len(design.Facts)+len(design.Parts) > 0:
			changes.Designs = append(changes.Designs, design)
		case !pairs[i].before.SameFile(pairs[i].after):
			changes.Resaved++
		}
	}
	slices.SortStableFunc(changes.Designs, func(a, b Design) int {
		return cmp.Or(cmp.Compare(a.Project, b.Project), cmp.Compare(a.Folder, b.Folder), cmp.Compare(a.Name, b.Name))
	})
	return changes
}

func isLive(item *estate.Item) bool { return item != nil && item.Status != estate.Deleted }

// newDamage lists the folders and project files that have become unreadable.
func (c *comparison) newDamage() (designs []Design) {
	for _, damage := range c.after.Damage {
		if !slices.ContainsFunc(c.before.Damage, func(old estate.Damage) bool { return old.Path == damage.Path }) {
			designs = append(designs, Design{
				Project: path.Base(path.Dir(damage.Path)), Name: path.Base(damage.Path), Action: Unreadable, Facts: []string{"it " + damage.Cause},
			})
		}
	}
	return designs
}

func (c *comparison) item(items pair[estate.Item]) Design {
	before, after, item := items.before, items.after, items.latest()
	design := Design{
		Kind: item.Kind, Project: item.Project.Title(), Folder: item.Folder(), Name: item.Label, Version: item.Version.String(),
		Action: itemAction(items),
	}
	switch design.Action {
	case Unreadable:
		design.Facts = []string{"it " + after.Damage().Cause}
	case Added:
		design.Parts = c.designs(items).summary()
	case Changed, Restored:
		design.Facts = itemFacts(before, after)
		switch {
		case before.Damage() != nil && after.Damage() == nil && before.Design() == nil:
			design.Facts, design.Parts = append(design.Facts, "was unreadable"), c.designs(items).summary()
		case after.Damage() != nil:
		case design.Action == Restored && before.SameFile(after):
			design.Parts = c.designs(pair[estate.Item]{after: after}).summary()
		case !before.SameFile(after):
			design.Parts = c.designs(items).parts()
		}
	}
	if item.Status == estate.Pinned && (design.Action != Changed || len(design.Parts) > 0) {
		design.Facts = append(design.Facts, "a pinned older version")
	}
	if design.Action != Changed || slices.ContainsFunc(design.Parts, changesBehaviour) || breaksReferences(items) {
		design.Affects = c.affected(items)
	}
	return design
}

func itemAction(items pair[estate.Item]) Action {
	before, after := items.before, items.after
	switch {
	case after == nil:
		return Removed
	case !isLive(after):
		return Binned
	case after.Damage() != nil && (before == nil || !before.SameFile(after) || before.Damage() == nil):
		return Unreadable
	case before == nil:
		return Added
	case !isLive(before):
		return Restored
	}
	return Changed
}

func itemFacts(before, after *estate.Item) (facts []string) {
	add := func(differs bool, fact string) {
		if differs {
			facts = append(facts, fact)
		}
	}
	add(before.Label != after.Label, "renamed from "+before.Label)
	add(before.Folder() != after.Folder(), "moved from "+cmp.Or(before.Folder(), "the top folder"))
	add(before.Version != after.Version, "version "+before.Version.String()+" → "+after.Version.String())
	add(hasNewID(before, after), "has a new id")
	add(unixLines(before.Purpose) != unixLines(after.Purpose), "purpose edited")
	add(unixLines(before.Description) != unixLines(after.Description), "description edited")
	return facts
}

func hasNewID(before, after *estate.Item) bool {
	return before.ID != after.ID && before.ID != "" && after.ID != ""
}

func changesBehaviour(part Part) bool {
	return part.Action != Changed || slices.ContainsFunc(part.Details, func(detail Detail) bool { return !detail.prose })
}

// breaksReferences reports whether what referred to the item no longer finds it.
func breaksReferences(items pair[estate.Item]) bool {
	before, after := items.before, items.after
	if before == nil || !isLive(after) {
		return before != nil
	}
	if after.Kind == talend.Joblet {
		return before.Label != after.Label
	}
	return hasNewID(before, after)
}

// affected names the live jobs that lead to the item, or still try to.
func (c *comparison) affected(items pair[estate.Item]) (names []string) {
	var users []*estate.Item
	if isLive(items.after) {
		users = slices.Clone(items.after.UsedBy())
	}
	if breaksReferences(items) {
		for _, user := range items.before.UsedBy() {
			now, matched := c.successor[user]
			if !matched { // it lies in a project that is not compared
				now = user
			}
			if isLive(now) && refersTo(now.Design(), items.before) {
				users = append(users, now)
			}
		}
	}
	for _, user := range estate.Dependents(users) {
		switch {
		case user.Kind != talend.Job || user == items.after:
		case user.Project.Dir != items.latest().Project.Dir:
			names = append(names, user.Project.Title()+"/"+user.Label)
		default:
			names = append(names, user.Label)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func refersTo(design *talend.Design, item *estate.Item) bool {
	return design != nil && slices.ContainsFunc(design.Components, func(component *talend.Component) bool {
		references := component.Children()
		if item.Kind == talend.Joblet {
			references = []talend.Reference{component.Joblet()}
		}
		return component.Active && slices.ContainsFunc(references, func(reference talend.Reference) bool {
			inVersion := reference.Version == "" && item.Status != estate.Pinned || reference.Version == item.Version.String()
			return inVersion && (reference.Key == item.ID || reference.Key == item.Label)
		})
	})
}
