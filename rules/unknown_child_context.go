package rules

import (
	"slices"

	"tlint/flow"
	"tlint/talend"
)

var _ = register(&Rule{
	ID:      "unknown-child-context",
	Group:   Reference,
	Level:   Warning,
	Summary: "A tRunJob passes a variable, or picks a context, that the child lacks",
	Why: "Neither raises an error. The value is dropped, or the child runs without that context's values, which is how a " +
		"child comes to work on the wrong date or the wrong database.",
	Fix: "Correct the name in the tRunJob, or add the variable or context to the child.",
	Quiet: "The child is not at hand; or the context does not matter, as the parent passes each of the child's variables, " +
		"or transmits its whole context and so supplies all that the child uses, or the child runs other jobs and uses none. For a dynamic job, any one of the listed children has the variable.",
	Check: checkUnknownChildContext,
})

func checkUnknownChildContext(p *Pass) {
	for node := range p.Running(talend.RoleRunJob) {
		rows, picked := node.Params.Find("CONTEXTPARAMS").Rows(), node.Params.Find("PROCESS:PROCESS_TYPE_CONTEXT")
		var children []*flow.Job
		for _, call := range node.Calls {
			children = append(children, call.Child())
		}
		if len(children) == 0 || slices.Contains(children, nil) {
			continue
		}
		child := children[0]
		atChild := evidence(InItem(child.Item, child.Design.Position), "the child")
		for _, row := range rows {
			name := row.Cell("PARAM_NAME_COLUMN")
			declares := func(job *flow.Job) bool { return job.ContextVariable(name.Value) != nil || job.HasClosedJoblet() }
			if name.Value != "" && !slices.ContainsFunc(children, declares) {
				p.Report(Finding{
					Place: within(node, name.Position), Subject: name.Value,
					Message: named(node) + " passes the variable " + quoted(name.Value) + ", which " + quoted(child.Item.Label) + " does not declare, so the value is dropped.",
					Fix:     "Correct the row under Context Param, or add the variable to the child.",
					Related: atChild,
				})
			}
		}
		if picked != nil && picked.Value != "" && !node.Params.Ticked("USE_DYNAMIC_JOB") && !child.HasContext(picked.Value) && !suppliesEveryValue(node, child) {
			p.Report(Finding{
				Place: within(node, picked.Position), Subject: "context " + picked.Value,
				Message: named(node) + " picks the context " + quoted(picked.Value) + ", which " + quoted(child.Item.Label) + " does not have, so the child runs without its values.",
				Fix:     "Choose one of the child's contexts in " + named(node) + ".",
				Related: atChild,
			})
		}
	}
}

func suppliesEveryValue(node *flow.Node, child *flow.Job) bool {
	// Code can reach a variable unseen, so an unused one is spared only where the design shows it to be spare.
	spare := node.Params.Ticked("TRANSMIT_WHOLE_CONTEXT") || len(child.Calls) > 0
	return !slices.ContainsFunc(child.Design.Contexts[0].Variables, func(variable talend.ContextVariable) bool {
		return !node.Passes(variable.Name) && (!spare || variable.Value != "" && child.UsesContext(variable.Name))
	})
}
