package parser

import (
	"bytes"
	"encoding/json/jsontext"
	"html"
	"strconv"
	"strings"

	"tlint/talend"
)

// newDieBox is the property as Studio saves it, ticked, for a file that is older than the box.
const newDieBox = `,"dieOnError":{"flags":null,"storedValue":{"@type":"boolean","value":true},"storedDefaultValue":null,` +
	`"children":{"@type":"java.util.ArrayList"},"taggedValues":{"@type":"java.util.HashMap"},"size":-1,"occurMinTimes":1,` +
	`"occurMaxTimes":1,"precision":0,"pattern":null,"nullable":false,"possibleValues":null,"currentType":"java.lang.Boolean",` +
	`"name":"dieOnError","tags":null}`

var attributeEscaper = strings.NewReplacer(`"`, "&quot;")

// spliceJSON edits a setting, by its dotted name, in the current PROPERTIES of a TCOMP component.
func (r *reader) spliceJSON(name, value string) []Splice {
	saved := r.tag.find("value")
	if saved == nil {
		return nil
	}
	start, end, text := editJSON(r.raw("value"), name, value)
	if text == "" {
		return nil
	}
	writtenStart, writtenEnd := r.written(saved)
	written := r.source[writtenStart:writtenEnd]
	return []Splice{replacing(writtenStart+escapedOffset(written, start), writtenStart+escapedOffset(written, end), attributeEscaper.Replace(text))}
}

// editJSON returns the part of the JSON to replace, and with what; "" if the setting cannot be edited.
func editJSON(settings []byte, name, value string) (start, end int, text string) {
	property := strings.Split(name, ".")
	start, end, found := findJSON(settings, append(property, "storedValue"))
	if !found {
		if _, _, present := findJSON(settings, property); present || name != "dieOnError" || value != "true" {
			return 0, 0, ""
		}
		last := bytes.LastIndexByte(settings, '}')
		return last, last, newDieBox
	}
	member, text := "value", value
	if fieldFor(value) != talend.Checkbox {
		member, text = "name", strconv.Quote(value)
	}
	stored := settings[start:end]
	if inner, innerEnd, boxed := findJSON(stored, []string{member}); boxed && !bytes.Contains(stored, []byte(`"@id"`)) {
		return start + inner, start + innerEnd, text
	}
	// Another property may refer to an object that has an id, and a reference leaves no room for a choice's class.
	if fieldFor(value) != talend.Checkbox || bytes.Contains(stored, []byte(`"@id"`)) || stored[0] == '"' {
		return 0, 0, ""
	}
	if stored[0] == 't' || stored[0] == 'f' {
		return start, end, text
	}
	return start, end, `{"@type":"boolean","value":` + text + `}`
}

// findJSON returns where the value lies that these keys lead to.
func findJSON(text []byte, keys []string) (start, end int, found bool) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for _, key := range keys {
		if !enterMember(decoder, key) {
			return 0, 0, false
		}
	}
	value, err := decoder.ReadValue()
	end = int(decoder.InputOffset())
	return end - len(value), end, err == nil
}

// enterMember moves from the start of an object to the value of one of its members.
func enterMember(decoder *jsontext.Decoder, key string) bool {
	if opening, err := decoder.ReadToken(); err != nil || opening.Kind() != '{' {
		return false
	}
	for {
		name, err := decoder.ReadToken()
		if err != nil || name.Kind() != '"' {
			return false
		}
		if name.String() == key {
			return true
		}
		if decoder.SkipValue() != nil {
			return false
		}
	}
}

// escapedOffset turns an offset in an attribute's value into one in the value as it is written.
func escapedOffset(written []byte, offset int) (at int) {
	for offset > 0 && at < len(written) {
		size, stands := 1, 1
		if written[at] == '&' {
			size = max(1, bytes.IndexByte(written[at:], ';')+1)
			if written[at+1] == '#' {
				stands = len(html.UnescapeString(string(written[at : at+size])))
			}
		}
		at += size
		offset -= stands
	}
	return at
}
