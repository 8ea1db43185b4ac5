package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"tlint/internal/sketch"
	"tlint/lint"
)

// writers are the commands that replace a file, which they all call by the baseline's name here.
var writers = []string{
	"check -f sarif -o " + lint.BaselineFileName, "check --report junit=" + lint.BaselineFileName,
	"trace faulty -o " + lint.BaselineFileName, "audit -f json -o " + lint.BaselineFileName, "baseline",
}

const earlier = `{"version": 1, "findings": []}`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// withEarlierFile makes the file that writers replace, and returns a check that nothing has changed.
func withEarlierFile(t *testing.T) (expectUntouched func()) {
	putFile(t, lint.BaselineFileName, earlier)
	before := filesUnder(t, ".")
	return func() {
		t.Helper()
		if content, after := contentOf(t, lint.BaselineFileName), filesUnder(t, "."); content != earlier || !slices.Equal(after, before) {
			t.Errorf("the file holds %q, among %q", content, after)
		}
	}
}

func TestFullDisk(t *testing.T) {
	inSketch(t, smallProject)
	for _, arguments := range []string{"-o /dev/full", "--report sarif=/dev/full", "trace sound -o /dev/full", "audit -o /dev/full"} {
		invoke(strings.Fields(arguments)...).expect(t, exitCannotRun, "cannot write /dev/full: no space left on device")
	}
	printers := []string{"trace sound", "trace sound -f json", "rules", "explain empty-catch", "init -o -", "--help"}
	for _, format := range formatNames() {
		printers = append(printers, "check -f "+format)
	}
	for format := range auditFormats {
		printers = append(printers, "audit -o - -f "+format)
	}
	for _, arguments := range printers {
		invokeAfter(t, "exec >/dev/full", arguments).expect(t, exitCannotRun, "cannot write the output: no space left on device")
	}
}

func TestFailedRunLeavesTheEarlierFile(t *testing.T) {
	inSketch(t, smallProject)
	expectUntouched := withEarlierFile(t)
	for _, arguments := range writers {
		invoke(strings.Fields(arguments+" absent")...).expect(t, exitCannotRun, "absent")
		invokeAfter(t, "ulimit -f 0", arguments).expect(t, exitCannotRun, "cannot write", lint.BaselineFileName, "file too large")
		expectUntouched()
	}
	invokeAfter(t, "ulimit -f 0", "init").expect(t, exitCannotRun, "cannot write .tlint.toml")
	expectUntouched()
}

func TestInterruptedRunLeavesTheEarlierFile(t *testing.T) {
	inSketch(t, smallProject)
	must(t, syscall.Mkfifo("slow.toml", 0o666))
	expectUntouched := withEarlierFile(t)
	for _, arguments := range writers {
		for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
			running := newProcess("", strings.Fields(arguments+" --config slow.toml")...).start(t)
			pipe, err := os.OpenFile("slow.toml", os.O_WRONLY, 0) // returns once the program waits for it
			must(t, err)
			must(t, running.Process.Signal(signal))
			running.wait().expect(t, exitCannotRun, "tlint: interrupted")
			must(t, pipe.Close())
			expectUntouched()
		}
	}
}

func TestClosedPipe(t *testing.T) {
	inSketch(t, smallProject)
	reader, writer, err := os.Pipe()
	must(t, err)
	defer writer.Close()
	must(t, reader.Close())
	for _, arguments := range []string{"--report json=kept.json " + soundFile, "trace sound", "audit -f csv", "rules"} {
		running := newProcess("", strings.Fields(arguments)...)
		running.Stdout = writer
		running.start(t).wait().expect(t, exitCannotRun, "cannot write the output: broken pipe")
	}
	if !strings.Contains(contentOf(t, "kept.json"), `"summary"`) {
		t.Error("the report was lost")
	}
}

func TestReportToRedirectedOutputKeepsTheLog(t *testing.T) {
	inSketch(t, smallProject)
	invokeAfter(t, "exec >log; echo before", "--report github=/dev/stdout").expect(t, exitFindings)
	outcome{stdout: contentOf(t, "log")}.expect(t, exitPassed, "before\n::", "Failed: 1 error")
}

// asOrdinaryUser moves to a folder that anyone can enter, and returns a way to run the
// program there with no right to read what is closed to all, which root has.
func asOrdinaryUser(t *testing.T) func(arguments ...string) outcome {
	dir := t.TempDir()
	t.Chdir(dir)
	must(t, errors.Join(os.Chmod(dir, 0o755), os.Chmod(filepath.Dir(dir), 0o755)))
	program, err := exec.LookPath("tlint")
	must(t, err)
	must(t, os.WriteFile("tlint", []byte(contentOf(t, program)), 0o755))
	return func(arguments ...string) outcome {
		running := newProcess("PATH="+dir, arguments...)
		if os.Getuid() == 0 {
			const nobody = 65534
			running.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		}
		return running.start(t).wait()
	}
}

func TestUnreadableFileOrFolderNeverPasses(t *testing.T) {
	tlint := asOrdinaryUser(t)
	sketch.Write(t, ".", smallProject)
	putFile(t, ".tlint.toml", `disable = ["unchecked-reject"]`)
	putFile(t, lint.BaselineFileName, earlier)
	putFile(t, "closed/jobs/readme.txt", "")
	must(t, os.Symlink("../../closed/jobs", "SHOP/process/linked"))
	tlint("SHOP").expect(t, exitPassed)
	for closed, want := range map[string]struct {
		code  int
		named string
	}{
		soundFile:                           {exitFindings, soundFile},
		"SHOP/process/sound_0.1.properties": {exitFindings, "sound_0.1.properties"},
		"SHOP/talend.project":               {exitFindings, "talend.project"},
		"SHOP/process/sales":                {exitFindings, "SHOP/process/sales"},
		"SHOP":                              {exitFindings, "SHOP"},
		"closed":                            {exitFindings, "SHOP/process/linked"},
		".tlint.toml":                       {exitCannotRun, ".tlint.toml"},
		lint.BaselineFileName:               {exitCannotRun, lint.BaselineFileName},
	} {
		must(t, os.Chmod(closed, 0))
		tlint("SHOP").expect(t, want.code, want.named, "permission denied")
		must(t, os.Chmod(closed, 0o755))
	}
	must(t, os.Chmod("SHOP/process/sales", 0o444)) // its names can be listed, and nothing more
	tlint("SHOP").expect(t, exitFindings, faultyFile, "permission denied")
	tlint(faultyFile).expect(t, exitCannotRun, faultyFile, "permission denied")
	must(t, os.Chmod("SHOP/process/sales", 0o755))
}
