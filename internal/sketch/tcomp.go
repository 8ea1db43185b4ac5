package sketch

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// foldProperties moves the parameters that start in lower case into the JSON of PROPERTIES.
func (n *node) foldProperties() {
	var plain, folded params
	for _, p := range n.params {
		if unicode.IsLower(rune(p.name[0])) {
			folded = append(folded, p)
		} else {
			plain = append(plain, p)
		}
	}
	n.params = plain
	n.params.imply("PROPERTIES", propertiesJSON("T"+strings.TrimPrefix(n.kind, "t"), folded))
}

// propertiesJSON nests parameters by the dots in their names.
func propertiesJSON(class string, ps params) string {
	var keys []string
	leaves, groups := map[string]string{}, map[string]params{}
	for _, p := range ps {
		key, rest, nested := strings.Cut(p.name, ".")
		if !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
		if nested {
			groups[key] = append(groups[key], param{name: rest, value: p.value})
		} else {
			leaves[key] = p.value
		}
	}
	members := []string{`"@type":` + jsonString("org.talend.components."+class+"Properties")}
	for _, key := range keys {
		value := `{"storedValue":` + storedValue(leaves[key]) + `,"name":` + jsonString(key) + `}`
		if groups[key] != nil {
			value = propertiesJSON(key, groups[key])
		}
		members = append(members, jsonString(key)+":"+value)
	}
	return "{" + strings.Join(members, ",") + "}"
}

func storedValue(value string) string {
	if value == "true" || value == "false" {
		return `{"@type":"boolean","value":` + value + `}`
	}
	if number, err := strconv.Atoi(value); err == nil {
		return `{"@type":"int","value":` + strconv.Itoa(number) + `}`
	}
	if value != "" && strings.Trim(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == "" {
		return `{"@type":"org.talend.components.Choice","name":"` + value + `"}`
	}
	return jsonString(value)
}

func jsonString(s string) string {
	quoted, _ := json.Marshal(s) // a string always marshals
	return string(quoted)
}
