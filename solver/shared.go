package solver

import (
	"slices"

	"tlint/code"
	"tlint/flow"
	"tlint/talend"
)

// sharedName is the name under which the jobs of one JVM share a connection.
type sharedName struct {
	text     string
	computed bool // the text is the Java that gives the name
}

func sharedNameOf(connection *flow.Connection) sharedName {
	naming := connection.Node.Params.Value("SHARED_CONNECTION_NAME")
	if text, fixed := code.Literal(naming); fixed && text != "" {
		return sharedName{text: text}
	}
	return sharedName{text: code.Normalize(naming), computed: true}
}

func (s sharedName) isSameAs(other sharedName) certainty {
	switch {
	case s == other:
		return always
	case s.computed || other.computed:
		return sometimes
	}
	return never
}

// sharing is a shared connection in one job.
type sharing struct {
	job  *flow.Job
	name sharedName
}

func (s *Solver) forShared(shared sharing) *Solution {
	return *s.sharedSolutions.Get(shared, func(sharing) *Solution {
		return s.of(shared.job).solve(&subject{shared: shared.name}, untouched)
	})
}

// childRun is a child job that finds a shared connection in some state.
type childRun struct {
	sharing
	before sharedState
}

// afterChildren appends the states in which a tRunJob's children can leave the shared connection.
func (s *Solution) afterChildren(runJob *flow.Node, before state, states []state) []state {
	for _, call := range runJob.Calls {
		child := call.Child()
		switch {
		case !call.InProcess():
			states = append(states, before)
		case child == nil || child.OverLimit() || child.IsInCycleWith(runJob.Job):
			committed := before
			committed.commit()
			states = append(states, before, committed)
		default:
			after := before
			run := childRun{sharing{child, s.subject.shared}, before.sharedState}
			for _, after.sharedState = range *s.job.solver.childRuns.Get(run, s.job.solver.endStates) {
				states = append(states, after)
			}
		}
	}
	return states
}

// endStates sums up a child: the states in which it leaves the connection if nothing fails.
func (s *Solver) endStates(r childRun) (ends []sharedState) {
	solution := s.of(r.job).solve(&subject{shared: r.name}, r.before)
	defer solution.Release()
	solution.lock()
	defer solution.unlock()
	for id := solution.lastAtStep[r.job.Graph.Exit.Index]; id != 0; id = solution.points[id].sameStep {
		if end := solution.points[id].state; !end.faulted && !slices.Contains(ends, end.sharedState) {
			ends = append(ends, end.sharedState)
		}
	}
	if len(ends) == 0 {
		return []sharedState{r.before}
	}
	return ends
}

// mayBeCommittedByCaller reports whether a job above this one, in the same JVM, may commit the
// rows that it leaves pending on a shared connection.
func (s *Solver) mayBeCommittedByCaller(shared sharing, above func(sharing) bool) bool {
	if shared.job.Item.Project.Partial {
		return true
	}
	for call := range shared.job.Callers() {
		if !call.InProcess() {
			continue
		}
		parent := sharing{call.Node.Job, shared.name}
		fates := s.forShared(parent).fatesAfterChild(call.Node)
		if fates&Committed != 0 || fates&StillPending != 0 && above(parent) {
			return true
		}
	}
	return false
}

// fatesAfterChild returns those of the rows that a tRunJob's child leaves pending.
func (s *Solution) fatesAfterChild(runJob *flow.Node) WriteFate {
	s.lock()
	defer s.unlock()
	var starts []move
	for _, at := range s.arrivals(runJob, flow.Rows) {
		at.state.connection = pending
		at.state.autoCommit = never
		starts = goOn(move{at.step, at.state.followingPendingRows()}, starts)
	}
	return s.outcomeFrom(starts).Fates
}

// TurnsAutoCommitOff reports whether a tRunJob's children leave Auto Commit off on the followed
// connection, where the job had it on.
func (s *Solution) TurnsAutoCommitOff(runJob *flow.Node) bool {
	s.lock()
	defer s.unlock()
	return runJob.Role == talend.RoleRunJob && slices.ContainsFunc(s.arrivals(runJob, flow.Rows), func(at move) bool {
		after := s.apply(at.step, at.state).states
		return at.state.autoCommit == always && slices.ContainsFunc(after, func(end state) bool { return end.autoCommit == never })
	})
}
