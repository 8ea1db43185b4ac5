package flow

import "tlint/talend"

// ErrorLinks returns the links that fire when the component throws.
func (n *Node) ErrorLinks() (links []*Edge) {
	for _, edge := range n.Out {
		if edge.Kind == talend.OnComponentError {
			links = append(links, edge)
		}
	}
	for _, edge := range n.Subjob.Start.Out {
		if edge.Kind == talend.OnSubjobError {
			links = append(links, edge)
		}
	}
	return links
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

// ReachesAssertCatchers is false for a tDie, and where an OnComponentError at or after the component takes their place.
func (n *Node) ReachesAssertCatchers() bool {
	for node := range n.Downstream() {
		if node.Link(talend.OnComponentError) != nil {
			return false
		}
	}
	return n.Role != talend.RoleDie
}
