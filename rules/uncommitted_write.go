package rules

import (
	"slices"

	"tlint/flow"
)

var _ = register(&Rule{
	ID:      "uncommitted-write",
	Group:   Transaction,
	Level:   Error,
	Summary: "Rows are written, but never committed",
	Why: "A component on an existing connection never commits, and neither does tDBClose or the end of the job. With Auto " +
		"Commit off, which is Studio's default, the database discards the rows, no error is raised, and the job exits 0.",
	Fix: "Link a tDBCommit for this connection after the last write, with OnSubjobOk. Or tick Auto Commit under the " +
		"connection's Advanced settings.",
	Quiet: "SQL or Java commits, or might: a stored procedure, SQL that is built at run time, or DDL on a database that " +
		"commits for it. The connection is shared, and another job in the same process commits it. It is Oracle, whose " +
		"driver commits on an explicit close. An error branch only deletes rows; or the table is made afresh and " +
		"read back within the job. A connection gets one finding.",
	Harm:   LosesRows | FalseSuccess,
	Action: "Commit the rows that are written",
	Scope:  Jobs,
	Check:  checkUncommittedWrite,
})

func checkUncommittedWrite(p *Pass) {
	for _, connection := range p.Connections {
		writers := connection.Uncommitted()
		if len(writers) == 0 {
			continue
		}
		opener, writer := connection.Node, writers[max(slices.IndexFunc(writers, func(writer *flow.Node) bool { return !writer.InHandler() }), 0)]
		place := AtSetting(opener, "AUTO_COMMIT")
		if writer.Owner != opener.Owner {
			// The joblet that opens the connection is not at fault for a job that fails to commit.
			place = AtSetting(writer, "CONNECTION")
		}
		harm, fix := "the rows are discarded while the job reports success", "Link a tDBCommit for "+named(opener)+" after the last write, or tick Auto Commit on it."
		if writer.InHandler() {
			harm, fix = "what it records about a failure is discarded", "Give "+named(writer)+" a connection of its own; or roll back first, then write and commit."
		}
		p.Report(Finding{
			Place:   place,
			Message: named(writer) + " writes on " + named(opener) + ", which has Auto Commit off, and no commit follows, so " + harm + ".",
			Fix:     fix,
			Flow:    append(pathFrom(opener, "opens a transaction"), Evidence{At(writer), named(writer) + " writes, and no commit follows"}),
		})
	}
}
