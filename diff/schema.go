package diff

import (
	"cmp"
	"slices"
	"strings"

	"tlint/talend"
)

// schemaParts lists column changes. Studio copies one down a flow, so the components that
// share the same changes are listed together.
func schemaParts(components []pair[talend.Component]) (parts []Part) {
	index := map[string]int{}
	for _, both := range components {
		if both.before == nil || both.after == nil {
			continue
		}
		listed := map[string]bool{}
		for _, schemas := range matchSchemas(both.before, both.after) {
			details := columnDetails(schemas.before.Columns, schemas.after.Columns)
			var key strings.Builder
			for _, detail := range details {
				key.WriteString(detail.Label + "\x00" + detail.Before + "\x00" + detail.After + "\x00" + detail.Remark + "\x00")
			}
			owner := both.after.Name
			if len(both.after.MapTables) > 0 {
				owner += "." + schemas.after.Name
			} else if listed[key.String()] { // a reject schema follows the main one
				continue
			}
			listed[key.String()] = true
			if at, found := index[key.String()]; found {
				parts[at].Subject += ", " + owner
			} else if len(details) > 0 {
				index[key.String()] = len(parts)
				parts = append(parts, section("Schema of "+owner, details)...)
			}
		}
	}
	return parts
}

// matchSchemas pairs the schemas that a component has in both versions.
func matchSchemas(before, after *talend.Component) []pair[talend.Schema] {
	pairs := match(pointers(before.Schemas), pointers(after.Schemas), func(schema *talend.Schema) [2]string {
		return [2]string{schema.Connector, schema.Name}
	})
	if len(after.MapTables) == 0 {
		pairs = rematch(pairs, func(schema *talend.Schema) string { return schema.Connector })
	}
	return slices.DeleteFunc(pairs, func(both pair[talend.Schema]) bool { return both.before == nil || both.after == nil })
}

func columnDetails(before, after []talend.Column) (details []Detail) {
	var added, removed, kept []string
	for _, both := range match(pointers(before), pointers(after), func(column *talend.Column) string { return column.Name }) {
		name := both.latest().Name
		switch {
		case both.before == nil:
			added = append(added, name+" ("+columnType(both.after)+")")
		case both.after == nil:
			removed = append(removed, name)
		default:
			kept = append(kept, name)
			details = slices.Concat(details, changed("Column "+name, columnType(both.before), columnType(both.after)), datePattern(both))
		}
	}
	details = slices.Concat(listed("Columns added", added), listed("Columns removed", removed), details)
	// The kept columns are in their old order if they are a subsequence of the old ones.
	for _, column := range before {
		if len(kept) > 0 && kept[0] == column.Name {
			kept = kept[1:]
		}
	}
	if len(kept) > 0 {
		details = append(details, Detail{Label: "Columns", Remark: "reordered"})
	}
	return details
}

func listed(label string, names []string) []Detail {
	return changed(label, "", strings.Join(names, ", "))
}

func columnType(column *talend.Column) string {
	text := cmp.Or(strings.TrimPrefix(column.Type, "id_"), "no type")
	// Studio saves an unset size as nothing, 0 or -1.
	isSet := func(size string) bool { return isNumber(size, longNumber) && size != "0" && size[0] != '-' }
	if isSet(column.Length) {
		text += ", length " + column.Length
	}
	if isSet(column.Precision) {
		text += ", precision " + column.Precision
	}
	if column.Key {
		text += ", key"
	}
	if !column.Nullable {
		text += ", not null"
	}
	return text
}

func datePattern(both pair[talend.Column]) []Detail {
	if both.after.Type != "id_Date" || both.before.Type != "id_Date" || both.before.Pattern == both.after.Pattern {
		return nil
	}
	show := func(pattern string) string {
		if strings.Trim(pattern, `"'yYMdDHhmsSaEzZXT-/.:, `) != "" {
			return hidden
		}
		return cmp.Or(pattern, empty)
	}
	return shown("Date pattern of "+both.after.Name, show(both.before.Pattern), show(both.after.Pattern))
}
