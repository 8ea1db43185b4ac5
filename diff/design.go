package diff

import (
	"cmp"
	"slices"
	"strings"

	"tlint/code"
	"tlint/estate"
	"tlint/internal/phrase"
	"tlint/talend"
)

// designPair compares two versions of a canvas. A version that is absent or unreadable is empty.
type designPair struct {
	*comparison
	items    pair[estate.Item]
	old, now *talend.Design
	names    map[string]bool // of the components, links, columns and variables in either
	masker   code.Masker
}

func (c *comparison) designs(items pair[estate.Item]) *designPair {
	d := &designPair{comparison: c, items: items, names: map[string]bool{}}
	d.old, d.now = d.read(items.before), d.read(items.after)
	d.masker = code.Masker{IsName: func(word string) bool { return d.names[word] }, IsSecretName: isSensitive}
	return d
}

func (d *designPair) read(item *estate.Item) (design *talend.Design) {
	if item != nil {
		design = item.FullDesign()
	}
	if design == nil {
		return &talend.Design{}
	}
	for _, component := range design.Components {
		d.names[component.Name] = true
		for _, table := range component.MapTables {
			d.names[table.Name] = true
		}
		for _, schema := range component.Schemas {
			for _, column := range schema.Columns {
				d.names[column.Name] = true
			}
		}
	}
	for _, link := range design.Links {
		if link.Kind.CarriesRows() {
			d.names[link.Label] = true
		}
	}
	for _, context := range design.Contexts {
		for _, variable := range context.Variables {
			d.names[variable.Name] = true
		}
	}
	return design
}

// parts lists all that differs.
func (d *designPair) parts() (parts []Part) {
	components := d.components()
	for _, both := range components {
		if part := d.component(both); part.Action != Changed || len(part.Details) > 0 {
			parts = append(parts, part)
		}
	}
	return slices.Concat(parts, d.links(), schemaParts(components),
		section("Context variables", contextDetails(d.old, d.now)),
		section("Job settings", d.settings(jobSettings(d.old), jobSettings(d.now))),
		section("Notes", d.noteDetails(d.old.Notes, d.now.Notes)))
}

// summary describes a design that has nothing to be compared with: its size, and its waivers.
func (d *designPair) summary() []Part {
	var types []string
	var waived []Part
	for _, both := range d.components() {
		types = append(types, both.after.Type)
		waived = append(waived, section(componentSubject(both.after), d.waiverDetails("", both.after.Params.Value("COMMENT")))...)
	}
	waived = append(waived, section("Notes", d.waiverDetails("", noteText(d.now.Notes)))...)
	if len(types) == 0 {
		return waived
	}
	subject := phrase.Count(len(types), "component")
	slices.Sort(types)
	return append([]Part{{Subject: subject + ": " + strings.Join(slices.Compact(types), ", "), Action: Added}}, waived...)
}

func section(subject string, details []Detail) []Part {
	if len(details) == 0 {
		return nil
	}
	return []Part{{Subject: subject, Action: Changed, Details: details}}
}

// components pairs the components by name, with tMap_2 before tMap_10.
func (d *designPair) components() []pair[talend.Component] {
	pairs := match(d.old.Components, d.now.Components, func(component *talend.Component) string { return component.Name })
	slices.SortFunc(pairs, func(a, b pair[talend.Component]) int {
		first, second := a.latest().Name, b.latest().Name
		return cmp.Or(cmp.Compare(strings.TrimRight(first, digits), strings.TrimRight(second, digits)),
			cmp.Compare(len(first), len(second)), cmp.Compare(first, second))
	})
	return pairs
}

// componentSubject adds the type to a name that does not give it.
func componentSubject(component *talend.Component) string {
	if strings.TrimRight(component.Name, digits) == component.Type+"_" {
		return component.Name
	}
	return component.Name + " (" + component.Type + ")"
}

func (d *designPair) component(both pair[talend.Component]) Part {
	before, after := both.before, both.after
	part := Part{Subject: componentSubject(both.latest()), Action: Changed}
	switch {
	case after == nil:
		part.Action = Removed
		if children := childNames(d.before, d.items.before, before); children != "" {
			part.Subject += ", which ran " + children
		}
		return part
	case before == nil:
		part.Action, before = Added, &talend.Component{Type: after.Type}
		part.Subject += ifInactive(after.Active)
	case before.Active != after.Active:
		part.Action = activation(after.Active)
	}
	spec := d.catalogue.Spec(after)
	now := componentSettings(after, spec)
	var settings []Detail
	if part.Action == Added {
		settings = d.keySettings(now.inEffect, spec)
	} else if settings = d.settings(componentSettings(before, d.catalogue.Spec(before)), now); !after.Active {
		part.Details = changed("Rows pass through", onOff(before.PassThrough), onOff(after.PassThrough))
	}
	if before.Joblet().Key != after.Joblet().Key {
		part.Details = append(part.Details, changed("Type", before.Type, after.Type)...)
	}
	part.Details = slices.Concat(part.Details, d.child(before, after), settings, d.mapDetails(before, after),
		d.commentDetails(before.Params.Value("COMMENT"), after.Params.Value("COMMENT")))
	return part
}

func ifInactive(active bool) string {
	if active {
		return ""
	}
	return ", " + string(Deactivated)
}

func activation(active bool) Action {
	if active {
		return Activated
	}
	return Deactivated
}

// child compares what a tRunJob runs by id, since the label that it keeps can be stale.
func (d *designPair) child(before, after *talend.Component) []Detail {
	same := func(a, b talend.Reference) bool { return a.Key == b.Key && a.Version == b.Version }
	if slices.EqualFunc(before.Children(), after.Children(), same) {
		return nil
	}
	old, now := childNames(d.before, d.items.before, before), childNames(d.after, d.items.after, after)
	if old == now {
		return []Detail{{Label: "Job", After: now, Remark: "another job of the same name"}}
	}
	return changed("Job", old, cmp.Or(now, "none"))
}

func childNames(in *estate.Estate, caller *estate.Item, component *talend.Component) string {
	var names []string
	for _, child := range component.Children() {
		name := cmp.Or(child.Label, "none")
		if found := in.ResolveChild(caller, child); found.Item != nil {
			name = found.Item.Label
		}
		names = append(names, strings.TrimSpace(name+" "+child.Version))
	}
	return strings.Join(names, ", ")
}

// changed is the detail for two values that are safe to show, if they differ.
func changed(label, before, after string) []Detail {
	if before == after {
		return nil
	}
	return []Detail{{Label: label, Before: before, After: after}}
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
