package main

import (
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"github.com/beevik/etree"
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
				if element.Tag != "context" && element.Tag != "connection" { // sibling links fire in the order of the file
					element.CreateAttr("posX", strconv.Itoa(rapid.IntRange(-999, 9999).Draw(rt, "x")))
					element.CreateAttr("posY", strconv.Itoa(rapid.IntRange(-999, 9999).Draw(rt, "y")))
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
