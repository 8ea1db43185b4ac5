package solver

import (
	"cmp"
	"slices"

	"tlint/code"
	"tlint/flow"
)

// flagSet has a bit for each of a job's failure flags. Past 16, flags share their bits.
type flagSet uint16

const flagBits = 16

// flagUse is what one component does with the job's failure flags.
type flagUse struct {
	tests, sets, completes, onError flagSet
}

// findFlags notes what each component does with the job's failure flags.
func (j *solvedJob) findFlags() {
	flags := slices.SortedFunc(j.FailureFlags(), func(a, b code.Variable) int {
		return cmp.Or(cmp.Compare(a.Scope, b.Scope), cmp.Compare(a.Name, b.Name))
	})
	used := 0
	for _, flag := range flags {
		if j.assignFlag(flag, 1<<(used%flagBits)) {
			used++
		}
	}
}

// useOf returns a component's use of the flags, for findFlags to fill in.
func (j *solvedJob) useOf(node *flow.Node) *flagUse {
	if j.flagUses == nil {
		j.flagUses = make([]flagUse, len(j.Nodes))
	}
	return &j.flagUses[node.Index]
}

func (j *solvedJob) flagsOf(node *flow.Node) flagUse {
	if j.flagUses == nil {
		return flagUse{}
	}
	return j.flagUses[node.Index]
}

// assignFlag gives a flag its bit, unless no failure can change its value.
func (j *solvedJob) assignFlag(flag code.Variable, bit flagSet) (assigned bool) {
	testers := j.FlagTesters(flag)
	if owner := j.Node(flow.KeyOwner(flag.Name)); owner != nil && tellsOfThrow(flag.Name[len(owner.Name):]) {
		j.useOf(owner).onError |= bit
		assigned = true
	}
	var last *flow.Node // of the normal path
	for _, setter := range j.FlagSetters(flag) {
		if setter.InHandler() || setter.Subjob.HasSeveralTriggers() {
			j.useOf(setter).sets |= bit
			assigned = true
		} else if last == nil || last.Precedes(setter) {
			last = setter
		}
	}
	// Only another chain than the setter's own can see that it was skipped.
	if last != nil && slices.ContainsFunc(testers, func(tester *flow.Node) bool { return tester.Subjob.Root != last.Subjob.Root }) {
		j.useOf(last).completes |= bit
		j.flagsAtStart |= bit
		assigned = true
	}
	for _, tester := range testers {
		if assigned {
			j.useOf(tester).tests |= bit
		}
	}
	return assigned
}

func tellsOfThrow(result string) bool {
	return result == flow.ErrorMessage || slices.Contains(flow.ChildResults, result)
}

// after returns the job's state once a component has set or read its flags.
func (use flagUse) after(step *flow.Step, job jobState) jobState {
	if job.faulted && job.flags&use.tests != 0 {
		job.alarmed = true
	}
	switch {
	case job.alarmed:
		job.flags = 0 // they no longer matter, so runs need not be told apart by them
	case step.Kind != step.Node.WorkStep():
	case step.Handling:
		job.flags |= use.sets
	default:
		job.flags &^= use.completes
	}
	return job
}
