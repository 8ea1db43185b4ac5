package code

import (
	"strings"
)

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
