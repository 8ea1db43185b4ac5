package flow

import (
	"slices"

	"tlint/talend"
)

// Unheard returns the components of the normal path whose failure leads to none of these
// effects, such as Records or Alerts, in this job or in any parent. They come in running order.
func (j *Job) Unheard(wanted Effects) (nodes []*Node) {
	wanted |= Unseen
	var parentHears talend.Flag
	heard := func(node *Node) bool {
		failure := node.Failure()
		if failure.Heard.Has(wanted) || failure.Exit == Zero {
			return failure.Heard.Has(wanted)
		}
		if parentHears == talend.Unknown {
			parentHears = j.parentHears(wanted)
		}
		return parentHears == talend.On
	}
	for _, subjob := range j.SubjobsInOrder() {
		for _, node := range subjob.Nodes {
			if subjob.normal && node.liableToFail() && !heard(node) && !node.errorPassedTo(wanted) {
				nodes = append(nodes, node)
			}
		}
	}
	return nodes
}

// liableToFail reports whether the component does work that can go wrong, or fails on purpose.
func (n *Node) liableToFail() bool {
	return n.Own.Has(Works|Fails|Unseen) && !n.PassThrough && n.Role != talend.RolePrejob && n.Role != talend.RolePostjob
}

// parentHears is On if a failure of the job has one of these effects in a job above it.
func (j *Job) parentHears(wanted Effects) talend.Flag {
	if slices.ContainsFunc(j.Relays(false), func(relay Relay) bool {
		return relay.Tested || relay.Node.DieOnError() == talend.Unknown || relay.Failure != nil && relay.Failure.Heard.Has(wanted) ||
			relay.Exit != Zero && relay.Node.errorPassedTo(wanted)
	}) {
		return talend.On
	}
	return talend.Off
}

// errorPassedTo reports whether tPostjob, which runs after a failure too, reads the component's
// error on the way to one of these effects.
func (n *Node) errorPassedTo(wanted Effects) bool {
	return len(n.Job.Postjobs) > 0 && slices.ContainsFunc(n.readingsAfter(slices.Concat(ErrorResults, ChildResults)), func(reading Reading) bool {
		return reading.Node.Subjob.Under(talend.RolePostjob) && reading.Node.May.Has(wanted)
	})
}
