package parser

import (
	"bytes"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// encodeSplices moves splices from a file's text in UTF-8 to its own bytes. It reports false
// if what precedes one does not encode back to those bytes.
func encodeSplices(source, text []byte, splices []Splice) bool {
	if bytes.Equal(source, text) {
		return true
	}
	mark, charset := encodingOf(source)
	for i := range splices {
		splice := &splices[i]
		before, _ := charset.NewEncoder().Bytes(text[:splice.Start])
		through, _ := charset.NewEncoder().Bytes(text[:splice.End])
		if len(before) == 0 || len(through) == 0 || !bytes.HasPrefix(source[mark:], through) {
			return false
		}
		splice.Start, splice.End = mark+len(before), mark+len(through)
		splice.Bytes, _ = charset.NewEncoder().Bytes(splice.Bytes) // ASCII fits every encoding
	}
	return true
}

// encodingOf returns the size of a file's byte-order mark, and the encoding of the rest.
func encodingOf(source []byte) (mark int, charset encoding.Encoding) {
	switch {
	case bytes.HasPrefix(source, []byte("\xef\xbb\xbf")):
		return 3, encoding.Nop
	case bytes.HasPrefix(source, []byte("\xff\xfe")):
		return 2, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(source, []byte("\xfe\xff")):
		return 2, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	if declared, err := htmlindex.Get(string(declaredEncoding(source))); err == nil {
		return 0, declared
	}
	return 0, encoding.Nop
}
