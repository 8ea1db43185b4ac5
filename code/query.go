package code

import "strings"

// computed stands in SQL text for a part that Java computes. It counts as a letter, so a name
// that is partly computed is one word.
const computed = 0

// query is the SQL text that a Java expression builds, and the space to read it in.
type query struct {
	text     []byte
	tokens   tokens
	parts    []tokens // the Java of each computed part
	template bool     // Java rewrites the text, so any name in it may be a placeholder
}

func (q *query) lex(javaExpression string) tokens {
	q.tokens, q.text, q.parts, q.template = lexJava(q.tokens[:0], javaExpression), q.text[:0], q.parts[:0], false
	expression, _, _ := q.tokens.cut(";") // the generated code tolerates one at the end
	q.build(expression, 0)
	for i, c := range q.text {
		q.text[i] = c | byteClasses[c]&capital
	}
	q.tokens = lexSQL(q.tokens[:0].withRoomFor(len(q.text)), string(q.text), false)
	return q.tokens
}

func (q *query) build(ts tokens, depth int) {
	if _, _, ternary := ts.cut("?"); ternary || depth > maxDepth {
		q.text, q.parts = append(q.text, computed), append(q.parts, ts)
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
			q.text, q.parts = append(q.text, computed), append(q.parts, part)
		}
	}
}

// isLiteralRewritten matches `"...".replace(...)` and `("..." + x).replace(...)`.
func (ts tokens) isLiteralRewritten() bool {
	method := ts.at(ts.after(0) + 1).text
	return (ts.at(0).kind == quoted || ts.is(0, "(") && ts.at(1).kind == quoted) &&
		(strings.HasPrefix(method, "replace") || method == "formatted")
}
