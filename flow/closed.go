package flow

import "tlint/talend"

// UseAfterClose is a write on a connection that has been closed.
type UseAfterClose struct {
	Closer, Writer *Node
	// Repeats is the row or Iterate link that runs the closer again, where that is the cause.
	Repeats *Edge
}

// UsesAfterClose returns, for each closer, one write that surely comes after it.
func (c *Connection) UsesAfterClose() (uses []UseAfterClose) {
	if c.Node.AutoCommitDefault == talend.Unknown || c.Node.Subjob.rank.again {
		return nil
	}
	for _, closer := range c.Closers() {
		if closer.InHandler() {
			// The normal path has ended, so only what the branch goes on to can come after.
			if _, writer := closer.Subjob.Start.PathTo(func(node *Node) bool { return node.writesOn(c) && closer.Precedes(node) }); writer != nil && closer.AlwaysRunsWith(writer) {
				uses = append(uses, UseAfterClose{Closer: closer, Writer: writer})
			}
			continue
		}
		for _, writer := range c.Writers {
			if use, found := c.useAfter(closer, writer); found {
				uses = append(uses, use)
				break
			}
		}
	}
	return uses
}

func (n *Node) writesOn(c *Connection) bool {
	return n.Connection == c && (n.Role == talend.RoleDBOutput || n.Role == talend.RoleSQL || n.Role == talend.RoleProcedure)
}

func (c *Connection) useAfter(closer, writer *Node) (UseAfterClose, bool) {
	if writer.InHandler() || writer.Role == talend.RoleUnknown {
		return UseAfterClose{}, false
	}
	use := UseAfterClose{Closer: closer, Writer: writer}
	if rows := closer.RowInput(); rows != nil && writer.Subjob == closer.Subjob && !closer.GetsOneRow() {
		use.Repeats = rows
		return use, true
	}
	if loop := closer.Loop; loop != nil && !loop.TurnsOnce() && writer.InLoop(loop) && !c.Node.InLoop(loop) {
		use.Repeats = loop
	}
	return use, (use.Repeats != nil || closer.Precedes(writer) && c.Node.Precedes(closer)) && closer.AlwaysRunsWith(writer)
}
