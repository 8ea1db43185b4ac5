package parser

import (
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"tlint/internal/sketch"
	"tlint/talend"
)

// sampleJob has each part of the model, and all three generations.
func sampleJob(t testing.TB) string {
	t.Helper()
	return string(sketch.Must(t, `
		context Default host=db1 pw:id_Password=abc
		setting MULTI_THREAD_EXECATION=true
		note Café <b> & "more"
		tFileInputDelimited_1 FILENAME="entrée.csv" -> tMap_1 output=bad:reject -> tMysqlOutput_1 DIE_ON_ERROR=false
		tMap_1 -bad-> tSnowflakeOutput_1 tcomp dieOnError=true table.tableName="orders"
		tFileInputDelimited_1 -if(`+"`a < b &&\n c`"+`)-> JDBCRow_1 tck configuration.dieOnError=true
		tRunJob_1 runs=child CONTEXTPARAMS[PARAM_NAME_COLUMN=a PARAM_VALUE_COLUMN="é"]
	`)["SHOP/process/job_0.1.item"].Data)
}

func TestResavedFormsGiveTheSameModel(t *testing.T) {
	original := sampleJob(t)
	replaced := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(original) }
	matched := func(pattern, with string) string { return regexp.MustCompile(pattern).ReplaceAllString(original, with) }
	encoded := func(as encoding.Encoding, declared string) string {
		text, err := as.NewEncoder().String(replaced("UTF-8", declared))
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	want := withoutPositions(mustParse(t, original, Everything))
	expect(t, "components of the sample", len(want.Components), 6)
	for name, source := range map[string]string{
		"UTF-8 BOM":              "\uFEFF" + original,
		"UTF-16 LE":              encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16"),
		"UTF-16 BE":              encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "UTF-16"),
		"UTF-16 that says UTF-8": encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-8"),
		"UTF-8 that says UTF-16": replaced("UTF-8", "utf-16"),
		"Latin-1":                encoded(charmap.ISO8859_1, "ISO-8859-1"),
		"Windows-1252":           encoded(charmap.Windows1252, "Cp1252"),
		"Macintosh":              encoded(charmap.Macintosh, "macintosh"),
		"ASCII":                  replaced("UTF-8", "ASCII", "é", "&#233;"),
		"no declaration":         matched(`<\?xml.*\?>\n`, ""),
		"CRLF":                   replaced("\n", "\r\n"),
		"CR":                     replaced("\n", "\r"),
		"raw CRLF in a value":    replaced("&#xA;", "\r\n"),
		"decimal references":     replaced("&#xA;", "&#10;", "&quot;", "&#34;"),
		"one line":               matched(`\n *`, ""),
		"single quotes":          replaced(`"`, `'`, "&quot;", `"`),
		"spaced attributes":      matched(` (\w+)="`, "\n\t$1 = \""),
		"attribute order":        matched(`(<\w+)( \w+="[^"]*")((?: \w+="[^"]*")+)`, "$1$3$2"),
		"comments":               replaced(">\n", ">\n<!-- <node a=\"> it's -->\n"),
		"instructions":           replaced("<node ", "<?editor <fold>?><node "),
		"CDATA":                  replaced("</node>", "<![CDATA[</node> & <node>]]></node>"),
		"end tags":               matched(`<(\w+)([^<>]*)/>`, "<$1$2></$1 >"),
		"default namespace":      replaced("<talendfile:ProcessType ", `<talendfile:ProcessType xmlns="http://www.talend.org/mapper" `),
		"signed": replaced("</talendfile:ProcessType>",
			`<Signature><SignatureValue>AAAA&#13;`+"\n"+`BB==</SignatureValue><Object><node/></Object></Signature></talendfile:ProcessType>`),
	} {
		t.Run(name, func(t *testing.T) {
			if source == original {
				t.Fatal("the form equals the original")
			}
			design := mustParse(t, source, Everything)
			expect(t, "signed", design.Signed, name == "signed")
			design.Signed = false
			expect(t, "model", withoutPositions(design), want)
			expect(t, "mentions", []bool{Mentions([]byte(source), "tNothing", talend.ChildParam), Mentions([]byte(source), "tNothing")}, []bool{true, false})
		})
	}
}
