package rules

import (
	"slices"

	"tlint/code"
	"tlint/flow"
	"tlint/talend"
)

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
		if node.InHandler() {
			continue // the console may be all that still works
		}
		if node.Role == talend.RolePrint {
			p.Report(Finding{
				Place:   At(node),
				Message: named(node) + " prints every row to the console, which is slow and leaves no lasting record.",
				Fix:     "Delete it, or write the rows to a file or table.",
			})
		} else if at := slices.IndexFunc(node.Scripts, printsToStandardOutput); at >= 0 {
			p.Report(Finding{
				Place:   within(node, node.Scripts[at].Locate("System.out")),
				Message: named(node) + " prints with System.out, which leaves no lasting record.",
				Fix:     "Use log.info or a tWarn, or delete the print.",
			})
		}
	}
}

// printsToStandardOutput leaves out a stack trace, which goes to standard error and is no logging.
func printsToStandardOutput(script flow.Script) bool {
	if script.Use != flow.Program || !script.Prints {
		return false
	}
	return code.Mentions(script.Source, "System") && code.Mentions(script.Source, "out")
}
