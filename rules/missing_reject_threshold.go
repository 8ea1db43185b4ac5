package rules

import "tlint/flow"

var _ = register(&Rule{
	ID:      "missing-reject-threshold",
	Group:   Convention,
	Level:   Warning,
	Summary: "Rejects are stored, but no number of them fails the job",
	Why: "A reject table is meant for the odd bad row. When a source changes its format every row is rejected, nothing is " +
		"loaded, and the job still reports success.",
	Fix: "From the component that stores the rejects, add a RunIf that compares its NB_LINE with a limit and leads to a " +
		"tDie.",
	Quiet: "The reject flow can fail the job; a failure depends on the count of the rejects; or a later step that can fail " +
		"the job reads them back. What a tMap's join or filter leaves over counts only if the output's name speaks of " +
		"rejects, errors or invalid rows. Rejects that are written back to the same table are an upsert.",
	Scope: Jobs,
	Check: checkMissingRejectThreshold,
})

func checkMissingRejectThreshold(p *Pass) {
	for _, reject := range p.RejectsWithoutThreshold() {
		path, _ := reject.Link.To.PathTo(flow.Is(reject.Store))
		p.Report(Finding{
			Place:   atLink(reject.Link),
			Message: named(reject.Store) + " stores the rejects of " + named(reject.Node) + ", but no number of them fails the job, so it succeeds even if every row is rejected.",
			Fix:     "Add a RunIf that compares " + reject.Store.Component.Name + "_NB_LINE with a limit and leads to a tDie.",
			Flow:    pathFrom(reject.Node, "rejects a row", append(flow.Path{reject.Link}, path...)...),
		})
	}
}
