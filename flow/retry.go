package flow

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tlint/code"
	"tlint/talend"
)

// Retry is a loop that repeats a step until it succeeds.
type Retry struct {
	// Loop is the Iterate link, and Step the component whose failure is swallowed and tested.
	Loop *Edge
	Step *Node
	// Waits and Bounded are also set where tlint cannot tell.
	Waits, Bounded bool
	// Attempts is 0 unless the loop's settings give a plain number.
	Attempts int
}

// Retries returns the job's retry loops. A loop that hands each turn different work, or that
// goes on the same way whatever the step's outcome, is none.
func (j *Job) Retries() (retries []Retry) {
	for step := range j.Running() {
		loop := step.CountedLoop()
		if loop == nil || loop != step.Loop || !step.failureTested() || step.variesWith(loop) || !loop.canEndEarly(step) ||
			slices.ContainsFunc(retries, func(retry Retry) bool { return retry.Loop == loop }) {
			continue
		}
		retries = append(retries, Retry{Loop: loop, Step: step, Waits: loop.waits(), Bounded: loop.bounded(), Attempts: loop.From.turns()})
	}
	return retries
}

// failureTested reports whether the component swallows its failure, and the job asks how it went.
func (n *Node) failureTested() bool {
	switch {
	case n.Is(talend.IgnoresExitValue):
		return n.Tested(commandResults...)
	case n.Is(talend.IgnoresStatus):
		return n.ColumnUsed("ERROR_CODE")
	}
	return n.DieOnError() == talend.Off && (n.Tested(ChildResults...) || n.Tested(ErrorResults...))
}

// changes reports whether a variable takes a new value as the loop turns.
func (e *Edge) changes(reader *Node, read code.Read) bool {
	job := reader.Job
	if owner := job.byName[keyOwner(reader.inlined(read.Variable).Name)]; owner != nil {
		return owner == e.From || owner.InLoop(e)
	}
	return slices.ContainsFunc(job.sets[read.Variable], func(setter *Node) bool { return setter.InLoop(e) })
}

// readsChanging reports whether one of a component's expressions reads what the loop changes.
func (e *Edge) readsChanging(reader *Node, expression string) bool {
	return slices.ContainsFunc(reader.Job.Model.Java(expression).Reads, func(read code.Read) bool { return e.changes(reader, read) })
}

// variesWith reports whether the component's settings differ from one turn to the next, as for pages or dates.
func (n *Node) variesWith(loop *Edge) bool {
	return slices.ContainsFunc(n.Params, func(param talend.Param) bool {
		if param.Table != nil {
			return slices.ContainsFunc(*param.Table, func(cell talend.Cell) bool { return loop.readsChanging(n, cell.Value) })
		}
		return param.Field.IsCode() && loop.readsChanging(n, param.Value)
	})
}

// canEndEarly reports whether what happens in a turn can end the loop, or spare the step its next turn.
func (e *Edge) canEndEarly(step *Node) bool {
	limit := e.From.Params.Value("TO")
	if e.From.loopsWhile() {
		limit = e.From.Params.Value("CONDITION")
	}
	for runIf := step.Subjob.guard; runIf != nil && runIf.From.InLoop(e); runIf = runIf.From.Subjob.guard {
		if e.readsChanging(runIf.From, runIf.Guard.Source) {
			return true
		}
	}
	return e.readsChanging(e.From, limit) || e.inBody(leavesLoop) || e.From.Is(talend.NeverEnds) && e.To.May.Has(ExitsZero)
}

func leavesLoop(source string) bool { return code.Mentions(source, "break") }

// inBody reports whether any Java that the loop repeats passes a test.
func (e *Edge) inBody(test func(source string) bool) bool {
	for node := range e.To.Branch() {
		if slices.ContainsFunc(node.Scripts, func(script Script) bool { return test(script.Source) }) ||
			slices.ContainsFunc(node.Out, func(edge *Edge) bool { return edge.Guard != nil && test(edge.Guard.Source) }) {
			return true
		}
	}
	return false
}

func (e *Edge) waits() bool {
	if e.From.Is(talend.NeverEnds) && e.From.Params.Value("WAIT_MS") != "0" {
		return true
	}
	for node := range e.To.Branch() {
		if node.Own.Has(Waits) || node.Own.Has(Unseen) && node.Role != talend.RoleCommand || slices.ContainsFunc(node.Calls, (*Call).mayWait) {
			return true
		}
	}
	return false
}

func (c *Call) mayWait() bool {
	child := c.Child()
	return child != nil && slices.ContainsFunc(child.Nodes, Doing(Waits))
}

var (
	counting    = regexp.MustCompile(`CURRENT_ITERATION|\+\+|--|[-+]=|[-+]1\b|currentTimeMillis`)
	countedFrom = regexp.MustCompile(`^int(\w+)=(\d+);?$`)
	countedTo   = regexp.MustCompile(`\b(\w+)<(=?)(\d+)\b`)
)

func (e *Edge) bounded() bool {
	loop := e.From
	if !loop.Is(talend.NeverEnds) && (!loop.loopsWhile() || strings.ContainsAny(withoutZeroTests(loop.Params.Value("CONDITION")), "<>")) {
		return true
	}
	return e.inBody(func(source string) bool { return counting.MatchString(code.Normalize(source)) })
}

// withoutZeroTests drops the comparisons with zero by which a condition tests a return code, not a count.
func withoutZeroTests(condition string) string {
	return strings.ReplaceAll(code.Normalize(condition), ">0", "")
}

func (n *Node) loopsWhile() bool { return n.Params.Ticked("WHILELOOP") }

// turns returns how often a tLoop turns at most, or 0 if its settings are not plain numbers.
func (n *Node) turns() int {
	number := func(text string) (int, bool) {
		value, err := strconv.Atoi(strings.TrimSpace(text))
		return value, err == nil
	}
	if !n.loopsWhile() {
		from, hasFrom := number(n.Params.Value("FROM"))
		to, hasTo := number(n.Params.Value("TO"))
		if step, _ := number(n.Params.Value("STEP")); hasFrom && hasTo && step != 0 {
			return max((to-from)/step+1, 0)
		}
		return 0
	}
	start := countedFrom.FindStringSubmatch(strings.ReplaceAll(n.Params.Value("DECLARATION"), " ", ""))
	for _, end := range countedTo.FindAllStringSubmatch(code.Normalize(n.Params.Value("CONDITION")), -1) {
		if start != nil && start[1] == end[1] && code.Normalize(n.Params.Value("ITERATION")) == end[1]+"++" {
			from, _ := number(start[2])
			to, _ := number(end[3])
			return max(to+len(end[2])-from, 0)
		}
	}
	return 0
}
