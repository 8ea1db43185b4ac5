package trace

import (
	"tlint/flow"
	"tlint/internal/phrase"
	"tlint/talend"
)

var roleWords = map[talend.Role]string{
	talend.RoleUnknown: "is unknown to tlint", talend.RoleTransform: "transforms rows", talend.RoleUtility: "prepares or controls the run",
	talend.RolePrejob: "starts the set-up", talend.RolePostjob: "starts the clean-up", talend.RoleDie: "fails the job",
	talend.RoleWarn: "raises a warning", talend.RoleLogCatcher: "listens for errors", talend.RoleAssertCatcher: "listens for errors",
	talend.RoleStatCatcher: "listens for the start and end", talend.RoleMeterCatcher: "listens for row counts", talend.RoleFlowMeter: "counts rows",
	talend.RoleRunJob: "runs another job", talend.RoleParallelize: "runs branches in parallel", talend.RoleLoop: "loops", talend.RoleSleep: "waits",
	talend.RoleCode: "runs Java", talend.RoleSetGlobal: "sets variables", talend.RolePrint: "prints to the console",
	talend.RoleDialog: "opens a dialog", talend.RoleMap: "maps and joins rows", talend.RoleFilter: "filters rows",
	talend.RoleFixedRows: "makes rows", talend.RoleMemoryInput: "reads rows from memory", talend.RoleMemoryOutput: "keeps rows in memory",
	talend.RoleConnect: "opens a connection", talend.RoleCommit: "commits", talend.RoleRollback: "rolls back", talend.RoleClose: "closes a connection",
	talend.RoleDBInput: "reads from a database", talend.RoleDBOutput: "writes to a database", talend.RoleSQL: "runs SQL",
	talend.RoleProcedure: "calls a database procedure", talend.RoleFileInput: "reads a file", talend.RoleFileOutput: "writes a file",
	talend.RoleFileOperation: "copies, moves or deletes files", talend.RoleFileTest: "looks for files", talend.RoleInput: "reads from another system",
	talend.RoleOutput: "writes to another system", talend.RoleMail: "sends mail", talend.RoleRequest: "sends a request",
	talend.RoleCommand: "runs a command", talend.RoleListener: "waits for requests", talend.RoleResponse: "answers the caller",
}

// Does says what a component is for, to someone who does not know Talend's names.
func Does(node *flow.Node) string {
	switch {
	case node.PassThrough:
		return "is deactivated, and passes rows on"
	case node.Port != talend.NoPort:
		return "is a port of the joblet"
	case len(node.Calls) > 0:
		var children []string
		for _, call := range node.Calls {
			children = append(children, call.ChildName())
		}
		return "runs " + phrase.List(children, 3)
	case node.Role == talend.RoleCode && node.Own.Has(flow.Prints) && !node.Own.Has(flow.Works|flow.Records):
		return roleWords[talend.RolePrint]
	case node.Role == talend.RoleCode && node.Own.Has(flow.Fails):
		return "runs Java that can fail the job"
	case node.IsJoblet:
		return "is a joblet that tlint cannot see into"
	}
	return roleWords[node.Role]
}
