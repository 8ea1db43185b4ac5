package flow

import (
	"cmp"
	"slices"
	"strings"

	"tlint/talend"
)

// committers returns everything in the job that commits the connection, or for all that tlint can see might.
func (c *Connection) committers() []*Node {
	job, found := c.Node.Job, slices.Clone(c.Commits)
	if c.Node.Is(talend.CommitsOnClose) {
		found = append(found, c.Closers()...)
		found = slices.DeleteFunc(found, func(node *Node) bool { return node.Role == talend.RoleRollback })
	}
	for _, writer := range c.Writers {
		if writer.Role == talend.RoleDBOutput {
			continue
		}
		sql := writer.SQL()
		if !sql.Readable || sql.Commits || sql.Calls || sql.Defines && c.Node.Is(talend.CommitsOnDDL) {
			found = append(found, writer)
		}
	}
	for node := range job.Running() {
		if node.Own.Has(Commits) || node.Spec == openSpec {
			found = append(found, node)
		}
	}
	for _, reading := range job.readings["conn_"+c.Node.Name] {
		found = append(found, reading.Node)
	}
	return found
}

// canFollow reports whether later can run once the writer has written, with nothing failing after that.
func canFollow(writer, later *Node) bool {
	switch {
	case later.Precedes(writer):
		return false
	case later.InHandler() && !writer.InHandler():
		return later.Subjob.UnderCatcher() && later.Job.runsOnSuccess(later.Subjob.Root)
	case writer.InHandler() && !later.InHandler():
		return later.Subjob.Root != writer.Subjob.Root || later.Subjob.rank.again || writer.chainGoesOn()
	}
	return true
}

// chainGoesOn reports whether the chain that an error branch hangs on can outlive the failure.
func (n *Node) chainGoesOn() bool {
	for trigger := n.Subjob.Trigger; trigger != nil && !trigger.To.Subjob.normal; trigger = trigger.From.Subjob.Trigger {
		if trigger.Kind.IsError() && slices.ContainsFunc(trigger.From.Subjob.Nodes, func(node *Node) bool { return node.Is(talend.DispatchesAnyway) }) {
			return true
		}
	}
	return n.Subjob.Parallel != nil
}

// Uncommitted returns the writers whose rows no commit can follow.
func (c *Connection) Uncommitted() (writers []*Node) {
	if c.AutoCommit != talend.Off || len(c.Writers) == 0 {
		return nil
	}
	committers := c.committers()
	// The last to run nearly always settles it.
	slices.SortFunc(committers, func(a, b *Node) int { return cmp.Compare(b.Subjob.rank.first[0], a.Subjob.rank.first[0]) })
	for _, writer := range c.Writers {
		if !slices.ContainsFunc(committers, func(commit *Node) bool { return canFollow(writer, commit) }) && writer.SurelyWrites() && !writer.needsNoCommit() {
			writers = append(writers, writer)
		}
	}
	if len(writers) > 0 && c.Shared && c.committedElsewhere() {
		return nil
	}
	return writers
}

// needsNoCommit recognises an error branch that deletes what the load wrote, and a scratch
// table: one that is made afresh, and read back in the same transaction to feed another output.
func (n *Node) needsNoCommit() bool {
	if n.Role == talend.RoleSQL {
		return n.InHandler() && n.SQL().Deletes
	}
	accesses := n.Accesses()
	if len(accesses) == 0 || accesses[0].Emptier == nil || !strings.HasPrefix(accesses[0].Emptier.Value, "DROP") {
		return false
	}
	return slices.ContainsFunc(n.Connection.Inputs, func(reader *Node) bool {
		return n.Precedes(reader) && reader.MayUse(accesses[0].Resource) && (reader.Subjob.FeedsLookup() || reader.RowEffects().Has(Records))
	})
}
