package sketch

import (
	"errors"
	"strings"
)

// cutWords splits the first line of text into words. Backticks and brackets can carry a line on.
func cutWords(text string) (words []string, rest string, err error) {
	for {
		text = strings.TrimLeft(text, " \t")
		if text == "" || text[0] == '\n' || text[0] == '#' {
			_, rest, _ = strings.Cut(text, "\n")
			return words, rest, nil
		}
		end, err := wordEnd(text, " \t\n")
		if err != nil {
			return nil, "", err
		}
		words, text = append(words, text[:end]), text[end:]
	}
}

// wordEnd finds the first of stops that is outside quotes, backticks and brackets.
func wordEnd(text, stops string) (int, error) {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case depth == 0 && strings.IndexByte(stops, c) >= 0:
			return i, nil
		case c == '[':
			depth++
		case c == ']':
			depth--
		case c == '`' || c == '"':
			if i = closingQuote(text, i); i < 0 {
				return 0, errors.New("unclosed " + string(c))
			}
		}
	}
	if depth != 0 {
		return 0, errors.New("unbalanced brackets")
	}
	return len(text), nil
}

func closingQuote(text string, open int) int {
	java := text[open] == '"'
	for i := open + 1; i < len(text); i++ {
		switch {
		case text[i] == text[open]:
			return i
		case java && text[i] == '\\':
			i++
		case java && text[i] == '\n':
			return -1
		}
	}
	return -1
}

// unwrap removes one pair of quote characters from around a value.
func unwrap(value string, quote byte) string {
	if len(value) >= 2 && value[0] == quote && value[len(value)-1] == quote {
		return value[1 : len(value)-1]
	}
	return value
}

// cutOption splits key=value, and takes the value out of its backticks.
func cutOption(word string) (key, value string) {
	key, value, _ = strings.Cut(word, "=")
	return key, unwrap(value, '`')
}
