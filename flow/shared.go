package flow

import (
	"slices"

	"tlint/code"
	"tlint/talend"
)

// sharing is the search for a commit of a shared connection, come to one job.
type sharing struct {
	job    *Job
	name   string
	fixed  bool // the name is a literal
	upward bool // the job's callers are searched too
}

// commits reports whether a connection is the shared one, and is committed. Opening it with
// auto-commit on commits what is pending.
func (s sharing) commits(connection *Connection) bool {
	if !connection.Shared {
		return false
	}
	name, fixed := connection.sharedName()
	return (!s.fixed || !fixed || s.name == name) && (connection.AutoCommit != talend.Off || len(connection.committers()) > 0)
}

// spreads reports whether the search succeeds in a child, or for an upward one in a caller, in the same JVM.
func (s sharing) spreads(next func(sharing) bool) bool {
	if s.job.Item.Project.Partial || slices.ContainsFunc(s.job.Calls, func(call *Call) bool {
		child := call.Child()
		return call.InProcess() && (child == nil || next(sharing{child, s.name, s.fixed, false}))
	}) {
		return true
	}
	if !s.upward {
		return false
	}
	for call := range s.job.Callers() {
		if call.InProcess() && next(sharing{call.Node.Job, s.name, s.fixed, true}) {
			return true
		}
	}
	return false
}

func (c *Connection) sharedName() (name string, fixed bool) {
	return code.Literal(c.Node.Params.Value("SHARED_CONNECTION_NAME"))
}

// committedElsewhere looks through every job that can share this one's JVM for a commit of the shared connection.
func (c *Connection) committedElsewhere() bool {
	start := sharing{job: c.Node.Job, upward: true}
	start.name, start.fixed = c.sharedName()
	return slices.ContainsFunc(start.job.Connections, func(other *Connection) bool { return other != c && start.commits(other) }) ||
		start.spreads(func(relative sharing) bool {
			return start.job.Model.sharedCommits.from(relative, func(at sharing, next func(sharing) bool) bool {
				return slices.ContainsFunc(at.job.Connections, at.commits) || at.spreads(next)
			})
		})
}
