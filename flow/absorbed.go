package flow

import (
	"slices"

	"tlint/talend"
)

// Absorbed returns each way in which an error link of the job turns a failure into exit 0:
// one for the OnComponentError links of a component, and one for a subjob's OnSubjobError links.
func (j *Job) Absorbed() (absorbed []Failure) {
	for _, subjob := range j.Subjobs {
		if !subjob.runs || subjob.UnderCatcher() { // under a catcher the job has failed already
			continue
		}
		judgedSubjob := subjob.Start.Link(talend.OnSubjobError) == nil
		for _, node := range subjob.Nodes {
			hasOwnLink := node.Link(talend.OnComponentError) != nil
			if node.Role == talend.RoleDie || !hasOwnLink && judgedSubjob {
				continue
			}
			judgedSubjob = judgedSubjob || !hasOwnLink
			if failure := node.Failure(); !failure.Heard.Has(Fails|ExitsZero|Answers|Unseen) && !node.missedLater() && !failure.doomsBranch() {
				absorbed = append(absorbed, failure)
			}
		}
	}
	return absorbed
}

// missedLater reports whether another chain is sure to crash, unhandled, for want of the
// connection that this component opens.
func (n *Node) missedLater() bool {
	if n.Role != talend.RoleConnect || n.Connection == nil {
		return false
	}
	return slices.ContainsFunc(slices.Concat(n.Connection.Writers, n.Connection.Inputs), func(user *Node) bool {
		return user.OnMainPath() && user.Subjob.Root != n.Subjob.Root && user.Subjob.guard == nil && user.Loop == nil &&
			len(user.ErrorLinks()) == 0 && user.swallower() == nil
	})
}

// doomsBranch reports whether the component's own error branch is sure to throw, unhandled, on
// the transaction that the failure has aborted.
func (f *Failure) doomsBranch() bool {
	connection := f.Node.Connection
	if connection == nil || !connection.AbortsOnError() || f.Links[0].Kind != talend.OnComponentError {
		return false
	}
	_, next := f.Links[0].To.SurePathTo(func(node *Node) bool { return node.Connection == connection })
	return next != nil && !connection.undoes(next) && next.DieOnError() == talend.On && len(next.ErrorLinks()) == 0
}
