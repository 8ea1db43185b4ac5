package solver

import (
	"slices"

	"tlint/flow"
	"tlint/talend"
)

// subject is what a Solution follows beside the job: a connection, a table or file, or both.
type subject struct {
	// connection is nil if none is followed, or if a shared one is followed by its name.
	connection *flow.Connection
	shared     sharedName
	// writes are those of the followed table or file.
	writes []flow.Access

	actions map[*flow.Node][]action
	states  []state // reused from step to step
}

var untouched = sharedState{stored: Untouched, draft: Untouched}

func subjectFor(connection *flow.Connection) *subject {
	if connection.Shared {
		return &subject{shared: sharedNameOf(connection)}
	}
	return &subject{connection: connection}
}

// findActions lists what each component does to the subject.
func (j *solvedJob) findActions(about *subject) {
	followsConnection := about.connection != nil || about.shared != (sharedName{})
	if about.actions != nil || !followsConnection && about.writes == nil {
		return
	}
	about.actions = map[*flow.Node][]action{}
	writes := make(map[*flow.Node]*flow.Access, len(about.writes))
	for i := range about.writes {
		writes[about.writes[i].Node] = &about.writes[i]
	}
	holders := map[*flow.Node]bool{} // whose Java takes the connection from globalMap
	for _, connection := range j.Connections {
		for _, reading := range j.Readings("conn_" + connection.Node.Name) {
			holders[reading.Node] = holders[reading.Node] || about.isSameAs(connection) != never
		}
	}
	for node := range j.Running() {
		actions := about.actionsOf(node, writes[node])
		if followsConnection {
			actions = append(actions, codeActions(node, holders[node])...)
		}
		if len(actions) > 0 {
			about.actions[node] = actions
		}
	}
	for i := range about.writes {
		about.addFinish(&about.writes[i])
	}
}

func (f *subject) actionsOf(node *flow.Node, write *flow.Access) []action {
	same := f.isSameAs(node.Connection)
	switch {
	case same == always:
		return actionsOn(node, node.Connection, write)
	case write != nil:
		return ownActions(write)
	case same == sometimes && mayCommit(node):
		return []action{{verb: doCommit, at: node.WorkStep(), maybe: true}}
	case len(node.Calls) > 0 && f.shared != (sharedName{}):
		return []action{{verb: doRunChild, at: flow.Rows}}
	}
	return nil
}

// isSameAs says whether a connection is the followed one. A shared name that is computed may be any.
func (f *subject) isSameAs(connection *flow.Connection) certainty {
	switch {
	case connection == nil:
		return never
	case connection == f.connection:
		return always
	case !connection.Shared || f.shared == (sharedName{}):
		return never
	}
	return f.shared.isSameAs(sharedNameOf(connection))
}

// mayCommit reports whether a user of a connection may commit it. To open one under Auto Commit does.
func mayCommit(node *flow.Node) bool {
	if node == node.Connection.Node {
		return node.Connection.AutoCommit != talend.Off
	}
	return slices.ContainsFunc(actionsOn(node, node.Connection, nil), func(act action) bool { return act.verb == doCommit })
}

// addFinish marks where a load is complete: when its writer ends or, if each turn of a loop
// adds to it, when the outermost loop does.
func (f *subject) addFinish(write *flow.Access) {
	if leaves(write) == Emptied {
		return
	}
	last := write.Node
	for write.Emptier == nil && last.Loop != nil {
		last = last.Loop.From
	}
	inner, outer := write.Node.Subjob, last.Subjob
	skippable := inner.RunIf() != outer.RunIf() || inner.Parallel != outer.Parallel
	f.actions[last] = append(f.actions[last], action{verb: doFinish, at: flow.End, skippable: skippable})
}

// isFedBy reports whether a component's rows go on to the followed table or file.
func (f *subject) isFedBy(source *flow.Node) bool {
	if len(f.writes) == 0 {
		return false
	}
	for node := range source.MainFlow() {
		if slices.ContainsFunc(f.writes, func(write flow.Access) bool { return write.Node == node && leaves(&write) != Emptied }) {
			return true
		}
	}
	return false
}
