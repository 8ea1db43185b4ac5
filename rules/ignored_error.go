package rules

import (
	"slices"

	"tlint/code"
	"tlint/flow"
	"tlint/talend"
)

var ignoredError = register(&Rule{
	ID:      "ignored-error",
	Group:   Failure,
	Level:   Warning,
	Cost:    CostsRun,
	Summary: "A step can fail without failing the job",
	Why: "With its Die on error box off, a lone SQL statement, a file or FTP operation, a whole-file read or an HTTP " +
		"request prints its error and counts as done. tSystem never fails on an exit value, nor tREST on an HTTP status. " +
		"The steps that follow run on work that was not done, and the job exits 0.",
	Fix: "Tick Die on error. After a tSystem add a RunIf that tests EXIT_VALUE, and after a tREST filter on the ERROR_CODE " +
		"column, leading to a tDie.",
	Quiet: "The step is in an error branch, a catcher's flow or a branch for a child's failure; it deletes a file or runs " +
		"a DROP, which may well be absent; or its outcome, or the row that it returns, is tested.",
	Harm:   FalseSuccess,
	Action: "Fail the job when a step fails",
	Check:  checkIgnoredError,
})

func checkIgnoredError(p *Pass) {
	for node := range p.Running() {
		if node.AnswersFailure() {
			continue // a second failure should not cut the handling of the first short
		}
		var message, fix string
		switch {
		case swallowsWholeStep(node):
			message = " has " + node.DieLabel() + " off, so if it fails"
			fix = "Tick " + node.DieLabel() + "."
		case node.Is(talend.IgnoresExitValue) && !node.OutcomeTested():
			message = "'s exit value is never tested, so if its command fails"
			fix = "Add a RunIf to a tDie for when " + node.Component.Name + "_EXIT_VALUE is not 0."
		case node.Is(talend.IgnoresStatus) && !node.ColumnUsed("ERROR_CODE"):
			message = "'s ERROR_CODE column is never used, so if the server answers with an error"
			fix = "Filter on ERROR_CODE, and send those rows to a tDie."
		default:
			continue
		}
		p.Report(Finding{
			Place:   atDieBox(node),
			Message: named(node) + message + " the job goes on and reports success.",
			Fix:     fix,
			Edits:   tickDie(node),
			Flow:    goesOn(node, "fails unnoticed"),
		})
	}
}

func swallowsWholeStep(node *flow.Node) bool {
	if !node.Is(talend.Step) || node.DieOnError() != talend.Off {
		return false
	}
	if node.HandlesRows() || node.RejectLink() != nil {
		return false // the rules about rejects judge it
	}
	if node.Is(talend.Deletes) {
		return false // the file may well be absent
	}
	if node.OutcomeTested() || returnedRowsTested(node) {
		return false
	}
	if node.Role == talend.RoleSQL && node.SQL().Drops {
		return false // the table may well be absent
	}
	return true
}

// returnedRowsTested reports whether a RunIf on the rows that the component returns can fail the job.
func returnedRowsTested(node *flow.Node) bool {
	for _, rows := range node.Out {
		if rows.Kind != talend.Row {
			continue
		}
		for _, edge := range slices.Concat(node.Out, rows.To.Out) {
			if edge.Guard != nil && edge.To.May.Has(flow.Fails) && code.Mentions(edge.Guard.Source, rows.Label) {
				return true
			}
		}
	}
	return false
}
