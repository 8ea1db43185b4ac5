package flow

import (
	"slices"

	"tlint/talend"
)

// Loads returns the writers of the normal path that surely leave rows pending.
func (c *Connection) Loads() []*Node {
	if c.AutoCommit != talend.Off {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.Writers), func(writer *Node) bool { return writer.InHandler() || !writer.SurelyWrites() })
}

// AbortsOnError reports whether one failed statement dooms all that is pending on the connection.
func (c *Connection) AbortsOnError() bool {
	return c.AutoCommit == talend.Off && c.Node.Is(talend.AbortsOnError)
}

// failsOnlyWhole reports whether every step that can fail is a statement on the connection, and
// so takes the whole transaction with it.
func (c *Connection) failsOnlyWhole() bool {
	return c.AbortsOnError() && !slices.ContainsFunc(c.Node.Job.Nodes, func(node *Node) bool {
		return node.OnMainPath() && node.Own.Has(Works) && node.Connection != c && !node.Precedes(c.Node)
	})
}

// CommitAfterFailure is a commit that also runs when a load has failed part-way.
type CommitAfterFailure struct {
	Commit, Load *Node
}

// CommitsAfterFailure returns the commits that keep a failed load's rows.
func (c *Connection) CommitsAfterFailure() (found []CommitAfterFailure) {
	if len(c.Commits) == 0 || c.failsOnlyWhole() {
		return nil
	}
	var loads []*Node
	for _, commit := range c.Commits {
		if !commit.InHandler() && !commit.Subjob.Under(talend.RolePostjob) || commit.Guarded() {
			continue
		}
		if loads == nil {
			loads = c.Loads()
		}
		for _, load := range loads {
			if commit.runsAfterFailureOf(load) && !c.undoneBefore(commit, load) {
				found = append(found, CommitAfterFailure{commit, load})
				break
			}
		}
	}
	return found
}

// runsAfterFailureOf reports whether the component still runs when a load fails with rows pending.
func (n *Node) runsAfterFailureOf(load *Node) bool {
	if n.Subjob.UnderCatcher() {
		return n.OnErrorPath()
	}
	// A lone statement that fails leaves nothing of its own behind.
	if load.RowInput() == nil && load.Loop == nil && !slices.ContainsFunc(load.Connection.Writers, func(earlier *Node) bool { return earlier.Precedes(load) }) {
		return false
	}
	if !n.InHandler() {
		return !load.Subjob.Under(talend.RolePostjob) && !load.FailureEndsJVM()
	}
	for _, node := range load.Subjob.Nodes {
		for _, link := range node.ErrorLinks() {
			if _, reached := link.To.SurePathTo(Is(n)); reached != nil {
				return true
			}
		}
	}
	return false
}

// undoes reports whether a component rolls the connection back, or closes it with its rows pending.
func (c *Connection) undoes(node *Node) bool {
	if node.Connection == c {
		return node.Role == talend.RoleRollback || node.Role == talend.RoleClose || node.Role == talend.RoleSQL && node.SQL().RollsBack
	}
	return slices.ContainsFunc(node.Scripts, func(script Script) bool { return script.RollsBack })
}

// RolledBackOnFailure reports whether a load's failure can lead to a rollback: on an error link,
// in a catcher, or under tPostjob.
func (c *Connection) RolledBackOnFailure(load *Node) bool {
	rollsBack := func(node *Node) bool { return node.Role != talend.RoleClose && c.undoes(node) }
	return load.afterFailure((*Node).PathTo, rollsBack) != nil ||
		slices.ContainsFunc(c.Rollbacks, func(rollback *Node) bool { return rollback.Subjob.Under(talend.RolePostjob) })
}

func (c *Connection) undoneBefore(commit, load *Node) bool {
	inTime := func(node *Node) bool { return c.undoes(node) && !commit.Precedes(node) }
	return load.afterFailure((*Node).PathTo, inTime) != nil || slices.ContainsFunc(c.Rollbacks, func(rollback *Node) bool {
		return rollback.Subjob.Root == commit.Subjob.Root && inTime(rollback)
	})
}

// CommittedDespiteFailure reports whether what a catcher writes is committed though the load failed.
func (c *Connection) CommittedDespiteFailure(writer *Node) bool {
	return slices.ContainsFunc(c.committers(), func(commit *Node) bool {
		return !commit.Precedes(writer) && (commit.Subjob.Root == writer.Subjob.Root || commit.Subjob.Under(talend.RolePostjob) && len(c.Rollbacks) == 0)
	})
}

// HandledByCode reports whether Java takes hold of the connection, or SQL opens a transaction on it.
func (c *Connection) HandledByCode() bool {
	return c.Node.Job.readings["conn_"+c.Node.Name] != nil || slices.ContainsFunc(c.Writers, func(writer *Node) bool {
		return writer.SQL().Begins
	})
}
