package main

import (
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/beevik/etree"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"tlint/internal/shared"
)

// inFixtures makes a new working directory with a copy of the sample project, and returns its .item files.
func inFixtures(t *testing.T) []string {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", os.DirFS(filepath.Join(shared.Checkout(), "fixtures", "items"))); err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(filesUnder(t, "."), func(name string) bool { return filepath.Ext(name) != ".item" })
}

// verdicts are the findings of every rule but the one about layout, without their positions.
func verdicts(t fataler) (all []string) {
	for _, finding := range checkAsJSON(t, "--enable", "all", "--disable", "tangled-canvas").Findings {
		all = append(all, finding.Fingerprint+" "+finding.Job+" "+finding.Message)
	}
	slices.Sort(all)
	return all
}

func expectSame(t fataler, got, want []string) {
	if !slices.Equal(got, want) {
		gained := slices.DeleteFunc(slices.Clone(got), func(verdict string) bool { return slices.Contains(want, verdict) })
		lost := slices.DeleteFunc(slices.Clone(want), func(verdict string) bool { return slices.Contains(got, verdict) })
		t.Fatalf("gained %q\nlost %q", gained, lost)
	}
}

func TestFindingsIgnoreOrderPositionsAndWorkers(t *testing.T) {
	files := inFixtures(t)
	want := verdicts(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "12", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(rt *rapid.T) {
		for _, file := range files {
			document := etree.NewDocument()
			if err := document.ReadFromFile(file); err != nil {
				rt.Fatal(err)
			}
			canvas := document.FindElement("//node").Parent()
			for _, element := range rapid.Permutation(canvas.ChildElements()).Draw(rt, "order") {
				if element.Tag != "context" {
					element.CreateAttr("posX", strconv.Itoa(rapid.IntRange(-999, 9999).Draw(rt, "x")))
					canvas.AddChild(element) // moves it to the end
				}
			}
			if err := document.WriteToFile(file); err != nil {
				rt.Fatal(err)
			}
		}
		runtime.GOMAXPROCS(rapid.IntRange(1, 16).Draw(rt, "workers"))
		expectSame(rt, verdicts(rt), want)
	})
}

func TestOutputIsTheSameBytesOnAnyNumberOfWorkers(t *testing.T) {
	inFixtures(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := invoke("--enable", "all", "-f", "sarif").stdout
	for _, workers := range []int{2, 3, 16} {
		if runtime.GOMAXPROCS(workers); invoke("--enable", "all", "-f", "sarif").stdout != want {
			t.Errorf("the output differs with %d workers", workers)
		}
	}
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

func TestResavedFilesGiveTheSameFindings(t *testing.T) {
	encoded := func(text string, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for name, resave := range map[string]func(string) string{
		"byte-order mark": func(content string) string { return "\uFEFF" + content },
		"UTF-16": func(content string) string {
			return encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content))
		},
		"windows-1252": func(content string) string {
			return encoded(charmap.Windows1252.NewEncoder().String(strings.Replace(content, "UTF-8", "windows-1252", 1) + "<!-- café -->"))
		},
		"CRLF":          func(content string) string { return strings.ReplaceAll(content, "\n", "\r\n") },
		"CR":            func(content string) string { return strings.ReplaceAll(content, "\n", "\r") },
		"one long line": func(content string) string { return strings.ReplaceAll(content, "\n", "") },
		"comments":      func(content string) string { return strings.ReplaceAll(content, ">\n", "><!-- <node a='b'> -->\n") },
		"single quotes": func(content string) string {
			return strings.ReplaceAll(strings.ReplaceAll(content, "'", "&apos;"), `"`, "'")
		},
		"attribute order": func(content string) string {
			return rewritten(t, content, func(document *etree.Document) {
				for _, element := range document.FindElements("//*") {
					slices.Reverse(element.Attr)
				}
			})
		},
	} {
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
