package flow

import (
	"slices"
	"strings"

	"tlint/talend"
)

// LoadWithoutRollback returns a load that the job commits by hand, and whose failure leads to
// no rollback; or nil. It is nil where the rollback may lie out of sight.
func (c *Connection) LoadWithoutRollback() *Node {
	job := c.Node.Job
	// A rollback on the normal path follows a test of the load's outcome.
	tested := slices.ContainsFunc(c.Rollbacks, func(rollback *Node) bool { return !rollback.InHandler() })
	if len(c.Commits) == 0 && !slices.ContainsFunc(job.Nodes, Doing(Commits)) || tested || c.Shared && !job.IsEntry() {
		return nil
	}
	for _, load := range c.Loads() {
		if heard := load.Failure().Heard; !heard.Has(Unseen) && (!c.Shared || !heard.Has(RunsJob)) && !c.RolledBackOnFailure(load) {
			return load
		}
	}
	return nil
}

// Lifecycle reports whether the connection is opened under tPrejob, and closed under tPostjob.
// Each is also true where it cannot be asked for: of a connection that a handler opens or that
// changes with each turn of a loop, of a type with no close, or of one that a parent may close.
func (c *Connection) Lifecycle() (opened, closed bool) {
	node, job := c.Node, c.Node.Job
	if node.Role != talend.RoleConnect || !node.Runs() || node.InHandler() || node.Loop != nil {
		return true, true
	}
	inPostjob := func(node *Node) bool { return node.Subjob.Under(talend.RolePostjob) }
	closeType := &talend.Component{Type: strings.TrimSuffix(node.Type, "Connection") + "Close", Generation: node.Generation}
	// A job that opens a shared connection and never uses it does so for its callers.
	forOthers := c.Shared && (len(c.Writers)+len(c.Inputs)+len(job.Calls) == 0 || !job.IsEntry())
	closed = slices.ContainsFunc(c.Closers(), inPostjob) || forOthers ||
		job.Model.Catalogue.Spec(closeType).Role != talend.RoleClose ||
		slices.ContainsFunc(job.Nodes, func(other *Node) bool { return inPostjob(other) && other.closesUnnamed() }) ||
		slices.ContainsFunc(job.Postjobs, func(postjob *Node) bool { return postjob.May.Has(Unseen) }) ||
		slices.ContainsFunc(job.readings["conn_"+node.Name], func(reading Reading) bool { return inPostjob(reading.Node) })
	return node.Subjob.Under(talend.RolePrejob) || inPostjob(node), closed
}

// closesUnnamed reports whether a close names itself as its connection, as Studio sometimes
// saves one, so that what it closes is unknown.
func (n *Node) closesUnnamed() bool {
	target := n.Component.Connection()
	return n.Role == talend.RoleClose && target != nil && target.Value == n.Component.Name
}
