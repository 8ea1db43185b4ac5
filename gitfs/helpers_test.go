package gitfs

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tlint/internal/shared"
)

// sandbox is a real repository in a temporary folder.
type sandbox struct {
	testing.TB
	dir string
}

func newSandbox(t testing.TB, initFlags ...string) sandbox {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		shared.Skip(t, "git")
	}
	for _, name := range hookVariables {
		t.Setenv(name, "") // restores it afterwards
		check(os.Unsetenv(name))
	}
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(t.TempDir(), "config"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	s := sandbox{t, t.TempDir()}
	s.git(append([]string{"init", "-b", "main"}, initFlags...)...)
	return s
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func (s sandbox) command(args ...string) *exec.Cmd {
	settings := []string{"-C", s.dir, "-c", "user.name=test", "-c", "user.email=test@example.com",
		"-c", "protocol.file.allow=always", "-c", "gc.auto=0", "-c", "maintenance.auto=false"}
	return exec.Command("git", append(settings, args...)...)
}

func (s sandbox) git(args ...string) string {
	s.Helper()
	out, err := s.command(args...).CombinedOutput()
	if err != nil {
		s.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (s sandbox) path(name string) string { return filepath.Join(s.dir, name) }

// write takes pairs of name and content. It gives every file one old date, so that Git's
// stat cache is trusted and only the status change time or the size can show an edit.
func (s sandbox) write(pairs ...string) {
	past := time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)
	for i := 0; i < len(pairs); i += 2 {
		path := s.path(pairs[i])
		check(os.MkdirAll(filepath.Dir(path), 0o755))
		check(os.WriteFile(path, []byte(pairs[i+1]), 0o644))
		check(os.Chtimes(path, past, past))
	}
}

func (s sandbox) commit(pairs ...string) string {
	s.Helper()
	s.write(pairs...)
	s.git("add", "-A")
	s.git("commit", "--allow-empty", "-m", "change")
	return s.git("rev-parse", "HEAD")
}

func (s sandbox) clone(flags ...string) sandbox {
	s.Helper()
	clone := sandbox{s.TB, s.TempDir()}
	url := "file:///" + strings.TrimPrefix(filepath.ToSlash(s.dir), "/")
	s.git(append([]string{"clone", url, clone.dir}, flags...)...)
	return clone
}

func (s sandbox) open() *Repo {
	repo := must(Open(s.dir))
	s.Cleanup(func() { _ = repo.Close() })
	return repo
}

// wantFile checks a file's content and size, and whether it counts as the working tree's.
func wantFile(t *testing.T, tree *Tree, name, content string, unchanged bool) {
	t.Helper()
	if got, err := fs.ReadFile(tree, name); err != nil || string(got) != content {
		t.Fatalf("%q holds %q (%v), want %q", name, got, err, content)
	}
	if got := must(tree.Stat(name)).Size(); got != int64(len(content)) {
		t.Errorf("%q has size %d, want %d", name, got, len(content))
	}
	if id := tree.ContentID(name); (id == "") != unchanged {
		t.Errorf("%q has content id %q, want unchanged = %v", name, id, unchanged)
	}
}

func wantNames(t *testing.T, tree *Tree, dir, want string) {
	t.Helper()
	var names []string
	for _, entry := range must(tree.ReadDir(dir)) {
		names = append(names, entry.Name())
	}
	if got := strings.Join(names, " "); got != want {
		t.Errorf("%q lists %q, want %q", dir, got, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func errorOf[T any](_ T, err error) error { return err }
