package parser_test

import (
	"strings"
	"testing"

	"tlint/parser"
	"tlint/talend"
)

// componentWith parses a job of one component, as a check does.
func componentWith(t *testing.T, componentType, inside string) *talend.Component {
	t.Helper()
	source := `<ProcessType><node componentName="` + componentType + `"><elementParameter field="TEXT" name="UNIQUE_NAME" value="c_1"/>` + inside + `</node></ProcessType>`
	design, err := parser.Design([]byte(source), parser.ForRules)
	if err != nil {
		t.Fatal(err)
	}
	return design.Components[0]
}

func schemaOf(connector string, types ...string) string {
	return `<metadata connector="` + connector + `"><column type="id_` + strings.Join(types, `"/><column type="id_`) + `"/></metadata>`
}

func TestOnlyText(t *testing.T) {
	text, typed := schemaOf("FLOW", "String", "String"), schemaOf("FLOW", "String", "Integer")
	for _, test := range []struct {
		name, component, schemas string
		want                     bool
	}{
		{"delimited", "tFileInputDelimited", text, true},
		{"a workbook", "tFileInputExcel", text + schemaOf("REJECT", "Integer"), true},
		{"a comment is no column", "tFileInputExcel", `<metadata connector="FLOW"><column type="id_String"/><additionalField key="Comment"/></metadata>`, true},
		{"a number", "tFileInputExcel", typed, false},
		{"no columns", "tFileInputJSON", `<metadata connector="FLOW"/>`, false},
		{"an earlier schema has a number", "tFileInputMSXML", typed + text + text, false},
		{"no file reader", "tMysqlInput", text, false},
	} {
		if got := componentWith(t, test.component, test.schemas).OnlyText; got != test.want {
			t.Errorf("%s: OnlyText is %v", test.name, got)
		}
	}
}
