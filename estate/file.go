package estate

import (
	"bytes"
	"io"
	"runtime"
	"sync"
	"sync/atomic"

	"tlint/internal/safefile"
	"tlint/parser"
	"tlint/talend"
)

// Damage is why a file or folder cannot be read.
type Damage struct {
	Path string
	*parser.Error
}

// A buffer starts larger than nearly every job, as growing it touches twice the memory.
var buffers = sync.Pool{New: func() any { return bytes.NewBuffer(make([]byte, 0, 2<<20)) }}

// withContent lends a file's bytes to use, which must not keep them.
func (s *Source) withContent(name string, use func([]byte) *parser.Error) *parser.Error {
	file, err := s.FS.Open(name)
	if err != nil {
		return cannotRead(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return cannotRead(err)
	}
	if info.Size() > parser.MaxFileSize {
		return parser.TooLarge()
	}
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	buffer.Grow(int(info.Size()) + bytes.MinRead)
	if _, err := buffer.ReadFrom(io.LimitReader(file, parser.MaxFileSize+1)); err != nil {
		return cannotRead(err)
	}
	return use(buffer.Bytes())
}

func cannotRead(err error) *parser.Error {
	return &parser.Error{Cause: "cannot be read (" + safefile.Cause(err).Error() + ")", Cure: "Make it readable, or exclude it in .tlint.toml.", Line: 1}
}

// content is what one file parses to. Only one half is used, as the file's type decides.
type content struct {
	once       sync.Once
	parsed     atomic.Bool
	properties talend.Properties
	design     *talend.Design
	err        *parser.Error
}

// Cache lets estates at several revisions parse an unchanged file once. The zero value is ready.
type Cache struct {
	mutex    sync.Mutex
	contents map[contentKey]*content
}

type contentKey struct{ path, id string }

// versioned is a file system whose files may differ from those on disk at the same path.
type versioned interface {
	// ContentID is empty for a file that equals the one on disk.
	ContentID(name string) string
}

func (c *Cache) content(source *Source, name string) *content {
	if c == nil {
		return new(content)
	}
	key := contentKey{path: source.absolute(name)}
	if revision, ok := source.FS.(versioned); ok {
		key.id = revision.ContentID(name)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.contents == nil {
		c.contents = map[contentKey]*content{}
	}
	if c.contents[key] == nil {
		c.contents[key] = new(content)
	}
	return c.contents[key]
}

// Each calls work for every index below count, on all processors.
func Each(count int, work func(index int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for index := int(next.Add(1)) - 1; index < count; index = int(next.Add(1)) - 1 {
				work(index)
			}
		})
	}
	workers.Wait()
}
