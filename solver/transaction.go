package solver

import (
	"slices"

	"tlint/flow"
	"tlint/talend"
)

// effect is what one step does to the followed connection, table or file.
type effect struct {
	// states are those in which it can succeed. They are valid until the next step is applied.
	states            []state
	throws, rollsBack bool
}

// apply takes a step's actions, one after another.
func (s *Solution) apply(step *flow.Step, before state) effect {
	result := effect{states: append(s.subject.states[:0], before)}
	for _, act := range s.subject.actions[step.Node] {
		if act.at == step.Kind {
			s.applyAction(step.Node, act, &result)
			result.rollsBack = result.rollsBack || act.verb == doRollback
		}
	}
	s.subject.states = result.states
	return result
}

func (s *Solution) applyAction(node *flow.Node, act action, result *effect) {
	count := len(result.states)
	for i := range count {
		before := result.states[i]
		switch act.verb {
		case doUse:
			result.use(node, before)
		case doRunChild:
			result.states = s.afterChildren(node, before, result.states)
		case doOpen:
			result.states = append(result.states, before.opened(node.Connection))
		case doWrite, doSend:
			result.write(node, act, before)
		case doFinish:
			result.finish(act, before)
		default:
			result.states = append(result.states, before.after(act))
		}
	}
	if !act.maybe {
		result.states = slices.Delete(result.states, 0, count)
	}
}

// use checks that a connection can take a statement. Before any fault the run also goes on, as
// RunIfs that look unrelated may keep the statement away from a connection in that state.
func (e *effect) use(node *flow.Node, at state) {
	switch at.connection {
	case unopened, closed:
		e.throws = true
		if at.faulted {
			return
		}
	case aborted:
		if node.DieOnError() != talend.Off {
			e.throws = true
			return
		}
	}
	if at.connection == unopened {
		at = at.opened(node.Connection)
	}
	e.states = append(e.states, at)
}

func (e *effect) write(node *flow.Node, act action, at state) {
	switch {
	case act.verb == doSend && !at.unsent, act.content == PartlyWritten && at.supply == noRows:
	case at.connection == aborted && act.at == flow.Begin:
		e.throws = true // Die on error does not cover the action on the table
		return
	case at.connection == closed || at.connection == aborted: // it may have become so since the component began
		e.throws = e.throws || node.DieOnError() != talend.Off
		if at.connection == aborted && at.fate == 0 {
			at.fate = StillPending // the database refuses these rows too
		}
		if act.content == PartlyWritten {
			at.supply = someRows
		}
	case at.connection == clean || at.connection == pending:
		at.connection = pending
		at.noteWrite(act.content, followedTransaction)
		if at.autoCommit == sometimes {
			e.states = append(e.states, at)
		}
		if at.autoCommit != never {
			at.autoCommit = always // so that the later rows of this run are committed too
			at.commit()
		}
	}
	e.states = append(e.states, at)
}

// finish ends a load. One that got no row is left out, unless that is the fault being followed.
func (e *effect) finish(act action, at state) {
	if at.hasGap && at.supply == allRows {
		e.states = append(e.states, at)
	}
	switch {
	case at.supply != allRows:
		at.supply = allRows
	case at.draft == PartlyWritten && at.draftOn == noTransaction:
		at.draft = Complete
		at.stored = Complete
	case at.draft == PartlyWritten:
		at.draft = Complete
	case act.skippable:
	case at.draft != Complete && at.connection != aborted && at.connection != closed:
		return
	}
	e.states = append(e.states, at)
}

func (s state) after(act action) state {
	switch act.verb {
	case doQueue:
		s.unsent = true
	case doBegin:
		s.autoCommit = min(s.autoCommit, sometimes)
	case doCommit:
		s.commit()
	case doRollback:
		s.discard(RolledBack)
	case doClose:
		if s.connection.isOpen() {
			s.discard(LostOnClose)
			s.connection = closed
		}
	case doWriteOwn:
		if act.content != PartlyWritten || s.supply != noRows {
			s.noteWrite(act.content, ownTransaction)
		}
	case doCommitOwn:
		s.keepDraft(ownTransaction)
	}
	return s
}

// opened returns the state once a connection component has run. A shared connection that is
// open is taken as it is, and has its Auto Commit set again.
func (s state) opened(connection *flow.Connection) state {
	if !connection.Shared || !s.connection.isOpen() {
		s.discard(LostOnClose)
		s.connection = clean
		s.unsent = false
	}
	s.autoCommit = [...]certainty{talend.Unknown: sometimes, talend.On: always, talend.Off: never}[connection.AutoCommit]
	if s.autoCommit != never {
		s.commit()
	}
	return s
}

// commit does nothing on a closed connection, and rolls back one that is aborted.
func (s *state) commit() {
	if s.connection == aborted {
		s.discard(LostOnCommit)
	}
	if s.connection == pending {
		s.keepDraft(followedTransaction)
		s.settle(Committed)
	}
}

func (s *state) discard(fate WriteFate) {
	if s.connection != pending && s.connection != aborted {
		return
	}
	if s.draftOn == followedTransaction {
		s.hasGap = s.hasGap || s.draft == PartlyWritten
		s.dropDraft()
	}
	s.settle(fate)
}

func (s *state) settle(fate WriteFate) {
	s.connection = clean
	if s.fate == StillPending {
		s.fate = fate
	}
}

func (s *state) noteWrite(content Content, on transactionKind) {
	if content != 0 {
		s.draft = content
		s.draftOn = on
	}
	if content == Emptied {
		s.hasGap = false
	}
}

func (s *state) keepDraft(of transactionKind) {
	if s.draftOn == of {
		s.stored = s.draft
		s.draftOn = noTransaction
	}
}

func (s *state) dropDraft() {
	s.draft = s.stored
	s.draftOn = noTransaction
}

// afterError returns the state once a component has met an error, whether or not it throws.
func (f *subject) afterError(node *flow.Node, before state) state {
	after := before.withFault()
	usesConnection := slices.Contains(f.actions[node], action{verb: doUse, at: flow.Begin})
	if usesConnection && after.connection.isOpen() && after.autoCommit == never && abortsTransaction(node) {
		after.connection = aborted
	}
	commitsItself := slices.Contains(f.actions[node], action{verb: doCommitOwn, at: flow.End})
	if commitsItself && after.draftOn == ownTransaction && abortsTransaction(node) {
		after.dropDraft() // its next commit rolls back
	}
	return after
}

// abortsTransaction reports whether an error of the component makes its database refuse the rest of the transaction.
func abortsTransaction(node *flow.Node) bool {
	database := node
	if node.Connection != nil {
		database = node.Connection.Node
	}
	return database.Is(talend.AbortsOnError) && !node.ReturnsToSavepoint()
}
