package flow

import (
	"iter"
	"slices"

	"tlint/talend"
)

// walk yields the components that links of this sort lead to from start, itself first, and
// notes by which link each was reached.
func walk(start *Node, follows func(*Edge) bool, via map[*Node]*Edge) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		via[start] = nil
		for pending := []*Node{start}; len(pending) > 0 && yield(pending[0]); pending = pending[1:] {
			for _, edge := range pending[0].Out {
				if _, seen := via[edge.To]; !seen && follows(edge) {
					via[edge.To] = edge
					pending = append(pending, edge.To)
				}
			}
		}
	}
}

// onSuccess and surelyOnSuccess pick the links that the step graph may take, and must, when their source succeeds.
func onSuccess(edge *Edge) bool       { return !edge.Kind.IsError() && edge.CanFire() }
func surelyOnSuccess(edge *Edge) bool { return !edge.Kind.IsError() && edge.AlwaysFires() }

// Branch yields the component and all that can run after it if nothing fails, nearest first.
func (n *Node) Branch() iter.Seq[*Node] { return walk(n, onSuccess, map[*Node]*Edge{}) }

// Downstream yields the component and those that its rows reach.
func (n *Node) Downstream() iter.Seq[*Node] {
	return walk(n, func(edge *Edge) bool {
		return edge.Kind.CarriesRows() || edge.Kind == talend.Iterate && edge.From.RowInput() != nil
	}, map[*Node]*Edge{})
}

// MainFlow yields the component and those that its rows reach as main rows, not as a lookup or a reject.
func (n *Node) MainFlow() iter.Seq[*Node] {
	return walk(n, func(edge *Edge) bool {
		return (edge.Kind == talend.Row || edge.Kind == talend.Merge) && edge != edge.From.RejectLink()
	}, map[*Node]*Edge{})
}

// Path is a run of links, each leaving the component or subjob that the one before reached.
type Path []*Edge

// PathTo returns a shortest path on which, if nothing fails, the component leads to one that is wanted.
func (n *Node) PathTo(wanted func(*Node) bool) (path Path, end *Node) {
	return n.search(onSuccess, wanted)
}

// SurePathTo is PathTo along links that are always taken.
func (n *Node) SurePathTo(wanted func(*Node) bool) (path Path, end *Node) {
	return n.search(surelyOnSuccess, wanted)
}

func (n *Node) search(follows func(*Edge) bool, wanted func(*Node) bool) (path Path, end *Node) {
	via := map[*Node]*Edge{}
	for node := range walk(n, follows, via) {
		if wanted(node) {
			for edge := via[node]; edge != nil; edge = via[edge.From] {
				path = append(path, edge)
			}
			slices.Reverse(path)
			return path, node
		}
	}
	return nil, nil
}

// Doing returns a test for components that themselves have one of these effects.
func Doing(effects Effects) func(*Node) bool {
	return func(node *Node) bool { return node.Own.Has(effects) }
}

// Is returns a test for one component.
func Is(wanted *Node) func(*Node) bool { return func(node *Node) bool { return node == wanted } }
