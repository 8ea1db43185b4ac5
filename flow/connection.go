package flow

import (
	"cmp"
	"slices"
	"strings"

	"tlint/code"
	"tlint/talend"
)

// Connection is a connection component and the running components that use it.
type Connection struct {
	Node *Node
	// AutoCommit is Unknown where the type has no such setting, or it is set from an expression.
	AutoCommit talend.Flag
	Shared     bool
	// Writers are all that are not inputs, commits, rollbacks or closes.
	Writers, Inputs, Commits, Rollbacks, Closes []*Node
}

func (j *Job) findConnections() {
	open := func(node *Node) *Connection {
		if node.Connection == nil {
			node.Connection = &Connection{Node: node, AutoCommit: autoCommit(node), Shared: node.Params.Flag("USE_SHARED_CONNECTION", talend.Off) != talend.Off}
			j.Connections = append(j.Connections, node.Connection)
		}
		return node.Connection
	}
	for node := range j.Running(talend.RoleConnect) {
		open(node)
	}
	for node := range j.Running() {
		opener, _ := node.ConnectionTarget()
		if opener == nil || node.Connection != nil {
			continue
		}
		connection := open(opener)
		users := &connection.Writers
		switch node.Role {
		case talend.RoleDBInput, talend.RoleInput, talend.RoleFileTest:
			users = &connection.Inputs
		case talend.RoleCommit:
			users = &connection.Commits
		case talend.RoleRollback:
			users = &connection.Rollbacks
		case talend.RoleClose:
			users = &connection.Closes
		case talend.RoleTransform:
			if node.Is(talend.Commits) {
				users = &connection.Commits
			}
		}
		node.Connection, *users = connection, append(*users, node)
	}
}

func autoCommit(opener *Node) talend.Flag {
	if opener.AutoCommitDefault == talend.Unknown {
		return talend.Unknown
	}
	// JDBC applies the setting only under a second box; otherwise the driver's auto-commit stays on.
	switch opener.Params.Flag("USE_TRANSACTION", talend.On) {
	case talend.Off:
		return talend.On
	case talend.Unknown:
		return talend.Unknown
	}
	return opener.Params.Flag("AUTO_COMMIT", opener.AutoCommitDefault)
}

// ConnectionTarget returns the connection component that this one names, or why it cannot.
// A component that names none gives nil and Present.
func (n *Node) ConnectionTarget() (*Node, Presence) {
	param := n.Component.Connection()
	if param == nil {
		return nil, Present
	}
	if opener := n.named(param.Value); opener != nil && !opener.PassThrough {
		return opener, Present
	}
	if n.Instance != nil {
		// A joblet can keep the prefix of the instance through which it was last edited.
		for _, component := range n.Owner.Design().Components {
			if opener := n.Job.byName[n.Instance.prefix+component.Name]; opener != nil && strings.HasSuffix(param.Value, "_"+component.Name) {
				return opener, Present
			}
		}
		if n.Job.presence(n.Instance.prefix+param.Value) == Deactivated {
			return nil, Deactivated
		}
	}
	return nil, n.Job.presence(param.Value)
}

// SQL reads the component's query. It is not Readable if there is none.
func (n *Node) SQL() code.SQL {
	if n.statement != nil {
		return *n.statement
	}
	return code.ReadSQL(n.Params.Value("QUERY"))
}

// queryText is the literal text of the component's query.
func (n *Node) queryText() string { return strings.Join(code.Literals(n.Params.Value("QUERY")), " ") }

// OnlySelects reports whether a SQL component is known to change nothing.
func (n *Node) OnlySelects() bool {
	sql := n.SQL()
	return sql.Readable && !sql.Writes && !sql.Defines
}

// SurelyWrites reports whether the component is known to leave rows pending on its connection.
func (n *Node) SurelyWrites() bool {
	if n.Role == talend.RoleSQL {
		sql := n.SQL()
		return sql.Readable && len(sql.WrittenTables) > 0 && sql.Writes && !sql.Commits
	}
	return n.Role == talend.RoleDBOutput && len(n.In) > 0
}

// ClosesConnection reports whether a commit, rollback or close leaves its connection closed.
func (n *Node) ClosesConnection() bool {
	return n.Role == talend.RoleClose ||
		(n.Role == talend.RoleCommit || n.Role == talend.RoleRollback) && n.Params.Flag("CLOSE", talend.On) == talend.On
}

// Closers returns the commits, rollbacks and closes that close the connection.
func (c *Connection) Closers() []*Node {
	return slices.DeleteFunc(slices.Concat(c.Commits, c.Rollbacks, c.Closes), func(node *Node) bool { return !node.ClosesConnection() })
}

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
		callsProcedure := sql.Writes && len(sql.WrittenTables) == 0
		if !sql.Readable || sql.Commits || callsProcedure || sql.Defines && c.Node.Is(talend.CommitsOnDDL) {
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
		return n.InHandler() && code.Mentions(strings.ToLower(n.queryText()), "delete")
	}
	accesses := n.Accesses()
	if len(accesses) == 0 || accesses[0].Emptier == nil || !strings.HasPrefix(accesses[0].Emptier.Value, "DROP") {
		return false
	}
	return slices.ContainsFunc(n.Connection.Inputs, func(reader *Node) bool {
		return n.Precedes(reader) && slices.Contains(reader.SQL().ReadTables, accesses[0].Name()) && (reader.Subjob.FeedsLookup() || reader.RowEffects().Has(Records))
	})
}

// committedElsewhere looks through every job that can share this one's JVM for a commit of the shared connection.
func (c *Connection) committedElsewhere() bool {
	name, fixed := code.Literal(c.Node.Params.Value("SHARED_CONNECTION_NAME"))
	commits := func(other *Connection) bool {
		otherName, otherFixed := code.Literal(other.Node.Params.Value("SHARED_CONNECTION_NAME"))
		// Opening it with auto-commit on commits what is pending.
		return other != c && other.Shared && (!fixed || !otherFixed || name == otherName) &&
			(other.AutoCommit != talend.Off || len(other.committers()) > 0)
	}
	start := c.Node.Job
	family, seen := []*Job{start}, map[*Job]bool{start: true}
	for i := 0; i < len(family); i++ {
		job := family[i]
		if job == nil || job.Item.Kind == talend.Joblet || job.Item.Project.Partial || slices.ContainsFunc(job.Connections, commits) {
			return true
		}
		for _, call := range slices.Concat(job.Callers(), job.Calls) {
			for _, relative := range []*Job{call.Node.Job, call.Child()} {
				if call.InProcess() && !seen[relative] {
					seen[relative], family = true, append(family, relative)
				}
			}
		}
	}
	return false
}

// UseAfterClose is a write on a connection that has been closed.
type UseAfterClose struct {
	Closer, Writer *Node
	// Repeats is the row or Iterate link that runs the closer again, where that is the cause.
	Repeats *Edge
}

// UsesAfterClose returns, for each closer, one write that surely comes after it.
func (c *Connection) UsesAfterClose() (uses []UseAfterClose) {
	if c.Shared || c.Node.AutoCommitDefault == talend.Unknown {
		return nil // whoever opens a shared connection next revives it
	}
	for _, closer := range c.Closers() {
		if closer.InHandler() || c.Node.Subjob.rank.again {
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

func (c *Connection) useAfter(closer, writer *Node) (UseAfterClose, bool) {
	if writer.InHandler() || writer.Role == talend.RoleUnknown {
		return UseAfterClose{}, false
	}
	use := UseAfterClose{Closer: closer, Writer: writer}
	if rows := closer.RowInput(); rows != nil && writer.Subjob == closer.Subjob && !closer.emitsOneRow() {
		use.Repeats = rows
		return use, true
	}
	if loop := closer.Loop; loop != nil && !loop.turnsOnce() && writer.InLoop(loop) && !c.Node.InLoop(loop) {
		use.Repeats = loop
	}
	return use, (use.Repeats != nil || closer.Precedes(writer) && c.Node.Precedes(closer)) && closer.alwaysRunsWith(writer)
}
