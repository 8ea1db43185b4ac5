package solver

import (
	"slices"

	"tlint/flow"
	"tlint/talend"
)

// action is one thing that a component does to the followed connection, table or file.
type action struct {
	verb verb
	at   flow.StepKind
	// maybe is set where tlint cannot tell whether it happens.
	maybe bool
	// content is what a write leaves in the followed table or file; zero for a write elsewhere.
	content Content
	// skippable marks the end of a loop that can turn without running the writer.
	skippable bool
}

type verb uint8

const (
	doOpen verb = iota
	doUse       // needs the connection to be open, and its transaction not aborted
	doWrite
	doQueue // adds a row to a batch
	doSend  // sends the last batch
	doBegin // opens a transaction, whatever Auto Commit says
	doCommit
	doRollback
	doClose
	doRunChild

	doWriteOwn // writes on a connection of the component's own, or to a file
	doCommitOwn
	doFinish // notes that every row has been written
)

// actionsOn returns what a user of a connection does to it. If the component writes to the followed
// table, access says how.
func actionsOn(node *flow.Node, connection *flow.Connection, access *flow.Access) []action {
	opener := connection.Node
	switch {
	case node == opener:
		return []action{{verb: doOpen, at: node.WorkStep()}}
	case node.Role == talend.RoleCommit:
		return endTransaction(node, doCommit)
	case node.Role == talend.RoleRollback:
		return endTransaction(node, doRollback)
	case node.Role == talend.RoleClose && opener.Is(talend.CommitsOnClose):
		return endTransaction(node, doCommit)
	case node.Role == talend.RoleClose:
		return []action{{verb: doClose, at: flow.Rows}}
	}
	uses := []action{{verb: doUse, at: flow.Begin}}
	switch {
	case node.Role == talend.RoleDBOutput:
		return append(uses, loadActions(node, opener, access)...)
	case node.OnlyReads():
		return uses
	case node.Role == talend.RoleTransform && node.Is(talend.Commits):
		return append(uses, action{verb: doCommit, at: flow.Rows})
	}
	return append(uses, statementActions(node, opener, access)...)
}

func endTransaction(node *flow.Node, how verb) []action {
	actions := []action{{verb: how, at: flow.Rows}}
	if node.ClosesConnection() {
		actions = append(actions, action{verb: doClose, at: flow.Rows})
	}
	return actions
}

// loadActions are those of a database output on an existing connection, which it never commits.
func loadActions(node *flow.Node, opener *flow.Node, access *flow.Access) (actions []action) {
	var emptied, loaded Content
	if access != nil {
		emptied, loaded = Emptied, PartlyWritten
	}
	if node.TableEmptier() != nil {
		actions = append(actions, action{verb: doWrite, at: flow.Begin, content: emptied})
	}
	if runsDDL(node) {
		actions = append(actions, commitOnDDL(opener, doCommit, flow.Begin)...)
	}
	// A row that does not fill its batch is only queued.
	actions = append(actions, action{verb: doWrite, at: flow.Rows, maybe: node.Batches(), content: loaded})
	if node.Batches() {
		actions = append(actions, action{verb: doQueue, at: flow.Rows}, action{verb: doSend, at: flow.End, content: loaded})
	}
	return actions
}

// statementActions are those of SQL, a procedure, or a component that tlint does not know.
func statementActions(node *flow.Node, opener *flow.Node, access *flow.Access) (actions []action) {
	sql := node.SQL()
	if sql.Begins {
		actions = append(actions, action{verb: doBegin, at: flow.Rows})
	}
	if !sql.Readable || sql.Writes || sql.Defines {
		actions = append(actions, action{verb: doWrite, at: flow.Rows, maybe: !sql.Readable, content: leaves(access)})
	}
	inDoubt := !sql.Readable || sql.Calls
	switch {
	case inDoubt || sql.Commits:
		actions = append(actions, action{verb: doCommit, at: flow.Rows, maybe: inDoubt || sql.RollsBack})
	case sql.Defines:
		commit := commitOnDDL(opener, doCommit, flow.Rows)
		if len(commit) > 0 && sql.Writes {
			commit[0].maybe = true // the write may come after the DDL
		}
		actions = append(actions, commit...)
	}
	if sql.RollsBack {
		actions = append(actions, action{verb: doRollback, at: flow.Rows, maybe: inDoubt || sql.Commits})
	}
	return actions
}

// runsDDL reports whether an output runs DDL before its first row is stored.
func runsDDL(output *flow.Node) bool { return output.DefinesTable() || output.Is(talend.StagesRows) }

// commitOnDDL returns the commit that a component's database makes by itself when it runs DDL.
func commitOnDDL(database *flow.Node, commit verb, at flow.StepKind) []action {
	if !database.Is(talend.CommitsOnDDL | talend.MayCommitOnDDL) {
		return nil
	}
	return []action{{verb: commit, at: at, maybe: !database.Is(talend.CommitsOnDDL)}}
}

// ownActions are those of a writer of the followed table or file that is not on the followed connection.
func ownActions(write *flow.Access) (actions []action) {
	node := write.Node
	// Nothing can take back a write to a file, or one under Auto Commit.
	final := write.IsFile || node.CommitInterval() == 0 || node.Connection != nil && node.Connection.AutoCommit == talend.On
	commitsRows := final || node.CommitsInChunks()
	if node.Role != talend.RoleSQL && write.Emptier != nil {
		actions = append(actions, action{verb: doWriteOwn, at: flow.Begin, content: Emptied})
		if final {
			actions = append(actions, action{verb: doCommitOwn, at: flow.Begin})
		} else if runsDDL(node) {
			actions = append(actions, commitOnDDL(node, doCommitOwn, flow.Begin)...)
		}
	}
	actions = append(actions, action{verb: doWriteOwn, at: flow.Rows, content: leaves(write)})
	if commitsRows {
		actions = append(actions, action{verb: doCommitOwn, at: flow.Rows, maybe: !final})
	}
	// Whether another existing connection is committed is not followed.
	return append(actions, action{verb: doCommitOwn, at: flow.End, maybe: !final && node.Connection != nil})
}

// leaves is the state of a table or file once the component has handled a row.
func leaves(write *flow.Access) Content {
	switch {
	case write == nil:
		return 0
	case write.Node.Role == talend.RoleSQL && write.Emptier != nil && !write.Node.SQL().Inserts:
		return Emptied
	}
	return PartlyWritten
}

// codeActions returns what Java, a declaration or an opaque joblet may do to any connection.
func codeActions(node *flow.Node, holdsConnection bool) (actions []action) {
	if holdsConnection || node.Own.Has(flow.Commits) || node.IsOutOfSight() {
		actions = append(actions, action{verb: doCommit, at: node.WorkStep(), maybe: true})
	}
	if slices.ContainsFunc(node.Scripts, func(script flow.Script) bool { return script.RollsBack }) {
		actions = append(actions, action{verb: doRollback, at: node.WorkStep(), maybe: true})
	}
	return actions
}
