package flow

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"tlint/estate"
)

// callGraph finds rings. Each job is visited once, from wherever it is first asked for.
type callGraph struct {
	mutex   sync.Mutex
	visited int
	stack   []*vertex
}

type vertex struct {
	job           *Job
	index, lowest int
	ring          *ring // nil while the vertex is on the stack
	deepest       atomic.Pointer[descent]
}

// ring is a set of jobs that all reach each other; most hold a single job.
type ring struct {
	members []*vertex
}

// descent is the longest chain from a job: some calls within its ring, then maybe one out of it.
type descent struct {
	levels int
	calls  []*Call
	next   *descent
}

// leaf is the descent of a job that calls no other.
var leaf = &descent{levels: 1}

// vertexOf returns a job's vertex with its ring complete, by Tarjan's algorithm.
func (g *callGraph) vertexOf(job *Job) *vertex {
	if job.vertex != nil {
		return job.vertex
	}
	g.visited++
	v, base := &vertex{job: job, index: g.visited, lowest: g.visited}, len(g.stack)
	job.vertex, g.stack = v, append(g.stack, v)
	for _, call := range job.Calls {
		if child := call.callingChild(); child != nil {
			if next := g.vertexOf(child); next.ring == nil {
				v.lowest = min(v.lowest, next.lowest)
			}
		}
	}
	if v.lowest == v.index {
		found := &ring{members: slices.Clone(g.stack[base:])}
		for _, member := range found.members {
			member.ring = found
		}
		for _, member := range found.members { // only now, as a reader follows one member to the others
			member.job.settled.Store(true)
		}
		g.stack = g.stack[:base]
	}
	return v
}

// settledVertex returns the job's vertex. It and all below it can then be read without the lock.
func (j *Job) settledVertex() *vertex {
	if j.settled.Load() {
		return j.vertex
	}
	g := &j.Model.calls
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.vertexOf(j)
}

// callingChild is Child, but spares parsing a job that is known to call no other.
func (c *Call) callingChild() *Job {
	if c.Outcome != estate.Found || c.Item.CallsNothing() {
		return nil
	}
	return c.Child()
}

func (c *Call) childVertex() *vertex {
	if child := c.callingChild(); child != nil {
		return child.vertex
	}
	return nil
}

// withinRing searches breadth first from v along the calls that stay in its ring, and gives
// visit each member with the call by which it was reached.
func (v *vertex) withinRing(follows func(*Call) bool, visit func(member *vertex, steps int)) map[*Job]*Call {
	if len(v.ring.members) == 1 {
		visit(v, 0)
		return nil
	}
	via, level := map[*Job]*Call{v.job: nil}, []*vertex{v}
	for steps := 0; len(level) > 0; steps++ {
		var next []*vertex
		for _, member := range level {
			visit(member, steps)
			for _, call := range member.job.Calls {
				child := call.childVertex()
				if child == nil || child.ring != v.ring || !follows(call) {
					continue
				}
				if _, seen := via[child.job]; !seen {
					via[child.job], next = call, append(next, child)
				}
			}
		}
		level = next
	}
	return via
}

func callsUpTo(job *Job, via map[*Job]*Call) (calls []*Call) {
	for call := via[job]; call != nil; call = via[call.Node.Job] {
		calls = append(calls, call)
	}
	slices.Reverse(calls)
	return calls
}

func addsLevel(call *Call) bool { return call.Outcome == estate.Found && !call.Node.InHandler() }

func (v *vertex) descend() *descent {
	if known := v.deepest.Load(); known != nil {
		return known
	}
	best := &descent{}
	var last *Job
	var leaving *Call
	via := v.withinRing(addsLevel, func(member *vertex, steps int) {
		if steps+1 > best.levels {
			best.levels, best.next, last, leaving = steps+1, nil, member.job, nil
		}
		for _, call := range member.job.Calls {
			below := leaf
			switch child := call.childVertex(); {
			case !addsLevel(call) || child != nil && child.ring == v.ring:
				continue
			case child != nil:
				below = child.descend()
			}
			if steps+1+below.levels > best.levels {
				best.levels, best.next, last, leaving = steps+1+below.levels, below, member.job, call
			}
		}
	})
	if best.calls = callsUpTo(last, via); leaving != nil {
		best.calls = append(best.calls, leaving)
	}
	v.deepest.Store(best)
	return best
}

func (j *Job) descent() *descent {
	if len(j.Calls) == 0 {
		return leaf
	}
	return j.settledVertex().descend()
}

// Depth counts the levels of the job's longest chain of calls, itself being the first.
// Calls from handlers add none, and no chain goes round a ring.
func (j *Job) Depth() int { return j.descent().levels }

// LongestChain returns the calls of the chain that Depth counts.
func (j *Job) LongestChain() (calls []*Call) {
	for part := j.descent(); part != nil; part = part.next {
		calls = append(calls, part.calls...)
	}
	return calls
}

// Ring returns a shortest round of calls from the job back to itself. Of the jobs that reach
// each other only one has it, the first by id, so that a ring is told once and a rename keeps it.
func (j *Job) Ring() []*Call {
	if len(j.Calls) == 0 || len(j.Item.UsedBy()) == 0 {
		return nil
	}
	v := j.settledVertex()
	before := func(member *vertex) bool {
		other := member.job.Item
		return cmp.Or(cmp.Compare(other.Identity(), j.Item.Identity()), cmp.Compare(other.Path, j.Item.Path)) < 0
	}
	if slices.ContainsFunc(v.ring.members, before) {
		return nil
	}
	var closing *Call
	via := v.withinRing(func(*Call) bool { return true }, func(member *vertex, _ int) {
		if back := member.job.callsTo[j.Item]; closing == nil && back != nil {
			closing = back[0]
		}
	})
	if closing == nil {
		return nil
	}
	return append(callsUpTo(closing.Node.Job, via), closing)
}
