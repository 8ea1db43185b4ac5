package code

import (
	"slices"
	"strings"
)

func (r *javaReader) block(ts tokens, p place) {
	p.sink = used
	for len(ts) > 0 {
		ts = r.statement(ts, p)
	}
}

// statement reads the first statement and returns the rest. Parts such as else, catch and case
// count as statements, since what they belong to may lie in another component.
func (r *javaReader) statement(ts tokens, p place) tokens {
	if len(ts) == 0 || !r.descend(&p) {
		return nil
	}
	switch ts[0].text {
	case "{":
		r.block(ts.inside(0), p)
		return ts[ts.after(0):]
	case "}", ";", "finally":
		return ts[1:]
	case "for", "while", "switch", "if":
		r.header(ts.inside(1), p)
		p.conditional, p.inLoop = true, p.inLoop || ts[0].text != "if"
		return r.statement(ts[ts.after(1):], p)
	case "else", "do":
		p.conditional, p.inLoop = true, p.inLoop || ts[0].text == "do"
		return r.statement(ts[1:], p)
	case "synchronized":
		return ts[ts.after(1):]
	case "case", "default":
		return ts.from(ts.find(":", "->") + 1)
	case "try":
		return r.try(ts[1:], p)
	case "catch":
		_, rest := r.catch(ts, Catch{}, p)
		return rest
	}
	if ts[0].kind == word && ts.is(1, ":") {
		return ts[2:]
	}
	return r.simple(ts, p)
}

// header reads what stands in the parentheses of if, for, try and the like.
func (r *javaReader) header(ts tokens, p place) {
	for len(ts) > 0 {
		ts = r.simple(ts, p)
	}
}

// simple reads a declaration, a jump or an expression, and returns the rest.
func (r *javaReader) simple(ts tokens, p place) tokens {
	class, name := ts.declaration()
	if name > 0 && (ts.is(name+1, "(") || class == "class" || class == "interface" || class == "enum") {
		body := ts.find("{", ";")
		p.conditional, p.inFunction = true, true
		r.block(ts.inside(body), p)
		return ts[ts.after(body):]
	}
	end := ts.find(";", "}")
	switch first := ts[0].text; {
	case first == "throw":
		r.expression(ts[1:end], p)
		exception := ""
		if ts.is(1, "new") {
			exception = ts.at(ts.nameEnd(2) - 1).text
		}
		r.end(Throw, exception, p)
	case first == "return", first == "break", first == "continue":
		r.expression(ts[1:end], p)
		r.steps++
		if !p.inFunction && (first == "return" || !p.inLoop) {
			r.Acts, r.mayHaveLeft = true, true
		}
	case name > 0:
		r.declarators(ts[min(name, end):end], class, p)
	default:
		r.expression(ts[:end], p)
	}
	return ts.from(end + 1)
}

// declaration returns the simple name of the type that opens a declaration, and the index of the
// name declared, which is 0 if this is no declaration.
func (ts tokens) declaration() (class string, name int) {
	i := 0
	for isModifier(ts.at(i).text) {
		i++
	}
	if ts.is(i, "@") {
		i = ts.nameEnd(i + 1)
		for isModifier(ts.at(i).text) {
			i++
		}
	}
	if ts.at(i).kind != word || ts.is(i, "new") || ts.is(i, "return") || ts.is(i, "throw") {
		return "", 0
	}
	i = ts.nameEnd(i)
	class = ts[i-1].text
	for i = ts.typeArgumentsEnd(i); ts.is(i, "[") && ts.is(i+1, "]"); {
		i += 2
	}
	if ts.at(i).kind != word || ts.is(i, "instanceof") || ts.is(i+1, ".") {
		return "", 0
	}
	return class, i
}

func isModifier(text string) bool {
	return text == "final" || text == "static" || text == "public" || text == "private" || text == "protected"
}

// nameEnd is the index after the dotted name at i.
func (ts tokens) nameEnd(i int) int {
	for i++; ts.is(i, ".") && ts.at(i+1).kind == word; {
		i += 2
	}
	return min(i, len(ts))
}

// typeArgumentsEnd is the index after the <...> at i, or i if there is none.
func (ts tokens) typeArgumentsEnd(i int) int {
	if !ts.is(i, "<") {
		return i
	}
	for j, depth := i, 0; j < min(len(ts), i+maxDepth); j++ {
		switch text := ts[j].text; {
		case text == "<":
			depth++
		case text == ">":
			if depth--; depth == 0 {
				return j + 1
			}
		case ts[j].kind != word && !strings.ContainsAny(text[:1], ".,?[]"):
			return i
		}
	}
	return i
}

// declarators reads `a = 1, b`, or the `a : list` of a loop.
func (r *javaReader) declarators(ts tokens, class string, p place) {
	for len(ts) > 0 {
		end := 1
		for end < len(ts) && !ts.is(end, ",") {
			end = max(ts.after(end), ts.typeArgumentsEnd(end))
		}
		p.sink = r.declare(ts[0].text, class, ts.is(2, "new"))
		r.expression(ts[1:end], p)
		ts = ts.from(end + 1)
	}
}

// try reads what follows the keyword, and drops the throws that its catch blocks stop.
func (r *javaReader) try(ts tokens, p place) tokens {
	first, steps, closes, flags := len(r.endings), r.steps, r.closes, r.flags
	if ts.is(0, "(") {
		r.header(ts.inside(0), p)
		ts = ts[ts.after(0):]
	}
	ts = r.statement(ts, p)
	last := len(r.endings)
	tried := Catch{GuardsClose: r.closes > closes && r.closes-closes == r.steps-steps, Anticipated: r.flags > flags}
	caught := map[string]bool{}
	for ts.is(0, "catch") {
		var types tokens
		types, ts = r.catch(ts, tried, p)
		for _, t := range types {
			caught[t.text] = true
		}
	}
	escaping := slices.DeleteFunc(r.endings[first:last], func(e ending) bool {
		return e.Kind == Throw && (caught["Throwable"] || isCaught(e.exception, caught))
	})
	r.endings = slices.Delete(r.endings, first+len(escaping), last)
	return ts
}

// catch completes c, which says what the try block did.
func (r *javaReader) catch(ts tokens, c Catch, p place) (types, rest tokens) {
	c.Line = r.line(ts[0])
	if types = ts.inside(1); len(types) > 1 {
		r.declare(types[len(types)-1].text, "Exception", false)
		types = types[:len(types)-1]
	}
	if types.is(0, "final") {
		types = types[1:]
	}
	rest = ts[ts.after(1):]
	closed := rest.is(0, "{") && int(rest[0].span) < len(rest) // if not, it goes on in another component
	steps, prints, position := r.steps, r.prints, len(r.IdleCatches)
	p.conditional = true
	rest = r.statement(rest, p)
	if closed && r.steps == steps {
		c.Exception, c.Prints = strings.ReplaceAll(types.joined(), "|", " | "), r.prints > prints
		r.IdleCatches = slices.Insert(r.IdleCatches, position, c)
	}
	return types, rest
}
