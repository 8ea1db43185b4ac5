package rules

import (
	"slices"
	"strings"

	"tlint/estate"
	"tlint/talend"
)

// MissingLoggingJoblet is the rule missing-logging-joblet.
var MissingLoggingJoblet = register(&Rule{
	ID:      "missing-logging-joblet",
	Group:   Core,
	Level:   Error,
	Summary: "A job lacks the team's logging joblet",
	Why: "A joblet that wraps tLogCatcher hears every exception, tDie and tWarn of the job that holds it, with no link " +
		"needed. It hears nothing from child jobs, so each job needs its own. Without it a failure leaves only a stack " +
		"trace on the console of whichever machine ran the job.",
	Fix: "Drag the logging joblet from the Palette onto the canvas. If there is none yet, create one that links a " +
		"tLogCatcher to a table or file. If your team's joblet has another name, set the option " +
		`below. Open Studio has no joblets: there, turn this rule off and enable missing-error-handler. "tlint init" does ` +
		"either for you.",
	Quiet: "The job is empty; the joblet is inside another joblet; or the job holds a joblet that is not at hand, which " +
		"might contain it. The logging joblet's own definition need not be at hand.",
	Harm:         FailsUnseen,
	AboutHandler: true,
	Scope:        Jobs,
	Options: []Option{
		{OptionJoblets, "Any one of these joblets satisfies the rule."},
		{OptionScope, `"all" jobs, or only "entry" jobs, which no other job calls.`},
	},
	Defaults:    Options{Joblets: []string{"jl_JobLogging"}},
	SharedCause: true,
	Check:       checkMissingLoggingJoblet,
})

func checkMissingLoggingJoblet(p *Pass) {
	isLogging := func(label string) bool { return slices.Contains(p.Options.Joblets, label) }
	for _, instance := range p.Instances {
		outOfSight := instance.Outcome == estate.NotAtHand || instance.Outcome == estate.Found && instance.Opaque
		if isLogging(instance.Key) || outOfSight {
			return
		}
	}
	if p.Design.ActiveComponents() == 0 || p.Options.EntryOnly && !p.IsEntry() {
		return
	}
	wanted := quoted(strings.Join(p.Options.Joblets, `" or "`))
	finding := Finding{
		Place:   p.AtJob(),
		Message: "The job has no " + wanted + " joblet, so its failures do not reach the team's log.",
		Fix:     addLoggingJobletFix(p, wanted),
	}
	for _, component := range p.Design.Components {
		switch {
		case !isLogging(component.Joblet().Key):
		case component.Active: // a file need not mark a joblet as one
			return
		default:
			finding.Position = component.Position
			finding.Message = "The logging joblet " + quoted(component.Name) + " is deactivated, so the job's failures do not reach the team's log."
			finding.Fix = "Right-click " + quoted(component.Name) + " and activate it."
		}
	}
	p.Report(finding)
}

// addLoggingJobletFix sends nobody to the Palette for a joblet that is not there.
func addLoggingJobletFix(p *Pass, wanted string) string {
	const alternatives = `; or name your own as joblets under [rules.missing-logging-joblet] in .tlint.toml; or run "tlint init".`
	drag := "Drag " + wanted + " from the Palette onto the canvas."
	outcomes := map[estate.Outcome]bool{}
	for _, label := range p.Options.Joblets {
		outcomes[p.Model.Estate.ResolveJoblet(p.Item, talend.Reference{Key: label}).Outcome] = true
	}
	switch {
	case outcomes[estate.Found]:
		return drag
	case outcomes[estate.InRecycleBin]:
		return "Restore " + wanted + " from the recycle bin, and drag it onto the canvas."
	case p.Item.Project.LacksJoblets:
		return `This project's edition of Studio has no joblets. Turn this rule off and enable missing-error-handler in .tlint.toml, or run "tlint init".`
	case outcomes[estate.NotAtHand]:
		return drag + " If there is no such joblet, create it" + alternatives
	}
	return "Create the joblet " + wanted + ", with a tLogCatcher linked to a table or file, and add it to the job" + alternatives
}
