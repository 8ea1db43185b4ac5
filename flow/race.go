package flow

import (
	"slices"

	"tlint/talend"
)

// Race is a pair of components under different roots whose order matters.
type Race struct {
	Writer, Other *Node
	Over          string // "table", "file", "connection" or "transaction"
}

// Races returns one Race for each pair of roots that has any.
func (j *Job) Races() (races []Race) {
	seen := map[[2]*Node]bool{}
	add := func(writer, other *Node, over string) {
		a, b := writer.Subjob.Root, other.Subjob.Root
		if a != b && !seen[[2]*Node{a, b}] && !seen[[2]*Node{b, a}] {
			seen[[2]*Node{a, b}], races = true, append(races, Race{writer, other, over})
		}
	}
	var accesses []Access
	// Two writes under different roots are enough to meet any other access.
	writes := map[Resource][]Access{}
	for node := range j.Running() {
		if node.onMainPath() {
			accesses = append(accesses, node.Accesses()...)
		}
	}
	for _, empties := range []bool{true, false} {
		for _, access := range accesses {
			known := writes[access.Resource]
			if access.Writes && empties == (access.Emptier != nil) && (len(known) == 0 || len(known) == 1 && known[0].Node.Subjob.Root != access.Node.Subjob.Root) {
				writes[access.Resource] = append(known, access)
			}
		}
	}
	for _, access := range accesses {
		for _, write := range writes[access.Resource] {
			// Two components that both add rows give the same table in either order.
			if write.Node.Subjob.Root != access.Node.Subjob.Root && (!access.Writes || write.Emptier != nil) {
				add(write.Node, access.Node, access.Kind())
				break
			}
		}
	}
	for _, connection := range j.Connections {
		if race, found := connection.race(); found {
			add(race.Writer, race.Other, race.Over)
		}
	}
	return races
}

// race finds a write that nothing orders against the connection's open, a close, or the commit.
func (c *Connection) race() (Race, bool) {
	if c.Node.AutoCommitDefault == talend.Unknown {
		return Race{}, false
	}
	bounds := c.Closers()
	if !c.Node.Subjob.rank.again { // or another trigger may have opened it in time
		bounds = append(bounds, c.Node)
	}
	bounds = slices.DeleteFunc(bounds, func(bound *Node) bool { return !bound.onMainPath() })
	committing := map[*Node]bool{} // by root
	needsCommit := c.AutoCommit == talend.Off && len(c.Commits) > 0
	for _, commit := range c.Commits {
		committing[commit.Subjob.Root], needsCommit = true, needsCommit && commit.onMainPath()
	}
	for _, writer := range c.Writers {
		switch at := slices.IndexFunc(bounds, func(bound *Node) bool { return bound.Subjob.Root != writer.Subjob.Root }); {
		case !writer.onMainPath():
		case at >= 0 && bounds[at].Role == talend.RoleCommit:
			return Race{writer, bounds[at], "transaction"}, true
		case at >= 0:
			return Race{writer, bounds[at], "connection"}, true
		case needsCommit && !committing[writer.Subjob.Root]:
			return Race{writer, c.Commits[0], "transaction"}, true
		}
	}
	return Race{}, false
}

func (n *Node) onMainPath() bool {
	// The job that holds a joblet orders its ports.
	return n.Subjob.normal && n.Subjob.Root.Port == talend.NoPort && !n.Subjob.Under(talend.RolePrejob) && !n.Subjob.Under(talend.RolePostjob)
}
