package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"tlint/internal/shared"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestUnpackedArchiveRunsAndKnowsItsVersion(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles a program")
	}
	// A small program in tlint's place keeps the build short.
	source := fstest.MapFS{
		"go.mod":    {Data: []byte("module tlint\ngo 1.27.0\n")},
		"README.md": {Data: []byte("read me")},
		"cmd/tlint/main.go": {Data: []byte(`package main
			import "tlint/internal/version"
			func main() { print(version.String()) }`)},
		"internal/version/version.go": {Data: must(os.ReadFile(filepath.Join(shared.Checkout(), "internal/version/version.go")))},
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", source); err != nil {
		t.Fatal(err)
	}
	var listing strings.Builder
	if err := run([]string{"--targets", runtime.GOOS + "/" + runtime.GOARCH, "v1.2.3"}, &listing); err != nil {
		t.Fatal(err)
	}
	path := strings.TrimSpace(listing.String())
	archive := must(os.ReadFile(path))
	want := fmt.Sprintf("%x  %s\n", sha256.Sum256(archive), filepath.Base(path))
	if got := string(must(os.ReadFile("dist/checksums.txt"))); got != want {
		t.Errorf("checksums.txt is %q, want %q", got, want)
	}

	unpacked := t.TempDir()
	var err error
	if runtime.GOOS == "windows" {
		err = os.CopyFS(unpacked, must(zip.NewReader(bytes.NewReader(archive), int64(len(archive)))))
	} else {
		err = exec.Command("tar", "-xzf", path, "-C", unpacked).Run()
	}
	if err != nil {
		t.Fatal(err)
	}
	if got := string(must(exec.Command(filepath.Join(unpacked, "tlint")).CombinedOutput())); got != "1.2.3" {
		t.Errorf("version is %q, want 1.2.3", got)
	}
	if got := string(must(os.ReadFile(filepath.Join(unpacked, "README.md")))); got != "read me" {
		t.Errorf("README.md is %q", got)
	}
}

func TestZipHoldsItsMembers(t *testing.T) {
	packed := must(packZip(fstest.MapFS{"tlint.exe": member([]byte("program"), 0o755)}))
	archive := must(zip.NewReader(bytes.NewReader(packed), int64(len(packed))))
	if got := string(must(fs.ReadFile(archive, "tlint.exe"))); got != "program" {
		t.Errorf("tlint.exe is %q", got)
	}
}

func TestBadArguments(t *testing.T) {
	for args, want := range map[string]string{
		"":                          "give one version",
		"latest":                    "give one version",
		"1.0.0 2.0.0":               "give one version",
		"--targets plan9/386 1.0.0": "unknown target",
	} {
		if err := run(strings.Fields(args), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", args, err, want)
		}
	}
}
