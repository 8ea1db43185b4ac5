package code

import (
	"strings"
)

// lexJava appends the tokens of source to an empty buffer.
func lexJava(buffer tokens, source string) tokens {
	buffer = buffer.withRoomFor(len(source))
	for t, i := nextJava(source, 0); t.text != ""; t, i = nextJava(source, i) {
		buffer = append(buffer, t)
	}
	return buffer.paired()
}

// nextJava returns the first token at or after i, which is empty at the end, and where it stops.
func nextJava(s string, i int) (token, int) {
	for i < len(s) {
		kind, end := symbol, i+1
		switch c := s[i]; {
		case c <= ' ':
			i++
			continue
		case isDigit(c):
			kind = number
			for end < len(s) && (isWordByte(s[end]) || s[end] == '.') {
				end++
			}
		case isWordByte(c):
			kind = word
			for end < len(s) && isWordByte(s[end]) {
				end++
			}
		case c == '"':
			kind, end = quoted, literalEnd(s, i)
		case c == '\'':
			kind, end = charEnd(s, i)
		case c == '/' && startsAt(s, end, "/"):
			i = lineEnd(s, i)
			continue
		case c == '/' && startsAt(s, end, "*"):
			i = past(s, i+2, "*/")
			continue
		case end < len(s) && isOperatorPair(c, s[end]):
			end++
		}
		return token{text: s[i:end], offset: int32(i), kind: kind}, end
	}
	return token{}, len(s)
}

func isOperatorPair(a, b byte) bool {
	switch b {
	case '=':
		return strings.IndexByte("=!<>+-*/%&|^", a) >= 0
	case '+', '-', '&', '|', ':':
		return a == b
	}
	return a == '-' && b == '>'
}

const textBlock = `"""`

// literalEnd lets a string run over line breaks, as Studio does in a query.
func literalEnd(s string, start int) int {
	quote := `"`
	if startsAt(s, start, textBlock) {
		quote = textBlock
	}
	for i := start + len(quote); ; {
		n := strings.Index(s[i:], quote)
		if n < 0 {
			return len(s)
		}
		i += n
		if !endsInEscape(s[:i]) {
			return i + len(quote)
		}
		i++
	}
}

func endsInEscape(s string) bool { return (len(s)-len(strings.TrimRight(s, `\`)))%2 == 1 }

// charEnd takes a stray apostrophe for a symbol, so that it cannot swallow the code after it.
func charEnd(s string, start int) (tokenKind, int) {
	for i := start + 1; i < min(len(s), start+len(`'\u0000'`)); i++ {
		switch s[i] {
		case '\\':
			i++
		case '\'':
			return character, i + 1
		}
	}
	return symbol, start + 1
}
