package code

import "strings"

// Counts reports whether Java steps a counter, or reads a loop's iteration or the clock.
func Counts(source string) bool {
	var previous token
	for t, i := nextJava(source, 0); t.text != ""; t, i = nextJava(source, i) {
		switch t.text {
		case "++", "--", "+=", "-=", "currentTimeMillis":
			return true
		case "1":
			if previous.text == "+" || previous.text == "-" {
				return true
			}
		}
		if t.kind == quoted && strings.HasSuffix(t.text, `_CURRENT_ITERATION"`) {
			return true
		}
		previous = t
	}
	return false
}

// HasLimit reports whether a condition compares two values by size. A test for "> 0" does not
// count: it is about a return code.
func HasLimit(condition string) bool {
	ts := lexJava(make(tokens, 0, smallExpression), condition)
	for i, t := range ts {
		switch t.text {
		case "<", "<=", ">=":
			return true
		case ">":
			if !ts.is(i+1, "0") {
				return true
			}
		}
	}
	return false
}

// MaxTurns returns how often for (declaration; condition; iteration) turns at most, or 0 unless it
// counts up by one between two integer literals.
func MaxTurns(declaration, condition, iteration string) int {
	start, _, _ := lexJava(nil, declaration).cut(";")
	if !start.is(0, "int") || !start.is(2, "=") {
		return 0
	}
	counter := start[1].text
	from, known := start[3:].integer()
	if !known || Normalize(iteration) != counter+"++" {
		return 0
	}
	ts := lexJava(nil, condition)
	for i := range ts {
		to, known := tokens{ts.at(i + 2)}.integer()
		if !known || !ts.is(i, counter) {
			continue
		}
		switch ts[i+1].text {
		case "<":
			return int(max(to-from, 0))
		case "<=":
			return int(max(to-from+1, 0))
		}
	}
	return 0
}
