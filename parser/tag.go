package parser

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"github.com/orisano/gosax"
)

// tag is one piece of markup and the text that follows it, checked and split.
type tag struct {
	// bytes holds the piece as written, then the attribute values that had to be unescaped.
	bytes      []byte
	size       int // of the piece as written
	attributes []attribute
	name       span // as written
	local      span // without a namespace prefix
	extent     extent
	kind       uint8 // a gosax event type
	selfClosed bool
	hasText    bool // more than white space follows the markup
}

// span is a part of a tag's bytes.
type span struct{ start, end uint32 }

type attribute struct {
	key, value span
	// kept is the value once the model holds it, so that every repeat of the tag shares one string.
	kept string
}

func (t *tag) at(part span) []byte { return t.bytes[part.start:part.end] }

// spanOf locates a slice that was cut from the tag's bytes.
func (t *tag) spanOf(part []byte) span {
	start := cap(t.bytes) - cap(part)
	return span{uint32(start), uint32(start + len(part))}
}

// find returns the attribute with this key, or nil. The key must match whole, as id and
// xmi:id are different values.
func (t *tag) find(key string) *attribute {
	for i := range t.attributes {
		if candidate := &t.attributes[i]; int(candidate.key.end-candidate.key.start) == len(key) && string(t.at(candidate.key)) == key {
			return candidate
		}
	}
	return nil
}

// split finds the name and attributes of a start or end tag, which is the first size bytes.
func (t *tag) split(size int) (wellFormed bool) {
	name, rest := gosax.Name(t.bytes[:size])
	t.name, t.local = t.spanOf(name), t.spanOf(name[bytes.IndexByte(name, ':')+1:])
	t.selfClosed = t.bytes[size-2] == '/'
	if t.local.start == t.local.end || !t.splitAttributes(rest) {
		return false
	}
	if t.kind == gosax.EventEnd {
		return !t.selfClosed && len(t.attributes) == 0
	}
	return bytes.IndexByte(rest, '&') < 0 && bytes.IndexByte(rest, '\r') < 0 || t.unescapeValues()
}

// maxAttributes is far above any real tag, and bounds the search for a repeated key.
const maxAttributes = 256

func (t *tag) splitAttributes(rest []byte) (wellFormed bool) {
	var seen uint64 // a bit for each key, by its length and last letter: few keys need a search
	for len(rest) > 0 {
		pair, after, err := gosax.NextAttribute(rest)
		if err == nil && pair.Key == nil {
			break // only white space was left
		}
		if err != nil || len(pair.Key) == 0 || len(pair.Value) < 2 || len(after) > 0 && after[0] > ' ' || len(t.attributes) == maxAttributes {
			return false
		}
		bit := uint64(1) << ((uint(len(pair.Key))*7 + uint(pair.Key[len(pair.Key)-1])) % 64)
		if seen&bit != 0 && t.find(string(pair.Key)) != nil {
			return false
		}
		t.attributes = append(t.attributes, attribute{})
		added, quoted := &t.attributes[len(t.attributes)-1], t.spanOf(pair.Value)
		added.key, added.value = t.spanOf(pair.Key), span{quoted.start + 1, quoted.end - 1}
		seen, rest = seen|bit, after
	}
	return true
}

func (t *tag) unescapeValues() (wellFormed bool) {
	for i := range t.attributes {
		value := t.at(t.attributes[i].value)
		if bytes.IndexByte(value, '&') < 0 && bytes.IndexByte(value, '\r') < 0 {
			continue
		}
		start := len(t.bytes)
		t.bytes = appendWithQuotes(t.bytes, value)
		plain, err := gosax.Unescape(t.bytes[start:])
		if err != nil {
			return false
		}
		t.bytes = t.bytes[:start+len(plain)]
		t.attributes[i].value = span{uint32(start), uint32(len(t.bytes))}
	}
	return true
}

// appendWithQuotes appends a value with each &quot; replaced. Half of a TCOMP job is that
// reference, so this copies eight bytes at a time, and leaves gosax only the rare others.
func appendWithQuotes(to, value []byte) []byte {
	const ones, quot = 0x0101010101010101, '&' | 'q'<<8 | 'u'<<16 | 'o'<<24 | 't'<<32 | ';'<<40
	written, read := len(to), 0
	to = append(to, value...)
	for read+16 <= len(value) {
		word := binary.LittleEndian.Uint64(value[read:])
		binary.LittleEndian.PutUint64(to[written:], word)
		word ^= '&' * ones
		ampersands := (word - ones) &^ word & (0x80 * ones)
		if ampersands == 0 {
			written, read = written+8, read+8
			continue
		}
		plain := bits.TrailingZeros64(ampersands) / 8
		written, read = written+plain+1, read+plain+1
		if binary.LittleEndian.Uint64(value[read-1:])<<16 == quot<<16 {
			to[written-1], read = '"', read+len("quot;")
		}
	}
	return append(to[:written], value[read:]...)
}
