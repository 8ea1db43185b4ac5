package rules

import (
	"strconv"

	"tlint/internal/phrase"
)

var _ = register(&Rule{
	ID:      "unsafe-retry",
	Group:   Convention,
	Level:   Warning,
	Summary: "A retry loop has no wait, no bound, or too many attempts",
	Why: "Retries with no pause are used up within a second, and add to the load on a system that is already failing. With " +
		"no bound, a lasting fault makes the job hang instead of fail, so no alert fires.",
	Fix: "Use a tLoop of type While whose condition also counts the attempts, put a tSleep on the branch that follows a " +
		"failure, and end in a tDie when the attempts run out.",
	Quiet: "The loop is no retry: no step in it has its failure swallowed and tested, the step gets different work on each " +
		"turn, or nothing in a turn can end the loop. A limit that comes from a variable counts as a bound.",
	Options:  []Option{{OptionMax, "The most attempts allowed."}},
	Defaults: Options{Max: 5},
	Check:    checkUnsafeRetry,
})

func checkUnsafeRetry(p *Pass) {
	for _, retry := range p.Retries() {
		var faults, fixes []string
		if !retry.Waits {
			faults, fixes = append(faults, "no wait"), append(fixes, "a tSleep after each failure")
		}
		limit := strconv.Itoa(p.Options.Max)
		if !retry.Bounded {
			faults, fixes = append(faults, "no bound"), append(fixes, "a limit of "+limit+" attempts")
		} else if retry.Attempts > p.Options.Max {
			faults, fixes = append(faults, "more than "+limit+" attempts"), append(fixes, "a limit of "+limit+" attempts")
		}
		if len(faults) > 0 {
			p.Report(Finding{
				Place:   At(retry.Loop.From),
				Message: named(retry.Loop.From) + " retries " + named(retry.Step) + " with " + phrase.And(faults) + ", so a lasting fault is hammered or hidden.",
				Fix:     "Give the loop " + phrase.And(fixes) + ".",
				Related: evidence(At(retry.Step), named(retry.Step)+" is tried again when it fails"),
			})
		}
	}
}
