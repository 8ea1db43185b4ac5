package diff

import (
	"slices"
	"strings"

	"tlint/code"
	"tlint/talend"
)

var (
	sideNames   = [...]string{talend.MapInput: "Input", talend.MapVariables: "Variables", talend.MapOutput: "Output"}
	rejectNames = [...]string{
		talend.NoReject: "none", talend.FilterReject: "output rejects", talend.JoinReject: "inner join rejects", talend.ErrorReject: "errors",
	}
)

func tableTitle(table *talend.MapTable) string {
	if table.Side == talend.MapVariables {
		return sideNames[table.Side]
	}
	return sideNames[table.Side] + " " + table.Name
}

// mapDetails compares the tables of a tMap or tXMLMap.
func (d *designPair) mapDetails(before, after *talend.Component) (details []Detail) {
	for _, both := range match(pointers(before.MapTables), pointers(after.MapTables), tableTitle) {
		title, isVariables := tableTitle(both.latest()), both.latest().Side == talend.MapVariables
		switch {
		case both.after == nil && !isVariables:
			details = append(details, Detail{Label: title, Remark: string(Removed)})
			continue
		case both.after == nil:
			both.after = &talend.MapTable{Name: both.before.Name, Side: talend.MapVariables}
		case both.before == nil:
			if both.before = (&talend.MapTable{}); !isVariables {
				details = append(details, Detail{Label: title, Remark: string(Added)})
			}
		}
		details = append(details, d.mapTable(title, both.before, both.after)...)
	}
	return details
}

func (d *designPair) mapTable(title string, before, after *talend.MapTable) []Detail {
	details := slices.Concat(
		changed(title+", join model", joinModel(before), joinModel(after)),
		changed(title+", reload at each row", onOff(before.Reloads), onOff(after.Reloads)),
		changed(title+", catches", rejectNames[before.Reject], rejectNames[after.Reject]),
		d.expression(title+", filter", before.Filter, after.Filter))
	if before.MatchMode != "" && after.MatchMode != "" {
		details = append(details, changed(title+", match model", before.MatchMode, after.MatchMode)...)
	}
	if after.JoinTableOf != "" {
		details = append(details, changed(title+", joined to", before.JoinTableOf, after.JoinTableOf)...)
	}
	for _, both := range match(pointers(before.Entries), pointers(after.Entries), func(entry *talend.MapEntry) string { return entry.Name }) {
		var old, now string
		if both.before != nil {
			old = both.before.Expression
		}
		if both.after != nil {
			now = both.after.Expression
		}
		name := both.latest().Name
		if both.before == nil && before.Name == "" && after.Side == talend.MapOutput && d.copiesColumn(name, now) {
			continue
		}
		label := after.Name + "." + entryName(name)
		if after.Side == talend.MapInput {
			label = "Join on " + label
		}
		if isSensitive(name) {
			details = append(details, d.secret(label, old, now)...)
		} else {
			details = append(details, d.expression(label, old, now)...)
		}
	}
	return details
}

func joinModel(table *talend.MapTable) string {
	if table.InnerJoin {
		return "inner join"
	}
	return "left outer join"
}

// copiesColumn reports whether an expression only passes on the input column of the same name.
func (d *designPair) copiesColumn(name, expression string) bool {
	row, column, _ := strings.Cut(strings.TrimSpace(expression), ".")
	return d.names[row] && column == name
}

// entryName hides the key of a reloaded lookup, which is Java and no column's name.
func entryName(name string) string {
	if code.IsPlainName(name) {
		return name
	}
	return code.Ellipsis
}
