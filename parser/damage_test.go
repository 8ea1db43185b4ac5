package parser

import (
	"bytes"
	"encoding/xml"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"tlint/talend"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// A seed on the command line still wins, as flags are parsed later.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

const secret = "hunter2"

func TestDamage(t *testing.T) {
	unread := func(element string) string { return job(node("tJava", "<metadata>\n"+element+"</metadata>")) }
	var attributes strings.Builder
	for i := range maxAttributes + 1 {
		fmt.Fprintf(&attributes, ` a%d=""`, i)
	}
	for name, test := range map[string]struct {
		source, cause string
		line          int
	}{
		"empty":               {"", "is empty", 1},
		"blank":               {" \r\n", "is empty", 1},
		"LFS":                 {"version https://git-lfs.github.com/spec/v1\noid sha256:1\n", "Git LFS pointer", 1},
		"Java":                {"package routines; // hunter2", "text outside", 1},
		"only a declaration":  {declaration, "no XML element", 1},
		"conflict":            {job("<a/>", "<<<<<<< HEAD", "<b/>", "=======", "<c/>", ">>>>>>> main"), conflicted, 4},
		"separator left":      {job("<a/>", "=======", "<c/>"), conflicted, 4},
		"last marker left":    {job("<a/>", ">>>>>>> main"), conflicted, 4},
		"conflict in a value": {job("<a b=\"\n<<<<<<< HEAD\nhunter2\"/>"), conflicted, 4},
		"cut between tags":    {jobStart + "<a>\n<b/>\n", cutShort, 4},
		"cut in a value":      {jobStart + `<a b="hunter2`, cutShort, 3},
		"one quote":           {unread(`<column a="hunter2"s"/>`), malformedTag, 4},
		"two quotes":          {unread(`<column a=""hunter2""/>`), malformedTag, 4},
		"spaced quotes":       {unread(`<column a="x " hunter2 " y"/>`), malformedTag, 4},
		"no quotes":           {unread(`<column a=hunter2/>`), malformedTag, 4},
		"no value":            {unread(`<column hunter2/>`), malformedTag, 4},
		"no key":              {unread(`<column a="" ="hunter2"/>`), malformedTag, 4},
		"quote in a key":      {unread(`<column na"me="hunter2"/>`), malformedTag, 4},
		"slash in a name":     {unread(`<col/umn a="hunter2"/>`), malformedTag, 4},
		"no name":             {unread(`<>`), malformedTag, 4},
		"less than":           {unread(`<column a="hunter2<3"/>`), malformedTag, 4},
		"ampersand":           {unread(`<column a="hunter2 & co"/>`), malformedTag, 4},
		"in a long value":     {unread(`<column a="` + strings.Repeat("&quot;", 500) + `&hunter2"/>`), malformedTag, 4},
		"entity":              {unread(`<column a="&hunter2;"/>`), malformedTag, 4},
		"repeated attribute":  {unread(`<column a="1" b="2" a="hunter2"/>`), malformedTag, 4},
		"endless attributes":  {unread(`<column` + attributes.String() + `/>`), "limit of 256 attributes", 4},
		"attribute at an end": {unread(`<a></a b="hunter2">`), malformedTag, 4},
		"ampersand in text":   {unread("<a>\nhunter2 & co</a>"), `unescaped "&"`, 5},
		"mismatched":          {unread("<a>\n</hunter2>"), "not the open one", 5},
		"closed twice":        {job() + "</a>", "not the open one", 5},
		"second root":         {job() + "<a/>", "second root", 5},
		"text after":          {job() + "hunter2\n", "text outside", 5},
		"text after one tag":  {"<ProcessType/>\nhunter2", "text outside", 2},
		"text before":         {declaration + "hunter2<ProcessType/>", "text outside", 2},
		"zeroed":              {unread("<a/>\n\x00\x00\x00<a/>"), "zero bytes", 5},
		"Latin-1":             {unread("<a b=\"hunter2 \xe9\"/>"), "another encoding", 4},
		"unknown encoding":    {`<?xml version="1.0" encoding="hunter2"?><a/>`, "unknown encoding", 1},
		"DOCTYPE":             {declaration + `<!DOCTYPE a [<!ENTITY x "hunter2"><!ENTITY y "&x;&x;">]><ProcessType a="&y;"/>`, "DOCTYPE", 2},
		"nameless component":  {job("", `<node componentName="hunter2">`, "</node>"), "without a unique name", 4},
		"one name twice":      {job(node("hunter2"), node("hunter2")), "two components with one unique name", 4},
		"bad JSON":            {job(node("t", "\n"+param("TEXT", "PROPERTIES", `{"a":hunter2}`))), "not valid JSON", 4},
		"JSON that multiplies": {
			job(node("t", param("TEXT", "PROPERTIES", `{"`+strings.Repeat("k", 9000)+`":{`+strings.Repeat(`"a":{"storedValue":1},`, 900)+`"b":1}}`))), "limit of 10 times", 3,
		},
		"too deep":  {job(strings.Repeat("<a>", MaxDepth) + strings.Repeat("</a>", MaxDepth)), "limit of 500 elements", 3},
		"too large": {strings.Repeat(" ", MaxFileSize+1), "limit of 64 MB", 1},
	} {
		t.Run(name, func(t *testing.T) {
			for range 2 { // the second time, its tags may be remembered
				design, err := Design([]byte(test.source), ForRules)
				if err == nil || design != nil {
					t.Fatalf("parsed to %v, %v", design, err)
				}
				if !strings.Contains(err.Cause, test.cause) || err.Line != test.line || err.Cure == "" || strings.Contains(err.Error()+err.Cure, secret) {
					t.Errorf("got %+v, want %q on line %d", *err, test.cause, test.line)
				}
			}
		})
	}
}

func TestNearMissesAreSound(t *testing.T) {
	for _, body := range []string{
		strings.Repeat("<a>", MaxDepth-1) + strings.Repeat("</a>", MaxDepth-1),
		`<note text="&lt;&lt;&lt;&lt;&lt;&lt;&lt; HEAD&#xA;=======&#xA;"/>`,
		"<note text=\"title\n=======\n>>>>>>> it's\"/>",
		`<a b='say "a" > b' xmi:b="&amp;quot;">x &amp; y</a>`,
		"<!--" + strings.Repeat("<a ", 1_000_000) + "-->",
	} {
		mustParse(t, job(body), ForRules)
	}
}

func TestTagEndsAtItsOwnBracket(t *testing.T) {
	for _, after := range []string{"", ">", " >", "/>", ` b="2">`, `" b="2"/>`, strings.Repeat(" ", longestRemembered) + "/>"} {
		design := mustParse(t, job(`<note text="a > b">`+after+`</note>`, `<note text="c"/>`+after), ForRules)
		expect(t, "notes before "+after, withoutPositions(design.Notes), []talend.Note{{Text: "a > b"}, {Text: "c"}})
	}
}

func TestErrorSaysWhatTheFileIs(t *testing.T) {
	for source, want := range map[string][2]bool{
		jobStart:               {true, false},
		"<ContextType>":        {false, false},
		"if (a < b) {}":        {false, true},
		"Title\n=======\nText": {false, true},
	} {
		_, err := Design([]byte(source), ForRules)
		expect(t, source, [2]bool{err.InDesign, err.NotMarkup}, want)
	}
}

func TestCutJobNeverParses(t *testing.T) {
	whole := strings.TrimSpace(sampleJob(t))
	for size := range len(whole) {
		if _, err := Design([]byte(whole[:size]), ForRules); err == nil {
			t.Fatalf("the first %d bytes parse", size)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		whole := bytes.TrimSpace(generatedJob(rapid.IntRange(1, 30).Draw(t, "components")))
		if _, err := Design(whole[:rapid.IntRange(0, len(whole)-1).Draw(t, "size")], Everything); err == nil {
			t.Fatal("a cut job parses")
		}
	})
}

func TestValuesSurviveEscaping(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		pieces := rapid.SampledFrom([]string{`"`, `"`, "&", "&quot;", "quot;", "<", "\r\n", "a", "word", "a longer phrase", "é", "😀"})
		value := strings.Join(rapid.SliceOfN(pieces, 0, 400).Draw(r, "pieces"), "")
		var escaped strings.Builder
		_ = xml.EscapeText(&escaped, []byte(value)) // a Builder cannot fail
		source := job(`<note text="` + strings.ReplaceAll(escaped.String(), "&#34;", "&quot;") + `"/>`)
		if got := mustParse(t, source, ForRules).Notes[0].Text; got != value {
			r.Fatalf("got %q, want %q", got, value)
		}
	})
}

func FuzzDesign(f *testing.F) {
	f.Add([]byte(sampleJob(f)))
	f.Add(generatedJob(1))
	f.Add([]byte(job(node("t", param("TEXT", "PROPERTIES", `{"@id":1,"query":{"@ref":1},"a":{"storedValue":{"@ref":1}}}`)))))
	f.Add([]byte("\xff\xfe<\x00a\x00/\x00>\x00"))
	f.Add([]byte(`<?xml encoding='ASCII'?><xmi:XMI><!-- < --><JobletProcess><![CDATA[<]]></JobletProcess></xmi:XMI>`))
	f.Fuzz(func(t *testing.T, source []byte) {
		design, err := Design(source, Everything)
		if (design == nil) == (err == nil) || err != nil && (err.Line < 1 || err.Cause == "") {
			t.Fatalf("got %v, %+v", design, err)
		}
		again, errAgain := Design(source, Everything)
		expect(t, "design from remembered tags", again, design)
		expect(t, "error from remembered tags", errAgain, err)
		if _, propertiesErr := Properties(source); err == nil && propertiesErr != nil && !strings.Contains(propertiesErr.Cause, "name and version") {
			t.Fatalf("sound XML is refused as properties: %v", propertiesErr)
		}
	})
}
