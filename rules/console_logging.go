package rules

import "tlint/talend"

var _ = register(&Rule{
	ID:      "console-logging",
	Group:   Convention,
	Level:   Warning,
	Summary: "A job prints to the console",
	Why: "Console output has no level and no time, and most schedulers discard it. A tLogRow that is left in a flow also " +
		"slows it down, and copies every row, personal data included, to wherever the console goes.",
	Fix: "Delete what was there for debugging. For the rest use a tWarn, or log4j's log.info in Java.",
	Quiet: "The component is in an error branch or a catcher's flow, is deactivated or never runs; the print is commented " +
		"out; or it goes to standard error.",
	Check: checkConsoleLogging,
})

func checkConsoleLogging(p *Pass) {
	for node := range p.Running(talend.RolePrint, talend.RoleCode) {
		if position, prints := node.ConsolePrint(); prints && !node.InHandler() {
			message, fix := " prints with System.out, which leaves no lasting record.", "Use log.info or a tWarn, or delete the print."
			if node.Role == talend.RolePrint {
				message, fix = " prints every row to the console, which is slow and leaves no lasting record.", "Delete it, or write the rows to a file or table."
			}
			p.Report(Finding{Place: within(node, position), Message: named(node) + message, Fix: fix})
		}
	}
}
