package rules

import (
	"slices"

	"tlint/flow"
	"tlint/solver"
	"tlint/talend"
)

// handledWithExitZero returns each way in which an error link of the job turns a failure into
// exit 0: one for the OnComponentError links of a component, and one for a subjob's OnSubjobError links.
func handledWithExitZero(p *Pass) (failures []solver.Failure) {
	for _, subjob := range p.Subjobs {
		if !subjob.Start.Runs() {
			continue
		}
		if subjob.UnderCatcher() {
			continue // the job has failed already
		}
		for _, node := range oneForEachErrorLink(subjob) {
			if slices.ContainsFunc(node.ErrorLinks(), func(link *flow.Edge) bool { return link.To.May.Has(flow.Dies) }) {
				continue // the usual design, which needs no solving
			}
			failure := p.Solver.Failure(node)
			if failure.Exit() != solver.Zero {
				continue
			}
			if failure.Heard.Has(flow.Dies | flow.ExitsZero) {
				continue // the branch chooses that code, which die-exits-zero reports
			}
			if failure.Heard.Has(flow.Answers) {
				continue // a caller is told, and the exit code says nothing
			}
			failures = append(failures, failure)
		}
	}
	return failures
}

// oneForEachErrorLink returns the components that have an OnComponentError link, and one other
// to stand for those that only the subjob's OnSubjobError link covers.
func oneForEachErrorLink(subjob *flow.Subjob) (nodes []*flow.Node) {
	needsOther := subjob.Start.Link(talend.OnSubjobError) != nil
	for _, node := range subjob.Nodes {
		switch {
		case node.Role == talend.RoleDie:
		case node.Link(talend.OnComponentError) != nil:
			nodes = append(nodes, node)
		case needsOther:
			nodes = append(nodes, node)
			needsOther = false
		}
	}
	return nodes
}

func whenItFails(link *flow.Edge) string {
	if link.Kind == talend.OnSubjobError {
		return "When the subjob of " + named(link.From) + " fails"
	}
	return "When " + named(link.From) + " fails"
}

func endInDie(link *flow.Edge) string {
	fix := "End the branch that starts at " + named(link.To) + " in a tDie"
	if from := link.From; from.DieOnError() == talend.Off && !from.Is(talend.DispatchesAnyway) {
		fix += ", and tick " + from.DieLabel() + " on " + named(from) + " so that its errors take the link"
	}
	return fix + "."
}

// errorBranchFlow follows a failure down its error link to the far end of the branch.
func errorBranchFlow(link *flow.Edge) []Evidence {
	last := link.To
	for node := range link.To.Branch() {
		last = node
	}
	path, _ := link.To.PathTo(flow.Is(last))
	return append(pathFrom(link.From, "fails", append(flow.Path{link}, path...)...), Evidence{At(last), "the branch ends with no tDie: exit 0"})
}
