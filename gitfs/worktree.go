package gitfs

import (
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

var hashBuffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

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
	return file.Size() <= maxHashedSize && hashesTo(r.diskPath(version.path), file.Size(), version.id)
}

func (c cachedStat) matches(file fs.FileInfo) bool {
	// Git sets the size to zero to mark an entry that must be compared by content.
	return c.size != 0 && c.size == file.Size() && c.modified.Equal(file.ModTime()) && changedAt(file, c.changed)
}

// hashesTo reports whether the file's bytes are those of the blob id.
func hashesTo(path string, size int64, id string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	hash := sha1.New()
	if len(id) == hex.EncodedLen(sha256.Size) {
		hash = sha256.New()
	}
	hash.Write([]byte("blob " + strconv.FormatInt(size, 10) + "\x00"))
	buffer := hashBuffers.Get().(*[64 << 10]byte)
	defer hashBuffers.Put(buffer)
	_, err = io.CopyBuffer(hash, io.LimitReader(file, size), buffer[:])
	return err == nil && hex.EncodeToString(hash.Sum(nil)) == id
}
