package code

import (
	"slices"
	"strings"
)

// computed stands in SQL text for a part that Java computes. It counts as a letter, so a name
// that is partly computed is one word.
const computed = 0

// query is the SQL text that a Java expression builds, and the space to read it in.
type query struct {
	text     []byte
	tokens   tokens
	parts    []tokens // the Java of each computed part
	partsAt  []int    // where each stands in text
	template bool     // Java rewrites the text, so any name in it may be a placeholder
}

func (q *query) lex(javaExpression string) tokens {
	q.read(javaExpression)
	for i, c := range q.text {
		q.text[i] = c | byteClasses[c]&capital
	}
	// The SQL's tokens go after the Java's, which the computed parts still point into.
	java := len(q.tokens)
	q.tokens = lexSQL(q.tokens.withRoomFor(len(q.text)), string(q.text), false)
	return q.tokens[java:]
}

// read sets text to what a Java expression builds.
func (q *query) read(javaExpression string) {
	*q = query{text: q.text[:0], tokens: lexJava(q.tokens[:0], javaExpression), parts: q.parts[:0], partsAt: q.partsAt[:0]}
	expression, _, _ := q.tokens.cut(";") // the generated code tolerates one at the end
	q.build(expression, 0)
}

func (q *query) addComputed(java tokens) {
	q.parts = append(q.parts, java)
	q.partsAt = append(q.partsAt, len(q.text))
	q.text = append(q.text, computed)
}

// spell returns a piece of the text that starts at offset, with the Java of each computed part in braces.
func (q *query) spell(piece string, offset int) string {
	if !isComputed(piece) {
		return piece
	}
	var out strings.Builder
	done := 0
	for i, _ := slices.BinarySearch(q.partsAt, offset); i < len(q.parts) && q.partsAt[i] < offset+len(piece); i++ {
		at := q.partsAt[i] - offset
		out.WriteString(piece[done:at] + "{" + q.parts[i].joined() + "}")
		done = at + 1
	}
	return out.String() + piece[done:]
}

// Template returns the text that a Java expression builds, with the Java of each computed part in
// braces: context.dir + "/a" + ".csv" gives {context.dir}/a.csv. Equal templates give equal text.
func Template(javaExpression string) string {
	if text, fixed := Literal(javaExpression); fixed {
		return text
	}
	q := queries.Get().(*query)
	defer queries.Put(q)
	q.read(javaExpression)
	if q.template {
		return "{" + Normalize(javaExpression) + "}"
	}
	return q.spell(string(q.text), 0)
}

func (q *query) build(ts tokens, depth int) {
	if _, _, ternary := ts.cut("?"); ternary || depth > maxDepth {
		q.addComputed(ts)
		return
	}
	for len(ts) > 0 {
		var part tokens
		part, ts, _ = ts.cut("+")
		switch first, end := part.at(0), part.after(0); {
		case len(part) == 1 && (first.kind == quoted || first.kind == character):
			value, _ := unquote(first.text)
			q.text = append(q.text, value...)
		case first.text == "(" && end == len(part):
			q.build(part.inside(0), depth+1)
		case part.isLiteralRewritten():
			q.template = true
			q.build(part[:end], depth+1)
		case first.text == "String" && part.is(2, "format") && part.at(4).kind == quoted && len(q.text) == 0:
			format, _, _ := part.inside(3).cut(",")
			q.template = true
			q.build(format, depth+1)
		default:
			q.addComputed(part)
		}
	}
}

// isLiteralRewritten matches `"...".replace(...)` and `("..." + x).replace(...)`.
func (ts tokens) isLiteralRewritten() bool {
	method := ts.at(ts.after(0) + 1).text
	return (ts.at(0).kind == quoted || ts.is(0, "(") && ts.at(1).kind == quoted) &&
		(strings.HasPrefix(method, "replace") || method == "formatted")
}
