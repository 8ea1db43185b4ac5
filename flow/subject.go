package flow

import (
	"slices"

	"tlint/talend"
)

// subject is what a Solution follows beside the job: a connection, a table or file, or both.
type subject struct {
	// connection is nil if none is followed, or if a shared one is followed by its name.
	connection *Connection
	shared     sharedName
	// writes are those of the followed table or file.
	writes []Access

	actions map[*Node][]action
	states  []state // reused from step to step
}

var untouched = sharedState{stored: Untouched, draft: Untouched}

// Solution follows the job's own state: its status, its exit code, and who is told of a failure.
func (j *Job) Solution() *Solution { return j.solution }

// Solution follows the connection through its job, and a shared one through the job's children too.
func (c *Connection) Solution() *Solution {
	if c.Shared {
		return c.Node.Job.sharedSolution(c.sharedName())
	}
	return c.solution
}

// prepareSolutions does no solving: most jobs are never asked.
func (j *Job) prepareSolutions() {
	j.solution = j.solve(&subject{}, untouched)
	for _, connection := range j.Connections {
		connection.solution = j.solve(&subject{connection: connection}, untouched)
	}
}

// ReleaseSolutions is for a caller that has asked all that it wants to know of the job.
func (j *Job) ReleaseSolutions() {
	j.solution.Release()
	for _, connection := range j.Connections {
		connection.solution.Release()
	}
}

func (c *Connection) subject() *subject {
	if c.Shared {
		return &subject{shared: c.sharedName()}
	}
	return &subject{connection: c}
}

// Follow follows one table or file, which these are the writes of, with the last existing
// connection that any of them uses.
func (j *Job) Follow(writes []Access) *Solution {
	about := &subject{}
	for _, write := range writes {
		if connection := write.Node.Connection; connection != nil && !write.IsFile {
			about = connection.subject()
		}
	}
	about.writes = writes
	return j.solve(about, untouched)
}

// findActions lists what each component does to the subject.
func (j *Job) findActions(about *subject) {
	followsConnection := about.connection != nil || about.shared != (sharedName{})
	if about.actions != nil || !followsConnection && about.writes == nil {
		return
	}
	about.actions = map[*Node][]action{}
	writes := make(map[*Node]*Access, len(about.writes))
	for i := range about.writes {
		writes[about.writes[i].Node] = &about.writes[i]
	}
	holders := map[*Node]bool{} // whose Java takes the connection from globalMap
	for _, connection := range j.Connections {
		for _, reading := range j.readings["conn_"+connection.Node.Name] {
			holders[reading.Node] = holders[reading.Node] || about.isSameAs(connection) != never
		}
	}
	for node := range j.Running() {
		actions := about.actionsOf(node, writes[node])
		if followsConnection {
			actions = append(actions, node.codeActions(holders[node])...)
		}
		if len(actions) > 0 {
			about.actions[node] = actions
		}
	}
	for i := range about.writes {
		about.addFinish(&about.writes[i])
	}
}

func (f *subject) actionsOf(node *Node, write *Access) []action {
	same := f.isSameAs(node.Connection)
	switch {
	case same == always:
		return node.actionsOn(node.Connection, write)
	case write != nil:
		return write.ownActions()
	case same == sometimes && node.mayCommit():
		return []action{{verb: doCommit, at: node.workStep(), maybe: true}}
	case len(node.Calls) > 0 && f.shared != (sharedName{}):
		return []action{{verb: doRunChild, at: Rows}}
	}
	return nil
}

// isSameAs says whether a connection is the followed one. A shared name that is computed may be any.
func (f *subject) isSameAs(connection *Connection) certainty {
	switch {
	case connection == nil:
		return never
	case connection == f.connection:
		return always
	case !connection.Shared || f.shared == (sharedName{}):
		return never
	}
	return f.shared.isSameAs(connection.sharedName())
}

// mayCommit reports whether a user of a connection may commit it. To open one under Auto Commit does.
func (n *Node) mayCommit() bool {
	if n == n.Connection.Node {
		return n.Connection.AutoCommit != talend.Off
	}
	return slices.ContainsFunc(n.actionsOn(n.Connection, nil), func(act action) bool { return act.verb == doCommit })
}

// addFinish marks where a load is complete: when its writer ends or, if each turn of a loop
// adds to it, when the outermost loop does.
func (f *subject) addFinish(write *Access) {
	if write.leaves() == Emptied {
		return
	}
	last := write.Node
	for write.Emptier == nil && last.Loop != nil {
		last = last.Loop.From
	}
	f.actions[last] = append(f.actions[last], action{verb: doFinish, at: End})
}

// isFedBy reports whether a component's rows go on to the followed table or file.
func (f *subject) isFedBy(source *Node) bool {
	if len(f.writes) == 0 {
		return false
	}
	for node := range source.MainFlow() {
		if slices.ContainsFunc(f.writes, func(write Access) bool { return write.Node == node && write.leaves() != Emptied }) {
			return true
		}
	}
	return false
}
