package rules

import (
	"tlint/flow"
	"tlint/talend"
)

var _ = register(&Rule{
	ID:      "swallowed-failure",
	Group:   Failure,
	Level:   Error,
	Summary: "An error link hides a failure: the job exits 0 and nobody is told",
	Why: "Talend takes a failure as handled as soon as the component has an OnComponentError link, or its subjob an " +
		"OnSubjobError link. The rest of the chain is skipped, and unless the branch reaches a tDie the job exits 0. " +
		"Printing the error or rolling back changes nothing for the scheduler or a parent job.",
	Fix: "End the error branch in a tDie, or delete the link so that the failure fails the job.",
	Quiet: "The branch fails the job, records the failure, answers a caller or holds something that tlint cannot see into; " +
		"another error link for the same failure does; or a catcher records it. Where the failure is recorded, " +
		"failure-exits-zero applies.",
	Harm:         FalseSuccess | FailsUnseen,
	AboutHandler: true,
	Action:       "Make error branches report the failure",
	Check:        checkSwallowedFailure,
})

func checkSwallowedFailure(p *Pass) {
	for _, failure := range p.Absorbed() {
		if !failure.Heard.Has(flow.Records) {
			link := failure.Links[0]
			p.Report(Finding{
				Place: atBranch(link), Subject: link.Kind.String(),
				Message: whenItFails(link) + ", its " + link.Kind.String() + " branch neither fails the job nor records anything, so the job exits 0 and nobody is told.",
				Fix:     endInDie(link),
				Flow:    absorbedFlow(failure),
			})
		}
	}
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

// absorbedFlow follows a failure down its error link to the far end of the branch.
func absorbedFlow(failure flow.Failure) []Evidence {
	link := failure.Links[0]
	last := link.To
	for node := range link.To.Branch() {
		last = node
	}
	path, _ := link.To.PathTo(flow.Is(last))
	return append(pathFrom(link.From, "fails", append(flow.Path{link}, path...)...), Evidence{At(last), "the branch ends with no tDie: exit 0"})
}
