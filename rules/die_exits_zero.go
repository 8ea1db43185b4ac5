package rules

import (
	"fmt"
	"slices"

	"tlint/code"
	"tlint/flow"
	"tlint/solver"
	"tlint/talend"
)

var _ = register(&Rule{
	ID:      "die-exits-zero",
	Group:   Failure,
	Level:   Error,
	Cost:    CostsRun,
	Summary: "An error path ends the job with exit code 0",
	Why: "The scheduler reads 0 as success. Unix keeps only the low byte of an exit code, so a tDie code of 256 or 512 is " +
		"0 too.",
	Fix:    "Use a code from 1 to 255.",
	Quiet:  "The exit is not in an error branch, on a reject link or in a branch for a child's failure; or a later root or a tPostjob turns the tDie's code into 1.",
	Harm:   FalseSuccess,
	Action: "Give failures an exit code other than 0",
	Check:  checkDieExitsZero,
})

func checkDieExitsZero(p *Pass) {
	for node := range p.Running(talend.RoleDie, talend.RoleCode) {
		if !handlesFailure(node) {
			continue
		}
		if exitCode, _ := node.DieCode(); node.Role == talend.RoleDie && node.DieCodeIsZero() && p.Solver.Failure(node).Exit() == solver.Zero {
			p.Report(Finding{
				Place:   AtSetting(node, "CODE"),
				Message: fmt.Sprintf("%s handles a failure with code %d, so the job exits 0 and the scheduler sees success.", named(node), exitCode),
				Fix:     "Set its Error code to a number from 1 to 255.",
				Flow:    chainTo(node, "exits with status 0"),
			})
		}
		for _, script := range node.Scripts {
			if onlyExitsZero(script.Endings) {
				p.Report(Finding{
					Place:   within(node, script.Locate("exit")),
					Message: named(node) + " handles a failure with System.exit(0), so the scheduler sees success.",
					Fix:     "Replace the call with a tDie.",
					Flow:    chainTo(node, "exits with status 0"),
				})
			}
		}
	}
}

// handlesFailure reports whether the component runs because of an error, a failed child or a bad row.
func handlesFailure(node *flow.Node) bool {
	if node.OnErrorPath() || takesRejects(node) {
		return true
	}
	return node.AnswersFailure() && !node.InHandler() // a catcher of warnings handles none
}

// onlyExitsZero is false for code that chooses between success and failure.
func onlyExitsZero(endings []code.Ending) bool {
	return len(endings) > 0 && !slices.ContainsFunc(endings, func(ending code.Ending) bool { return ending.Kind != code.ExitZero })
}

// takesRejects reports whether the component's rows come straight from a reject link.
func takesRejects(node *flow.Node) bool {
	input := node.RowInput()
	return input != nil && input == input.From.RejectLink()
}
