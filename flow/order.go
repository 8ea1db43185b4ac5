package flow

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

// place is where a subjob stands in the step graph.
type place struct {
	copies, firstStep int32
	// firstBranch and lastBranch are the unordered branches in which its first and last copy lie.
	// A copy that may run before the first counts as the last.
	firstBranch, lastBranch *forkBranch
	firstChain, lastChain   int
}

func (p *place) notePlace(step int, around scope) {
	if p.copies == 0 {
		p.firstStep = int32(step)
		p.firstBranch = around.branch
		p.firstChain = around.chain
	}
	if around.branch.unorderedWith(p.firstBranch) || !p.lastBranch.unorderedWith(p.firstBranch) {
		p.lastBranch = around.branch
	}
	p.lastChain = around.chain
	p.copies++
}

// Precedes reports whether the component's subjob first runs before the other's does, whenever
// both run. It is false within one subjob, and for branches that nothing orders.
func (n *Node) Precedes(other *Node) bool {
	earlier, later := n.Subjob, other.Subjob
	if !n.Runs() || !other.Runs() || earlier.firstStep >= later.firstStep {
		return false
	}
	// A handler that several failures start need not run at its first chance, so it precedes only its own chain.
	sameChains := earlier.firstChain == later.firstChain && earlier.lastChain == later.lastChain
	if n.InHandler() && earlier.copies > 1 && !sameChains {
		return false
	}
	if earlier.firstBranch.unorderedWith(later.firstBranch) || n.maySkipATurnWith(other) {
		return false
	}
	return !earlier.firstBranch.unorderedWith(later.lastBranch) || !earlier.lastBranch.unorderedWith(later.lastBranch)
}

// maySkipATurnWith reports whether a loop repeats both components, and a RunIf can leave out this one alone.
func (n *Node) maySkipATurnWith(other *Node) bool {
	loop := n.Subjob.Start.Loop
	if loop == nil || n.Subjob.guard == nil {
		return false
	}
	for loop.From.Loop != nil {
		loop = loop.From.Loop
	}
	return other.InLoop(loop) && !n.AlwaysRunsWith(other)
}

// HasSeveralTriggers reports whether the subjob is started from more than one place in a run.
func (s *Subjob) HasSeveralTriggers() bool { return s.copies > 1 }

// LastTriggers returns the last of the triggers that lead from the root of the component's chain to its subjob.
func (n *Node) LastTriggers(most int) []*Edge {
	var chain []*Edge
	for trigger := n.Subjob.Trigger; trigger != nil && len(chain) < most; trigger = trigger.From.Subjob.Trigger {
		chain = append(chain, trigger)
	}
	slices.Reverse(chain)
	return chain
}

// SubjobsInOrder returns the subjobs in an order in which they can run. The flows of catchers
// come after the others, and last those that never run.
func (j *Job) SubjobsInOrder() []*Subjob {
	position := func(subjob *Subjob) int {
		switch {
		case subjob.copies == 0:
			return math.MaxInt
		case subjob.UnderCatcher():
			return j.Graph.Size + int(subjob.firstStep)
		}
		return int(subjob.firstStep)
	}
	return slices.SortedStableFunc(slices.Values(j.Subjobs), func(a, b *Subjob) int { return cmp.Compare(position(a), position(b)) })
}

// NodesInOrder returns the subjob's components from its start along the rows, then its other inputs.
func (s *Subjob) NodesInOrder() []*Node {
	reached := map[*Node]*Edge{}
	nodes := slices.Collect(walk(s.Start, joinsSubjob, reached))
	for _, node := range s.Nodes {
		if _, listed := reached[node]; !listed {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// stepsAfter yields the steps that can follow these without a further failure, nearest first. A
// path ends at a component that stops it.
func (g *Graph) stepsAfter(starts []*Step, stops func(*Node) bool) iter.Seq[*Step] {
	return func(yield func(*Step) bool) {
		var queue []*Step
		for _, start := range starts {
			queue = g.appendSuccessors(queue, start)
		}
		seen := make([]bool, g.Size)
		for ; len(queue) > 0; queue = queue[1:] {
			step := queue[0]
			if step == nil || seen[step.Index] || step.Kind <= End && stops(step.Node) {
				continue
			}
			seen[step.Index] = true
			if !yield(step) {
				return
			}
			queue = g.appendSuccessors(queue, step)
		}
	}
}

// appendSuccessors leaves out the other branches of a fork, which may as well have come before.
func (g *Graph) appendSuccessors(steps []*Step, step *Step) []*Step {
	switch step.Kind {
	case Fork:
		return append(steps, g.Forks[step].Starts...)
	case NextBranch:
		return append(steps, g.Forks[step].Leave)
	case Raise:
		return append(steps, step.Thrown)
	}
	return append(steps, step.Ok, step.Else)
}
