package audit

import (
	"tlint/estate"
	"tlint/flow"
	"tlint/rules"
	"tlint/talend"
)

// noCatcher is the kind of a cause that is no finding: a failure that nothing records.
const noCatcher = -2

// fate is what a job makes of a failure that nothing has recorded yet.
type fate uint8

const (
	heard   fate = iota // it is recorded or answered, or tlint cannot tell
	escapes             // the job exits non-zero, so a caller may yet record it
	buried              // the job exits 0, so nobody ever will
)

func fateOf(failure flow.Failure) fate {
	switch {
	case failure.Heard.Has(flow.Answers) || !failure.Unrecorded():
		return heard
	case failure.Exit == flow.Zero:
		return buried
	}
	return escapes
}

// fateOfChild is what a tRunJob makes of a child that exits non-zero.
func fateOfChild(node *flow.Node) fate {
	switch die := node.DieOnError(); {
	case die == talend.On:
		return fateOf(node.Failure())
	case die == talend.Off && !node.Tested(flow.ChildResults...) && !node.Recorded(flow.ChildResults...):
		return buried
	}
	return heard
}

// ownFates tells which fates the failures of a job's own components meet.
func ownFates(job *flow.Job) (met [buried + 1]bool) {
	for node := range job.Running() {
		if len(node.Calls) == 0 {
			met[fateOf(node.Failure())] = true
		}
	}
	return met
}

// mutedJoblet returns a joblet of the job whose tLogCatcher records nothing, or noDesign. To
// mend it cures every job that holds it.
func (b *builder) mutedJoblet(job int) int {
	for _, catcher := range b.flows[job].Hearing(flow.Exception) {
		if catcher.Node != nil && catcher.Node.Instance != nil && !catcher.May.Has(flow.Records|flow.Unseen) {
			return b.find(catcher.Node.Instance.Resolution)
		}
	}
	return noDesign
}

// unseenCauses follows each unrecorded failure up the calls, until a job records it, buries it,
// or is an entry job. It asks flow, so it does not depend on which rules are on. Job.Unheard
// will not do for this: it lets one parent that hears excuse a child, whatever the others do.
func (b *builder) unseenCauses() (causes []cause) {
	add := func(job, design int) {
		if joblet := b.mutedJoblet(design); joblet != noDesign {
			design = joblet
		}
		b.Designs[design].NeedsCatcher = true
		causes = append(causes, cause{job: job, harm: rules.FailsUnseen, design: design, kind: noCatcher})
	}
	met := make([][buried + 1]bool, len(b.Designs))
	estate.Each(len(met), func(at int) {
		if b.flows[at] != nil && !b.Designs[at].Joblet {
			met[at] = ownFates(b.flows[at])
		}
	})
	var pending []int
	for at := range met {
		if met[at][buried] {
			add(at, at)
		}
		if met[at][escapes] {
			pending = append(pending, at)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		child := pending[0]
		if b.Designs[child].Entry {
			add(child, child)
		}
		for call := range b.flows[child].Callers() {
			parent, audited := b.index[call.Node.Job.Item]
			if !audited || b.flows[parent] == nil || call.Node.InHandler() {
				continue
			}
			switch fate := fateOfChild(call.Node); {
			case fate == buried:
				add(parent, child)
			case fate == escapes && !met[parent][escapes]:
				met[parent][escapes], pending = true, append(pending, parent)
			}
		}
	}
	return causes
}
