package flow

import (
	"cmp"
	"math"
	"slices"

	"tlint/talend"
)

// rank places a subjob in two walks of the triggers, which take unordered siblings in
// opposite directions. One subjob surely precedes another only if it does in both.
type rank struct {
	first [2]int
	// again is set when several triggers lead to the subjob, so that it may also run later.
	again bool
}

// triggerStages are the triggers of one subjob in the order in which they fire.
var triggerStages = [...]func(talend.LinkKind) bool{
	func(kind talend.LinkKind) bool {
		return kind == talend.OnComponentOk || kind == talend.RunIf || kind == talend.Parallelize || kind == talend.OtherLink
	},
	func(kind talend.LinkKind) bool { return kind == talend.Synchronize },
	func(kind talend.LinkKind) bool { return kind == talend.OnSubjobOk || kind.IsError() },
}

type ranker struct {
	walk, next int
}

func (j *Job) rankSubjobs() {
	for walk := range 2 {
		r := ranker{walk: walk}
		for _, starts := range [][]*Node{j.Prejobs, j.Roots, j.Postjobs} {
			for i := range starts {
				r.visit(starts[r.pick(i, len(starts))].Subjob)
			}
		}
		// A catcher can run at any time, so only the order within its own chain is known.
		for _, subjob := range j.Subjobs {
			if subjob.Start.Role.IsCatcher() {
				r.visit(subjob)
			}
		}
	}
}

func (r *ranker) pick(i, count int) int {
	if r.walk == 0 {
		return i
	}
	return count - 1 - i
}

func (r *ranker) visit(subjob *Subjob) {
	if subjob.rank.first[r.walk] != 0 {
		subjob.markAgain()
		return
	}
	subjob.rank.first[r.walk] = math.MaxInt // visited, should a lookup lead back here
	for _, lookup := range subjob.lookups {
		r.visit(lookup)
	}
	r.next++
	subjob.rank.first[r.walk] = r.next
	for _, inStage := range triggerStages {
		for i := range subjob.triggers {
			if edge := subjob.triggers[r.pick(i, len(subjob.triggers))]; inStage(edge.Kind) {
				r.visit(edge.To.Subjob)
			}
		}
	}
}

func (s *Subjob) markAgain() {
	if !s.rank.again {
		s.rank.again = true
		for _, edge := range s.triggers {
			edge.To.Subjob.markAgain()
		}
	}
}

// Precedes reports whether the wiring makes the component run before the other, whenever
// both run. It is false within one subjob, and for chains that nothing orders.
func (n *Node) Precedes(other *Node) bool {
	a, b := n.Subjob, other.Subjob
	switch {
	case !a.runs || !b.runs || a == b:
		return false
	case a.rank.again:
		// Subjobs are numbered as the triggers first reach them, so each one's chain lies below it.
		for b.Trigger != nil && b.reach > a.reach {
			b = b.Trigger.From.Subjob
		}
		return a == b
	case a.Root != b.Root && (a.UnderCatcher() || b.UnderCatcher()):
		return false
	}
	return a.rank.first[0] < b.rank.first[0] && a.rank.first[1] < b.rank.first[1]
}

// LastTriggers returns the last of the triggers that lead from the root of the component's chain to its subjob.
func (n *Node) LastTriggers(most int) []*Edge {
	var chain []*Edge
	for trigger := n.Subjob.Trigger; trigger != nil && len(chain) < most; trigger = trigger.From.Subjob.Trigger {
		chain = append(chain, trigger)
	}
	slices.Reverse(chain)
	return chain
}

// SubjobsInOrder returns the subjobs in an order in which they can run, and last those that never do.
func (j *Job) SubjobsInOrder() []*Subjob {
	place := func(subjob *Subjob) int {
		if !subjob.runs {
			return math.MaxInt
		}
		return subjob.rank.first[0]
	}
	return slices.SortedStableFunc(slices.Values(j.Subjobs), func(a, b *Subjob) int { return cmp.Compare(place(a), place(b)) })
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
