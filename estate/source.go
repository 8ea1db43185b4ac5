package estate

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
)

// Source is a tree of files, and what to lint in it.
type Source struct {
	FS fs.FS
	// Base is the absolute, slash-separated path that the root of FS stands for.
	Base string
	// Paths are the folders and files to lint, relative to FS; "." is all of it.
	Paths []string
	// Reference marks projects that every other project may refer to, and that are not linted.
	Reference bool
	archive   bool
}

func (s *Source) absolute(name string) string { return path.Join(s.Base, name) }

// Disk is a folder on disk as an fs.FS. Unlike os.DirFS, it opens names that are not UTF-8.
type Disk string

// Open implements fs.FS. O_NONBLOCK spares four system calls a file, and a named pipe cannot hang it.
func (d Disk) Open(name string) (fs.File, error) {
	file, err := os.OpenFile(d.join(name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// ReadDir implements fs.ReadDirFS.
func (d Disk) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(d.join(name)) }

// Stat implements fs.StatFS.
func (d Disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(d.join(name)) }

// RealPath returns where a name leads once symbolic links are followed.
func (d Disk) RealPath(name string) (string, error) { return filepath.EvalSymlinks(d.join(name)) }

func (d Disk) join(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }

// cutExtension removes an extension in any letter case, as Windows treats them.
func cutExtension(name, extension string) (stem string, found bool) {
	at := len(name) - len(extension)
	if at < 0 || !strings.EqualFold(name[at:], extension) {
		return name, false
	}
	return name[:at], true
}

// stemOf returns what an .item and its .properties have in common.
func stemOf(name string) string {
	if stem, found := cutExtension(name, itemExtension); found {
		return stem
	}
	stem, _ := cutExtension(name, propertiesExtension)
	return stem
}

// Within reports whether a slash-separated path is folder or lies inside it.
func Within(name, folder string) bool {
	rest, found := strings.CutPrefix(name, strings.TrimSuffix(folder, "/"))
	return folder == "." || found && (rest == "" || rest[0] == '/')
}

// folderSet holds slash-separated folders.
type folderSet map[string]bool

// covers reports whether a clean path is Within one of the folders.
func (folders folderSet) covers(name string) bool {
	if len(folders) == 0 || folders["."] {
		return len(folders) > 0
	}
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '/') {
		if folders[name[:end]] || folders[name[:min(end+1, len(name))]] { // a root ends in its slash
			return true
		}
	}
	return folders["/"] && strings.HasPrefix(name, "/")
}
