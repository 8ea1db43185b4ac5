// Package shared gives tests the real estates and third-party schemas that are kept in a
// folder "shared" beside the checkout, because their licences keep them out of it.
package shared

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// Skip skips a test that lacks something optional. Under TLINT_TEST_ALL, which .ci/run
// sets, it fails the test instead.
func Skip(t testing.TB, missing string) {
	t.Helper()
	if os.Getenv("TLINT_TEST_ALL") != "" {
		t.Fatalf("needs %s", missing)
	}
	t.Skipf("needs %s", missing)
}

// Checkout returns the root folder of tlint's own source.
func Checkout() string {
	_, thisFile, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(thisFile), "..", "..")
}

// Path returns a file of the shared folder, such as "schemas/sarif-schema-2.1.0.json".
func Path(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Checkout(), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		Skip(t, "../shared/"+name)
	}
	return path
}

// Corpus returns the folder that holds one folder for each real estate.
func Corpus(t testing.TB) string {
	t.Helper()
	return Unpacked(t, "estates")
}

var unpacking sync.Mutex

// Unpacked returns the folder that holds the files of one of the corpus's archives.
func Unpacked(t testing.TB, archive string) string {
	t.Helper()
	unpacking.Lock()
	defer unpacking.Unlock()
	folder, err := exec.Command("bash", Path(t, "corpus/unpack"), archive).Output()
	if err != nil {
		t.Fatalf("unpacking %s: %v", archive, err)
	}
	return strings.TrimSpace(string(folder))
}
