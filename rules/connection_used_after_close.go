package rules

import "tlint/talend"

var _ = register(&Rule{
	ID:      "connection-used-after-close",
	Group:   Transaction,
	Level:   Error,
	Summary: "A connection is written to after it has been closed",
	Why: "tDBCommit and tDBRollback have Close Connection ticked by default. Every later write fails, and with Die on " +
		"error off it fails silently. On a row link, or inside a loop, the commit closes the connection after the first " +
		"row or turn.",
	Fix: "Untick Close Connection on all but the last commit, or close the connection under tPostjob. Start a commit with " +
		"OnSubjobOk, not a row link.",
	Quiet: "The connection is opened again in between; the close depends on a RunIf; or the row link carries a " +
		"single row, as from a lone statement.",
	Harm:   PartialLoad,
	Action: "Keep connections open until the last write",
	Check:  checkConnectionUsedAfterClose,
})

func checkConnectionUsedAfterClose(p *Pass) {
	for _, connection := range p.Connections {
		for _, use := range connection.UsesAfterClose() {
			closer := use.Closer
			when, fix := " before "+named(use.Writer)+" writes on it", "Untick Close Connection on "+named(closer)+", and close the connection after the last write."
			switch {
			case use.Repeats == nil:
			case use.Repeats.Kind == talend.Iterate:
				when = " in the first turn of " + named(use.Repeats.From) + ", while " + named(use.Writer) + " writes on it in every turn"
			default:
				when = " after the first row, while " + named(use.Writer) + " is still writing on it"
			}
			if closer.Role == talend.RoleClose {
				fix = "Move " + named(closer) + " after the last write, or under tPostjob."
			}
			p.Report(Finding{
				Place:   AtSetting(closer, "CLOSE"),
				Message: named(closer) + " closes " + named(connection.Node) + when + ", so those writes fail.",
				Fix:     fix,
				Flow:    append(pathFrom(closer, "closes the connection"), Evidence{At(use.Writer), named(use.Writer) + " writes on it"}),
			})
		}
	}
}
