package sketch

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/beevik/etree"
)

const jobItem = "SHOP/process/job_0.1.item"

// render lets a test write backticks as ´.
func render(t *testing.T, text string) fstest.MapFS {
	t.Helper()
	return Must(t, strings.ReplaceAll(text, "´", "`"))
}

func read(t *testing.T, files fstest.MapFS, name string) *etree.Document {
	t.Helper()
	doc := etree.NewDocument()
	if files[name] == nil {
		t.Fatalf("no file %s", name)
	}
	if err := doc.ReadFromBytes(files[name].Data); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return doc
}

func parameter(name string) string { return "//elementParameter[@name='" + name + "']" }

func TestShapes(t *testing.T) {
	const joblet = "\njoblet jl\nINPUT_1 -> OUTPUT_1\nINPUT_2 -> OUTPUT_2\nTRIGGER_INPUT_1 -ok-> TRIGGER_OUTPUT_1"
	for _, c := range []struct{ text, file, path, attribute, want string }{
		{`tA_1 TABLE="a \" b" # c`, jobItem, parameter("TABLE"), "value", `"a \" b"`},
		{"tJava_1 CODE=´a < b\n# \"c´", jobItem, parameter("CODE") + "[@field='MEMO_JAVA']", "value", "a < b\n# \"c"},
		{"tDie_1 CODE=4", jobItem, parameter("CODE"), "field", "TEXT"},
		{"tA_1 PASS=enc:x", jobItem, parameter("PASS"), "field", "PASSWORD"},
		{"tA_1 ~PASS:TEXT=enc:x", jobItem, parameter("PASS") + "[@show='false']", "field", "TEXT"},
		{"tA_1 T[A=1 B=a[0]][A=2 B=´x ]´]", jobItem, parameter("T") + "/elementValue[4]", "value", "x ]"},
		{"tA_1 T[A=1 B=a[0]]", jobItem, parameter("T") + "/elementValue[2]", "value", "a[0]"},
		{"tDBOutput_1:tMysqlOutput at=320,96", jobItem, "//node[@posX='320']", "componentName", "tMysqlOutput"},
		{"tA_1 off -> tB_1", jobItem, "//connection/elementParameter[@name='ACTIVATE']", "value", "false"},
		{"tA_1 -!ok-> tB_1", jobItem, "//connection[@lineStyle='1']/elementParameter[@name='ACTIVATE']", "value", "false"},
		{"tA_1 -if(´a > f(b)´)-> tB_1", jobItem, parameter("CONDITION"), "value", "a > f(b)"},
		{"tA_1 -reject-> tB_1", jobItem, "//connection[@lineStyle='0']", "connectorName", "REJECT"},
		{"tA_1 -> tMap_1 input=row2:inner\ntB_1 -lookup-> tMap_1", jobItem, "//inputTables[2][@innerJoin='true']", "name", "row2"},
		{"tMap_1 output=bad:error -bad-> tB_1", jobItem, "//outputTables[@isErrorRejectTable='true']", "name", "bad"},
		{"tXMLMap_1 -> tB_1", jobItem, "//outputTrees", "name", "out1"},
		{"tA_1 columns=n:Long -> tB_1", jobItem, "//metadata[@name='tB_1']/column", "type", "id_Long"},
		{"tMysqlRow_1 on=c_1", jobItem, parameter("USE_EXISTING_CONNECTION"), "value", "true"},
		{"tRunJob_1 runs=LIB:c@0.2\nproject LIB\njob c id=_x", jobItem, parameter("PROCESS:PROCESS_TYPE_PROCESS"), "value", "LIB:_x"},
		{"tRunJob_1 runs=a;b", jobItem, parameter("USE_DYNAMIC_JOB"), "value", "true"},
		{"context Dev pw:id_Password=enc:a:b", jobItem, "//contextParameter[@type='id_Password']", "value", "enc:a:b"},
		{`note a 5" disk`, jobItem, "//note", "text", `a 5" disk`},
		{"defaults tA X=1 Y=1\ntA_1 Y=2", jobItem, parameter("X") + "/../elementParameter[@name='Y']", "value", "2"},
		{"defaults @x X=1\ntA_1 @x", jobItem, parameter("X"), "value", "1"},
		{"tPrejob_1 -cok-> tA_1", jobItem, "//node[2][@posY='96']", "posX", "288"},
		{"jl_1 joblet@0.1", jobItem, parameter("PROCESS_TYPE_VERSION"), "value", "0.1"},
		{"tA_1 -ok-> jl_1" + joblet, jobItem, parameter("TRIGGER_INPUT_1:COMPONENT_LIST"), "value", "tA_1"},
		{"jl_1 -error-> tA_1" + joblet, jobItem, "//connection[@lineStyle='4']", "connectorName", "TRIGGER_OUTPUT_1"},
		{"tA_1 -> jl_1\ntB_1 -> jl_1" + joblet, jobItem, parameter("INPUT_2:CONNECTION"), "value", "row2"},
		{"jl_1 -OUTPUT_2-> tA_1" + joblet, jobItem, "//connection", "connectorName", "OUTPUT_2"},
		{joblet, "SHOP/joblets/jl_0.1.item", "/XMI/JobletProcess/jobletNodes[@input='true'][@trigger='true']", "componentName", "TRIGGER_INPUT"},
		{"project P folder=.\njob a version=1.2 folder=x deleted", "process/x/a_1.2.properties", "//ItemState[@path='x']", "deleted", "true"},
		{"project P studio=6.4.1 ON_LOGCATCHER_FLAG=true", "P/talend.project", parameter("ON_LOGCATCHER_FLAG"), "value", "true"},
	} {
		t.Run(c.text, func(t *testing.T) {
			files := render(t, c.text)
			found := read(t, files, c.file).FindElement(c.path)
			if found == nil || found.SelectAttrValue(c.attribute, "") != c.want {
				t.Errorf("want %s with %s=%q in\n%s", c.path, c.attribute, c.want, files[c.file].Data)
			}
		})
	}
}

func TestOnlyStatedParametersAreWritten(t *testing.T) {
	doc := read(t, render(t, "tMysqlCommit_1 on=c_1"), jobItem)
	if got := len(doc.FindElements("//node/elementParameter")); got != 2 {
		t.Errorf("got %d parameters, want UNIQUE_NAME and CONNECTION", got)
	}
}

func TestTcompPropertiesAreNestedJSON(t *testing.T) {
	doc := read(t, render(t, `tSnowflakeOutput_1 tcomp dieOnError=true table.tableName="T"`), jobItem)
	var got struct {
		DieOnError struct{ StoredValue struct{ Value bool } }
		Table      struct{ TableName struct{ StoredValue string } }
	}
	if err := json.Unmarshal([]byte(doc.FindElement(parameter("PROPERTIES")).SelectAttrValue("value", "")), &got); err != nil {
		t.Fatal(err)
	}
	if !got.DieOnError.StoredValue.Value || got.Table.TableName.StoredValue != `"T"` {
		t.Errorf("got %+v", got)
	}
}

func TestLayoutGivesEachComponentItsOwnPlace(t *testing.T) {
	doc := read(t, render(t, `
		tA_1 -> tMap_1 -> tB_1 -reject-> tB_2
		tMap_1 -> tB_3
		tL_1 -> tL_2 -lookup-> tMap_1
		tL_3 -lookup-> tMap_1
		tA_1 -ok-> tC_1 -ok-> tA_1
		tA_1 -error-> tDie_1`), jobItem)
	places := map[string]bool{}
	for _, n := range doc.FindElements("//node") {
		places[n.SelectAttrValue("posX", "")+","+n.SelectAttrValue("posY", "")] = true
	}
	if len(places) != 10 {
		t.Errorf("10 components share %d places", len(places))
	}
}

func TestMistakesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"\ntA_1 ->":         "line 2: the link from tA_1 has no target",
		"tA_1 tB_1":         `unknown word "tB_1"`,
		`tA_1 X="a`:         `unclosed "`,
		"tA_1 T[A=1":        "unbalanced brackets",
		"tA_1 -x:y-> tB_1":  "unknown kind of link",
		"tMap_1 output=a:b": "unknown table flag",
		"job a colour=red":  "unknown job option",
		"job a\njob a":      "defined twice",
	} {
		if _, err := Files(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestWriteReachesTheDisk(t *testing.T) {
	dir := t.TempDir()
	Write(t, dir, "project SHOP references=LIB")
	data, err := os.ReadFile(filepath.Join(dir, "SHOP", ".settings", "reference_projects.settings"))
	if err != nil || !strings.Contains(string(data), `"project":"LIB"`) {
		t.Errorf("got %s, %v", data, err)
	}
}

func BenchmarkFiles(b *testing.B) {
	for name, line := range map[string]string{
		"chain": "tJava_%d -ok-> tJava_%d\n",
		"rows":  "tMap_%d -> tMap_%d\n",
		"star":  "tJava_0 -cok-> tWarn_%d CODE=%d\n",
		"jobs":  "job j%d\ntRunJob_1 runs=j%d\n",
	} {
		var text strings.Builder
		for i := range 5000 {
			fmt.Fprintf(&text, line, i, i+1)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Must(b, text.String())
			}
		})
	}
}
