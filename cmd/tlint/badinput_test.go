package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func filesUnder(t *testing.T, dir string) (names []string) {
	t.Helper()
	err := filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, filepath.ToSlash(name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func TestDamagedJobIsOneFindingAndTheRestIsLinted(t *testing.T) {
	inSketch(t, smallProject)
	sound := contentOf(t, soundFile)
	for cause, content := range map[string]string{
		"is empty":                  "",
		"is cut short":              sound[:len(sound)/2],
		"conflict markers (line 3)": strings.Replace(sound, "\n  <", "\n<<<<<<< HEAD\n  <", 1),
		"Git LFS pointer":           "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n",
		"unescaped quote":           strings.Replace(sound, `value="true"`, `value="tr"ue"`, 1),
		"DOCTYPE":                   `<!DOCTYPE a [<!ENTITY b "bb">]><a>&b;</a>`,
		"limit of 500 elements":     strings.Repeat("<a>", 100_000),
		"one unique name":           strings.Replace(sound, `value="tMysqlOutput_1"`, `value="tMysqlInput_1"`, 1),
		"holds no job":              "<other/>",
	} {
		putFile(t, soundFile, content)
		report := checkAsJSON(t)
		damage := report.of("unreadable-item")
		if len(damage) != 1 || damage[0].File != soundFile || !strings.Contains(damage[0].Message, cause) || len(report.of("unchecked-reject")) != 1 {
			t.Errorf("%s: got %+v", cause, report.Findings)
		}
	}
}

func TestOnlyItsOwnNameTurnsOffUnreadableItem(t *testing.T) {
	inSketch(t, smallProject)
	putFile(t, soundFile, "")
	for _, flags := range []string{"--only security", "--only empty-catch", "--disable core", "--disable all --enable deep-nesting"} {
		invoke(strings.Fields(flags)...).expect(t, exitFindings, soundFile, "is empty")
	}
	putFile(t, ".tlint.toml", `disable = ["all"]`)
	invoke().expect(t, exitFindings, soundFile, "is empty")
	invoke("--disable", "unreadable-item").expect(t, exitPassed, "jobs that cannot be read")
}

func TestDamageBesideTheItemNeverPasses(t *testing.T) {
	const properties = "SHOP/process/noisy_0.1.properties"
	inSketch(t, smallProject)
	putFile(t, properties, strings.Replace(contentOf(t, properties), `version="0.1"`, "", 1))
	invoke(properties).expect(t, exitFindings, properties, "name and version")
	putFile(t, "SHOP/talend.project", "")
	invoke("SHOP/talend.project").expect(t, exitFindings, "talend.project", "is empty")
}

func TestJobCutAtAnyByteNeverPasses(t *testing.T) {
	inSketch(t, smallProject)
	for _, file := range []string{soundFile, "SHOP/process/sound_0.1.properties"} {
		whole := strings.TrimSpace(contentOf(t, file))
		step := 1
		if testing.Short() {
			step = 17
		}
		for size := 0; size < len(whole); size += step {
			if putFile(t, file, whole[:size]); invoke(soundFile).code != exitFindings {
				t.Fatalf("%s passes when cut at byte %d", file, size)
			}
		}
		putFile(t, file, whole)
		invoke(soundFile).expect(t, exitPassed)
	}
}

func TestSymbolicLinkLoops(t *testing.T) {
	inSketch(t, smallProject)
	if err := os.Symlink("..", "SHOP/process/again"); err != nil {
		t.Skipf("no symbolic links here: %v", err)
	}
	invoke("--disable", "unchecked-reject").expect(t, exitPassed, "3 jobs", "symbolic links that loop")
	if err := os.Symlink("self_0.1.item", "SHOP/process/self_0.1.item"); err != nil {
		t.Fatal(err)
	}
	invoke("--disable", "unchecked-reject").expect(t, exitFindings, "self_0.1.item", "cannot be read")
	invoke("SHOP/process/self_0.1.item").expect(t, exitCannotRun, "cannot open")
	if err := errors.Join(os.Remove("SHOP/talend.project"), os.Symlink("talend.project", "SHOP/talend.project")); err != nil {
		t.Fatal(err)
	}
	invoke().expect(t, exitFindings, "SHOP/talend.project")
}
