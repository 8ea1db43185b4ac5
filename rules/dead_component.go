package rules

import "tlint/internal/phrase"

var _ = register(&Rule{
	ID:      "dead-component",
	Group:   Convention,
	Level:   Warning,
	Summary: "A component is deactivated, or never runs",
	Why: "A reader cannot tell whether a dead step is a leftover or was switched off for a test and forgotten. One that is " +
		"active but never started is worse, as it looks as if it runs.",
	Fix:   "Delete it: Git keeps the old design. If it should run, activate it and link it in.",
	Quiet: "A joblet's ports do not count. Dead components that are linked to each other give one finding.",
	Scope: Canvases,
	Check: checkDeadComponent,
})

func checkDeadComponent(p *Pass) {
	for _, group := range p.DeadGroups() {
		names, deactivated := make([]string, len(group)), 0
		for i, component := range group {
			if names[i] = component.Name; !component.Active {
				deactivated++
			}
		}
		state, fix := [2]string{" never runs, as nothing starts it.", " never run, as nothing starts them."}, "link"
		if deactivated == len(group) {
			state, fix = [2]string{" is deactivated.", " are deactivated."}, "activate"
		} else if deactivated > 0 {
			state[1], fix = " are deactivated or never run.", "activate"
		}
		plural := min(len(group)-1, 1)
		p.Report(Finding{
			Place:   OnComponent(p.Item, group[0], group[0].Position),
			Message: phrase.List(names, maxNamed) + state[plural],
			Fix:     "Delete what is not needed, and " + fix + " the rest.",
		})
	}
}
