package solver_test

import (
	"math/rand/v2"
	"slices"

	"tlint/flow"
	"tlint/solver"
)

// The interpreter runs a design once, a step at a time, as Talend's generated Java does. From flow
// and solver it takes only the names of answers. This file has the control flow.

type fault struct {
	kind solver.FaultKind
	at   *component
}

type run struct {
	*design
	random  *rand.Rand
	planned fault // strikes at most once, at a random chance

	failed   bool
	code     *int
	flags    map[string]bool
	shared   session
	writers  map[*component]*writer
	inBranch bool // of a tParallelize
	// answering is set in a handler, to the fault that the run had when the handler started.
	answering *fault
	// runIfs counts those that stand before the current step, apart from constants and flagTests.
	runIfs, flagTests int
	loops             []*[]*load // the loads that each open loop adds to

	record
}

// record is what a run has shown.
type record struct {
	// fault is the one that the run is about, or none.
	fault fault
	// troubled is set once anything has gone wrong, also what the design does on every run.
	troubled         bool
	hasSecondFault   bool
	hasEmptyLoad     bool
	hasFullLastBatch bool
	// failsLate is set when an output begins on an aborted transaction, and learns it only from a batch.
	failsLate bool
	// wasRefused is set once the connection has been unopened, closed or aborted for a statement.
	wasRefused bool

	exitCode int
	endedJVM bool
	heard    flow.Effects
	// started has the first component of each subjob, in the order of their first runs.
	started, startedNormally []*component
	// pendingAtFault is a change that was pending on the connection when the fault struck.
	pendingAtFault *change
}

// isInScope reports whether the run keeps to the solver's assumptions.
func (r record) isInScope() bool { return !r.hasSecondFault && !r.hasEmptyLoad && !r.failsLate }

// stop unwinds a chain: an exception charged to a component, or the end of the JVM.
type stop struct {
	at      *component
	exitJVM bool
}

func interpret(d *design, planned fault, random *rand.Rand) *run {
	r := &run{design: d, random: random, planned: planned, flags: map[string]bool{}, writers: map[*component]*writer{}}
	for _, start := range slices.Concat([]*component{d.prejob}, r.shuffled(d.roots), []*component{d.postjob}) {
		if start == nil {
			continue
		}
		r.code = nil
		if _, r.endedJVM = r.runChain(start); r.endedJVM {
			break
		}
	}
	switch {
	case r.code != nil:
		r.exitCode = *r.code
	case r.failed:
		r.exitCode = 1
	}
	return r
}

func (r *run) shuffled(starts []*component) []*component {
	starts = slices.Clone(starts)
	r.random.Shuffle(len(starts), func(a, b int) { starts[a], starts[b] = starts[b], starts[a] })
	return starts
}

func (r *run) toss() bool { return r.random.IntN(2) == 0 }

// runChain runs a subjob and all that it triggers, and dispatches an exception once they have unwound.
func (r *run) runChain(start *component) (threw, endedJVM bool) {
	stopped := r.runSubjob(start)
	if stopped == nil {
		return false, false
	}
	return true, stopped.exitJVM || r.dispatch(stopped.at)
}

func (r *run) dispatch(at *component) (endedJVM bool) {
	defer restore(&r.answering, new(r.fault))()
	branches := slices.Concat(at.targets(onComponentError), at.start.targets(onSubjobError))
	if len(branches) == 0 && !r.inBranch && !at.inCatcher {
		r.failed = true
	}
	for _, branch := range branches {
		r.code = nil
		if _, endedJVM = r.runChain(branch); endedJVM {
			return true
		}
	}
	return r.catcher != nil && at.kind != tDie && !at.inCatcher && r.tellCatcher()
}

// restore sets a variable, and returns what sets it back.
func restore[T any](variable *T, value T) func() {
	before := *variable
	*variable = value
	return func() { *variable = before }
}

func (r *run) tellCatcher() (endedJVM bool) {
	_, endedJVM = r.runChain(r.catcher)
	return endedJVM
}

func (r *run) runSubjob(start *component) *stop {
	if !slices.Contains(r.started, start) {
		r.started = append(r.started, start)
	}
	if r.answering == nil && !start.inCatcher {
		r.startedNormally = append(r.startedNormally, start)
	}
	if stopped := r.runFlow(start); stopped != nil {
		return stopped
	}
	return untilStopped(start.targets(onSubjobOk), r.runSubjob)
}

func untilStopped[T any](items []T, step func(T) *stop) *stop {
	for _, item := range items {
		if stopped := step(item); stopped != nil {
			return stopped
		}
	}
	return nil
}

// runFlow runs a component's work, then the end parts from the first component to the last.
func (r *run) runFlow(source *component) *stop {
	if stopped := r.work(source); stopped != nil {
		return stopped
	}
	if stopped := r.fireTriggers(source); stopped != nil {
		return stopped
	}
	return untilStopped(source.targets(row), func(output *component) *stop {
		if stopped := r.endWriter(output); stopped != nil {
			return stopped
		}
		return r.fireTriggers(output)
	})
}

func (r *run) fireTriggers(c *component) *stop {
	return untilStopped(c.links, func(trigger link) *stop {
		switch {
		case trigger.kind == onComponentOk, trigger.condition == ifTrue:
		case trigger.condition == ifContext && r.toss(), trigger.condition == ifNotDone && !r.flags["done"] && !r.troubled:
			defer restore(&r.runIfs, r.runIfs+1)()
		case trigger.condition == ifFailed && r.flags["failed"], trigger.condition == ifNotDone && !r.flags["done"]:
			defer restore(&r.flagTests, r.flagTests+1)()
		default:
			return nil
		}
		return r.runSubjob(trigger.to)
	})
}

// count is a number of rows or turns.
func (r *run) count() int {
	count := oneOf(r.random, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 5, 5, 1, 1, 1, 0)
	r.hasEmptyLoad = r.hasEmptyLoad || count == 0
	return count
}

func (r *run) runLoop(loop *component) *stop {
	var loads []*load
	defer restore(&r.loops, append(r.loops, &loads))()
	defer restore(&r.runIfs, r.runIfs+1)() // there may be no turn
	for range min(r.count(), 2) {
		if stopped := r.runFlow(loop.targets(iterate)[0]); stopped != nil {
			return stopped
		}
	}
	for _, finished := range loads {
		finished.open--
	}
	return nil
}

func (r *run) runBranches(parallel *component) *stop {
	for _, branch := range r.shuffled(parallel.targets(parallelize)) {
		leave := restore(&r.inBranch, true)
		threw, endedJVM := r.runChain(branch)
		leave()
		if endedJVM || threw && parallel.dieOnError {
			return &stop{parallel, endedJVM}
		}
	}
	return untilStopped(parallel.targets(synchronize), r.runSubjob)
}

// strikes reports whether the planned fault happens now.
func (r *run) strikes(kind solver.FaultKind, at *component) bool {
	if r.planned != (fault{kind, at}) || r.random.IntN(3) == 0 {
		return false
	}
	r.planned = fault{}
	r.noteFault(kind, at)
	return true
}

// noteFault records an accident. A handler runs only after some trouble, so its own can be the first.
func (r *run) noteFault(kind solver.FaultKind, at *component) {
	r.hasSecondFault = r.hasSecondFault || r.fault.at != nil || r.troubled && !at.inHandler
	r.fault = fault{kind, at}
	r.heard = 0
	r.noteTrouble()
}

// noteFailureOnPurpose records a tDie, throw or exit. One that only some runs meet is a fault,
// unless it answers another.
func (r *run) noteFailureOnPurpose(at *component) {
	isExit := at.kind == tJava && at.exitsJVM
	if (r.runIfs > 0 || at.maybe) && r.answering == nil && r.flagTests == 0 {
		r.noteFault(solver.Throws, at)
		r.hasSecondFault = r.hasSecondFault || isExit // there is no such kind of fault to ask about
	}
	if !isExit {
		r.noteTrouble()
	}
}

func (r *run) noteTrouble() {
	if !r.troubled && len(r.shared.pending) > 0 {
		r.pendingAtFault = r.shared.pending[0]
	}
	r.troubled = true
}

func (r *run) hear(effect flow.Effects) {
	if r.answering != nil && *r.answering == r.fault {
		r.heard |= effect
	}
}
