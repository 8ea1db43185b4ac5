package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"tlint/internal/shared"
)

// TestWaysIn runs testdata/install/*.txtar, which build tlint as its users do. Beside what
// TestScripts gives, a script has $PLATFORM, a PATH without tlint, and:
//
//	publish DIR             commit the checkout, as it is on disk, to a new repository with the tag v1.2.3
//	action [INPUT=VALUE]... run the script steps of action.yml, and print the job's exit code and the outputs
func TestWaysIn(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("compiles tlint, and needs a shell")
	}
	for script, tool := range map[string]string{"source": "go", "archive": "tar", "pre_commit": "pre-commit", "action": "bash"} {
		t.Run(script, func(t *testing.T) {
			t.Parallel()
			needTool(t, "git")
			needTool(t, tool)
			params := scriptParams()
			params.Files, params.Setup = []string{filepath.Join("testdata", "install", script+".txtar")}, setUpBuilds
			params.Cmds["publish"], params.Cmds["action"] = scriptCommand(1, publishCheckout), scriptCommand(0, runAction)
			testscript.Run(t, params)
		})
	}
}

// setUpBuilds shares Go's caches, so that a build downloads nothing and compiles little.
func setUpBuilds(env *testscript.Env) error {
	var caches struct{ GOCACHE, GOMODCACHE string }
	listing, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE").Output()
	if err == nil {
		err = json.Unmarshal(listing, &caches)
	}
	if err != nil {
		return err
	}
	// testscript has put its own tlint first on PATH.
	path := os.Getenv("PATH")[len(filepath.SplitList(os.Getenv("PATH"))[0])+1:]
	env.Vars = append(env.Vars, "PATH="+path, "HOME="+filepath.Join(env.WorkDir, ".tmp"),
		"PLATFORM="+runtime.GOOS+"/"+runtime.GOARCH,
		"GOCACHE="+caches.GOCACHE, "GOMODCACHE="+caches.GOMODCACHE, "GOPROXY=off", "GOTOOLCHAIN=local", "GOFLAGS=-trimpath", "CGO_ENABLED=0")
	return isolateGit(env)
}

func publishCheckout(ts *testscript.TestScript, arguments []string) {
	dir := ts.MkAbs(arguments[0])
	ts.Check(ts.Exec("git", "init", "--quiet", dir))
	for _, step := range [][]string{{"add", "--all"}, {"commit", "--quiet", "--message", "release"}, {"tag", "v1.2.3"}} {
		ts.Check(ts.Exec("git", append([]string{"-C", dir, "--work-tree", shared.Checkout()}, step...)...))
	}
	ts.Check(ts.Exec("git", "-C", dir, "reset", "--quiet", "--hard"))
}
