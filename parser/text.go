package parser

import (
	"bytes"
	"strings"
	"unicode/utf16"

	"github.com/orisano/gosax"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// toUTF8 decodes a file as XML prescribes: by its byte-order mark, else as it declares.
func toUTF8(source []byte) ([]byte, *Error) {
	var declared transform.Transformer = transform.Nop
	if name := declaredEncoding(source); bytes.EqualFold(name, []byte("UTF-8")) {
		return source, nil
	} else if name != nil && !bytes.HasPrefix(bytes.ToUpper(name), []byte("UTF-16")) { // in UTF-16 it would not have been legible
		encoding, err := htmlindex.Get(string(name))
		if err != nil {
			return nil, &Error{Cause: "declares an unknown encoding", Cure: "Save the file as UTF-8.", Line: 1}
		}
		declared = encoding.NewDecoder()
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(declared), source)
	if err != nil {
		return nil, &Error{Cause: "is not in the encoding that it declares", Cure: CureRestore, Line: 1}
	}
	return decoded, nil
}

// declaredEncoding returns the encoding that the XML declaration names, or nil.
func declaredEncoding(source []byte) []byte {
	rest, declares := bytes.CutPrefix(source[:min(len(source), 200)], []byte("<?xml"))
	for declares {
		pair, after, _ := gosax.NextAttribute(rest)
		if declares, rest = len(pair.Value) > 2, after; declares && string(pair.Key) == "encoding" {
			return pair.Value[1 : len(pair.Value)-1]
		}
	}
	return nil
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

// extent is how far text moves a caret: its line breaks, and the UTF-16 code units after the last.
type extent struct {
	lines, columns int32
}

func extentOf(text []byte) extent {
	lineBreak := byte('\n')
	lines := bytes.Count(text, []byte{lineBreak})
	if lines == 0 { // CR alone ends a line too
		lineBreak = '\r'
		lines = bytes.Count(text, []byte{lineBreak})
	}
	if lines > 0 {
		text = text[bytes.LastIndexByte(text, lineBreak)+1:]
	}
	columns := 0
	for _, letter := range string(text) {
		columns += utf16.RuneLen(letter)
	}
	return extent{int32(lines), int32(columns)}
}

func (e extent) then(next extent) extent {
	if next.lines > 0 {
		return extent{e.lines + next.lines, next.columns}
	}
	return extent{e.lines, e.columns + next.columns}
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

// copyOf copies a reused buffer for the model. It is nil when empty, whatever the buffer held before.
func copyOf[S ~[]E, E any](buffer S) S { return append(S(nil), buffer...) }
