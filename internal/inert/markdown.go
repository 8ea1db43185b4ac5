package inert

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// wordJoiner cannot be seen. Hosts look for mentions, issue numbers and addresses after they
// have undone Markdown's escapes, so only a character in between stops them.
const wordJoiner = "&#8288;"

// Markdown makes text read as itself, on one line, in a paragraph, heading, list or table
// cell: no markup, HTML, link, mention, emoji or slash command. It is not for code spans.
func Markdown(text string) string {
	text = strings.TrimSpace(Line(text))
	var out strings.Builder
	if opensBlock(text) {
		out.WriteString(wordJoiner)
	}
	for at, r := range text {
		if r >= utf8.RuneSelf {
			out.WriteRune(r)
			continue
		}
		before, after := text[:at], text[at+1:]
		switch {
		case strings.ContainsRune("<>&|", r):
			out.WriteString("&#" + strconv.Itoa(int(r)) + ";")
		case strings.ContainsRune("\\`*[]{}#~$", r), r == '_' && !insideWord(before, after):
			out.WriteByte('\\')
			out.WriteRune(r)
		default:
			out.WriteRune(r)
		}
		if opensReference(before, r, after) {
			out.WriteString(wordJoiner)
		}
	}
	return out.String()
}

// opensBlock reports whether text, at the start of a line, would be a list, a rule, an
// underline or a slash command.
func opensBlock(text string) bool {
	rest := strings.TrimLeft(text, "0123456789")
	if rest == text {
		return text != "" && strings.IndexByte("-+=/:", text[0]) >= 0
	}
	return rest == "." || rest == ")" || strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") ")
}

// insideWord reports whether an underscore lies within a name, where it marks no emphasis.
func insideWord(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return (unicode.IsLetter(last) || unicode.IsDigit(last)) && (unicode.IsLetter(next) || unicode.IsDigit(next))
}

// opensReference reports whether a host could link or replace the text around this character.
func opensReference(before string, r rune, after string) bool {
	if after == "" || after[0] == ' ' {
		return false
	}
	switch r {
	case '.':
		return endsWith(before, "www")
	case '-':
		return endsWith(before, "gh")
	}
	return strings.ContainsRune("@#!~%$&:", r)
}

func endsWith(text, word string) bool {
	return strings.EqualFold(text[max(0, len(text)-len(word)):], word)
}
