package lint

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"tlint/estate"
	"tlint/gitfs"
)

// Comparison says which revision a run compares with. The zero value compares with none.
type Comparison struct {
	// Since compares the working tree with the merge base of this revision and HEAD.
	Since string
	// Staged compares the index with HEAD.
	Staged bool
}

func (c Comparison) isSet() bool { return c != Comparison{} }

// view is the files as they are in a revision or the index. Outside the repository, and in
// the zero view, it is the disk.
type view struct {
	tree *gitfs.Tree
	root string
}

func (v view) governs(name string) bool { return v.tree != nil && estate.Within(name, v.root) }

func (v view) stat(name string) (fs.FileInfo, error) {
	if v.governs(name) {
		return v.tree.Stat(RelativePath(v.root, name))
	}
	return os.Stat(name)
}

// has counts a broken link too, so that it ends in an error and is not passed over.
func (v view) has(name string) bool {
	var err error
	if v.governs(name) {
		_, err = v.tree.Lstat(RelativePath(v.root, name))
	} else {
		_, err = os.Lstat(name)
	}
	return err == nil
}

func (v view) read(name string) ([]byte, error) {
	if v.governs(name) {
		return fs.ReadFile(v.tree, RelativePath(v.root, name))
	}
	return os.ReadFile(name)
}

// randomAccess is an open file, on disk or in Git.
type randomAccess interface {
	fs.File
	io.ReaderAt
}

func (v view) openAt(name string) (file randomAccess, size int64, err error) {
	info, err := v.stat(name)
	if err != nil {
		return nil, 0, err
	}
	if !v.governs(name) {
		file, err = os.Open(name)
		return file, info.Size(), err
	}
	stored, err := v.tree.Open(RelativePath(v.root, name))
	file, isFile := stored.(randomAccess)
	if err == nil && !isFile {
		err = errors.New("it is a folder")
	}
	return file, info.Size(), err
}

// orDisk is the view from which to read something that the user named, and that Git may not track.
func (v view) orDisk(name string) view {
	if v.governs(name) && v.has(name) {
		return v
	}
	return view{}
}

// sameAs reports whether a file is known to be the same in both views, without reading it.
func (v view) sameAs(other view, name string) bool { return v.contentID(name) == other.contentID(name) }

func (v view) contentID(name string) string {
	if v.governs(name) {
		return v.tree.ContentID(RelativePath(v.root, name))
	}
	return ""
}
