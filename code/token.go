// Package code reads the Java and SQL held in Talend parameters. It compiles nothing: it accepts
// any text, in linear time, and reports what can be seen without knowing the rest of the job.
package code

import (
	"slices"
	"strings"
)

// maxDepth bounds recursion. What is nested deeper counts as unknown.
const maxDepth = 100

type tokenKind uint8

const (
	symbol tokenKind = iota
	word
	number
	quoted    // a Java or SQL string, with its quotes
	character // a Java char, with its quotes
	delimited // a quoted SQL name, with its quotes
)

type token struct {
	text   string
	offset int32 // in the source
	span   int32 // for an opening bracket, the distance to its partner or to the end of the text
	kind   tokenKind
}

// tokens is a run of tokens whose brackets are paired. Reading outside it yields an empty token.
type tokens []token

func (ts tokens) at(i int) token {
	if uint(i) < uint(len(ts)) {
		return ts[i]
	}
	return token{}
}

func (ts tokens) is(i int, text string) bool {
	return uint(i) < uint(len(ts)) && ts[i].text == text
}

func (ts tokens) from(i int) tokens { return ts[min(i, len(ts)):] }

// after is the index that follows the token, or the whole bracketed group, at i.
func (ts tokens) after(i int) int { return min(i+int(ts.at(i).span)+1, len(ts)) }

// inside is what the bracket at i encloses.
func (ts tokens) inside(i int) tokens {
	if ts.at(i).span == 0 {
		return nil
	}
	return ts[i+1 : min(i+int(ts[i].span), len(ts))]
}

// cut splits around the first separator outside brackets.
func (ts tokens) cut(separator string) (before, rest tokens, found bool) {
	for i := 0; i < len(ts); i = ts.after(i) {
		if ts.is(i, separator) {
			return ts[:i], ts[i+1:], true
		}
	}
	return ts, nil, false
}

// unwrapped drops the parentheses around the whole run.
func (ts tokens) unwrapped() tokens {
	for ts.is(0, "(") && int(ts[0].span) == len(ts)-1 {
		ts = ts.inside(0)
	}
	return ts
}

// paired sets every span. A closing bracket that matches nothing stays a plain symbol.
func (ts tokens) paired() tokens {
	open := int32(-1) // until it closes, a bracket's span holds the index of the one around it
	for i := range ts {
		if ts[i].kind != symbol {
			continue
		}
		switch c := ts[i].text[0]; c {
		case '(', '[', '{':
			ts[i].span, open = open, int32(i)
		case ')', ']', '}':
			if open >= 0 && ts[open].text[0] == openers[c] {
				ts[open].span, open = int32(i)-open, ts[open].span
			}
		}
	}
	for open >= 0 {
		ts[open].span, open = int32(len(ts))-open, ts[open].span
	}
	return ts
}

var openers = [256]byte{')': '(', ']': '[', '}': '{'}

// withRoomFor grows the buffer at once for a huge text. Step by step would take five times the memory.
func (ts tokens) withRoomFor(textSize int) tokens {
	const huge = 256 << 10
	if textSize < huge {
		return ts
	}
	return slices.Grow(ts, textSize)
}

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

func startsAt(s string, i int, prefix string) bool { return strings.HasPrefix(s[i:], prefix) }

// past is the index after the next closer, or the end.
func past(s string, i int, closer string) int {
	if n := strings.Index(s[i:], closer); n >= 0 {
		return i + n + len(closer)
	}
	return len(s)
}

func lineEnd(s string, i int) int {
	for i < len(s) && s[i] != '\n' && s[i] != '\r' {
		i++
	}
	return i
}

func isDigit(c byte) bool { return c-'0' < 10 }

func isWordByte(c byte) bool { return byteClasses[c]&javaWord != 0 }

// The bits of byteClasses, a table because these tests run on every byte.
const (
	javaWord = 1
	sqlWord  = 2
	capital  = 'a' - 'A' // setting this bit lowers the letter
)

var byteClasses = func() (classes [256]byte) {
	for c := range classes {
		switch {
		case 'A' <= c && c <= 'Z':
			classes[c] = javaWord | sqlWord | capital
		case 'a' <= c && c <= 'z', isDigit(byte(c)), c == '_', c == '$', c >= 0x80:
			classes[c] = javaWord | sqlWord
		case c == '@', c == '#', c == computed:
			classes[c] = sqlWord
		}
	}
	return classes
}()

func isCapitalised(name string) bool { return name != "" && name[0]-'A' < 26 }

// usualTokens is the room with which a reused buffer starts, as growing it would touch several times as much memory.
const usualTokens = 1 << 14
