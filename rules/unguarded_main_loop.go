package rules

import (
	"slices"

	"tlint/flow"
)

var _ = register(&Rule{
	ID:      "unguarded-main-loop",
	Group:   Convention,
	Level:   Warning,
	Summary: "The main data flow has no error link that reaches a tDie",
	Why: "Left to Talend, every failure ends in exit code 1 and a Java stack trace. An error link on the main flow is " +
		"where a job cleans up, says in its own words what failed, and chooses its exit code.",
	Fix: "Add an OnSubjobError link from the first component of the main flow, and end its branch in a tDie.",
	Quiet: "The main flow is the largest subjob that writes rows, outside tPrejob and tPostjob. The rule is quiet if the job " +
		"has none or is a service, or if an error link of that subjob can fail the job or reaches something that tlint " +
		"cannot see into.",
	Scope: Jobs,
	Check: checkUnguardedMainLoop,
})

func checkUnguardedMainLoop(p *Pass) {
	loads := p.MainLoads()
	guarded := func(node *flow.Node) bool { return node.Failure().Branches.Has(flow.Fails | flow.Unseen) }
	if len(loads) == 0 || p.IsService() || slices.ContainsFunc(loads, func(load *flow.Subjob) bool { return slices.ContainsFunc(load.Nodes, guarded) }) {
		return
	}
	start := loads[0].Start
	fix := "Add an OnSubjobError link from " + named(start) + " that ends in a tDie."
	if links := start.ErrorLinks(); len(links) > 0 {
		fix = endInDie(links[0])
	}
	p.Report(Finding{
		Place:   At(start),
		Message: "The main data flow, which starts at " + named(start) + ", has no error link that reaches a tDie, so the job does not choose how its failure ends.",
		Fix:     fix,
	})
}
