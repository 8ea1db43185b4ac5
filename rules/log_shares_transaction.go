package rules

import "tlint/flow"

var _ = register(&Rule{
	ID:      "log-shares-transaction",
	Group:   Transaction,
	Level:   Warning,
	Summary: "A failure erases its own log entry",
	Why: "The catcher writes its log row inside the load's transaction. When the load fails, that transaction is never " +
		"committed, and the evidence goes with it.",
	Fix:    `Untick "Use an existing connection" on the log's output, or give it a connection of its own with Auto Commit on.`,
	Quiet:  "A commit follows the log's write even after a failure; commit-after-failure then applies.",
	Harm:   FailsUnseen,
	Action: "Write the error log on its own connection",
	Check:  checkLogSharesTransaction,
})

func checkLogSharesTransaction(p *Pass) {
	for _, connection := range p.Connections {
		for _, writer := range connection.Writers {
			if !writer.Subjob.UnderCatcher() || !writer.Own.Has(flow.Records) || !writer.OnErrorPath() || connection.CommittedDespiteFailure(writer) {
				continue
			}
			if loads := connection.Loads(); len(loads) > 0 {
				p.Report(Finding{
					Place:   AtSetting(writer, "CONNECTION"),
					Message: named(writer) + " logs failures on " + named(connection.Node) + ", inside the load's uncommitted transaction, so a failure erases its own log row.",
					Fix:     "Give " + named(writer) + " a connection of its own.",
					Flow:    append(pathFrom(loads[0], "fails before the commit"), Evidence{At(writer), named(writer) + " logs in the same transaction"}),
				})
			}
		}
	}
}
