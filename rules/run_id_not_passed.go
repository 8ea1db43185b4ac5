package rules

import "tlint/talend"

var _ = register(&Rule{
	ID:      "run-id-not-passed",
	Group:   Convention,
	Level:   Warning,
	Summary: "A tRunJob does not pass the run's id to its child",
	Why: "The child then logs under the default value of its own variable, so its rows cannot be tied to the run that " +
		"started it.",
	Fix: "Add the variable under Context Param in the tRunJob, or declare it in the parent and tick Transmit whole " +
		"context.",
	Quiet: "The child does not declare the variable, or is not at hand; the tRunJob lists it; or the tRunJob transmits the " +
		"whole context of a parent that declares it.",
	Scope:    Jobs,
	Options:  []Option{{OptionVariable, "The context variable that holds the run's id."}},
	Defaults: Options{Variable: "run_id"},
	Check:    checkRunIDNotPassed,
})

func checkRunIDNotPassed(p *Pass) {
	variable := p.Options.Variable
	for node := range p.Running(talend.RoleRunJob) {
		for _, call := range node.Calls {
			child := call.Child()
			if child == nil || child.ContextVariable(variable) == nil || node.Passes(variable) {
				continue
			}
			p.Report(Finding{
				Place:   At(node),
				Message: named(node) + " does not pass " + quoted(variable) + ", which " + quoted(child.Item.Label) + " declares, so the child's records cannot be tied to this run.",
				Fix:     "Add a row for " + quoted(variable) + " under Context Param.",
				Related: evidence(InItem(child.Item, child.Design.Position), "the child"),
			})
			break
		}
	}
}
