package diff

import (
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
