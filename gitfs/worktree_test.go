package gitfs

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"tlint/internal/shared"
)

func TestConvertedLineEndingsAreNoChange(t *testing.T) {
	s := newSandbox(t)
	s.commit("stored with CRLF", "line\r\n")
	s.git("config", "core.autocrlf", "true")
	s.commit("job", "a\r\n\r\nb", "edited", "a\r\n")
	copied := sandbox{t, t.TempDir()}
	check(os.CopyFS(copied.dir, os.DirFS(s.dir)))
	for _, repo := range []sandbox{s, copied} { // the copy's stat cache matches nothing
		repo.write("edited", "a\r\r\n")
		tree := must(repo.open().Head())
		wantFile(t, tree, "job", "a\r\n\r\nb", true)
		wantFile(t, tree, "stored with CRLF", "line\r\n", true)
		wantFile(t, tree, "edited", "a\n", false)
	}
}

// Only the stat cache can vouch for a file that a filter has changed.
func TestIndexNoNewerThanTheFileProvesNothing(t *testing.T) {
	s := newSandbox(t)
	s.commit(".gitattributes", "job ident", "job", "$Id: 1 $")
	wantFile(t, must(s.open().Head()), "job", "$Id: 1 $", true)
	modified := must(os.Stat(s.path("job"))).ModTime()
	check(os.Chtimes(s.path(".git/index"), modified, modified))
	wantFile(t, must(s.open().Head()), "job", "$Id$", false)
}

func TestEditsThatGitIsToldToOverlook(t *testing.T) {
	s := newSandbox(t)
	s.commit("assumed", "1", "skipped", "1", "sparse", "1", "untouched", "1")
	s.git("update-index", "--assume-unchanged", "assumed", "untouched")
	s.git("update-index", "--skip-worktree", "skipped", "sparse")
	s.write("assumed", "2", "skipped", "2")
	check(os.Remove(s.path("sparse")))
	tree := must(s.open().Index())
	for _, name := range []string{"assumed", "skipped", "sparse", "untouched"} {
		wantFile(t, tree, name, "1", name == "untouched")
	}
}

func TestEditThatKeepsSizeAndDate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no status change time")
	}
	s := newSandbox(t)
	s.commit("job", "1")
	time.Sleep(20 * time.Millisecond) // past one tick of the file system's clock
	s.write("job", "2")
	wantFile(t, must(s.open().Head()), "job", "1", false)
}

func TestCopiedRepositoryIsReadFromDisk(t *testing.T) {
	s := newSandbox(t)
	s.commit("same", "1", "edited", "1")
	copied := sandbox{t, t.TempDir()}
	check(os.CopyFS(copied.dir, os.DirFS(s.dir)))
	copied.write("edited", "2")
	tree := must(copied.open().Head())
	wantFile(t, tree, "same", "1", true)
	wantFile(t, tree, "edited", "1", false)
}

// BenchmarkStaged does the Git work of --staged: both trees, with every file's content id.
func BenchmarkStaged(b *testing.B) {
	s := newSandbox(b)
	check(os.CopyFS(s.dir, os.DirFS(filepath.Join(shared.Corpus(b), "warehouse"))))
	s.commit()
	copied := sandbox{b, b.TempDir()}
	check(os.CopyFS(copied.dir, os.DirFS(s.dir)))
	run := func(name, dir string) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				repo := must(Open(dir))
				for _, tree := range []*Tree{must(repo.Head()), must(repo.Index())} {
					check(fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, err error) error {
						tree.ContentID(name)
						return err
					}))
				}
				check(repo.Close())
			}
		})
	}
	run("committed", s.dir)
	run("copied", copied.dir)
	run("cloned", s.clone().dir)
}
