package parser

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/beevik/etree"
)

// generatedJob has Studio's mix: most tags repeat, and names, queries and some columns do not.
func generatedJob(components int) []byte {
	var body strings.Builder
	for i := range components {
		fmt.Fprintf(&body, "  <node componentName=\"tMysqlInput\" posX=\"%d\" posY=\"64\">\n    %s\n    %s\n", i*32,
			param("TEXT", "UNIQUE_NAME", fmt.Sprint("tDBInput_", i)), param("MEMO_SQL", "QUERY", fmt.Sprintf(`"select * from t%d"`, i)))
		for setting := range 25 {
			fmt.Fprintf(&body, "    %s\n", param("CHECK", fmt.Sprint("SETTING_", setting), strconv.FormatBool(i%(setting+1) == 0)))
		}
		body.WriteString("    <metadata connector=\"FLOW\">\n")
		for column := range 8 {
			fmt.Fprintf(&body, "      <column key=\"false\" length=\"40\" name=\"c%d\" nullable=\"true\" type=\"id_String\"/>\n", i+column)
		}
		fmt.Fprintf(&body, "    </metadata>\n  </node>\n  <connection lineStyle=\"1\" source=\"tDBInput_%d\" target=\"tDBInput_%d\"/>\n", i, i+1)
	}
	return []byte(job(body.String()))
}

func TestJobWithMoreTagsThanAreRemembered(t *testing.T) {
	for i, component := range mustParse(t, string(generatedJob(rememberedTags/2)), Everything).Components {
		got := []string{component.Name, component.Params.Value("QUERY"), component.Params.Value("SETTING_1"), component.Schemas[0].Columns[7].Name}
		expect(t, "component", got, []string{fmt.Sprint("tDBInput_", i), fmt.Sprintf(`"select * from t%d"`, i), strconv.FormatBool(i%2 == 0), fmt.Sprint("c", i+7)})
		expect(t, "line", int(component.Position.Line), 3+40*i)
	}
}

func BenchmarkDesign(b *testing.B) {
	property := `"p":{"@type":"Property","flags":null,"storedValue":"\"text\"","taggedValues":{"SUPPORT_CONTEXT":true},"size":-1},`
	tcomp := job(strings.Repeat(node("tSnowflakeOutput", param("TEXT", "PROPERTIES", "{"+strings.Repeat(property, 300)+`"@id":1}`)), 50))
	// Both classic jobs have more distinct tags than are remembered, so no run profits from the last.
	for name, source := range map[string][]byte{"classic": generatedJob(1800), "classic-10x": generatedJob(18_000), "tcomp": []byte(tcomp)} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(source)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Design(source, ForRules); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkEtree(b *testing.B) {
	source := generatedJob(1800)
	b.SetBytes(int64(len(source)))
	for b.Loop() {
		if err := etree.NewDocument().ReadFromBytes(source); err != nil {
			b.Fatal(err)
		}
	}
}
