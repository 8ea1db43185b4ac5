package rules

import "tlint/talend"

var _ = register(&Rule{
	ID:      "die-does-not-stop",
	Group:   Failure,
	Level:   Warning,
	Cost:    CostsRun,
	Summary: "A tDie under tPrejob does not stop the main job",
	Why: "A tDie ends only its own chain of triggers. After one under tPrejob, Talend still starts every main subjob, " +
		"without the connection, context or check that the prejob was to provide. The job exits 1, but only after it has " +
		"done its work.",
	Fix: `Tick "Exit the JVM immediately" under the tDie's Advanced settings, or move the check to the head of the main ` +
		"chain.",
	Quiet:  "The tDie, or a catcher that hears it, exits the JVM; or the job has no main subjob.",
	Harm:   PartialLoad,
	Action: "Stop the job when its set-up fails",
	Scope:  Jobs,
	Check:  checkDieDoesNotStop,
})

func checkDieDoesNotStop(p *Pass) {
	if len(p.Roots) == 0 {
		return
	}
	for die := range p.Running(talend.RoleDie) {
		if !die.Subjob.Under(talend.RolePrejob) {
			continue
		}
		if p.Solver.EndsJVM(die) {
			continue
		}
		main := p.Roots[0]
		p.Report(Finding{
			Place:   AtSetting(die, "EXIT_JVM"),
			Message: named(die) + " is under tPrejob, so it ends only the prejob, and the main job still starts.",
			Fix:     `Tick "Exit the JVM immediately" under its Advanced settings, which also skips tPostjob; or move this step to the head of the main chain.`,
			Edits:   tick(die, "EXIT_JVM", "Exit the JVM immediately"),
			Flow:    append(chainTo(die, "ends the prejob"), Evidence{At(main), named(main) + " starts all the same"}),
		})
	}
}
