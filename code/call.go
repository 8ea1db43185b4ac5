package code

import "strings"

// receiver is what is known of the thing that a method is called on.
type receiver struct {
	class   string // its simple name, if known
	routine tokens // the name as written, if it may be a class of the user's
	fresh   bool   // made in the text, so changing it changes nothing outside
	local   int    // the holder of the local variable, counted from 1
}

// Stand-ins for the class of a receiver that is known by its name or its origin.
const (
	consoleClass = "System.out"
	loggerClass  = "Logger"
	unknownClass = "?"
)

// receiverNamed classifies a dotted name that is not a local variable, given the method called on it.
func receiverNamed(name tokens, method string) receiver {
	first, last := name[0].text, name[len(name)-1].text
	switch {
	case method == "":
		return receiver{}
	case name.is(len(name)-3, "System") && (last == "out" || last == "err"):
		return receiver{class: consoleClass}
	case isLoggerName(last) && (len(name) == 1 || !isPureMethod(method)):
		return receiver{class: loggerClass}
	case !isCapitalised(first) && (len(name) == 1 || !isPackageRoot(first)):
		if len(name) > 1 && isCapitalised(last) && !isPureMethod(method) && !isGetter(method) && !isMutator(method) {
			break // an unusual package rather than a row's column
		}
		if len(name) == 1 && isGetter(method) && !isPureMethod(method) {
			return receiver{class: unknownClass} // perhaps a routine with a lower-case name
		}
		return receiver{}
	}
	class := last
	for i := len(name) - 1; i >= 0; i -= 2 {
		if isCapitalised(name[i].text) {
			class = name[i].text
		}
	}
	if first == "java" || first == "javax" || isPureClass(class) || isSystemClass(class) || method == "getLogger" {
		return receiver{class: class}
	}
	return receiver{class: unknownClass, routine: name}
}

// call notes the effect of a method call, and returns its result as the next receiver.
func (r *javaReader) call(on receiver, method string, arguments tokens, p place) (result receiver) {
	if showsDialog(on.class, method) {
		r.openDialog(method, p)
	}
	switch {
	case on.routine != nil:
		name := on.routine.joined() + "." + method
		if r.firstSet(Variable{callScope, name}) {
			r.Calls = append(r.Calls, name)
		}
		if !p.conditional && !r.mayHaveLeft && r.firstSet(Variable{sureCallScope, name}) {
			r.SureCalls = append(r.SureCalls, name)
		}
		r.transaction(method, arguments)
		r.actUnseen()
		p.sink = used
	case on.class == consoleClass, method == "printStackTrace" && (len(arguments) == 0 || arguments.is(0, "System")):
		if method != "flush" {
			r.prints++
		}
		p.sink, result = console, on
	case (on.class == loggerClass || on.class == "Log") && isLogMethod(method):
		r.Logs = true
		r.steps++
		p.sink = logger
	case method == "getLogger", method == "getRootLogger":
		result.class = loggerClass
	case method == "getRuntime":
		result.class = "Runtime"
	case method == "sleep":
		r.Sleeps = true
		r.steps++
		p.sink = used
	case (method == "exit" || method == "halt") && (on.class == "System" || on.class == "Runtime"):
		r.end(exitKind(arguments), "", p)
		p.sink = used
	default:
		result, p.sink = r.ordinaryCall(on, method, arguments, p.sink)
	}
	r.expression(arguments, p)
	return result
}

// ordinaryCall judges a method by its class if that is known, and by its name if not.
// It returns the result, and where the arguments go.
func (r *javaReader) ordinaryCall(on receiver, method string, arguments tokens, to sink) (receiver, sink) {
	pureClass := isPureClass(on.class)
	switch {
	case isInert(on.class, method):
		return receiver{}, to
	case on.class != "" && !pureClass:
	case isMutator(method) && !isImmutable(on.class):
		if !on.fresh {
			r.act()
			return receiver{}, used
		}
		if on.local > 0 {
			r.steps++
			to = sink(on.local - 1)
		}
		return on, to
	case pureClass, isPureMethod(method), isGetter(method):
		return receiver{}, to
	}
	if method == "close" || method == "disconnect" {
		r.closes++
	}
	r.transaction(method, arguments)
	if on.class == "System" {
		r.act()
	} else {
		r.actUnseen()
	}
	return receiver{class: unknownClass}, used
}

func (r *javaReader) transaction(method string, arguments tokens) {
	r.Commits = r.Commits || method == "commit" || method == "setAutoCommit" && arguments.always(true, 0)
	r.RollsBack = r.RollsBack || method == "rollback"
}

func (r *javaReader) callUnseen(arguments tokens, p place) {
	r.actUnseen()
	p.sink = used
	r.expression(arguments, p)
}

func exitKind(arguments tokens) EndingKind {
	switch code, ok := arguments.integer(); {
	case !ok:
		return ExitComputed
	case code%256 == 0:
		return ExitZero
	}
	return ExitNonZero
}

func isLoggerName(name string) bool {
	switch strings.TrimPrefix(name, "_") {
	case "log", "LOG", "logger", "LOGGER":
		return true
	}
	return !isCapitalised(name) && strings.HasSuffix(name, "Logger")
}
