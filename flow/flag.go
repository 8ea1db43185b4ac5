package flow

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"tlint/code"
)

// A failure flag is a variable on which a failure of the job is conditional: an error branch sets
// "failed", say, and a RunIf under tPostjob reads it and leads to a tDie.

// flagSet has a bit for each of a job's failure flags. Past 16, flags share their bits.
type flagSet uint16

const flagBits = 16

// jobFlags are a job's failure flags.
type jobFlags struct {
	testers map[code.Variable][]*Node
	// atStart are those that a run sets on its way, and so leaves unset if it fails first.
	atStart flagSet
}

// flagUse is what one component does with the job's failure flags.
type flagUse struct {
	tests, sets, completes, onError flagSet
}

// FailureFlags yields the variables on which a failure of the job is conditional, in no set order.
func (j *Job) FailureFlags() iter.Seq[code.Variable] { return maps.Keys(j.flags.testers) }

// findFailureFlags needs each component's May effects. It returns the components that set a flag.
func (j *Job) findFailureFlags() (setters []*Node) {
	for node := range j.Running() {
		for _, edge := range node.Out {
			if edge.Guard != nil && edge.CanFire() && edge.To.May.Has(Fails) {
				j.noteFlagTest(node, edge.Guard)
			}
		}
		for i := range node.Scripts {
			script := &node.Scripts[i]
			if script.Use == Program && node.Own.Has(Fails) || script.Use == Condition && node.May.Has(Fails) {
				j.noteFlagTest(node, script)
			}
		}
	}
	if j.flags.testers == nil {
		return nil
	}
	flags := slices.SortedFunc(j.FailureFlags(), func(a, b code.Variable) int {
		return cmp.Or(cmp.Compare(a.Scope, b.Scope), cmp.Compare(a.Name, b.Name))
	})
	used := 0
	for _, flag := range flags {
		flagSetters := append(j.fillers(flag), j.sets[flag]...)
		setters = append(setters, flagSetters...)
		if j.assignFlag(flag, flagSetters, 1<<(used%flagBits)) {
			used++
		}
	}
	return setters
}

func (j *Job) noteFlagTest(tester *Node, script *Script) {
	for _, read := range script.Reads {
		if !read.Used {
			continue
		}
		if j.flags.testers == nil {
			j.flags.testers = map[code.Variable][]*Node{}
		}
		flag := tester.InlinedVariable(read.Variable)
		j.flags.testers[flag] = append(j.flags.testers[flag], tester)
	}
}

// assignFlag gives a flag its bit, unless no failure can change its value.
func (j *Job) assignFlag(flag code.Variable, setters []*Node, bit flagSet) (assigned bool) {
	testers := j.flags.testers[flag]
	if owner := j.byName[KeyOwner(flag.Name)]; owner != nil && tellsOfThrow(flag.Name[len(owner.Name):]) {
		owner.flags.onError |= bit
		assigned = true
	}
	var last *Node // of the normal path
	for _, setter := range setters {
		if setter.InHandler() || setter.Subjob.HasSeveralTriggers() {
			setter.flags.sets |= bit
			assigned = true
		} else if last == nil || last.Precedes(setter) {
			last = setter
		}
	}
	// Only another chain than the setter's own can see that it was skipped.
	if last != nil && slices.ContainsFunc(testers, func(tester *Node) bool { return tester.Subjob.Root != last.Subjob.Root }) {
		last.flags.completes |= bit
		j.flags.atStart |= bit
		assigned = true
	}
	for _, tester := range testers {
		if assigned {
			tester.flags.tests |= bit
		}
	}
	return assigned
}

func tellsOfThrow(result string) bool {
	return result == ErrorMessage || slices.Contains(ChildResults, result)
}

var fillingMethods = []string{"add", "addAll", "append", "incrementAndGet", "set"}

// fillers returns the components whose Java adds to a list or counter that is kept in globalMap.
func (j *Job) fillers(flag code.Variable) (nodes []*Node) {
	if flag.Scope != code.Global {
		return nil
	}
	for _, reading := range j.readings[flag.Name] {
		calls := func(method string) bool { return code.Mentions(reading.Script.Source, method) }
		if reading.Script.Acts && slices.ContainsFunc(fillingMethods, calls) {
			nodes = append(nodes, reading.Node)
		}
	}
	return nodes
}

// after returns the job's state once a component has set or read its flags.
func (use flagUse) after(step *Step, job jobState) jobState {
	if job.faulted && job.flags&use.tests != 0 {
		job.alarmed = true
	}
	switch {
	case step.Kind != step.Node.workStep():
	case step.handling:
		job.flags |= use.sets
	default:
		job.flags &^= use.completes
	}
	return job
}
