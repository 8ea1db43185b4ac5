package rules

var _ = register(&Rule{
	ID:      "connection-lifecycle",
	Group:   Convention,
	Level:   Warning,
	Summary: "A connection is not opened under tPrejob, or not closed under tPostjob",
	Why: "A close at the end of the main chain is skipped when that chain fails, so the session and its locks last as long " +
		"as the JVM, which for a child job or a service can be long. tPostjob runs either way, and tPrejob gives every " +
		"reader one place to look for what the job connects to.",
	Fix: "Open the connection on a chain that starts at tPrejob, and close it on one that starts at tPostjob.",
	Quiet: "The connection is opened in an error branch, a catcher's flow or a loop. No close is asked for where the type " +
		"has no close component, where a parent may share the connection, or where tPostjob leads to something that tlint " +
		"cannot see into. A commit or rollback that closes the connection counts as a close.",
	Scope: Jobs,
	Check: checkConnectionLifecycle,
})

func checkConnectionLifecycle(p *Pass) {
	for _, connection := range p.Connections {
		var fault, fix string
		switch opened, closed := connection.Lifecycle(); {
		case opened && closed:
			continue
		case opened:
			fault, fix = "is not closed under tPostjob, so a failure can leave it open.", "Close it under a tPostjob."
		case closed:
			fault, fix = "is not opened under tPrejob, so a reader must hunt for what the job connects to.", "Open it under a tPrejob."
		default:
			fault, fix = "is neither opened under tPrejob nor closed under tPostjob, so a failure can leave it open.", "Open it under a tPrejob, and close it under a tPostjob."
		}
		p.Report(Finding{Place: At(connection.Node), Message: named(connection.Node) + " " + fault, Fix: fix})
	}
}
