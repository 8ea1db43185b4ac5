// Package solver runs a job's step graph in every way that it can go. It finds the states that
// may, and that must, hold at each step, and from them the outcome of one fault.
package solver

import (
	"sync"

	"tlint/flow"
	"tlint/internal/memo"
)

// Solver holds the solutions for the jobs of one model. It is safe for concurrent use.
type Solver struct {
	jobs            memo.Map[*flow.Job, *solvedJob]
	sharedSolutions memo.Map[sharing, *Solution]
	childRuns       memo.Map[childRun, []sharedState]

	reportedAbove, unreportedBelow, alertsBelow memo.Reachability[searchAt]
	sharedCommits                               memo.Reachability[sharing]
}

// solvedJob is a job with its solutions. None does any work until it is asked.
type solvedJob struct {
	*flow.Job
	solver      *Solver
	solution    *Solution
	connections map[*flow.Connection]*Solution

	targetsMutex   sync.Mutex
	targets        []Target // nil until they are asked for
	tooManyTargets bool

	flagUses []flagUse // by Node.Index; nil if no flag matters
	// flagsAtStart are those that a run sets on its way, and so leaves unset if it fails first.
	flagsAtStart flagSet
}

func (s *Solver) of(job *flow.Job) *solvedJob {
	return *s.jobs.Get(job, func(*flow.Job) *solvedJob {
		solved := &solvedJob{Job: job, solver: s, connections: make(map[*flow.Connection]*Solution, len(job.Connections))}
		solved.findFlags()
		solved.solution = solved.solve(&subject{}, untouched)
		for _, connection := range job.Connections {
			solved.connections[connection] = solved.solve(&subject{connection: connection}, untouched)
		}
		return solved
	})
}

// ForJob follows a job's own state: its status, its exit code, and who is told of a failure.
func (s *Solver) ForJob(job *flow.Job) *Solution { return s.of(job).solution }

// ForConnection follows a connection through its job, and a shared one through the job's children too.
func (s *Solver) ForConnection(connection *flow.Connection) *Solution {
	job := connection.Node.Job
	if connection.Shared {
		return s.forShared(sharing{job, sharedNameOf(connection)})
	}
	return s.of(job).connections[connection]
}

// ForTarget follows one table or file, which these are the writes of, with the last existing
// connection that any of them uses. The solution is the caller's own, to release.
func (s *Solver) ForTarget(writes []flow.Access) *Solution {
	about := &subject{}
	for _, write := range writes {
		if connection := write.Node.Connection; connection != nil && !write.IsFile {
			about = subjectFor(connection)
		}
	}
	about.writes = writes
	return s.of(writes[0].Node.Job).solve(about, untouched)
}

// Release is for a caller that has asked all that it wants to know of a job.
func (s *Solver) Release(job *flow.Job) {
	solved := s.of(job)
	solved.solution.Release()
	for _, solution := range solved.connections {
		solution.Release()
	}
	solved.targetsMutex.Lock()
	defer solved.targetsMutex.Unlock()
	for _, target := range solved.targets {
		target.Release()
	}
}
