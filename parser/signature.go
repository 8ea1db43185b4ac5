package parser

import "bytes"

// isSigned looks for the end tag of an XML signature, which is the last child of the root.
// In a joblet it lies outside the design's own element.
func isSigned(text []byte) bool {
	text = bytes.TrimSpace(text)
	for endTag := range bytes.SplitSeq(text[max(0, len(text)-512):], []byte("</")) {
		name, _, _ := bytes.Cut(endTag, []byte(">"))
		if string(bytes.TrimSpace(name[bytes.IndexByte(name, ':')+1:])) == "Signature" {
			return true
		}
	}
	return false
}
