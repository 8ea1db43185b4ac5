package gitfs

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"strconv"
	"sync"
)

// maxHashedSize bounds the work of learning whether a file changed. A larger one counts as
// changed, which costs nothing unless it is read.
const maxHashedSize = 64 << 20

var hashBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// fileVersion is one content of one path.
type fileVersion struct {
	path string
	id   string
}

// workingCopy describes the file on disk if it holds this version, and is nil otherwise.
// Each version is judged once, when first asked for, on the caller's goroutine.
func (r *Repo) workingCopy(version fileVersion) fs.FileInfo {
	judge, ok := r.onDisk.Load(version)
	if !ok {
		judge, _ = r.onDisk.LoadOrStore(version, sync.OnceValue(func() fs.FileInfo {
			info, err := os.Lstat(r.diskPath(version.path))
			if err != nil || !info.Mode().IsRegular() || !r.holds(info, version) {
				return nil
			}
			return info
		}))
	}
	return judge.(func() fs.FileInfo)()
}

func (r *Repo) holds(file fs.FileInfo, version fileVersion) bool {
	if index, err := r.index(); err == nil {
		if cached, ok := index.cache[version.path]; ok && cached.matches(file) {
			return cached.id == version.id
		}
	}
	// In a copied repository nothing matches the cache. Hashing is then several times
	// cheaper than having git inflate the blob, and saves the caller a second parse.
	if file.Size() > maxHashedSize {
		return false
	}
	// A checkout on Windows turns LF into CRLF. What worked for the last file is tried first.
	first := r.addsCR.Load()
	for _, dropCR := range [...]bool{first, !first} {
		if r.hashesTo(version, dropCR) {
			r.addsCR.Store(dropCR)
			return true
		}
	}
	return false
}

func (c cachedStat) matches(file fs.FileInfo) bool {
	// Git sets the size to zero to mark an entry that must be compared by content.
	return c.size != 0 && c.size == file.Size() && c.modified.Equal(file.ModTime()) && changedAt(file, c.changed)
}

// hashesTo reports whether a file's bytes are those of the version's blob.
func (r *Repo) hashesTo(version fileVersion, dropCR bool) bool {
	file, err := os.Open(r.diskPath(version.path))
	if err != nil {
		return false
	}
	defer file.Close()
	buffer := hashBuffers.Get().(*bytes.Buffer)
	defer hashBuffers.Put(buffer)
	buffer.Reset()
	if _, err := buffer.ReadFrom(io.LimitReader(file, maxHashedSize+1)); err != nil {
		return false
	}
	content, hash := buffer.Bytes(), sha1.New()
	if dropCR {
		content = withoutCR(content)
	}
	if len(version.id) == hex.EncodedLen(sha256.Size) {
		hash = sha256.New()
	}
	hash.Write([]byte("blob " + strconv.Itoa(len(content)) + "\x00"))
	hash.Write(content)
	return hex.EncodeToString(hash.Sum(nil)) == version.id
}

// withoutCR turns CRLF into LF, in place.
func withoutCR(content []byte) []byte {
	kept := content[:0]
	for line := range bytes.Lines(content) {
		if text, found := bytes.CutSuffix(line, []byte("\r\n")); found {
			kept = append(append(kept, text...), '\n')
		} else {
			kept = append(kept, line...)
		}
	}
	return kept
}
