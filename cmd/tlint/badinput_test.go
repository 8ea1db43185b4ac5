package main

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"tlint/parser"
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
		"holds no job":              "<other/>",
	} {
		putFile(t, soundFile, content)
		report := checkAsJSON(t)
		damage := report.of("unreadable-item")
		if len(damage) != 1 || damage[0].File != soundFile || !strings.Contains(damage[0].Message, cause) || len(report.of("unchecked-reject")) != 1 {
			t.Errorf("%s: got %+v", cause, report.Findings)
		}
	}
	invoke("--only", "security").expect(t, exitPassed, "jobs that cannot be read")
}

func TestOversizedJobIsRefusedUnread(t *testing.T) {
	inSketch(t, smallProject)
	if err := os.Truncate(soundFile, parser.MaxFileSize+1); err != nil {
		t.Fatal(err)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	invoke(soundFile).expect(t, exitFindings, soundFile, "limit of 64 MB")
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > parser.MaxFileSize/4 {
		t.Errorf("refusing it took %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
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
}

func TestFullDisk(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /dev/full")
	}
	inSketch(t, smallProject)
	for _, arguments := range [][]string{{"-o", "/dev/full"}, {"--report", "sarif=/dev/full"}, {"trace", "sound", "-o", "/dev/full"}} {
		invoke(arguments...).expect(t, exitCannotRun, "cannot write /dev/full: no space left on device")
	}
}

func TestFailedRunLeavesTheEarlierReport(t *testing.T) {
	inSketch(t, smallProject)
	putFile(t, "report.sarif", "earlier")
	invoke("-f", "sarif", "-o", "report.sarif", "absent").expect(t, exitCannotRun)
	if content := contentOf(t, "report.sarif"); content != "earlier" {
		t.Errorf("the report now holds %q", content)
	}
}

// Only a real process gets the signal that a closed pipe raises.
func TestClosedPipe(t *testing.T) {
	inSketch(t, smallProject)
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	if err := reader.Close(); err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	command := exec.Command("tlint", "--report", "json=kept.json", soundFile) // TestMain puts it on the PATH
	command.Stdout, command.Stderr = writer, &stderr
	err = command.Run()
	outcome{stderr: stderr.String(), code: command.ProcessState.ExitCode()}.expect(t, exitCannotRun, "cannot write the output")
	if !strings.Contains(contentOf(t, "kept.json"), `"summary"`) {
		t.Errorf("the report was lost (%v)", err)
	}
}
