package parser

import "hash/maphash"

// memory holds recent tags side by side, in the order of reading, and starts again when full.
// That costs no allocation, and keeps a run of tags together in the processor's cache.
type memory struct {
	seed       maphash.Seed
	slots      [4 * rememberedTags]uint16 // by hash: an index in tags
	tags       []tag
	bytes      []byte
	attributes []attribute
}

const (
	rememberedTags    = 1 << 13
	longestRemembered = 1 << 10
)

func newMemory() *memory {
	return &memory{
		seed:       maphash.MakeSeed(),
		tags:       make([]tag, 0, rememberedTags),
		bytes:      make([]byte, 0, rememberedTags*200),
		attributes: make([]attribute, 0, rememberedTags*6),
	}
}

func (m *memory) slot(piece []byte) *uint16 {
	return &m.slots[maphash.Bytes(m.seed, piece)%uint64(len(m.slots))]
}

// at returns the tag that a slot names, which may be another or none.
func (m *memory) at(slot *uint16) *tag { return &m.tags[:cap(m.tags)][*slot] }

// add returns an empty tag for a slot, which has the rest of the memory to fill until commit.
func (m *memory) add(slot *uint16) *tag {
	// A tag's unescaped values are no longer than the tag.
	if len(m.tags) == cap(m.tags) || cap(m.bytes)-len(m.bytes) < 2*longestRemembered || cap(m.attributes)-len(m.attributes) < maxAttributes {
		clear(m.tags)
		m.tags, m.bytes, m.attributes = m.tags[:0], m.bytes[:0], m.attributes[:0]
	}
	*slot = uint16(len(m.tags))
	m.tags = append(m.tags, tag{bytes: m.bytes[len(m.bytes):], attributes: m.attributes[len(m.attributes):]})
	return m.at(slot)
}

// commit takes the room that the added tag used. A long comment may have outgrown it.
func (m *memory) commit(added *tag) {
	m.bytes = m.bytes[:min(len(m.bytes)+len(added.bytes), cap(m.bytes))]
	m.attributes = m.attributes[:len(m.attributes)+len(added.attributes)]
}
