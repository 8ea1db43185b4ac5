package sketch

import (
	"fmt"
	"slices"
	"strings"
)

type param struct {
	name, field, value string
	hidden             bool
	cells              []param
}

type params []param

func (ps params) index(name string) int {
	return slices.IndexFunc(ps, func(p param) bool { return p.name == name })
}

// set adds p, or replaces the parameter of its name.
func (ps *params) set(p param) {
	if i := ps.index(p.name); i >= 0 {
		(*ps)[i] = p
		return
	}
	*ps = append(*ps, p)
}

// imply adds a parameter unless the sketch states it.
func (ps *params) imply(name, value string) {
	if ps.index(name) < 0 {
		*ps = append(*ps, param{name: name, value: value})
	}
}

// read sets the parameters that words state.
func (ps *params) read(words ...string) error {
	for _, word := range words {
		p, err := parseParam(word)
		if err != nil {
			return err
		}
		ps.set(p)
	}
	return nil
}

func parseParam(word string) (p param, err error) {
	word, p.hidden = strings.CutPrefix(word, "~")
	end := strings.IndexAny(word, "=[")
	if end <= 0 {
		return p, fmt.Errorf("unknown word %q", word)
	}
	if word[end] == '[' {
		p.name, p.field = word[:end], "TABLE"
		p.cells, err = parseCells(word[end:])
		return p, err
	}
	p.name, p.value = cutOption(word)
	// In TRIGGER_INPUT_1:COMPONENT_LIST, the field is part of the name.
	if i := strings.LastIndexByte(p.name, ':'); i > 0 && !isPort(kindOf(p.name[:i])) {
		if field := p.name[i+1:]; slices.Contains(fields, field) || strings.HasPrefix(field, "id_") {
			p.name, p.field = p.name[:i], field
		}
	}
	return p, nil
}

func parseCells(rows string) (cells []param, err error) {
	for {
		if rows = strings.TrimLeft(rows, "[] \t\n"); rows == "" {
			return cells, nil
		}
		end, err := wordEnd(rows, "] \t\n")
		if err != nil {
			return nil, err
		}
		name, value := cutOption(rows[:end])
		cells, rows = append(cells, param{name: name, value: value}), rows[end:]
	}
}

// fields are those that a sketch can force.
var fields = []string{
	"TEXT", "CHECK", "RADIO", "PASSWORD", "HIDDEN_TEXT", "CLOSED_LIST", "OPENED_LIST", "COMPONENT_LIST", "TECHNICAL",
	"FILE", "DIRECTORY", "DBTABLE", "LABEL", "EXTERNAL", "MEMO", "MEMO_JAVA", "MEMO_SQL", "MEMO_MESSAGE",
	"MEMO_IMPORT", "MEMO_EDITOR_JAVA",
}

// fieldOn is the field that Studio gives p on a component of that kind.
func (p param) fieldOn(kind string) string {
	switch {
	case p.field != "":
		return p.field
	case p.value == "true" || p.value == "false":
		return "CHECK"
	case strings.HasPrefix(p.value, "enc:"):
		return "PASSWORD"
	case p.name == "CODE" && kind != "tDie" && kind != "tWarn", p.name == "CONDITION" && kind != "tLoop":
		return "MEMO_JAVA"
	case p.name == "MESSAGE" && kind == "tSendMail":
		return "MEMO_MESSAGE"
	case p.name == "CONNECTION", strings.HasSuffix(p.name, ":COMPONENT_LIST"):
		return "COMPONENT_LIST"
	case strings.HasSuffix(p.name, ":CONNECTION"):
		return "CONNECTION_LIST"
	case strings.Contains(p.name, ":"):
		return "TECHNICAL"
	case isPort(kindOf(p.name)) && p.name != kindOf(p.name):
		return "CLOSED_LIST"
	}
	return fieldByName(p.name)
}

func fieldByName(name string) string {
	switch name {
	case "START_CODE", "MAIN_CODE", "END_CODE", "COMMAND":
		return "MEMO_JAVA"
	case "IMPORT":
		return "MEMO_IMPORT"
	case "QUERY":
		return "MEMO_SQL"
	case "COMMENT":
		return "MEMO"
	case "TABLE":
		return "DBTABLE"
	case "FILENAME", "FILE_NAME":
		return "FILE"
	case "DIRECTORY", "DESTINATION", "LOCALDIR":
		return "DIRECTORY"
	case "TABLE_ACTION", "DATA_ACTION", "DB_VERSION", "PRIORITY", "WAIT_FOR", "PROCESS_TYPE_VERSION":
		return "CLOSED_LIST"
	case "PROCESS":
		return "PROCESS_TYPE"
	case "ENCODING":
		return "ENCODING_TYPE"
	case "TACOKIT_COMPONENT_ID":
		return "TECHNICAL"
	}
	return "TEXT"
}
