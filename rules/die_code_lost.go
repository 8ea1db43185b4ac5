package rules

import (
	"fmt"

	"tlint/flow"
	"tlint/talend"
)

var _ = register(&Rule{
	ID:      "die-code-lost",
	Group:   Failure,
	Level:   Note,
	Summary: "A tPostjob turns a tDie's exit code into 1",
	Why: "Talend erases the exit code before it runs tPostjob. The job still fails, but a scheduler or parent that tells " +
		"failures apart by their code always sees 1.",
	Fix: "Note the code in a global variable, and raise it from a tDie at the end of the tPostjob chain, behind a RunIf on that variable.",
	Quiet: "The code is 1 or Studio's default, 4; or the tDie exits the JVM or is itself under tPostjob. A job gets one " +
		"finding.",
	Scope: Jobs,
	Check: checkDieCodeLost,
})

func checkDieCodeLost(p *Pass) {
	if len(p.Postjobs) == 0 {
		return
	}
	for die := range p.Running(talend.RoleDie) {
		exitCode, known := die.DieCode()
		if !known || exitCode == 1 || exitCode == flow.DefaultDieCode {
			continue // its author chose no code that matters
		}
		if die.Subjob.Under(talend.RolePostjob) {
			continue
		}
		if p.Solver.EndsJVM(die) {
			continue // tPostjob is never reached
		}
		p.Report(Finding{
			Place:   AtSetting(die, "CODE"),
			Message: fmt.Sprintf("%s sets exit code %d, but %s has a tPostjob, so it exits 1 instead.", named(die), exitCode, quoted(p.Item.Label)),
			Fix:     "If a caller needs the code, note it in a global variable, and raise it again from a tDie at the end of the tPostjob chain, behind a RunIf on that variable.",
			Flow:    append(pathFrom(die, "sets the code"), Evidence{At(p.Postjobs[0]), "the code is erased before " + named(p.Postjobs[0]) + " runs"}),
		})
		return
	}
}
