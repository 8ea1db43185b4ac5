package flow

import (
	"slices"

	"tlint/talend"
)

// action is one thing that a component does to the followed connection, table or file.
type action struct {
	verb verb
	at   StepKind
	// maybe is set where tlint cannot tell whether it happens.
	maybe bool
	// content is what a write leaves in the followed table or file; zero for a write elsewhere.
	content Content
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
func (n *Node) actionsOn(connection *Connection, access *Access) []action {
	opener := connection.Node
	switch {
	case n == opener:
		return []action{{verb: doOpen, at: n.workStep()}}
	case n.Role == talend.RoleCommit:
		return n.endTransaction(doCommit)
	case n.Role == talend.RoleRollback:
		return n.endTransaction(doRollback)
	case n.Role == talend.RoleClose && opener.Is(talend.CommitsOnClose):
		return n.endTransaction(doCommit)
	case n.Role == talend.RoleClose:
		return []action{{verb: doClose, at: Rows}}
	}
	uses := []action{{verb: doUse, at: Begin}}
	switch {
	case n.Role == talend.RoleDBOutput:
		return append(uses, n.loadActions(opener, access)...)
	case n.onlyReads():
		return uses
	case n.Role == talend.RoleTransform && n.Is(talend.Commits):
		return append(uses, action{verb: doCommit, at: Rows})
	}
	return append(uses, n.statementActions(opener, access)...)
}

func (n *Node) endTransaction(how verb) []action {
	actions := []action{{verb: how, at: Rows}}
	if n.ClosesConnection() {
		actions = append(actions, action{verb: doClose, at: Rows})
	}
	return actions
}

// loadActions are those of a database output on an existing connection, which it never commits.
func (n *Node) loadActions(opener *Node, access *Access) (actions []action) {
	var emptied, loaded Content
	if access != nil {
		emptied, loaded = Emptied, PartlyWritten
	}
	if n.TableEmptier() != nil {
		actions = append(actions, action{verb: doWrite, at: Begin, content: emptied})
	}
	if n.definesTable() {
		actions = append(actions, commitOnDDL(opener, doCommit, Begin)...)
	}
	actions = append(actions, action{verb: doWrite, at: Rows, content: loaded})
	if n.Batches() {
		actions = append(actions, action{verb: doQueue, at: Rows}, action{verb: doSend, at: End, content: loaded})
	}
	return actions
}

// statementActions are those of SQL, a procedure, or a component that tlint does not know.
func (n *Node) statementActions(opener *Node, access *Access) (actions []action) {
	sql := n.SQL()
	if sql.Begins {
		actions = append(actions, action{verb: doBegin, at: Rows})
	}
	if !sql.Readable || sql.Writes || sql.Defines {
		actions = append(actions, action{verb: doWrite, at: Rows, maybe: !sql.Readable, content: access.leaves()})
	}
	inDoubt := !sql.Readable || sql.Calls
	switch {
	case inDoubt || sql.Commits:
		actions = append(actions, action{verb: doCommit, at: Rows, maybe: inDoubt || sql.RollsBack})
	case sql.Defines:
		commit := commitOnDDL(opener, doCommit, Rows)
		if len(commit) > 0 && sql.Writes {
			commit[0].maybe = true // the write may come after the DDL
		}
		actions = append(actions, commit...)
	}
	if sql.RollsBack {
		actions = append(actions, action{verb: doRollback, at: Rows, maybe: inDoubt || sql.Commits})
	}
	return actions
}

// commitOnDDL returns the commit that a component's database makes by itself when it runs DDL.
func commitOnDDL(database *Node, commit verb, at StepKind) []action {
	if !database.Is(talend.CommitsOnDDL | talend.MayCommitOnDDL) {
		return nil
	}
	return []action{{verb: commit, at: at, maybe: !database.Is(talend.CommitsOnDDL)}}
}

// ownActions are those of a writer of the followed table or file that is not on the followed connection.
func (a *Access) ownActions() (actions []action) {
	node := a.Node
	// Nothing can take back a write to a file, or one under Auto Commit.
	final := a.IsFile || node.CommitInterval() == 0 || node.Connection != nil && node.Connection.AutoCommit == talend.On
	commitsRows := final || node.RowInput() != nil && node.Connection == nil // in chunks
	if node.Role != talend.RoleSQL && a.Emptier != nil {
		actions = append(actions, action{verb: doWriteOwn, at: Begin, content: Emptied})
		if final {
			actions = append(actions, action{verb: doCommitOwn, at: Begin})
		} else if node.definesTable() {
			actions = append(actions, commitOnDDL(node, doCommitOwn, Begin)...)
		}
	}
	actions = append(actions, action{verb: doWriteOwn, at: Rows, content: a.leaves()})
	if commitsRows {
		actions = append(actions, action{verb: doCommitOwn, at: Rows, maybe: !final})
	}
	// Whether another existing connection is committed is not followed.
	return append(actions, action{verb: doCommitOwn, at: End, maybe: !final && node.Connection != nil})
}

// leaves is the state of a table or file once the component has handled a row.
func (a *Access) leaves() Content {
	switch {
	case a == nil:
		return 0
	case a.Node.Role == talend.RoleSQL && a.Emptier != nil && !a.Node.SQL().Inserts:
		return Emptied
	}
	return PartlyWritten
}

// codeActions returns what Java, a declaration or an opaque joblet may do to any connection.
func (n *Node) codeActions(holdsConnection bool) (actions []action) {
	if holdsConnection || n.Own.Has(Commits) || n.Spec == openSpec {
		actions = append(actions, action{verb: doCommit, at: n.workStep(), maybe: true})
	}
	if slices.ContainsFunc(n.Scripts, func(script Script) bool { return script.RollsBack }) {
		actions = append(actions, action{verb: doRollback, at: n.workStep(), maybe: true})
	}
	return actions
}
