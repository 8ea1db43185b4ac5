package rules

import (
	"slices"
	"strings"

	"tlint/flow"
	"tlint/talend"
)

var _ = register(&Rule{
	ID:      "connection-lifecycle",
	Group:   Convention,
	Level:   Warning,
	Summary: "A connection is not opened under tPrejob, or not closed under tPostjob",
	Why: "A close at the end of the main chain is skipped when that chain fails, so the session and its locks last as long " +
		"as the JVM, which for a child job or a service can be long. tPostjob runs either way, and tPrejob gives every " +
		"reader one place to look for what the job connects to.",
	Fix: "Open the connection on a chain that starts at tPrejob, and close it on one that starts at tPostjob.",
	Quiet: "The connection is opened in an error branch, a catcher's flow or a loop. No close is asked for where the type " +
		"has no close component, where a parent may share the connection, or where tPostjob leads to something that tlint " +
		"cannot see into. A commit or rollback that closes the connection counts as a close.",
	Scope: Jobs,
	Check: checkConnectionLifecycle,
})

func checkConnectionLifecycle(p *Pass) {
	for _, connection := range p.Connections {
		opener := connection.Node
		if opener.Role != talend.RoleConnect || !opener.Runs() {
			continue
		}
		if opener.InHandler() || opener.Loop != nil {
			continue // it is only needed after a failure, or changes with each turn
		}
		opened := opener.Subjob.Under(talend.RolePrejob) || underPostjob(opener)
		closed := !needsClose(connection) || mayCloseUnderPostjob(connection)
		finding := Finding{Place: At(opener)}
		switch {
		case opened && closed:
			continue
		case opened:
			finding.Message = named(opener) + " is not closed under tPostjob, so a failure can leave it open."
			finding.Fix = "Close it under a tPostjob."
		case closed:
			finding.Message = named(opener) + " is not opened under tPrejob, so a reader must hunt for what the job connects to."
			finding.Fix = "Open it under a tPrejob."
		default:
			finding.Message = named(opener) + " is neither opened under tPrejob nor closed under tPostjob, so a failure can leave it open."
			finding.Fix = "Open it under a tPrejob, and close it under a tPostjob."
		}
		p.Report(finding)
	}
}

func underPostjob(node *flow.Node) bool { return node.Subjob.Under(talend.RolePostjob) }

func needsClose(connection *flow.Connection) bool {
	opener := connection.Node
	job := opener.Job
	closer := &talend.Component{Type: strings.TrimSuffix(opener.Type, "Connection") + "Close", Generation: opener.Generation}
	if job.Model.Catalogue.Spec(closer).Role != talend.RoleClose {
		return false // Studio has no component to close it with
	}
	if !connection.Shared {
		return true
	}
	if len(connection.Writers)+len(connection.Inputs)+len(job.Calls) == 0 {
		return false // a job that never uses it opens it for its callers
	}
	return job.IsEntry() // or a parent may close it
}

func mayCloseUnderPostjob(connection *flow.Connection) bool {
	job := connection.Node.Job
	if slices.ContainsFunc(connection.Closers(), underPostjob) {
		return true
	}
	for node := range job.Running(talend.RoleClose) {
		target := node.Component.Connection()
		if underPostjob(node) && target != nil && target.Value == node.Component.Name {
			return true // Studio sometimes saves a close as naming itself, so what it closes is unknown
		}
	}
	for _, reading := range job.Readings("conn_" + connection.Node.Name) {
		if underPostjob(reading.Node) {
			return true // Java takes hold of the connection
		}
	}
	return slices.ContainsFunc(job.Postjobs, func(postjob *flow.Node) bool { return postjob.May.Has(flow.Unseen) })
}
