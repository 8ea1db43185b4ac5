package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	signature   = regexp.MustCompile(`(?s)<Signature .*</Signature>`)
	readByCheck = regexp.MustCompile(`(process|joblets)/.*\.(item|properties)$|talend\.project$|\.settings/`)
	fixNote     = regexp.MustCompile(`(?m)^# ([\w-]+): (?:un)?tick .*? on "([^"]+)"`)
	addedBox    = regexp.MustCompile(`^\s*<elementParameter field="CHECK" name="[\w.]+" value="(true|false)"/>\r?\n$`)
	checkbox    = strings.NewReplacer("false", "true", ` show="false"`, "")
)

func TestCorpusPatches(t *testing.T) {
	inCorpus(t)
	corpus, err := filepath.Abs(".")
	if err != nil {
		t.Fatal(err)
	}
	estates, err := os.ReadDir(corpus)
	if err != nil {
		t.Fatal(err)
	}
	for _, estate := range estates {
		t.Run(estate.Name(), func(t *testing.T) {
			source := filepath.Join(corpus, estate.Name())
			unsign := estate.Name() == "snowflake" // the only estate with many TCOMP components is signed
			t.Chdir(source)
			result := invoke("fix", "--unsafe")
			result.expect(t, exitPassed)
			if result.stdout == "" && !unsign {
				return
			}
			t.Chdir(t.TempDir())
			copyDesigns(t, source, unsign)
			expectSoundPatch(t)
			expectSoundPatch(t, "--unsafe")
		})
	}
}

// copyDesigns leaves out what no check reads, which is most of the files.
func copyDesigns(t *testing.T, from string, unsign bool) {
	t.Helper()
	for _, file := range filesUnder(t, from) {
		name, _ := filepath.Rel(from, file)
		if !readByCheck.MatchString(filepath.ToSlash(name)) {
			continue
		}
		text := contentOf(t, file)
		if at := strings.LastIndex(text, "<Signature "); unsign && at >= 0 {
			text = text[:at] + signature.ReplaceAllString(text[at:], "")
		}
		putFile(t, name, text)
	}
}

func expectSoundPatch(t *testing.T, arguments ...string) {
	t.Helper()
	patch := invoke(append([]string{"fix"}, arguments...)...).stdout
	if patch == "" {
		return
	}
	before, texts := checkAsJSON(t).Findings, map[string]string{}
	for _, file := range filesUnder(t, ".") {
		texts[file] = contentOf(t, file)
	}
	applyFix(t, arguments...)
	after := checkAsJSON(t).Findings

	changed := 0
	for file, text := range texts {
		if patched := contentOf(t, file); patched != text {
			changed += countChangedBoxes(t, file, text, patched)
			if strings.Contains(text, "</Signature>") {
				t.Errorf("%s is signed", file)
			}
		}
	}
	boxes, claims := readNotes(patch)
	if changed != boxes {
		t.Errorf("%d boxes have changed, and the patch names %d", changed, boxes)
	}
	expectOnlyFewer(t, before, after, 1)
	for _, finding := range after {
		if claims[[3]string{finding.Rule, finding.Component, quotedAsGit(finding.File)}] {
			t.Errorf("still there: %+v", finding)
		}
	}
}

// readNotes counts the boxes that a patch names, and lists its claims by rule, component and file.
func readNotes(patch string) (boxes int, claims map[[3]string]bool) {
	claims = map[[3]string]bool{}
	var notes [][]string
	for line := range strings.Lines(patch) {
		if note := fixNote.FindStringSubmatch(line); note != nil {
			notes = append(notes, note)
		} else if header, isHeader := strings.CutPrefix(line, "diff --git "); isHeader {
			file := strings.TrimPrefix(strings.Trim(header[:len(header)/2], `" `), "a/")
			edits := map[string]bool{}
			for _, note := range notes {
				claims[[3]string{note[1], note[2], file}] = true
				edits[strings.TrimPrefix(note[0], "# "+note[1])] = true
			}
			boxes += len(edits)
			notes = nil
		}
	}
	return boxes, claims
}

func quotedAsGit(path string) (quoted string) {
	for _, letter := range []byte(path) {
		if letter > '~' || letter == '#' {
			quoted += string([]byte{'\\', '0' + letter>>6, '0' + letter>>3&7, '0' + letter&7})
		} else {
			quoted += string(letter)
		}
	}
	return quoted
}

// countChangedBoxes fails unless each difference is an added checkbox, or one that is flipped.
func countChangedBoxes(t *testing.T, file, before, after string) (changed int) {
	t.Helper()
	old := slices.Collect(strings.Lines(before))
	for line := range strings.Lines(after) {
		switch {
		case len(old) == 0:
			t.Fatalf("%s has grown at its end", file)
		case line == old[0]:
			old = old[1:]
		case checkbox.Replace(line) == checkbox.Replace(old[0]):
			flipped := strings.Count(line, "true") - strings.Count(old[0], "true")
			changed += max(flipped, -flipped)
			old = old[1:]
		case addedBox.MatchString(line):
			changed++
		default:
			t.Fatalf("%s: more than a checkbox has changed, %d lines before its end", file, len(old))
		}
	}
	if len(old) > 0 {
		t.Errorf("%s has lost its end", file)
	}
	return changed
}
