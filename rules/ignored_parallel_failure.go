package rules

import (
	"slices"

	"tlint/flow"
	"tlint/solver"
	"tlint/talend"
)

var _ = register(&Rule{
	ID:      "ignored-parallel-failure",
	Group:   Failure,
	Level:   Error,
	Cost:    CostsRun,
	Summary: "A tParallelize branch can fail while the job reports success",
	Why: "With its Die on error box off, which is how most are saved, tParallelize keeps a branch's failure to itself. The " +
		"other branches finish, the Synchronize link fires as if all had worked, and the job exits 0. Die on child error " +
		"on a tRunJob in the branch does not help.",
	Fix: `Tick the Die on error box of the tParallelize, which Studio labels "Die when one of the parallelized subjobs ` +
		`fails". Or give each branch an error link that reaches a tDie, which fails the job but still lets Synchronize fire.`,
	Quiet:  "The branches only print or sleep, or every failure in them reaches a tDie.",
	Harm:   FalseSuccess,
	Action: "Fail the job when a parallel branch fails",
	Check:  checkIgnoredParallelFailure,
})

func checkIgnoredParallelFailure(p *Pass) {
	if !p.Holds(talend.RoleParallelize) {
		return
	}
	var plain, unlikely []*flow.Node // to throw, and so as examples
	for node := range p.Running() {
		if node.Role == talend.RoleCode || node.DieOnError() == talend.Off {
			unlikely = append(unlikely, node)
		} else {
			plain = append(plain, node)
		}
	}
	reported := map[*flow.Node]bool{}
	for _, node := range slices.Concat(plain, unlikely) {
		parallel := node.Swallower()
		if parallel == nil || parallel.DieOnError() != talend.Off || reported[parallel] {
			continue
		}
		if node.InHandler() || !node.Own.Has(flow.Works) {
			continue
		}
		if node.Role == talend.RoleRunJob && node.DieOnError() == talend.Off {
			continue // it cannot throw, which is the concern of ignored-child-failure
		}
		if p.Solver.Failure(node).Exit() != solver.Zero {
			continue
		}
		reported[parallel] = true
		boxes := named(parallel)
		if outer := parallel.Swallower(); outer != nil {
			boxes += " and on " + named(outer)
		}
		p.Report(Finding{
			Place:   atDieBox(parallel),
			Message: named(parallel) + " has Die on error off, so when a branch such as " + named(node) + " fails, the job goes on and exits 0.",
			Fix:     "Tick Die on error on " + boxes + ", or give each branch an error link to a tDie.",
			Edits:   tickDie(parallel),
			Flow:    append(chainTo(node, "fails"), Evidence{atDieBox(parallel), named(parallel) + " swallows the failure: exit 0"}),
		})
	}
}
