package rules

import "tlint/flow"

var _ = register(&Rule{
	ID:      "reject-only-printed",
	Group:   Core,
	Level:   Warning,
	Summary: "Rejected rows only reach the console",
	Why: "Console output is gone when the scheduler rotates its logs, and nobody reads it while the job reports success. " +
		"The rows cannot be counted, corrected or loaded again.",
	Fix: "Send the rejects to a table or file, beside the tLogRow or in its place.",
	Quiet: "A RunIf, a filter or code tests how many rows were rejected; or the component is in an error branch or a " +
		"catcher's flow.",
	Harm:  LosesRows,
	Check: checkRejectOnlyPrinted,
})

func checkRejectOnlyPrinted(p *Pass) {
	forEachLostReject(p, func(reject flow.Reject) {
		if reject.Fate != flow.Printed {
			return
		}
		path, printer := reject.Link.To.PathTo(flow.Doing(flow.Prints))
		if printer == nil {
			printer = reject.Link.To
		}
		if printer.Tested("_NB_LINE") {
			return
		}
		p.Report(Finding{
			Place: atLink(reject.Link), Subject: rejectSubject(reject),
			Message: "The rows that " + named(reject.Node) + " rejects are only printed by " + named(printer) + ", so they are lost with the console output.",
			Fix:     "Write them to a table or file.",
			Flow:    pathFrom(reject.Node, "rejects a row", append(flow.Path{reject.Link}, path...)...),
		})
	})
}
