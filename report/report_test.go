package report

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"tlint/lint"
)

func TestLookup(t *testing.T) {
	for name := range strings.FieldsSeq("text json sarif github gitlab azure sonar junit markdown") {
		if format, ok := Lookup(name); !ok || format.Name != name {
			t.Errorf("Lookup(%q) = %q, %v", name, format.Name, ok)
		}
	}
	if _, ok := Lookup("xml"); ok {
		t.Error("found a format that does not exist")
	}
}

func TestRelativePath(t *testing.T) {
	for _, test := range [][3]string{
		{"/repo", "/repo/a/b.item", "a/b.item"},
		{"/repo", "/repo/export.zip/SHOP/process/a.item", "export.zip/SHOP/process/a.item"},
		{"/repo", "/repository/a", "../repository/a"},
		{"/repo/a", "/repo/b", "../b"},
		{"/repo", "/repo", "."},
		{"/", "/a", "a"},
		{"C:/repo", "C:/repo/a", "a"},
		{"/repo", "D:/a", "D:/a"},
		{"/repo", "", ""},
	} {
		if got := lint.RelativePath(test[0], test[1]); got != test[2] {
			t.Errorf("lint.RelativePath(%q, %q) = %q, want %q", test[0], test[1], got, test[2])
		}
	}
}

func TestNoFormatLetsJobTextCommandALog(t *testing.T) {
	// What a format writes itself: the head of each of its three annotations.
	own := map[string]*regexp.Regexp{
		"github": regexp.MustCompile(`(?m)^::(error|warning|notice) file=`),
		"azure":  regexp.MustCompile(`(?m)^##vso\[task\.logissue `),
	}
	command := regexp.MustCompile(`(?m)^\s*::|##\w*\[`)
	for _, format := range Formats() {
		t.Run(format.Name, func(t *testing.T) {
			output := render(t, format.Name, hostileResult(t), Options{})
			if head := own[format.Name]; head != nil {
				output = head.ReplaceAllString(output, "OWN ")
				wantCount(t, output, "OWN ", 3)
			}
			hidden := func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }
			if command.MatchString(output) || !utf8.ValidString(output) || strings.ContainsFunc(output, hidden) {
				t.Errorf("a command or a hidden character is in:\n%+q", output)
			}
			if !strings.Contains(output, "stop-commands") {
				t.Error("the text was dropped, not defused")
			}
		})
	}
}

// fullDisk fails once it has taken this many bytes.
type fullDisk int

var errFull = errors.New("no space left")

func (room *fullDisk) Write(data []byte) (int, error) {
	if *room -= fullDisk(len(data)); *room < 0 {
		return 0, errFull
	}
	return len(data), nil
}

func TestEveryFormatReturnsAWriteError(t *testing.T) {
	for _, result := range []*lint.Result{emptyResult(), crowdedResult(t, 0, 0, 400)} {
		for _, format := range Formats() {
			for _, room := range []fullDisk{0, fullDisk(len(render(t, format.Name, result, Options{})) - 1)} {
				if err := format.Write(&room, result, Options{}); !errors.Is(err, errFull) {
					t.Errorf("%s: got %v", format.Name, err)
				}
			}
		}
	}
}

func TestShortenCutsBetweenCharacters(t *testing.T) {
	if got := shorten("ééééé", 8); got != "éé..." {
		t.Errorf("got %q", got)
	}
}

// BenchmarkFormats writes 6,000 findings, one in four with evidence.
func BenchmarkFormats(b *testing.B) {
	result := crowdedResult(b, 0, 0, 6000)
	for i, finding := range result.Findings {
		if i%4 > 0 {
			finding.Related, finding.Flow = nil, nil
		}
	}
	for _, format := range Formats() {
		b.Run(format.Name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := format.Write(io.Discard, result, Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
