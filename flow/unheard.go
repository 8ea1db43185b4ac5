package flow

import (
	"slices"

	"tlint/talend"
)

// Unheard returns the components of the normal path whose failure leads to none of these
// effects, Records or Alerts: not in this job, a parent, or the child that failed. A request
// counts as an alert, as that is how a webhook is called. They come in running order.
func (j *Job) Unheard(wanted Effects) (nodes []*Node) {
	h := hearing{wanted: wanted | Unseen, children: map[*Job]bool{j: true}}
	var parentHears *bool
	h.eachUnheard(j, func(failure *Failure) bool {
		if failure.Exit != Zero && parentHears == nil {
			parentHears = new(h.inParent(j))
		}
		if failure.Exit == Zero || !*parentHears {
			nodes = append(nodes, failure.Node)
		}
		return true
	})
	return nodes
}

// Unrecorded is Unheard for one failure within its own job: it asks no parent and no child.
func (f *Failure) Unrecorded() bool {
	h := hearing{wanted: Records | Unseen}
	return f.Node.Subjob.normal && f.Node.liableToFail() && !h.hears(f)
}

// hearing is a search for what failures lead to.
type hearing struct {
	wanted   Effects
	children map[*Job]bool // whether each hears all of its own failures
}

// eachUnheard visits the failures that neither the job nor its children hear, and reports
// whether it got through them all.
func (h *hearing) eachUnheard(job *Job, visit func(*Failure) bool) bool {
	for _, subjob := range job.SubjobsInOrder() {
		if !subjob.normal {
			continue
		}
		for _, node := range subjob.NodesInOrder() {
			if !node.liableToFail() {
				continue
			}
			if failure := node.Failure(); !h.hears(&failure) && !h.inChildren(node) && !visit(&failure) {
				return false
			}
		}
	}
	return true
}

// liableToFail reports whether the component does work that can go wrong, or fails on purpose.
func (n *Node) liableToFail() bool {
	return n.Own.Has(Works|Fails|Unseen) && !n.PassThrough && n.Role != talend.RolePrejob && n.Role != talend.RolePostjob
}

func (h *hearing) hears(failure *Failure) bool {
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
func (h *hearing) mayAlert(start *Node) bool {
	var seen []*Job
	for pending := []*Node{start}; len(pending) > 0; pending = pending[1:] {
		node := pending[0]
		if node.Own.Has(h.wanted) || node.Role == talend.RoleRequest {
			return true
		}
		for _, call := range node.Calls {
			switch child := call.Child(); {
			case call.isDeclared() || slices.Contains(seen, child):
			case child == nil:
				return true
			default:
				seen = append(seen, child)
				pending = append(pending, slices.DeleteFunc(slices.Collect(child.Running()), (*Node).InHandler)...)
			}
		}
	}
	return false
}

func (c *Call) isDeclared() bool {
	_, declared := c.declaration()
	return declared
}

// inChildren reports whether the component runs only jobs that hear their own failures, or are not at hand.
func (h *hearing) inChildren(node *Node) bool {
	return len(node.Calls) > 0 && !slices.ContainsFunc(node.Calls, func(call *Call) bool {
		child := call.Child()
		if _, known := h.children[child]; child != nil && !known {
			h.children[child] = true // so that a ring of calls ends
			h.children[child] = h.eachUnheard(child, func(*Failure) bool { return false })
		}
		return child != nil && !h.children[child]
	})
}

func (h *hearing) inParent(job *Job) bool {
	return slices.ContainsFunc(job.Relays(false), func(relay Relay) bool {
		return relay.Tested || relay.Node.DieOnError() == talend.Unknown || relay.Failure != nil && h.hears(relay.Failure) ||
			relay.Node.DieOnError() == talend.Off && relay.Node.Recorded(ChildResults...)
	})
}
