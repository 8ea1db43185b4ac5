package rules

import "fmt"

var _ = register(&Rule{
	ID:      "too-many-components",
	Group:   Core,
	Level:   Warning,
	Summary: "A canvas holds too many components",
	Why: "A job that does not fit on a screen cannot be reviewed, and cannot be restarted from the step that failed. " +
		"Studio also generates one Java method for each subjob, and a large one passes Java's limit of 64 KB.",
	Fix:      "Move each stage into a child job, and repeated groups into a joblet.",
	Quiet:    "Deactivated components and a joblet's ports do not count, and a joblet counts as one.",
	Scope:    Canvases,
	Options:  []Option{{OptionMax, "The most active components allowed."}},
	Defaults: Options{Max: 20},
	Check:    checkTooManyComponents,
})

func checkTooManyComponents(p *Pass) {
	if count := p.Design.ActiveComponents(); count > p.Options.Max {
		p.Report(Finding{
			Place:   p.AtJob(),
			Message: fmt.Sprintf("The %s has %d active components, more than the %d allowed, so it is hard to review and to restart.", p.Item.Kind, count, p.Options.Max),
			Fix:     "Move a stage into a child job or a joblet.",
		})
	}
}
