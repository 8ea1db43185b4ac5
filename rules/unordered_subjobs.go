package rules

import "tlint/talend"

var _ = register(&Rule{
	ID:      "unordered-subjobs",
	Group:   Failure,
	Level:   Warning,
	Summary: "Subjobs depend on an order that no trigger sets",
	Why: "Subjobs that no trigger joins run in an order that the design does not define, and that can change when the job " +
		"is built again. Each also runs when the other has failed. A subjob whose only trigger is deactivated becomes one " +
		"of these, and runs unconditionally.",
	Fix:   "Join the subjobs with OnSubjobOk. Deactivate a whole branch, not only its first step.",
	Quiet: "The subjobs share no table, file or transaction, or both only add rows.",
	Check: checkUnorderedSubjobs,
})

func checkUnorderedSubjobs(p *Pass) {
	if len(p.Roots) < 2 {
		return
	}
	for _, root := range p.Roots {
		if cut := root.CutTrigger; cut != nil {
			p.Report(Finding{
				Place: At(root), Subject: "deactivated trigger",
				Message: "The " + cut.Kind.String() + " link from " + quoted(cut.Source) + " is deactivated, so " + named(root) + " now starts by itself on every run, in no set order.",
				Fix:     "Deactivate the subjob too, or give it a live trigger.",
			})
		}
	}
	for _, race := range p.Races() {
		writerRoot, otherRoot := race.Writer.Subjob.Root, race.Other.Subjob.Root
		if otherRoot.CutTrigger != nil || writerRoot.CutTrigger != nil {
			continue
		}
		tie := named(race.Writer) + " and " + named(race.Other) + " use the same " + race.Over
		fix := "Link OnSubjobOk from the end of the " + named(writerRoot) + " chain to " + named(otherRoot) + ", or the other way round if that is the order meant."
		if race.Other.Role == talend.RoleConnect {
			tie = named(race.Writer) + " needs the connection that " + named(race.Other) + " opens"
			fix = "Open it under a tPrejob, or link OnSubjobOk from the end of the " + named(otherRoot) + " chain to " + named(writerRoot) + "."
		}
		p.Report(Finding{
			Place: At(otherRoot), Subject: writerRoot.Name,
			Message: tie + ", but no trigger joins the subjobs " + named(writerRoot) + " and " + named(otherRoot) + ", so the design does not define their order.",
			Fix:     fix,
			Related: []Evidence{{At(race.Writer), named(race.Writer) + " writes to it"}, {At(race.Other), named(race.Other) + " uses it"}},
		})
	}
}
