package estate

import (
	"sync"
	"sync/atomic"

	"tlint/parser"
	"tlint/talend"
)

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
