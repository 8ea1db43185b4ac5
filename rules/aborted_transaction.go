package rules

import (
	"slices"

	"tlint/flow"
	"tlint/solver"
	"tlint/talend"
)

var _ = register(&Rule{
	ID:      "aborted-transaction",
	Group:   Transaction,
	Level:   Error,
	Summary: "A swallowed error discards a whole PostgreSQL transaction",
	Why: "After one failed statement PostgreSQL refuses every later one, and the commit rolls back without an error. So " +
		"with a Reject link, or a statement with Die on error off, one bad row discards the good rows around it, and the " +
		"job exits 0. Greenplum, PostgresPlus and Redshift do the same.",
	Fix: "On a tPostgresqlOutput with a Reject link, untick Use Batch and tick Use save point under Advanced settings. " +
		"Elsewhere tick Die on error, or run the statement on a connection of its own with Auto Commit on.",
	Quiet: "Use save point is in effect; auto-commit is on, or each row is committed; the transaction holds no other write, " +
		"or is never committed; the job tests for the error; a later step on the connection throws, so that the job fails; " +
		"or unchecked-reject reports the component.",
	Harm:     LosesRows | FalseSuccess,
	Cost:     CostsTable,
	Action:   "Stop one bad row from discarding a whole transaction",
	Replaces: []*Rule{ignoredError},
	Check:    checkAbortedTransaction,
})

func checkAbortedTransaction(p *Pass) {
	for node := range p.Running(talend.RoleDBOutput, talend.RoleSQL) {
		if node.DieOnError() != talend.Off || !node.ErrorAbortsTransaction() {
			continue
		}
		if node.InHandler() {
			continue // the load has failed already
		}
		if node.HandlesRows() && !keepsRejects(node) {
			continue // unchecked-reject reports it
		}
		if commitsEachRow(node) {
			continue
		}
		if node.Tested(flow.ErrorMessage) {
			continue
		}
		if discardsOtherRows(p, node) {
			p.Report(abortedTransaction(node))
		}
	}
}

func keepsRejects(node *flow.Node) bool {
	return slices.ContainsFunc(node.Rejects(), func(reject flow.Reject) bool { return reject.Fate == flow.Kept || reject.Fate == flow.Printed })
}

// discardsOtherRows reports whether the error costs rows that the job then takes as committed.
func discardsOtherRows(p *Pass, node *flow.Node) bool {
	fault := solver.UsualFaults(node)[0]
	if node.Connection == nil {
		writesManyRows := node.HandlesRows() && node.SurelyWrites() && !node.GetsOneRow()
		return writesManyRows && p.Solver.ForJob(p.Job).Outcome(fault).Exit() != solver.NonZero
	}
	if len(node.Connection.Commits) == 0 {
		return false // uncommitted-write reports it, or the commit is out of sight
	}
	outcome := p.Solver.ForConnection(node.Connection).Outcome(fault)
	return outcome.Fates&solver.LostOnCommit != 0 && outcome.Exit() != solver.NonZero
}

func abortedTransaction(node *flow.Node) Finding {
	finding := Finding{Place: atDieBox(node), Flow: pathFrom(node, "meets an error, and goes on")}
	if node.Connection != nil {
		finding.Related = evidenceOn(node.Connection.Commits, "rolls back instead of committing")
	}
	if !node.HandlesRows() {
		finding.Message = named(node) + " lets its statement fail, which aborts " + transactionOf(node) + ", so the commit discards the other rows and the job still succeeds."
		finding.Fix, finding.Edits = statementFix(node)
		return finding
	}
	finding.Message = named(node) + " sends a bad row down its reject link, but that row aborts " + transactionOf(node) + ", so the good rows are lost too and the job still succeeds."
	settings, possible := settingsForRejectLink(node)
	if !possible {
		finding.Fix = "Delete the reject link and tick Die on error; or give " + named(node) + " a connection with Auto Commit on if a partial load is acceptable."
		return finding
	}
	finding.Fix = "Under Advanced settings, " + settings + "."
	if node.Is(talend.HasSavepoint) {
		finding.Edits = tick(node, "SAVE_POINT", savepointLabel)
		if box := node.BatchBox(); box != "" {
			finding.Edits = append(finding.Edits, untick(node, box, batchLabel(node))...)
		}
	}
	return finding
}

func statementFix(node *flow.Node) (string, []Edit) {
	switch {
	case node.RejectLink() != nil:
		return "Delete the reject link and tick Die on error.", nil
	case node.SQL().Drops:
		return "Write the DROP with IF EXISTS, and tick Die on error.", nil // the box alone would fail the job where the table is absent
	}
	return "Tick Die on error.", tickDie(node)
}
