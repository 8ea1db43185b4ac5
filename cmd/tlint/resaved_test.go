package main

import (
	"archive/zip"
	"bytes"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/beevik/etree"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"tlint/config"
	"tlint/lint"
)

func encoded(t *testing.T, as encoding.Encoding, text string) string {
	t.Helper()
	text, err := as.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// resavers are ways to save a file again, by name.
type resavers map[string]func(content string) string

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

// anyTextResavers adds the ways that suit any text.
func anyTextResavers(t *testing.T, own resavers) resavers {
	all := resavers{
		"byte-order mark": func(content string) string { return "\uFEFF" + content },
		"UTF-16 LE": func(content string) string {
			return encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), content)
		},
		"UTF-16 BE": func(content string) string {
			return encoded(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), content)
		},
		"CRLF":             replacing("\n", "\r\n"),
		"CR":               replacing("\n", "\r"),
		"mixed line ends":  func(content string) string { return strings.Replace(content, "\n", "\r\n", 3) },
		"no last line end": strings.TrimSpace,
	}
	maps.Copy(all, own)
	return all
}

// rewritten edits a file as XML.
func rewritten(t *testing.T, content string, edit func(*etree.Document)) string {
	t.Helper()
	document := etree.NewDocument()
	document.WriteSettings.CanonicalAttrVal = true // keeps the line breaks in values
	if err := document.ReadFromString(content); err != nil {
		t.Fatal(err)
	}
	edit(document)
	text, err := document.WriteToString()
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestResavedJobsGiveTheSameFindings(t *testing.T) {
	for name, resave := range anyTextResavers(t, resavers{
		"windows-1252": func(content string) string {
			return encoded(t, charmap.Windows1252, strings.Replace(content, "UTF-8", "windows-1252", 1)+"<!-- café -->")
		},
		"ASCII":                  replacing(`encoding="UTF-8"`, `encoding="ASCII"`),
		"UTF-8 that says UTF-16": replacing(`encoding="UTF-8"`, `encoding="utf-16"`),
		"one long line":          replacing("\n", ""),
		"comments":               replacing(">\n", "><!-- <node a='b'> -->\n"),
		"single quotes":          replacing("'", "&apos;", `"`, "'"),
		"attribute order": func(content string) string {
			return rewritten(t, content, func(document *etree.Document) {
				for _, element := range document.FindElements("//*") {
					slices.Reverse(element.Attr)
				}
			})
		},
	}) {
		t.Run(name, func(t *testing.T) {
			inFixtures(t)
			want := verdicts(t)
			for _, file := range filesUnder(t, ".") {
				if content := contentOf(t, file); strings.HasPrefix(content, "<?xml") {
					putFile(t, file, resave(content))
				}
			}
			expectSame(t, verdicts(t), want)
		})
	}
}

func TestUpperCaseExtensionsGiveTheSameFindings(t *testing.T) {
	files := inFixtures(t)
	want := verdicts(t)
	for _, file := range files {
		for _, extension := range []string{".item", ".properties"} {
			stem := strings.TrimSuffix(file, ".item")
			if err := os.Rename(stem+extension, stem+strings.ToUpper(extension)); err != nil {
				t.Fatal(err)
			}
		}
	}
	expectSame(t, verdicts(t), want)
}

func TestZipWithBackslashesGivesTheSameFindings(t *testing.T) {
	inFixtures(t)
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range filesUnder(t, ".") {
		entry, err := archive.Create(strings.ReplaceAll(file, "/", `\`))
		if err == nil {
			_, err = io.WriteString(entry, contentOf(t, file))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	putFile(t, "EXPORT.ZIP", packed.String())
	said := func(path string) (all []string) {
		for _, finding := range checkAsJSON(t, "--enable", "all", path).Findings {
			all = append(all, strings.TrimPrefix(finding.File, "EXPORT.ZIP/")+" "+finding.Message)
		}
		return all
	}
	expectSame(t, said("EXPORT.ZIP"), said("SHOP"))
}

const teamConfiguration = `# Café
exclude = ["**/sync_stock*"]
[rules.too-many-components]
max = 3
level = "error"
[house.no-java]
subject = "component"
when = """
component.type
  == 'tJava'"""
message = "Pas de Java, c'est déjà trop."
fix = "Use a routine."
`

func TestResavedConfigurationGivesTheSameFindings(t *testing.T) {
	inFixtures(t)
	without := verdicts(t)
	putFile(t, config.FileName, teamConfiguration)
	want := verdicts(t)
	if slices.Equal(want, without) {
		t.Fatal("the configuration changes nothing")
	}
	for name, resave := range anyTextResavers(t, resavers{
		"one line a table": replacing("[rules.too-many-components]\nmax = 3\nlevel = \"error\"", `rules = {too-many-components = {max = 3, level = "error"}}`),
		"other quotes":     replacing(`"error"`, `'error'`, `"**/sync_stock*"`, `'**\sync_stock*'`, "max", `"max"`),
		"key order":        replacing("max = 3\nlevel = \"error\"", "level = \"error\"\nmax = 3"),
		"comments":         replacing("]\n", "] # max = 99\n# [rules]\n"),
	}) {
		t.Run(name, func(t *testing.T) {
			putFile(t, config.FileName, resave(teamConfiguration))
			expectSame(t, verdicts(t), want)
		})
	}
	// TOML cannot declare an encoding, so these could only be guessed.
	for _, as := range []encoding.Encoding{charmap.Windows1252, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)} {
		for _, text := range []string{teamConfiguration, strings.TrimPrefix(teamConfiguration, "# Café\n")} {
			putFile(t, config.FileName, encoded(t, as, text))
			invoke().expect(t, exitCannotRun, config.FileName, "save the file as UTF-8")
		}
	}
	putFile(t, config.FileName, "<<<<<<< HEAD\n"+teamConfiguration)
	invoke().expect(t, exitCannotRun, config.FileName+":1", "merge-conflict markers")
}

func TestResavedBaselineStillHolds(t *testing.T) {
	inFixtures(t)
	invoke("baseline").expect(t, exitPassed)
	saved := contentOf(t, lint.BaselineFileName)
	for name, resave := range anyTextResavers(t, resavers{"one long line": replacing("\n", "")}) {
		t.Run(name, func(t *testing.T) {
			putFile(t, lint.BaselineFileName, resave(saved))
			invoke("--fail-on", "note").expect(t, exitPassed)
		})
	}
}
