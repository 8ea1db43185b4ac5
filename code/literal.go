package code

import (
	"iter"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// smallExpression is how many tokens fit on the stack; most expressions have fewer.
const smallExpression = 24

// Mentions reports whether identifier occurs outside comments and literals.
func Mentions(source, identifier string) bool {
	if !strings.Contains(source, identifier) {
		return false
	}
	for t, i := nextJava(source, 0); t.text != ""; t, i = nextJava(source, i) {
		if t.kind == word && t.text == identifier {
			return true
		}
	}
	return false
}

// Names yields the identifiers and string literals of Java as they are written, and no comment.
func Names(source string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for t, i := nextJava(source, 0); t.text != ""; t, i = nextJava(source, i) {
			if t.kind != word && t.kind != quoted {
				continue
			}
			if !yield(t.text) {
				return
			}
		}
	}
}

// Normalize drops comments, and white space outside literals, so that two expressions compare.
func Normalize(expression string) string {
	t, i := nextJava(expression, 0)
	if i == len(expression) {
		return t.text
	}
	var out strings.Builder
	out.Grow(len(expression))
	for ; t.text != ""; t, i = nextJava(expression, i) {
		out.WriteString(t.text)
	}
	return out.String()
}

// Literal returns the value of an expression that is only string literals joined by +.
func Literal(expression string) (value string, ok bool) {
	if first, _ := nextJava(expression, 0); first.kind != quoted && first.text != "(" {
		return "", false
	}
	return lexJava(make(tokens, 0, smallExpression), expression).literal()
}

func (ts tokens) literal() (string, bool) {
	if len(ts) == 1 && ts[0].kind == quoted {
		return unquote(ts[0].text)
	}
	var value []byte
	depth, wantsOperand := 0, true
	for _, t := range ts {
		switch {
		case wantsOperand && t.kind == quoted:
			part, closed := unquote(t.text)
			if !closed {
				return "", false
			}
			value, wantsOperand = append(value, part...), false
		case wantsOperand && t.text == "(":
			depth++
		case !wantsOperand && t.text == ")" && depth > 0:
			depth--
		case !wantsOperand && t.text == "+":
			wantsOperand = true
		default:
			return "", false
		}
	}
	if wantsOperand || depth > 0 {
		return "", false
	}
	return string(value), true
}

// Literals returns the values of the string literals in an expression, except those that name
// a variable: the keys of globalMap and of context.
func Literals(expression string) []string {
	if !strings.Contains(expression, `"`) {
		return nil
	}
	var values []string
	ts := lexJava(make(tokens, 0, smallExpression), expression)
	for i := 0; i < len(ts); i++ {
		if ts[i].kind == quoted {
			value, _ := unquote(ts[i].text)
			values = append(values, value)
		} else if scope, ok := scopeNamed(ts[i].text); ok && ts.is(i+1, ".") && ts.is(i+3, "(") {
			if reads, sets := keyAccess(scope, ts[i+2].text); reads || sets {
				key, _, _ := ts.inside(i + 3).cut(",")
				i += 3 + len(key)
			}
		}
	}
	return values
}

// unquote returns a literal's value, and whether it has its closing quote.
func unquote(literal string) (value string, closed bool) {
	if body, ok := strings.CutPrefix(literal, textBlock); ok {
		body, closed = strings.CutSuffix(body, textBlock)
		return unescape(stripIndent(body)), closed
	}
	body, closed := strings.CutSuffix(literal[1:], literal[:1])
	closed = closed && !endsInEscape(body)
	return unescape(body), closed
}

// stripIndent removes what Java takes for layout in a text block.
func stripIndent(body string) string {
	lines := strings.Split(body, "\n")
	if len(lines) > 1 {
		lines = lines[1:]
	}
	indent := len(body)
	for i, line := range lines {
		if text := strings.TrimLeft(line, " \t\r"); text != "" || i == len(lines)-1 {
			indent = min(indent, len(line)-len(text))
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(line[min(indent, len(line)):], " \t\r")
	}
	return strings.Join(lines, "\n")
}

func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out strings.Builder
	out.Grow(len(s))
	for {
		before, rest, _ := strings.Cut(s, `\`)
		out.WriteString(before)
		if rest == "" {
			return out.String()
		}
		r, size := escaped(rest)
		if rest[0] != '\n' { // a text block's line continuation
			out.WriteRune(r)
		}
		s = rest[size:]
	}
}

// escaped decodes what follows a backslash. Where Java has no such escape, the backslash stays.
func escaped(s string) (r rune, size int) {
	if i := strings.IndexByte("ntrbfs\"'\\\n", s[0]); i >= 0 {
		return rune("\n\t\r\b\f \"'\\\n"[i]), 1
	}
	if high, ok := codeUnit(s, "u"); ok {
		if low, _ := codeUnit(s[5:], `\u`); utf16.DecodeRune(high, low) != utf8.RuneError {
			return utf16.DecodeRune(high, low), len(`u0000\u0000`)
		}
		return high, len("u0000")
	}
	for ; size < min(len(s), 3) && s[size]-'0' < 8 && r < 32; size++ {
		r = r*8 + rune(s[size]-'0')
	}
	if size == 0 {
		return '\\', 0
	}
	return r, size
}

func codeUnit(s, prefix string) (rune, bool) {
	digits, ok := strings.CutPrefix(s, prefix)
	if !ok || len(digits) < 4 {
		return 0, false
	}
	n, err := strconv.ParseUint(digits[:4], 16, 16)
	return rune(n), err == nil
}

// OnlyJoins reports whether an expression only joins literals and context variables.
func OnlyJoins(expression string) bool {
	inContext := false
	for t, i := nextJava(expression, 0); t.text != ""; t, i = nextJava(expression, i) {
		switch {
		case t.text == "context" || t.text == "." && inContext:
			inContext = true
		case t.kind == word && inContext, t.kind == quoted, t.kind == number, t.text == "+":
			inContext = false
		default:
			return false
		}
	}
	return true
}
