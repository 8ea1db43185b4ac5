package parser

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"unicode/utf8"

	"github.com/orisano/gosax"

	"tlint/talend"
)

// scanner walks a file's elements. gosax only splits markup, so the scanner adds what
// makes it well-formed XML: nesting, one root, and sound attributes. The first fault
// ends the walk and stays in err.
type scanner struct {
	source []byte
	input  bytes.Reader
	events *gosax.Reader
	offset int      // of the next event
	open   [][]byte // names of the open elements
	err    *Error
	cursor cursor
	slab   slab

	// The current element. Its attributes last until the next call of child.
	name       []byte // without a namespace prefix
	start      int
	nameLength int
	selfClosed bool
	attributes []gosax.Attribute
}

func newScanner() scanner {
	return scanner{events: gosax.NewReaderSize(nil, 64<<10)}
}

// root starts on a file and moves to its root element.
func (s *scanner) root(source []byte) bool {
	text, err := toUTF8(source)
	s.source, s.offset, s.open, s.selfClosed, s.err = text, 0, s.open[:0], false, err
	s.cursor = cursor{line: 1, column: 1}
	s.input.Reset(text)
	s.events.Reset(&s.input)
	if !s.child(0) {
		s.fail(s.offset, "holds no XML element")
	}
	return s.err == nil
}

// finish reads the rest of the file and returns its first fault.
func (s *scanner) finish() *Error {
	if s.child(0) {
		s.fail(s.start, "has a second root element")
	}
	if s.err == nil && !utf8.Valid(s.source) {
		s.fail(firstInvalidByte(s.source), "declares UTF-8, but was saved in another encoding")
	}
	return s.err
}

func firstInvalidByte(text []byte) int {
	offset := 0
	for {
		letter, size := utf8.DecodeRune(text[offset:])
		if letter == utf8.RuneError && size <= 1 {
			return offset
		}
		offset += size
	}
}

func (s *scanner) fail(offset int, cause string) {
	if s.err == nil {
		s.err = diagnose(s.source, offset, cause)
	}
}

// depth is the current element's depth, which child takes to walk its children.
func (s *scanner) depth() int { return len(s.open) }

// child moves to the next child of the element at this depth, past anything deeper.
func (s *scanner) child(depth int) bool {
	for s.descendant(depth) {
		if len(s.open) == depth+1 {
			return true
		}
	}
	return false
}

// descendant moves to the next element inside the one at this depth.
func (s *scanner) descendant(depth int) bool {
	if s.selfClosed {
		s.selfClosed, s.open = false, s.open[:len(s.open)-1]
	}
	for s.err == nil && len(s.open) >= depth {
		event, err := s.events.Event()
		start := s.offset
		s.offset += len(event.Bytes)
		switch kind := event.Type(); {
		case kind == gosax.EventStart:
			s.enter(event.Bytes, start)
			return s.err == nil
		case kind == gosax.EventText:
			s.checkText(event.Bytes, start)
		case kind == gosax.EventEnd:
			s.leave(event.Bytes, start)
		case kind == gosax.EventDocType:
			s.fail(start, "declares a DOCTYPE, which Studio never writes and tlint never expands")
		case kind == gosax.EventEOF && len(s.open) == 0:
			return false
		case kind == gosax.EventEOF || err == io.EOF:
			s.failAtEnd(start)
		case err != nil:
			s.fail(start, "has malformed markup")
		}
	}
	return false
}

// failAtEnd tells a cut file from one whose stray quote made a tag run to the end.
func (s *scanner) failAtEnd(start int) {
	if rest := s.source[start:]; len(rest) > 1 && bytes.IndexByte(rest[1:], '<') >= 0 {
		s.fail(start, malformedTag)
	}
	s.fail(start, "is cut short")
}

const malformedTag = `has a malformed tag, such as an unescaped quote, "<" or "&" in a value`

func (s *scanner) checkText(text []byte, start int) {
	switch {
	case len(bytes.TrimSpace(text)) == 0:
	case len(s.open) == 0:
		s.fail(start, "has text outside its XML")
	case conflictMarkerOffset(text) >= 0:
		s.fail(start, "")
	}
}

func (s *scanner) enter(tag []byte, start int) {
	name, rest := gosax.Name(tag)
	s.start, s.nameLength, s.selfClosed = start, len(name), tag[len(tag)-2] == '/'
	s.name = name[bytes.IndexByte(name, ':')+1:]
	s.open = append(s.open, s.source[start+1:start+1+len(name)])
	switch {
	case len(s.name) == 0 || bytes.IndexByte(tag[1:], '<') >= 0 || !s.splitAttributes(rest):
		s.fail(start, malformedTag)
	case len(s.open) > MaxDepth:
		s.fail(start, fmt.Sprintf("nests deeper than the limit of %d elements", MaxDepth))
	}
}

func (s *scanner) splitAttributes(rest []byte) (wellFormed bool) {
	s.attributes = s.attributes[:0]
	escaped := bytes.IndexByte(rest, '&') >= 0
	for len(rest) > 0 {
		attribute, after, err := gosax.NextAttribute(rest)
		if err == nil && attribute.Key == nil {
			break // only white space was left
		}
		if err != nil || len(attribute.Value) < 2 || len(after) > 0 && after[0] > ' ' {
			return false
		}
		attribute.Value = attribute.Value[1 : len(attribute.Value)-1]
		if escaped {
			if attribute.Value, err = gosax.Unescape(attribute.Value); err != nil {
				return false
			}
		}
		s.attributes, rest = append(s.attributes, attribute), after
	}
	return true
}

func (s *scanner) leave(tag []byte, start int) {
	name, _ := gosax.Name(tag)
	last := len(s.open) - 1
	if last < 0 || !bytes.Equal(name, s.open[last]) {
		s.fail(start, "closes an element that is not the open one")
		return
	}
	s.open = s.open[:last]
}

func (s *scanner) is(name string) bool { return string(s.name) == name }

// raw returns an attribute of the current element. The key must match whole, as id and
// xmi:id are different values.
func (s *scanner) raw(key string) []byte {
	for i := range s.attributes {
		if string(s.attributes[i].Key) == key {
			return s.attributes[i].Value
		}
	}
	return nil
}

func (s *scanner) text(key string) string { return s.slab.keep(s.raw(key)) }

func (s *scanner) isTrue(key string) bool { return string(s.raw(key)) == "true" }

func (s *scanner) number(key string) int32 {
	raw := s.raw(key)
	if raw == nil {
		return 0
	}
	value, _ := strconv.ParseInt(string(raw), 10, 32)
	return int32(value)
}

func (s *scanner) position() talend.Position {
	return s.cursor.moveTo(s.source, s.start, 1+s.nameLength)
}
