package flow

import (
	"slices"

	"tlint/talend"
)

// Race is a pair of components under different roots whose order matters.
type Race struct {
	Writer, Other *Node
	Over          string // "table", "file" or "transaction"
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
		for _, writer := range connection.Writers {
			for _, other := range connection.bounds(writer) {
				if writer.onMainPath() && other.onMainPath() {
					add(writer, other, "transaction")
				}
			}
		}
	}
	return races
}

// bounds returns what must come before or after a write: the open, each close, and the commit
// unless the writer's own chain has one.
func (c *Connection) bounds(writer *Node) []*Node {
	if c.Node.AutoCommitDefault == talend.Unknown {
		return nil
	}
	bounds := append(c.Closers(), c.Node)
	if c.AutoCommit == talend.Off && !slices.ContainsFunc(c.Commits, func(commit *Node) bool { return !commit.onMainPath() || commit.Subjob.Root == writer.Subjob.Root }) {
		bounds = append(bounds, c.Commits...)
	}
	return bounds
}

func (n *Node) onMainPath() bool {
	// The job that holds a joblet orders its ports.
	return n.Subjob.normal && n.Subjob.Root.Port == talend.NoPort && !n.Subjob.Under(talend.RolePrejob) && !n.Subjob.Under(talend.RolePostjob)
}
