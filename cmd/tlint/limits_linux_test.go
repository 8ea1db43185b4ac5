//go:build !race

package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"html"
	"os"
	"strconv"
	"strings"
	"testing"

	"tlint/estate"
	"tlint/parser"
)

// The caps are on memory and on processor time, which a busy machine does not stretch. The race
// detector multiplies both.
const (
	refusalCaps = "ulimit -d 524288; ulimit -t 1"
	lintingCaps = "ulimit -d 1572864; ulimit -t 10"

	largeFile = "SHOP/process/large_0.1.item"
)

// numbered repeats a pattern, with § counting from 1 and ¶ one ahead of it.
func numbered(count int, pattern string) string {
	var text strings.Builder
	for i := 1; i <= count; i++ {
		text.WriteString(strings.ReplaceAll(strings.ReplaceAll(pattern, "§", strconv.Itoa(i)), "¶", strconv.Itoa(i+1)))
	}
	return text.String()
}

// filled repeats a pattern up to nearly the largest size of a value.
func filled(pattern string) string {
	return numbered((parser.MaxValueSize-100)/len(strings.NewReplacer("§", "1234567", "¶", "1234567").Replace(pattern)), pattern)
}

func xmlParam(field, name, value string) string {
	return `<elementParameter field="` + field + `" name="` + name + `" value="` + html.EscapeString(value) + `"/>`
}

func xmlNode(kind, name string, inside ...string) string {
	return `<node componentName="` + kind + `">` + xmlParam("TEXT", "UNIQUE_NAME", name) + strings.Join(inside, "") + "</node>\n"
}

func xmlLink(style, source, target string) string {
	return `<connection connectorName="FLOW" lineStyle="` + style + `" source="` + source + `" target="` + target + `"/>` + "\n"
}

func xmlJava(code string) string {
	return xmlNode("tJava", "tJava_1", xmlParam("MEMO_JAVA", "CODE", code))
}

func xmlSQL(query string) string {
	return xmlNode("tMysqlRow", "tMysqlRow_1", xmlParam("MEMO_SQL", "QUERY", `"`+query+`"`))
}

func xmlJSON(members string) string {
	return xmlNode("tSnowflakeOutput", "tDBOutput_1", xmlParam("TEXT", "PROPERTIES", "{"+members+`"last":1}`))
}

func nested(depth int, start, end string) string {
	return strings.Repeat(start, depth) + "1" + strings.Repeat(end, depth)
}

// largeJob is the job "large": a sketch, which can go on to other designs, and XML for its canvas.
type largeJob struct{ sketch, xml string }

func (j largeJob) write(t *testing.T) {
	t.Helper()
	inSketch(t, "job large\ntPrejob_1\n"+j.sketch)
	content := contentOf(t, largeFile)
	end := strings.LastIndex(content, "</")
	putFile(t, largeFile, content[:end]+j.xml+content[end:])
}

// portsInARow is a chain of joblets whose every input port has two links to its output port.
func portsInARow(count int) largeJob {
	return largeJob{sketch: "tRowGenerator_1 -> jl_1\n" + numbered(count-1, "jl_§ -> jl_¶\n") + fmt.Sprintf("jl_%d -> tLogRow_1\n", count) +
		"joblet jl\nINPUT_1 -> OUTPUT_1\nINPUT_1 -> OUTPUT_1"}
}

// jobletsInJoblets holds each joblet this many times in the one before.
func jobletsInJoblets(levels, times int) largeJob {
	text := "jl1_1\n"
	for level := 1; level < levels; level++ {
		text += fmt.Sprintf("joblet jl%d\n", level) + numbered(times, fmt.Sprintf("jl%d_§\n", level+1))
	}
	return largeJob{sketch: text + fmt.Sprintf("joblet jl%d\ntJava_1", levels)}
}

func codeInJoblets(uses int) largeJob {
	return largeJob{sketch: numbered(uses, "jl_§\n") + "joblet jl\ntJava_1 CODE=`" + strings.Repeat("a = context.b;\n", 65_000) + "`"}
}

func TestJobPastALimitIsRefusedQuickly(t *testing.T) {
	for name, test := range map[string]struct {
		largeJob
		limit string
	}{
		"depth":       {largeJob{xml: strings.Repeat("<a>", 2_000_000)}, "500 elements"},
		"attributes":  {largeJob{xml: "<a" + numbered(500_000, ` a§=""`) + "/>"}, "256 attributes"},
		"value":       {largeJob{xml: xmlJava(strings.Repeat(";", parser.MaxValueSize+1))}, "4 MB"},
		"name":        {largeJob{xml: xmlNode("tJava", strings.Repeat("a", 501))}, "500 bytes"},
		"components":  {largeJob{xml: numbered(parser.MaxCanvasSize, xmlNode("tJava", "tJava_§"))}, "50,000 components, links and notes"},
		"links":       {largeJob{xml: numbered(1001, xmlLink("3", "tPrejob_1", "tJava_§"))}, "1,000 links"},
		"JSON depth":  {largeJob{xml: xmlJSON(`"a":` + nested(100_000, `{"a":`, "}") + ",")}, "300 levels"},
		"JSON values": {largeJob{xml: xmlJSON(`"a":[` + strings.Repeat("1,", 4_000_000) + "1],")}, "500,000 values"},
		"JSON references to an object": {
			largeJob{xml: xmlJSON(`"a":{"@id":1` + numbered(20_000, `,"k§":1`) + "}," + numbered(40_000, `"p§":{"storedValue":{"@ref":1}},`))}, "10 times",
		},
		"JSON references to flags": {
			largeJob{xml: xmlJSON(`"a":{"@id":1,"@items":[` + strings.Repeat("{},", 20_000) + "{}]}," + numbered(10_000, `"p§":{"storedValue":1,"flags":{"@ref":1}},`))},
			"10 times",
		},
		"joblets that multiply each other": {jobletsInJoblets(12, 10), "20,000 components and links"},
		"ports that multiply links":        {portsInARow(60), "1,000 links through one port"},
		"joblets that repeat links":        {largeJob{sketch: numbered(100, "jl_§\n") + "joblet jl\n" + strings.Repeat("tJava_1 -ok-> tJava_2\n", 900)}, "20,000 components and links"},
		"joblets that repeat code":         {codeInJoblets(1000), "16 MB of settings"},
		"catchers":                         {largeJob{sketch: numbered(4000, "tLogCatcher_§ -> tLogRow_§\n")}, "500 catchers"},
		"connections":                      {largeJob{sketch: numbered(501, "tMysqlConnection_§\n")}, "500 connections"},
		"steps":                            {largeJob{sketch: numbered(400, "tLogCatcher_§ -> tLogRow_§\n") + numbered(400, "tWarn_§\n")}, "1,000,000 steps"},
		"joblets too deep":                 {jobletsInJoblets(21, 1), "20 levels"},
	} {
		t.Run(name, func(t *testing.T) {
			test.write(t)
			invokeAfter(t, refusalCaps, "check").expect(t, exitFindings, largeFile, "limit of "+test.limit)
			invokeAfter(t, refusalCaps, "audit -f csv").expect(t, exitPassed, largeFile, "limit of "+test.limit)
			invokeAfter(t, refusalCaps, "trace large").expect(t, exitCannotRun, "large", "limit of "+test.limit)
		})
	}
}

func TestOversizedFileIsRefusedUnread(t *testing.T) {
	for _, file := range []string{soundFile, "SHOP/process/sound_0.1.properties", "SHOP/talend.project"} {
		for _, size := range []int64{parser.MaxFileSize + 1, 2 << 30} {
			inSketch(t, smallProject)
			if err := os.Truncate(file, size); err != nil {
				t.Fatal(err)
			}
			invokeAfter(t, refusalCaps, "check").expect(t, exitFindings, file, "limit of 64 MB")
		}
	}
}

func TestEntitiesAreNeverExpanded(t *testing.T) {
	inSketch(t, smallProject)
	putFile(t, soundFile, `<!DOCTYPE a [<!ENTITY e1 "ha">`+numbered(40, `<!ENTITY e¶ "&e§;&e§;">`)+`]><ProcessType defaultContext="&e41;"/>`)
	invokeAfter(t, refusalCaps, "check").expect(t, exitFindings, soundFile, "DOCTYPE")
}

// putZip writes export.zip: the files of the working directory, and entries of which only the header is real.
func putZip(t *testing.T, count int, header func(int) zip.FileHeader) {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	err := archive.AddFS(os.DirFS("."))
	for i := 0; i < count && err == nil; i++ {
		_, err = archive.CreateRaw(new(header(i)))
	}
	if err = errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	putFile(t, "export.zip", packed.String())
}

func TestZipLimits(t *testing.T) {
	for limit, test := range map[string]struct {
		below, past int
		header      func(int) zip.FileHeader
	}{
		"200,000 entries": {estate.MaxZipEntries - 100, 2 * estate.MaxZipEntries, func(i int) zip.FileHeader { return zip.FileHeader{Name: strconv.Itoa(i)} }},
		"4 GB":            {63, 65, func(i int) zip.FileHeader { return zip.FileHeader{Name: strconv.Itoa(i), UncompressedSize64: 64 << 20} }},
		"4,096 bytes":     {2048, 2050, func(i int) zip.FileHeader { return zip.FileHeader{Name: strings.Repeat("a/", i) + "b"} }},
		"64 MB": {1000, 1100, func(i int) zip.FileHeader {
			return zip.FileHeader{Name: strconv.Itoa(i), Comment: strings.Repeat(" ", 65_000)}
		}},
	} {
		t.Run(limit, func(t *testing.T) {
			// With no room for any file, a zip that was extracted would fail.
			const noFiles = "; ulimit -f 0"
			inSketch(t, smallProject)
			putZip(t, test.below, test.header)
			invokeAfter(t, lintingCaps+noFiles, "export.zip").expect(t, exitFindings, "3 jobs", "unchecked-reject")
			inSketch(t, smallProject)
			putZip(t, test.past, test.header)
			invokeAfter(t, refusalCaps+noFiles, "export.zip").expect(t, exitCannotRun, "export.zip", "limit of "+limit)
		})
	}
}

func TestJobJustBelowTheLimitsIsLinted(t *testing.T) {
	if testing.Short() {
		t.Skip("writes some hundred MB")
	}
	const pairs = parser.MaxCanvasSize/2 - 1
	dieOff := xmlParam("CHECK", "DIE_ON_ERROR", "false")
	variables := `<context name="Dev">` + numbered(100_000, `<contextParameter name="v§_password" type="id_String" value="value§"/>`) + "</context>"
	for name, job := range map[string]func() largeJob{
		"one huge attribute": func() largeJob {
			return largeJob{xml: `<screenshots value="` + strings.Repeat("A", parser.MaxFileSize-10_000) + `"/>`}
		},
		"attributes": func() largeJob { return largeJob{xml: numbered(5000, `<a n="§"`+numbered(255, ` a§=""`)+"/>")} },
		"depth":      func() largeJob { return largeJob{xml: strings.Repeat(nested(parser.MaxDepth-1, "<a>", "</a>"), 2000)} },
		"links on one component": func() largeJob {
			return largeJob{xml: numbered(24, xmlNode("tMysqlRow", "tMysqlRow_§")) + numbered(24_000, xmlNode("tWarn", "tWarn_§")) + fans(24, 1000)}
		},
		"a chain of triggers": func() largeJob {
			return largeJob{xml: numbered(pairs, xmlNode("tMysqlRow", "tMysqlRow_§", dieOff)+xmlLink("1", "tMysqlRow_§", "tMysqlRow_¶"))}
		},
		"a chain of loops": func() largeJob {
			return largeJob{xml: numbered(pairs, xmlNode("tLoop", "tLoop_§")+xmlLink("7", "tLoop_§", "tLoop_¶"))}
		},
		"waivers": func() largeJob {
			waiver := xmlParam("MEMO", "COMMENT", "tlint:ignore empty-catch -- reason §")
			return largeJob{xml: variables + numbered(2*pairs, xmlNode("tJava", "tJava_§", waiver))}
		},
		"context variables": func() largeJob {
			return largeJob{xml: variables + xmlJava(numbered(90_000, "System.out.println(context.v§_password);"))}
		},
		"settings": func() largeJob {
			return largeJob{xml: xmlNode("tMysqlOutput", "tMysqlOutput_1", numbered(200_000, xmlParam("TEXT", "P§", "context.a")))}
		},
		"Java":          func() largeJob { return largeJob{xml: xmlJava(filled(`a = globalMap.get("tJava_§_NB_LINE");`))} },
		"Java brackets": func() largeJob { return largeJob{xml: xmlJava(filled("({"))} },
		"Java key":      func() largeJob { return largeJob{xml: xmlJava(`globalMap.get("` + filled("_1_a") + `");`)} },
		"SQL":           func() largeJob { return largeJob{xml: xmlSQL(filled("insert into t§ select * from s§;"))} },
		"SQL brackets":  func() largeJob { return largeJob{xml: xmlSQL(filled("(("))} },
		"deep JSON":     func() largeJob { return largeJob{xml: xmlJSON(numbered(1600, `"k§":`+nested(298, `{"a":`, "}")+","))} },
		"joblets":       func() largeJob { return jobletsInJoblets(13, 2) },
		"deep joblets":  func() largeJob { return jobletsInJoblets(20, 1) },
		"joblet ports":  func() largeJob { return portsInARow(9) },
		"joblet code":   func() largeJob { return codeInJoblets(17) },
	} {
		t.Run(name, func(t *testing.T) {
			job().write(t)
			for _, arguments := range []string{"check --enable all --fail-on never --summary", "trace large -o /dev/null", "audit -o /dev/null"} {
				if result := invokeAfter(t, lintingCaps, arguments); result.code != exitPassed || strings.Contains(result.stdout, "unreadable-item") {
					t.Errorf("%s: exit code %d\n%.1000s%.1000s", arguments, result.code, result.stdout, result.stderr)
				}
			}
		})
	}
}

func TestLargeConfigurationIsReadInProportion(t *testing.T) {
	inSketch(t, smallProject)
	putFile(t, ".tlint.toml", numbered(20_000, "[[ignore]]\nrule = 'empty-catch'\njob = 'job§'\nreason = 'it is old'\n"))
	invokeAfter(t, lintingCaps, "--summary").expect(t, exitFindings, "3 jobs")
}

// fans gives each tMysqlRow its own tWarns, on error links.
func fans(count, links int) string {
	var text strings.Builder
	for i := range count * links {
		text.WriteString(xmlLink("5", fmt.Sprint("tMysqlRow_", 1+i/links), fmt.Sprint("tWarn_", 1+i)))
	}
	return text.String()
}
