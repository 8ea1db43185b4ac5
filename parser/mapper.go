package parser

import (
	"bytes"

	"tlint/talend"
)

// readMapTables reads the nodeData of a tMap (tables) or tXMLMap (trees).
func (r *reader) readMapTables() []talend.MapTable {
	var tables []talend.MapTable
	for depth := r.depth(); r.child(depth); {
		switch string(r.name()) {
		case "inputTables", "inputTrees":
			tables = append(tables, r.readMapTable(talend.MapInput))
		case "varTables":
			tables = append(tables, r.readMapTable(talend.MapVariables))
		case "outputTables", "outputTrees":
			tables = append(tables, r.readMapTable(talend.MapOutput))
		}
	}
	return tables
}

func (r *reader) readMapTable(side talend.MapSide) talend.MapTable {
	table := talend.MapTable{
		Name: r.text("name"), Side: side, Reject: r.mapReject(), InnerJoin: r.isTrue("innerJoin"),
		Reloads: bytes.Contains(r.raw("lookupMode"), []byte("RELOAD")), MatchMode: r.text("matchingMode"),
		JoinTableOf: r.text("isJoinTableOf"), Position: r.position(),
	}
	if r.isTrue("activateExpressionFilter") {
		table.Filter = r.text("expressionFilter")
	}
	for depth := r.depth(); r.descendant(depth); {
		expression := r.raw("expression")
		if r.is("globalMapKeysValues") || r.is("globalMapKeyValues") {
			// A reloaded lookup puts this key; the name is already a Java expression.
			table.Entries = append(table.Entries, talend.MapEntry{
				Name: r.text("name"), Expression: "globalMap.put(" + r.text("name") + ", " + string(expression) + ")", Position: r.position(),
			})
		} else if r.detail == Everything && len(expression) > 0 || usesVariable(expression) {
			table.Entries = append(table.Entries, talend.MapEntry{Name: r.text("name"), Expression: r.text("expression"), Position: r.position()})
		}
	}
	return table
}

func usesVariable(expression []byte) bool {
	return bytes.Contains(expression, []byte("globalMap")) || bytes.Contains(expression, []byte("context.")) ||
		bytes.Contains(expression, []byte("ERROR_CODE"))
}

func (r *reader) mapReject() talend.MapReject {
	switch {
	case r.isTrue("isErrorRejectTable") || r.isTrue("errorReject"):
		return talend.ErrorReject
	case r.isTrue("rejectInnerJoin"):
		return talend.JoinReject
	case r.isTrue("reject"):
		return talend.FilterReject
	}
	return talend.NoReject
}
