package flow

import (
	"iter"
	"slices"

	"tlint/talend"
)

// Unheard returns the components of the normal path whose failure leads to none of these
// effects, Records or Alerts: not in this job, a parent, or the child that failed. A request
// counts as an alert, as that is how a webhook is called. They come in running order.
func (j *Job) Unheard(wanted Effects) (nodes []*Node) {
	h := hearing{wanted | Unseen}
	for failure := range h.unheardIn(j) {
		if h.escapesChildren(failure.Node, h.unheardBelow) && (failure.Exit == Zero || !h.inParent(j)) {
			nodes = append(nodes, failure.Node)
		}
	}
	return nodes
}

// Unrecorded is Unheard for one failure within its own job: it asks no parent and no child.
func (f *Failure) Unrecorded() bool {
	h := hearing{wanted: Records | Unseen}
	return f.Node.Subjob.normal && f.Node.liableToFail() && !h.hears(f)
}

// hearing is a search for what failures lead to.
type hearing struct {
	wanted Effects
}

// hearingAt is a hearing that has come to one job.
type hearingAt struct {
	hearing
	job      *Job
	exitsJVM bool
}

// unheardIn yields the failures that the job itself does not hear.
func (h hearing) unheardIn(job *Job) iter.Seq[*Failure] {
	return func(yield func(*Failure) bool) {
		for _, subjob := range job.SubjobsInOrder() {
			if !subjob.normal {
				continue
			}
			for _, node := range subjob.NodesInOrder() {
				if !node.liableToFail() {
					continue
				}
				if failure := node.Failure(); !h.hears(&failure) && !yield(&failure) {
					return
				}
			}
		}
	}
}

// liableToFail reports whether the component does work that can go wrong, or fails on purpose.
func (n *Node) liableToFail() bool {
	return n.Own.Has(Works|Fails|Unseen) && !n.PassThrough && n.Role != talend.RolePrejob && n.Role != talend.RolePostjob
}

func (h hearing) hears(failure *Failure) bool {
	node := failure.Node
	if failure.Heard.Has(h.wanted) || h.wanted.Has(Alerts) && failure.Heard.Has(Records) && node.afterFailure((*Node).PathTo, h.mayAlert) != nil {
		return true
	}
	// tPostjob runs after a failure too, and can tell of it.
	return slices.ContainsFunc(node.Job.Postjobs, func(postjob *Node) bool {
		if h.wanted.Has(Alerts) {
			_, alert := postjob.PathTo(h.mayAlert)
			return alert != nil && !node.FailureEndsJVM()
		}
		return postjob.May.Has(h.wanted) && (failure.Heard.Has(Stores|Answers) || node.errorReadAfterwards())
	})
}

func (n *Node) errorReadAfterwards() bool {
	return slices.ContainsFunc(n.readingsAfter([]string{"_ERROR_MESSAGE", "_CHILD_RETURN_CODE"}), func(reading Reading) bool {
		return reading.Node.Subjob.Under(talend.RolePostjob)
	})
}

// mayAlert reports whether the component, or a job that it runs, may tell a person.
func (h hearing) mayAlert(start *Node) bool {
	return h.alertsOr(start, func(child hearingAt) bool {
		return start.Job.Model.alertsBelow.from(child, func(at hearingAt, next func(hearingAt) bool) bool {
			return slices.ContainsFunc(at.job.Nodes, func(node *Node) bool { return node.Subjob.normal && h.alertsOr(node, next) })
		})
	})
}

func (h hearing) alertsOr(node *Node, childAlerts func(hearingAt) bool) bool {
	return node.Own.Has(h.wanted) || node.Role == talend.RoleRequest || slices.ContainsFunc(node.Calls, func(call *Call) bool {
		child := call.Child()
		return !call.isDeclared() && (child == nil || childAlerts(hearingAt{hearing: h, job: child}))
	})
}

// escapesChildren is false for a component that runs only jobs that hear their own failures, or are not at hand.
func (h hearing) escapesChildren(node *Node, unheard func(hearingAt) bool) bool {
	return len(node.Calls) == 0 || slices.ContainsFunc(node.Calls, func(call *Call) bool {
		child := call.Child()
		return child != nil && unheard(hearingAt{hearing: h, job: child})
	})
}

func (h hearing) unheardBelow(start hearingAt) bool {
	return start.job.Model.unheardBelow.from(start, func(at hearingAt, next func(hearingAt) bool) bool {
		for failure := range h.unheardIn(at.job) {
			if h.escapesChildren(failure.Node, next) {
				return true
			}
		}
		return false
	})
}

func (h hearing) inParent(job *Job) bool {
	return job.Model.heardAbove.from(hearingAt{hearing: h, job: job}, func(at hearingAt, next func(hearingAt) bool) bool {
		for call := range at.job.Callers() {
			relay, die := call.relay(at.exitsJVM), call.Node.DieOnError()
			if relay.Tested || die == talend.Unknown || relay.Failure != nil && h.hears(relay.Failure) || die == talend.Off && call.Node.Recorded(ChildResults...) ||
				relay.Exit != Zero && next(hearingAt{h, call.Node.Job, relay.endsJVM()}) {
				return true
			}
		}
		return false
	})
}
