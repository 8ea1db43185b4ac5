package sketch

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A mapTable is an input or output of a tMap or tXMLMap.
type mapTable struct {
	name, filter string
	flags        []string
	link         *link
}

func (t *mapTable) has(flag string) bool { return slices.Contains(t.flags, flag) }

func tableNamed(tables *[]*mapTable, name string) *mapTable {
	for _, t := range *tables {
		if t.name == name {
			return t
		}
	}
	t := &mapTable{name: name}
	*tables = append(*tables, t)
	return t
}

// flagTable reads NAME:FLAG:FLAG.
func flagTable(tables *[]*mapTable, spec string) error {
	parts := strings.Split(spec, ":")
	t := tableNamed(tables, parts[0])
	for _, flag := range parts[1:] {
		if !slices.Contains([]string{"error", "reject", "join-reject", "inner", "reload"}, flag) {
			return fmt.Errorf("unknown table flag %q", flag)
		}
		t.flags = append(t.flags, flag)
	}
	return nil
}

// addLinkedTables gives each row link its table. Studio puts the main input first.
func (n *node) addLinkedTables() {
	for _, l := range n.in {
		if l.isRow() {
			tableNamed(&n.inputs, l.label).link = l
		}
	}
	for _, l := range n.out {
		if l.isRow() {
			tableNamed(&n.outputs, l.label).link = l
		}
	}
	feed := n.feed()
	if i := slices.IndexFunc(n.inputs, func(t *mapTable) bool { return t.link == feed }); feed != nil && i > 0 {
		main := n.inputs[i]
		n.inputs = slices.Insert(slices.Delete(n.inputs, i, i+1), 0, main)
	}
}

// mapDialect holds the names in which tMap and tXMLMap differ.
type mapDialect struct{ data, input, output, entry, errorFlag string }

func (w *writer) mapData(n *node) {
	dialect := mapDialect{"TalendMapper:MapperData", "inputTables", "outputTables", "mapperTableEntries", "isErrorRejectTable"}
	if n.kind == "tXMLMap" {
		dialect = mapDialect{"xmlmap:XmlMapData", "inputTrees", "outputTrees", "nodes", "errorReject"}
	}
	w.open("nodeData", "xsi:type", dialect.data)
	w.open("varTables", "name", "Var", "minimized", "true")
	if len(n.outputs) == 0 {
		w.mapExpressions(n, dialect)
	}
	w.close()
	for i, t := range n.outputs {
		w.open(dialect.output, "name", t.name, "expressionFilter?", t.filter, "activateExpressionFilter?", ifTrue(t.filter != ""),
			"reject?", ifTrue(t.has("reject")), "rejectInnerJoin?", ifTrue(t.has("join-reject")),
			dialect.errorFlag+"?", ifTrue(t.has("error")))
		for _, c := range n.schema() {
			w.leaf(dialect.entry, "name", c.name, "expression?", n.sourceOf(c), "type", c.kind, "nullable", "true")
		}
		if i == 0 {
			w.mapExpressions(n, dialect)
		}
		w.close()
	}
	for _, t := range n.inputs {
		w.mapInput(n, t, dialect)
	}
	w.close()
}

func (w *writer) mapExpressions(n *node, dialect mapDialect) {
	for i, expression := range n.expressions {
		w.leaf(dialect.entry, "name", "value"+strconv.Itoa(i+1), "expression", expression, "type", "id_String", "nullable", "true")
	}
}

func (w *writer) mapInput(n *node, t *mapTable, dialect mapDialect) {
	mode, lookup := "LOAD_ONCE", t != n.inputs[0]
	if t.has("reload") {
		mode = "RELOAD"
	}
	w.open(dialect.input, "name", t.name, "lookup?", ifTrue(lookup && n.kind == "tXMLMap"),
		"innerJoin?", ifTrue(t.has("inner")), "matchingMode", "UNIQUE_MATCH", "lookupMode", mode)
	if t.link != nil {
		for i, c := range t.link.columns() {
			key, operator := "", ""
			if lookup && i == 0 {
				key, operator = n.inputs[0].name+"."+c.name, "="
			}
			w.leaf(dialect.entry, "name", c.name, "expression?", key, "type", c.kind, "nullable", "true", "operator?", operator)
		}
	}
	w.close()
}

// sourceOf is the expression that copies c from the first input that has it.
func (n *node) sourceOf(c column) string {
	for _, t := range n.inputs {
		if t.link != nil && slices.Contains(t.link.columns(), c) {
			return t.name + "." + c.name
		}
	}
	return ""
}
