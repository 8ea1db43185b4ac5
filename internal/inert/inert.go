// Package inert keeps text from a job mere text, in a terminal, a CI log or Markdown.
package inert

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line makes text safe to print on one line of a terminal or a CI log. Line breaks and tabs
// become spaces; other control characters, invisible formatting and invalid UTF-8 become
// U+FFFD; and a space breaks up whatever a CI runner would obey.
//
// Pass text whole: two harmless pieces can spell a command when they are joined.
func Line(text string) string {
	if !printableASCII(text) {
		text = strings.Map(visible, text)
	}
	// GitHub obeys "::" only at the start of a line.
	rest, colon := strings.CutPrefix(strings.TrimLeftFunc(text, blank), ":")
	if colon && strings.HasPrefix(strings.TrimLeftFunc(rest, ignorable), ":") {
		at := strings.IndexByte(text, ':') + 1
		text = text[:at] + " " + text[at:]
	}
	return breakCommands(text, " [")
}

// breakCommands replaces the bracket of each "##[", "##vso[" or "##teamcity[", which runners
// obey anywhere in a line. It lets a format with its own escapes keep the text's exact value.
func breakCommands(text, bracket string) string {
	if strings.Count(text, "#") < 2 {
		return text
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, "[")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		if word := before[len(strings.TrimRightFunc(before, spellsCommand)):]; strings.Count(word, "#") >= 2 {
			out.WriteString(bracket)
		} else {
			out.WriteByte('[')
		}
		text = after
	}
}

// hidden reports whether a character steers a terminal or the order of text, or cannot be
// seen. The two joiners are not among them, since several scripts spell with them.
func hidden(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	const nonJoiner, joiner = 0x200c, 0x200d
	return r != nonJoiner && r != joiner && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

// ignorable reports whether a runner that compares text as a language would, which is the
// default in .NET, may pass over this character.
func ignorable(r rune) bool { return r >= utf8.RuneSelf && unicode.In(r, unicode.Cf, unicode.Mn) }

func blank(r rune) bool { return unicode.IsSpace(r) || ignorable(r) }

func spellsCommand(r rune) bool { return r == '#' || unicode.IsLetter(r) || ignorable(r) }

func visible(r rune) rune {
	switch {
	case !hidden(r):
		return r
	case unicode.IsSpace(r):
		return ' '
	}
	return utf8.RuneError
}

func printableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}
