package rules

import (
	"tlint/flow"
	"tlint/talend"
)

var _ = register(&Rule{
	ID:      "reject-only-printed",
	Group:   Core,
	Level:   Warning,
	Summary: "Rejected rows only reach the console",
	Why: "Console output is gone when the scheduler rotates its logs, and nobody reads it while the job reports success. " +
		"The rows cannot be counted, corrected or loaded again.",
	Fix: "Send the rejects to a table or file, beside the tLogRow or in its place.",
	Quiet: "A RunIf, a filter or code tests how many rows were rejected; or the component is in an error branch or a " +
		"catcher's flow. A tMap whose outputs are all printed, matched or not, loses nothing.",
	Harm:  LosesRows,
	Check: checkRejectOnlyPrinted,
})

func checkRejectOnlyPrinted(p *Pass) {
	forEachLostReject(p, func(reject flow.Reject) {
		if reject.Fate != flow.Printed || sortsForConsole(reject) {
			return
		}
		path, printer := reject.Link.To.PathTo(flow.Doing(flow.Prints))
		if printer == nil {
			printer = reject.Link.To
		}
		if printer.Tested("_NB_LINE") {
			return
		}
		message := "The rows that " + named(reject.Node) + " rejects are only printed by " + named(printer) + ", so they are lost with the console output."
		fix := "Write them to a table or file."
		switch node := reject.Node; {
		case node.Is(talend.DispatchesAnyway):
			message = "A failed call of " + named(node) + " is only printed by " + named(printer) + ", so it is lost with the console output."
			fix = "Write the fault to a table or file, or end its flow in a tDie."
		case node.Role == talend.RoleSQL && (node.RowInput() == nil || node.RowInput().From.Role == talend.RoleSQL):
			message = "If the statement of " + named(reject.Node) + " fails, its reject is only printed by " + named(printer) + ", and the job goes on."
			fix = "Delete the reject link and tick Die on error, or end the reject flow in a tDie."
		}
		p.Report(Finding{
			Place: atBranch(reject.Link), Subject: rejectSubject(reject), Message: message, Fix: fix,
			Flow: pathFrom(reject.Node, "rejects a row", append(flow.Path{reject.Link}, path...)...),
		})
	})
}

// sortsForConsole reports whether a map only lists what does and does not match: a report, which loads nothing.
func sortsForConsole(reject flow.Reject) bool {
	return reject.Table != nil && (reject.Table.Reject == talend.JoinReject || reject.Table.Reject == talend.FilterReject && len(reject.Node.Out) > 1) &&
		!reject.Node.RowEffects().Has(flow.Records|flow.Answers|flow.Stores|flow.Unseen)
}
