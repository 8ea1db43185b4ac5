package flow

import (
	"slices"

	"tlint/talend"
)

// Failure is what follows when one component throws.
type Failure struct {
	Outcome
	Node *Node
	// Links are the component's OnComponentError and its subjob's OnSubjobError. With any,
	// Talend takes the failure as handled, and the job's status stays good.
	Links []*Edge
}

// ErrorLinks returns the links that fire when the component throws.
func (n *Node) ErrorLinks() (links []*Edge) {
	for _, edge := range n.inOrder {
		if edge.Kind == talend.OnComponentError {
			links = append(links, edge)
		}
	}
	for _, edge := range n.Subjob.Start.inOrder {
		if edge.Kind == talend.OnSubjobError {
			links = append(links, edge)
		}
	}
	return links
}

// Failure works out what follows when the component throws.
func (n *Node) Failure() Failure {
	links := n.ErrorLinks()
	solution := n.Job.Solution()
	// A handled failure can still end the job, when a later step needs the connection that it has spoilt.
	if len(links) > 0 && n.Connection != nil && (n == n.Connection.Node || n.Connection.AbortsOnError()) {
		solution = n.Connection.Solution()
	}
	thrower := n
	if !n.hasSteps {
		thrower = n.Subjob.Start // an ELT table has no code of its own
	}
	return Failure{solution.Outcome(Fault{Throws, thrower}), n, links}
}

// Swallower returns the tParallelize around the component that hides its failure from the job, or nil.
func (n *Node) Swallower() *Node {
	for parallel := n.Subjob.Parallel; parallel != nil; parallel = parallel.Subjob.Parallel {
		if parallel.DieOnError() != talend.On {
			return parallel
		}
	}
	return nil
}

// Rethrowers returns each tParallelize that throws in turn when the component does, innermost first.
func (n *Node) Rethrowers() (rethrowers []*Node) {
	for parallel := n.Subjob.Parallel; parallel != nil && parallel.DieOnError() == talend.On; parallel = parallel.Subjob.Parallel {
		rethrowers = append(rethrowers, parallel)
	}
	return rethrowers
}

// Fired returns the error links that fire: the component's own, then those of its rethrowers.
func (f Failure) Fired() []*Edge {
	links := slices.Clip(f.Links)
	for _, parallel := range f.Node.Rethrowers() {
		links = append(links, parallel.ErrorLinks()...)
	}
	return links
}

// Branches returns what the error links that fire may do, apart from the catchers.
func (f Failure) Branches() (effects Effects) {
	for _, link := range f.Fired() {
		effects |= link.To.May | link.To.childEffects()
	}
	return effects
}

// Catchers returns those that hear the failure, or a tDie or tWarn that it leads to.
func (f Failure) Catchers() []*Catcher {
	node, branches := f.Node, f.Branches()
	if node.Subjob.UnderCatcher() {
		return nil
	}
	var events Event
	if node.Role != talend.RoleDie {
		events |= Exception
	}
	if node.Role == talend.RoleDie || branches.Has(Dies) {
		events |= Death
	}
	if branches.Has(Warns) {
		events |= Warning
	}
	return slices.DeleteFunc(node.Job.Hearing(events), func(catcher *Catcher) bool {
		return catcher.isAssertCatcher() && !node.reachesAssertCatchers()
	})
}

// Starts returns the components that the failure sets off: by error links, then as catchers.
func (f Failure) Starts() (starts []*Node) {
	for _, link := range f.Fired() {
		starts = append(starts, link.To)
	}
	for _, catcher := range f.Catchers() {
		if catcher.Node != nil {
			starts = append(starts, catcher.Node)
		}
	}
	return starts
}

// Reaches reports whether an error branch or catcher that the failure sets off can lead to a wanted component.
func (f Failure) Reaches(wanted func(*Node) bool) bool {
	return slices.ContainsFunc(f.Starts(), func(start *Node) bool {
		_, found := start.PathTo(wanted)
		return found != nil
	})
}
