package code

import "strings"

// expression reads operands from left to right. Precedence does not matter to what is reported.
func (r *javaReader) expression(ts tokens, p place) {
	if len(ts) == 0 || !r.descend(&p) {
		return
	}
	operator := ""
	for i := 0; i < len(ts); {
		switch t := ts[i]; {
		case t.text == "{" && (operator == "->" || ts.is(i-1, ")")):
			body := p
			body.conditional, body.inFunction = true, true
			r.block(ts.inside(i), body)
			i = ts.after(i)
		case t.kind == symbol && t.span == 0:
			operator = t.text
			p.conditional = p.conditional || operator == "->" || operator == "?"
			i++
		case ts.castAt(i) != "":
			i = ts.after(i)
		default:
			end := ts.operandEnd(i)
			operand, next, here := ts[i:end], ts.at(end).text, p
			if isComparison(operator) || isComparison(next) || next == "?" || operand.endsInTest() {
				here.sink = used
			}
			if isAssignment(next) || operator == "++" || operator == "--" {
				r.noteFlag(ts.from(end + 1))
				p.sink = r.assign(operand, next != "=", p)
			} else {
				r.operand(operand, here)
			}
			i, operator = end, ""
		}
	}
}

func isComparison(operator string) bool {
	switch operator {
	case "==", "!=", "<", ">", "<=", ">=":
		return true
	}
	return false
}

func isAssignment(operator string) bool {
	switch operator {
	case "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "++", "--":
		return true
	}
	return false
}

// castAt is the simple name of the type in a cast at i, if there is one.
func (ts tokens) castAt(i int) string {
	if !ts.is(i, "(") {
		return ""
	}
	if next := ts.after(i); ts.at(next).kind == symbol && !ts.is(next, "(") || ts.is(next, "instanceof") {
		return ""
	}
	name := ts.inside(i)
	return name.at(name.nameEnd(0) - 1).text
}

// operandEnd is the index after the value at i and its members, arguments and subscripts.
func (ts tokens) operandEnd(i int) int {
	if ts.is(i, "new") {
		i = ts.typeArgumentsEnd(ts.nameEnd(i + 1))
	} else {
		i = ts.after(i)
	}
	for {
		switch text := ts.at(i).text; {
		case text == "(", text == "[":
			i = ts.after(i)
		case (text == "." || text == "::") && ts.at(i+1).kind == word:
			i += 2
		default:
			return i
		}
	}
}

// endsInTest reports whether the operand's last call yields a fact about a value, not the value.
func (ts tokens) endsInTest() bool {
	method := ""
	for i := 1; i < len(ts); i = ts.after(i) {
		if ts.is(i, "(") {
			method = ts[i-1].text
		}
	}
	return isTestMethod(method)
}

// assign notes a store to target, and returns where the stored value goes.
func (r *javaReader) assign(target tokens, alsoReads bool, p place) sink {
	name := target[0].text
	if local, ok := r.local(name); ok && (len(target) == 1 || r.holders[local].fresh) {
		r.steps++
		r.expression(target[1:], p)
		return sink(local)
	}
	r.act()
	p.sink = used
	if name == "context" && len(target) == 3 && target.is(1, ".") {
		r.set(Variable{Context, target[2].text})
		if !alsoReads {
			return used
		}
	}
	if last := len(target) - 1; last == 0 || target.is(last-2, "this") {
		r.SetsStatus = r.SetsStatus || target.is(last, "errorCode") || target.is(last, "status")
	}
	r.operand(target, p)
	return used
}

// noteFlag counts the stores of a bare true or false.
func (r *javaReader) noteFlag(value tokens) {
	if last := value.at(len(value) - 1).text; (len(value) == 1 || len(value) == 3 && value.is(0, "Boolean")) &&
		(strings.EqualFold(last, "true") || strings.EqualFold(last, "false")) {
		r.flags++
	}
}

func (r *javaReader) set(v Variable) {
	if r.firstSet(v) {
		r.Sets = append(r.Sets, v)
	} else {
		r.flags++ // the first value was a default
	}
}

// operand reads one value and the chain of calls on it.
func (r *javaReader) operand(ts tokens, p place) {
	on, i := r.head(ts, p)
	for i < len(ts) {
		switch {
		case ts.is(i+2, "(") && ts.is(i, "."), ts.is(i, "::"):
			on = r.call(on, ts.at(i+1).text, ts.inside(i+2), p)
			i = ts.after(i + 2)
		case ts[i].span > 0:
			index := p
			index.sink = used
			r.expression(ts.inside(i), index)
			on, i = receiver{}, ts.after(i)
		default:
			on, i = receiver{}, i+1
		}
	}
}

// head reads the start of an operand, and returns it as a receiver with the index that follows.
func (r *javaReader) head(ts tokens, p place) (receiver, int) {
	switch first := ts[0]; {
	case first.span > 0:
		r.expression(ts.inside(0), p)
		return receiver{class: ts.inside(0).castAt(0)}, ts.after(0)
	case first.kind != word:
		return receiver{class: "String"}, 1
	case first.text == "new":
		return r.construct(ts, p)
	case ts.is(1, "("):
		r.callUnseen(ts.inside(1), p)
		return receiver{}, ts.after(1)
	}
	if scope, ok := scopeNamed(ts[0].text); ok {
		return receiver{}, r.variable(scope, ts, p)
	}
	end := ts.nameEnd(0)
	if ts.is(end, "(") {
		end -= 2
	}
	local, ok := r.local(ts[0].text)
	if !ok {
		return receiverNamed(ts[:end], ts.at(end+1).text), end
	}
	h := r.holders[local]
	on := receiver{class: h.class, fresh: h.fresh, local: local + 1}
	if !h.fresh || !isMutator(ts.at(end+1).text) {
		r.send(local, p.sink)
	}
	if end > 1 || on.class == "var" {
		on.class = ""
	}
	return on, end
}

func (r *javaReader) construct(ts tokens, p place) (receiver, int) {
	end := ts.nameEnd(1)
	made := receiver{class: ts[end-1].text, fresh: true}
	if isWindow(ts[1:end]) && ts.is(end, "(") {
		r.openDialog(made.class, p)
	}
	end = ts.typeArgumentsEnd(end)
	if ts.is(end, "(") && !isPureClass(made.class) {
		r.callUnseen(ts.inside(end), p)
	} else {
		r.expression(ts.inside(end), p)
	}
	return made, ts.after(end)
}

func scopeNamed(name string) (Scope, bool) {
	if name == "context" {
		return Context, true
	}
	return Global, name == "globalMap"
}

// variable reads an operand that starts with context or globalMap, up to the end of the access.
func (r *javaReader) variable(scope Scope, ts tokens, p place) int {
	member, arguments := ts.at(2).text, ts.inside(3)
	if !ts.is(3, "(") {
		if scope == Context && member != "" {
			r.send(r.holderOf(Variable{Context, member}), p.sink)
		} else if scope == Global && p.sink != console {
			r.ReadsComputedKey, r.SetsComputedKey = true, true
		}
		return 3
	}
	reads, sets := keyAccess(scope, member)
	key, _, _ := arguments.cut(",")
	name, constant := key.literal()
	switch {
	case sets:
		r.act()
		p.sink = used
		r.SetsComputedKey = r.SetsComputedKey || !constant && scope == Global
		r.noteFlag(arguments.from(len(key) + 1))
		if constant {
			r.set(Variable{scope, name})
		}
	case reads && constant:
		r.send(r.holderOf(Variable{scope, name}), p.sink)
	case scope == Context && len(arguments) == 0 && len(member) > 3 && strings.HasPrefix(member, "get"):
		r.send(r.holderOf(Variable{Context, propertyName(member[3:])}), p.sink)
	case member == "remove", member == "clear", member == "load", member == "synchronizeContext":
		r.act()
	case scope == Global:
		r.ReadsComputedKey = true
	}
	if !constant {
		computed := p
		computed.sink = used
		r.expression(key, computed)
	}
	r.expression(arguments[len(key):], p)
	return ts.after(3)
}

// keyAccess reports what a method of context or globalMap does to the key that it is given first.
func keyAccess(scope Scope, method string) (reads, sets bool) {
	switch method {
	case "get", "getOrDefault", "containsKey":
		return true, false
	case "put", "putIfAbsent", "putAll", "replace", "merge", "compute", "computeIfAbsent":
		return false, true
	}
	return scope == Context && method == "getProperty", scope == Context && method == "setProperty"
}

// propertyName undoes the capital that Talend gives a getter. It cannot tell host from Host, so it
// follows JavaBeans: getHost is host, and getDB_HOST is DB_HOST.
func propertyName(name string) string {
	if !isCapitalised(name) || isCapitalised(name[1:]) {
		return name
	}
	return strings.ToLower(name[:1]) + name[1:]
}
