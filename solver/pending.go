package solver

import (
	"slices"

	"tlint/flow"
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

// CommitsAfter returns the components that commit the rows which are pending when a fault strikes.
func (s *Solution) CommitsAfter(fault Fault) (commits []*flow.Node) {
	s.lock()
	defer s.unlock()
	seen := map[pointID]bool{}
	for queue := s.movesAfter(fault); len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		id := s.reach(at)
		isPending := at.state.fate == StillPending && at.state.connection == pending
		if seen[id] || !isPending || s.points[id].outcome.Fates&Committed == 0 {
			continue
		}
		seen[id] = true
		if slices.Contains(s.subject.actions[at.step.Node], action{verb: doCommit, at: at.step.Kind}) {
			commits = append(commits, at.step.Node)
		}
		queue, _ = s.movesFrom(at, queue)
	}
	return commits
}

// IsClosedBy reports whether a tRunJob's children are sure to close the followed connection, on some run that finds it open.
func (s *Solution) IsClosedBy(runJob *flow.Node) bool {
	s.lock()
	defer s.unlock()
	isNotClosed := func(at state) bool { return at.connection != closed }
	return slices.ContainsFunc(s.pointsAt(runJob, flow.Rows, false), func(at move) bool {
		return at.state.connection.isOpen() && !slices.ContainsFunc(s.apply(at.step, at.state).states, isNotClosed)
	})
}

// IsAlwaysClosedAt reports whether every run that comes to a component finds the followed connection closed.
func (s *Solution) IsAlwaysClosedAt(user *flow.Node) bool {
	s.lock()
	defer s.unlock()
	return !slices.ContainsFunc(s.arrivals(user, flow.Begin), func(at move) bool { return at.state.connection != closed })
}
