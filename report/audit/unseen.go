package audit

import (
	"tlint/flow"
	"tlint/internal/parallel"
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

// fateAt is a fate that a child's failure meets, with the job at the other end of the call.
type fateAt struct {
	job  int
	fate fate
}

// fatesIn tells which fates the failures of a job's own components meet, and those of its children.
func (b *builder) fatesIn(job *flow.Job) (met [buried + 1]bool, children []fateAt) {
	for node := range job.Running() {
		if len(node.Calls) == 0 {
			met[fateOf(node.Failure())] = true
		}
	}
	for _, call := range job.Calls {
		if child := b.find(call.Resolution); child != noDesign && !call.Node.InHandler() {
			children = append(children, fateAt{child, fateOfChild(call.Node)})
		}
	}
	return met, children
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
	met, children := make([][buried + 1]bool, len(b.Designs)), make([][]fateAt, len(b.Designs))
	parallel.Each(len(met), func(at int) {
		if b.flows[at] != nil && !b.Designs[at].Joblet {
			met[at], children[at] = b.fatesIn(b.flows[at])
		}
	})
	var pending []int
	parents := make([][]fateAt, len(b.Designs))
	for at := range met {
		for _, child := range children[at] {
			parents[child.job] = append(parents[child.job], fateAt{at, child.fate})
		}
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
		for _, parent := range parents[child] {
			switch {
			case parent.fate == buried:
				add(parent.job, child)
			case parent.fate == escapes && !met[parent.job][escapes]:
				met[parent.job][escapes], pending = true, append(pending, parent.job)
			}
		}
	}
	return causes
}
