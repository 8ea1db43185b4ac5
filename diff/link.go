package diff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tlint/code"
	"tlint/talend"
)

// route is what makes a link the same link, whatever it is called.
type route struct {
	source, target, connector string
	kind                      talend.LinkKind
}

func routeOf(link *talend.Link) route {
	connector := link.Connector
	isPort := strings.Contains(connector, "OUTPUT_")
	if connector == "FLOW" || connector == "MAIN" || !link.Kind.CarriesRows() && !isPort {
		connector = ""
	}
	return route{link.Source, link.Target, connector, link.Kind}
}

func (d *designPair) links() (parts []Part) {
	type exact struct {
		route
		table, condition string
	}
	pairs := match(d.old.Links, d.now.Links, func(link *talend.Link) exact {
		return exact{routeOf(link), link.Table, link.Condition}
	})
	for _, both := range rematch(pairs, routeOf) {
		if part := d.link(both); part.Action != Changed || len(part.Details) > 0 {
			parts = append(parts, part)
		}
	}
	slices.SortStableFunc(parts, func(a, b Part) int { return cmp.Compare(a.Subject, b.Subject) })
	return parts
}

func (d *designPair) link(both pair[talend.Link]) Part {
	before, after := both.before, both.after
	part := Part{Subject: linkSubject(both.latest()), Action: Changed}
	switch {
	case after == nil:
		part.Action = Removed
		return part
	case before == nil:
		part.Action, before = Added, &talend.Link{}
		part.Subject += ifInactive(after.Active)
	default:
		if before.Active != after.Active && !d.switched(after.Source, after.Active) && !d.switched(after.Target, after.Active) {
			part.Action = activation(after.Active)
		}
		if after.Kind.CarriesRows() {
			part.Details = changed("Name", rowName(before), rowName(after))
		}
		if after.Kind == talend.Merge {
			part.Details = append(part.Details, changed("Merge order", strconv.Itoa(int(before.MergeOrder)), strconv.Itoa(int(after.MergeOrder)))...)
		}
	}
	if after.Kind == talend.RunIf {
		part.Details = append(part.Details, d.expression("Condition", before.Condition, after.Condition)...)
	}
	return part
}

// switched reports whether a component was activated or deactivated, which Studio does to its links too.
func (d *designPair) switched(name string, active bool) bool {
	before, after := d.old.Component(name), d.now.Component(name)
	return before != nil && after != nil && before.Active != active && after.Active == active
}

func linkSubject(link *talend.Link) string {
	kind := link.Kind.String()
	if connector := routeOf(link).connector; connector != "" {
		kind += " " + connector
	}
	if link.Kind.CarriesRows() && rowName(link) != hidden {
		kind += " " + link.Label
	}
	return link.Source + " → " + link.Target + " (" + kind + ")"
}

// rowName is the label of a row link, which is a Java name. That of a trigger is free text.
func rowName(link *talend.Link) string {
	if code.IsPlainName(link.Label) {
		return link.Label
	}
	return hidden
}
