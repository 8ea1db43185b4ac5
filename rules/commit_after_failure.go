package rules

var _ = register(&Rule{
	ID:      "commit-after-failure",
	Group:   Transaction,
	Level:   Warning,
	Summary: "A load that has failed is still committed",
	Why: "tPostjob runs whether or not the job failed, and error branches and catchers run because it did. A commit there " +
		"keeps whatever was written before the failure, so the table holds part of a load, and a second run adds those " +
		"rows again.",
	Fix: "Commit with OnSubjobOk after the last write, roll back on error, and only close under tPostjob. Give error " +
		"logging a connection of its own.",
	Quiet: "A rollback or a RunIf comes first; the failure exits the JVM; only an error branch's own rows are pending; or the " +
		"load uses nothing but one PostgreSQL connection, where a failed statement aborts the whole transaction.",
	Harm:   PartialLoad,
	Action: "Stop saving loads that have failed",
	Check:  checkCommitAfterFailure,
})

func checkCommitAfterFailure(p *Pass) {
	for _, connection := range p.Connections {
		for _, late := range connection.CommitsAfterFailure() {
			where := " is on an error path"
			if !late.Commit.InHandler() {
				where = " is under tPostjob, which also runs after a failure"
			}
			fails := " fails part-way"
			if connection.AbortsOnError() {
				fails = " fails part-way outside the database"
			}
			p.Report(Finding{
				Place:   At(late.Commit),
				Message: named(late.Commit) + where + ", so when the load through " + named(late.Load) + fails + ", the rows written so far are committed.",
				Fix:     "Commit with OnSubjobOk after the last write, and roll back on error.",
				Flow:    append(pathFrom(late.Load, "has written some rows when its subjob fails"), chainTo(late.Commit, "commits them")...),
			})
		}
	}
}
