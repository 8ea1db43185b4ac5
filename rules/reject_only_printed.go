package rules

import (
	"slices"

	"tlint/flow"
	"tlint/talend"
)

var _ = register(&Rule{
	ID:      "reject-only-printed",
	Group:   Core,
	Level:   Warning,
	Cost:    CostsRow,
	Summary: "Rejected rows only reach the console",
	Why: "Console output is gone when the scheduler rotates its logs, and nobody reads it while the job reports success. " +
		"The rows cannot be counted, corrected or loaded again.",
	Fix: "Send the rejects to a table or file, beside the tLogRow or in its place.",
	Quiet: "A RunIf, a filter or code tests how many rows were rejected; or the component is in an error branch or a " +
		"catcher's flow. A tMap that only lists which rows match loses nothing, and nor does a job that stores nothing and " +
		"prints its good rows too. A request other than a GET counts as storing.",
	Harm:   LosesRows,
	Action: "Store the rejected rows that are only printed",
	Check:  checkRejectOnlyPrinted,
})

func checkRejectOnlyPrinted(p *Pass) {
	forEachLostReject(p, func(reject flow.Reject) {
		if reject.Fate != flow.Printed || onlyReports(reject) {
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

// onlyReports recognises what loads nothing: a map that lists which rows match, or a job that
// prints its good rows like its bad ones and stores neither.
func onlyReports(reject flow.Reject) bool {
	node := reject.Node
	hasGoodRows := slices.ContainsFunc(node.Out, func(edge *flow.Edge) bool { return edge != reject.Link && edge.Kind.CarriesRows() })
	if table := reject.Table; table != nil && table.Reject != talend.ErrorReject {
		return (hasGoodRows || table.Reject == talend.JoinReject) && !node.RowEffects().Has(flow.Records|flow.Answers|flow.Unseen|flow.Stores)
	}
	return hasGoodRows && jobOnlyPrints(node.Job)
}

// jobOnlyPrints reports whether the job's components change nothing outside it, and answer no caller.
func jobOnlyPrints(job *flow.Job) bool {
	for _, node := range job.Nodes {
		if node.Role == talend.RoleCode {
			continue // what Java does is mostly unseen, and seldom a load
		}
		if node.Role == talend.RoleRequest && node.Params.Value("HTTP_METHOD", "METHOD") == "GET" {
			continue // it only fetches
		}
		if node.Own.Has(flow.Records | flow.Answers | flow.Unseen) {
			return false
		}
	}
	return true
}
