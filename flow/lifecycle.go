package flow

import "slices"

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
