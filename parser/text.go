package parser

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tlint/talend"
)

var declaredEncoding = regexp.MustCompile(`^<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)`)

// toUTF8 decodes a file as XML prescribes: by its byte-order mark, else as it declares.
func toUTF8(source []byte) ([]byte, *Error) {
	var declared transform.Transformer = transform.Nop
	if match := declaredEncoding.FindSubmatch(source[:min(len(source), 120)]); match != nil {
		if bytes.EqualFold(match[1], []byte("UTF-8")) {
			return source, nil
		}
		encoding, err := htmlindex.Get(string(match[1]))
		if err != nil {
			return nil, &Error{Cause: "declares the unknown encoding " + string(match[1]), Cure: "Save the file as UTF-8.", Line: 1}
		}
		declared = encoding.NewDecoder()
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(declared), source)
	if err != nil {
		return nil, &Error{Cause: "is not in the encoding that it declares", Cure: CureRestore, Line: 1}
	}
	return decoded, nil
}

// Mentions reports whether a file may hold one of these words. It is many times quicker
// than parsing, and errs toward true.
func Mentions(source []byte, words ...string) bool {
	text, err := toUTF8(source)
	if err != nil {
		return true
	}
	for _, word := range words {
		if bytes.Contains(text, []byte(word)) {
			return true
		}
	}
	return false
}

// cursor turns rising byte offsets into positions, reading each byte once.
type cursor struct {
	offset       int
	line, column int32
}

func (c *cursor) moveTo(source []byte, offset, width int) talend.Position {
	passed := source[c.offset:offset]
	if lines := bytes.Count(passed, []byte{'\n'}); lines > 0 {
		c.line += int32(lines)
		c.column = 1
		passed = passed[bytes.LastIndexByte(passed, '\n')+1:]
	}
	for _, b := range passed {
		if utf8.RuneStart(b) {
			c.column++
		}
		if b >= 0xF0 { // a surrogate pair in UTF-16
			c.column++
		}
	}
	c.offset = offset
	return talend.Position{Line: c.line, Column: c.column, EndColumn: c.column + int32(width)}
}

// slab makes many small strings from few allocations.
type slab struct {
	chunk strings.Builder
}

const slabChunkSize = 64 << 10

func (s *slab) keep(text []byte) string {
	if len(text) > slabChunkSize/8 {
		return string(text)
	}
	if s.chunk.Cap()-s.chunk.Len() < len(text) {
		s.chunk.Reset()
		s.chunk.Grow(slabChunkSize)
	}
	start := s.chunk.Len()
	s.chunk.Write(text)
	return s.chunk.String()[start:]
}
