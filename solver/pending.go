package solver

import (
	"iter"
	"slices"

	"tlint/flow"
	"tlint/talend"
)

// FatesOf returns what can become of the last rows that a component writes on the followed connection.
// It is zero if no run gets that far.
func (s *Solution) FatesOf(writer *flow.Node) WriteFate {
	fates := s.fatesInJob(writer)
	if fates&StillPending == 0 || fates&Committed != 0 || !writer.Connection.Shared {
		return fates
	}
	if s.job.solver.sharedCommits.From(sharing{s.job.Job, s.subject.shared}, s.job.solver.mayBeCommittedByCaller) {
		return fates | Committed
	}
	return fates
}

func (s *Solution) fatesInJob(writer *flow.Node) WriteFate {
	s.lock()
	defer s.unlock()
	lastWrite := flow.Rows
	if writer.Batches() {
		lastWrite = flow.End
	}
	var starts []move
	for _, at := range s.arrivals(writer, lastWrite) {
		if at.state.connection == closed {
			at.state.connection = clean // that is a fault of its own, and mending it commits nothing
		}
		takesRows := at.state.connection == clean || at.state.connection == pending
		if takesRows && (lastWrite == flow.Rows || at.state.unsent) {
			starts = append(starts, move{at.step, at.state.followingPendingRows()})
		}
	}
	return s.outcomeFrom(starts).Fates
}

// followingPendingRows starts to follow the rows that are written next, also into failures on purpose.
func (s state) followingPendingRows() state {
	s.fate = StillPending
	s.alarmed = true
	return s
}

// CommitsAfter yields the components that commit the rows which are pending when a fault strikes.
func (s *Solution) CommitsAfter(fault Fault) iter.Seq[*flow.Node] {
	s.lock()
	defer s.unlock()
	return s.takers(doCommit, s.search(s.movesAfter(fault), func(at point) bool {
		return at.state.fate == StillPending && at.state.connection == pending && at.outcome.Fates&Committed != 0
	}))
}

// WritesAfterClose yields the components that can write on the followed connection after this
// one has closed it, and before anything opens it again.
func (s *Solution) WritesAfterClose(closer *flow.Node) iter.Seq[*flow.Node] {
	s.lock()
	defer s.unlock()
	return s.takers(doWrite, s.search(s.movesAfterClose(closer), func(at point) bool {
		return at.state.connection == closed && at.outcome.writesWhenClosed
	}))
}

func (s *Solution) movesAfterClose(closer *flow.Node) (starts []move) {
	isNotClosed := func(at state) bool { return at.connection != closed }
	for _, at := range s.arrivals(closer, flow.Rows) {
		if closer.Role == talend.RoleRunJob && !at.state.connection.isOpen() {
			continue
		}
		after := s.apply(at.step, at.state).states
		if slices.ContainsFunc(after, isNotClosed) {
			continue
		}
		for _, end := range after {
			end.faulted = false // so that the run goes on to the write, which would throw
			starts = goOn(move{at.step, end}, starts)
		}
	}
	return starts
}

// IsAlwaysClosedAt reports whether every run that comes to a component finds the followed connection closed.
func (s *Solution) IsAlwaysClosedAt(user *flow.Node) bool {
	s.lock()
	defer s.unlock()
	return !slices.ContainsFunc(s.arrivals(user, flow.Begin), func(at move) bool { return at.state.connection != closed })
}

// takers yields the component of each step that takes this kind of action.
func (s *Solution) takers(wanted verb, steps iter.Seq[*flow.Step]) iter.Seq[*flow.Node] {
	return func(yield func(*flow.Node) bool) {
		for step := range steps {
			takes := func(act action) bool { return act.verb == wanted && act.at == step.Kind }
			if slices.ContainsFunc(s.subject.actions[step.Node], takes) && !yield(step.Node) {
				return
			}
		}
	}
}
