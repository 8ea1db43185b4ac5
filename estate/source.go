package estate

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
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

// Open implements fs.FS.
func (d Disk) Open(name string) (fs.File, error) { return os.Open(d.join(name)) }

// Stat implements fs.StatFS.
func (d Disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(d.join(name)) }

// RealPath returns where a name leads once symbolic links are followed.
func (d Disk) RealPath(name string) (string, error) { return filepath.EvalSymlinks(d.join(name)) }

func (d Disk) join(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }

// Limits on a zip, far above real use: an estate of 2,000 jobs is 5,000 files and 250 MB.
const (
	MaxZipEntries      = 200_000
	MaxZipExpandedSize = 4 << 30
)

// Zip makes a source of an export that is read in place, never extracted.
func Zip(archive *zip.Reader, base string) (Source, error) {
	if len(archive.File) > MaxZipEntries {
		return Source{}, fmt.Errorf("it has more than the limit of %d entries", MaxZipEntries)
	}
	var expanded uint64
	for _, entry := range archive.File {
		if expanded += min(entry.UncompressedSize64, MaxZipExpandedSize+1); expanded > MaxZipExpandedSize {
			return Source{}, fmt.Errorf("it expands to more than the limit of %d GB", MaxZipExpandedSize>>30)
		}
		if !utf8.ValidString(entry.Name) {
			entry.Name, _ = charmap.CodePage437.NewDecoder().String(entry.Name) // every byte decodes
		}
		entry.Name = strings.ReplaceAll(entry.Name, `\`, "/")
	}
	return Source{FS: archive, Base: base, Paths: []string{"."}, archive: true}, nil
}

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
