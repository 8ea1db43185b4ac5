package safefile

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestWriteKeepsPermissions(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0))
	name := filepath.Join(t.TempDir(), "baseline")
	if err := os.WriteFile(name, nil, 0o664); err != nil {
		t.Fatal(err)
	}
	syscall.Umask(0o077)
	if err := Write(name, func(io.Writer) error { return nil }); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(name); err != nil || info.Mode() != 0o664 {
		t.Errorf("got %+v (%v), want the mode 0664", info, err)
	}
}
