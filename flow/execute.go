package flow

import (
	"tlint/code"
	"tlint/talend"
)

// movesFrom takes one step. It appends the moves that can follow, and returns what the step
// itself adds to the outcome.
func (s *Solution) movesFrom(at move, moves []move) ([]move, Outcome) {
	step := at.step
	switch step.Kind {
	case Begin, Rows, End:
		return s.runPart(at, moves)
	case raise:
		if step.Thrown == nil {
			return moves, at.state.outcome(byExitingJVM)
		}
		return append(moves, s.throw(at)), Outcome{}
	case exit:
		return moves, s.job.outcomeAtEnd(at.state)
	case fork, nextBranch:
		return s.job.graph.pickBranch(at, moves), Outcome{}
	case leaveFork:
		at.state.order /= orderCount
	case markFailed:
		at.state.failed = true
	case startRoot:
		if len(s.job.Roots) > 3 && len(s.job.Postjobs) == 0 {
			moves = goOn(at, moves) // any root can be the last, also in an order that is not tried
		}
		at.state.code = noCode
	case handle:
		at.state.code = noCode
		return goOn(at, moves), Outcome{Heard: step.Node.May | step.Node.childEffects()}
	case notify:
		return s.job.tellCatcher(at, moves)
	}
	return goOn(at, moves), Outcome{}
}

// goOn appends the moves that follow a step which succeeds.
func goOn(at move, moves []move) []move {
	for _, next := range [...]*Step{at.step.Ok, at.step.Else} {
		if next != nil {
			moves = append(moves, move{next, at.state})
		}
	}
	return moves
}

// throw is the move that follows an exception in a step.
func (s *Solution) throw(at move) move {
	thrown := s.subject.afterError(at.step.Node, at.state)
	thrown.flags |= at.step.Node.flags.onError
	if thrown.draftOn == ownTransaction {
		thrown.dropDraft()
	}
	return move{at.step.Thrown, thrown}
}

func (j *Job) outcomeAtEnd(end state) Outcome {
	outcome := end.outcome(atTheEnd)
	if j.Item.Kind == talend.Joblet && end.failed {
		end.code = noCode // as the job around the joblet may erase it
		outcome = outcome.or(end.outcome(atTheEnd))
	}
	return outcome
}

func (g *graph) pickBranch(at move, moves []move) []move {
	position := g.forks[at.step]
	if at.step.Kind == nextBranch {
		return append(moves, move{position.next(at.state.order % orderCount), at.state})
	}
	for order := range position.orders() {
		chosen := at.state
		chosen.order = at.state.order*orderCount + order
		moves = append(moves, move{position.starts[position.first(order)], chosen})
	}
	return moves
}

func (j *Job) tellCatcher(at move, moves []move) ([]move, Outcome) {
	moves = goOn(at, moves)
	node := at.step.Node
	switch {
	case !at.step.handling:
		return moves, Outcome{}
	case node == nil:
		return moves, Outcome{Heard: j.Catchers[len(j.Catchers)-1].May()} // Stats & Logs comes last
	case node.Role.IsCatcher():
		return moves, Outcome{Heard: node.May | node.childEffects()}
	case node.Own.Has(Unseen | Fails): // a joblet that tlint cannot see into
		at.state.failed = true
		moves = goOn(at, moves)
	}
	return moves, Outcome{Heard: node.Own}
}

// runPart takes a component's begin, rows or end step.
func (s *Solution) runPart(at move, moves []move) ([]move, Outcome) {
	node := at.step.Node
	at.state.jobState = node.flags.after(at.step, at.state.jobState)
	effect := s.subject.apply(at.step, at.state)
	outcome := Outcome{RollsBack: effect.rollsBack, writesWhenClosed: effect.writesWhenClosed}
	if effect.throws {
		moves = append(moves, s.throw(at))
	}
	for _, after := range effect.states {
		if at.step.Kind != node.workStep() {
			moves = goOn(move{at.step, after}, moves)
			continue
		}
		var ended Outcome
		moves, ended = s.finishWork(move{at.step, after}, moves)
		outcome = outcome.or(ended)
	}
	return moves, outcome
}

// finishWork goes on from a component that has done its work, or lets it end the job on purpose.
// A run has one fault, so a failure that depends on a condition is left out unless the
// condition is about that fault.
func (s *Solution) finishWork(at move, moves []move) ([]move, Outcome) {
	node := at.step.Node
	provoked := at.step.handling || at.state.alarmed
	if node.Role == talend.RoleDie {
		if provoked || !at.step.conditional {
			moves = goOn(move{at.step, node.died(at.state)}, moves)
		}
		return moves, Outcome{}
	}
	surelyFails := node.sure.Has(Fails) || node.childSurelyFails()
	if !surelyFails {
		moves = goOn(at, moves)
	}
	var outcome Outcome
	if node.Own.Has(ExitsZero) {
		outcome = at.state.exitingWith(0)
	}
	if provoked || surelyFails && !at.step.conditional {
		var failed Outcome
		moves, failed = s.failOnPurpose(at, moves)
		outcome = outcome.or(failed)
	}
	return moves, outcome
}

// failOnPurpose follows each way in which Java, a child job or something out of sight can fail the job.
func (s *Solution) failOnPurpose(at move, moves []move) ([]move, Outcome) {
	node := at.step.Node
	var outcome Outcome
	throws, setsStatus := false, node.Own.Has(Unseen) && at.step.handling
	for _, script := range node.Scripts {
		setsStatus = setsStatus || script.SetsStatus
		for _, ending := range script.Endings {
			switch ending.Kind {
			case code.Throw:
				throws = true
			case code.ExitNonZero:
				outcome = outcome.or(at.state.exitingWith(someNonZeroCode))
			case code.ExitComputed:
				outcome = outcome.or(at.state.exitingWith(someCode))
			}
		}
	}
	declaredToFail := node.Own.Has(Fails) && !node.ExitsJVM() && !setsStatus
	if throws || declaredToFail || node.childMayFail() {
		moves = append(moves, s.throw(at))
	}
	if setsStatus {
		at.state.failed = true
		moves = goOn(at, moves)
	}
	return moves, outcome
}

func (s state) exitingWith(code exitCode) Outcome {
	s.code = code
	return s.outcome(byExitingJVM)
}

// died returns the state once a tDie has set the job's status and code.
func (n *Node) died(before state) state {
	after := before.withFault()
	after.failed = true
	number, known := n.DieCode()
	switch {
	case known:
		after.code = exitCode(number)
	case n.Subjob.conditions&onChildFailure != 0: // it passes on the child's code
		after.code = someNonZeroCode
	default:
		after.code = someCode
	}
	return after
}

// withFault notes that something has gone wrong, and starts to follow the rows that are pending then.
func (s state) withFault() state {
	if !s.faulted && s.fate == 0 && s.connection == pending {
		s.fate = StillPending
	}
	s.faulted = true
	return s
}
