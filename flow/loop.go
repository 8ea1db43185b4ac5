package flow

import (
	"regexp"
	"slices"
	"strings"

	"tlint/code"
	"tlint/talend"
)

// CountedLoop returns the Iterate link of the nearest tLoop or tInfiniteLoop around the component, or nil.
func (n *Node) CountedLoop() *Edge {
	loop := n.Loop
	for loop != nil && loop.From.Role != talend.RoleLoop {
		loop = loop.From.Loop
	}
	return loop
}

// singleRowQuery matches SQL that is built to return one row.
var singleRowQuery = regexp.MustCompile(`(?is)^\W*select\s+(top\s*\(?1\b|((\w+\()*(max|min|count|sum)\s*\())|\b(limit\s+1|rownum\s*<?=\s*1|first\s+1?\s*rows?\s+only|from\s+dual)\b`)

// emitsOneRow reports whether the rows that reach a component come from a source of a single row.
func (n *Node) emitsOneRow() bool {
	source := n.rowSource()
	switch source.Role {
	case talend.RoleFixedRows:
		return source.Params.Value("NB_ROWS") == "1" && source.Params.Flag("USE_SINGLEMODE", talend.On) == talend.On
	case talend.RoleDBInput:
		query := strings.ToLower(source.queryText())
		if strings.Contains(query, "from") {
			return !strings.Contains(query, "group by") && !strings.Contains(query, "union") && singleRowQuery.MatchString(query)
		}
		return strings.Contains(query, "select")
	}
	return source.Role == talend.RoleSQL || source.Role == talend.RoleProcedure || source.Role == talend.RoleCode
}

// turnsOnce reports whether an Iterate link can be seen to fire at most once.
func (e *Edge) turnsOnce() bool {
	if e.From.RowInput() != nil {
		return e.From.emitsOneRow()
	}
	if e.From.Role == talend.RoleSQL || e.From.Role == talend.RoleCode && e.From.Params.Find("CODE") != nil {
		return true // a lone statement, or a tJava, which unlike tJavaFlex cannot wrap a loop round what follows
	}
	masks := e.From.Params.Find("FILES").Rows()
	if len(masks) != 1 || e.From.Params.Ticked("INCLUDSUBDIR") {
		return false
	}
	mask := masks[0].Cell("FILEMASK").Value
	return !slices.ContainsFunc(code.Literals(mask), func(part string) bool { return strings.ContainsAny(part, "*?[{") })
}

// OverwritingLoop returns the loop on each turn of which the access empties the same table or
// file, with nothing in the turn to read it; or nil.
func (a Access) OverwritingLoop() *Edge {
	if a.Emptier == nil {
		return nil
	}
	loop := a.Node.Loop
	for loop != nil && loop.turnsOnce() {
		loop = loop.From.Loop
	}
	if loop == nil || a.Node.guardedWithin(loop) || !a.fixedIn(loop) {
		return nil
	}
	for node := range loop.To.Branch() {
		if node != a.Node && a.mayBeReadBy(node) {
			return nil
		}
	}
	return loop
}

// guardedWithin reports whether a RunIf inside the loop may let the component run on just one turn.
func (n *Node) guardedWithin(loop *Edge) bool {
	return n.Subjob.guard != nil && n.Subjob.guard.From.InLoop(loop)
}

func (a Access) mayBeReadBy(node *Node) bool {
	switch node.Role {
	case talend.RoleRunJob, talend.RoleProcedure, talend.RoleCommand, talend.RoleUnknown:
		return true
	case talend.RoleFileOperation, talend.RoleMail, talend.RoleRequest, talend.RoleFileInput:
		return a.IsFile && a.Node.Precedes(node)
	case talend.RoleDBOutput:
		return a.IsFile && node.RowInput() == nil // a bulk load
	case talend.RoleSQL, talend.RoleDBInput:
		// A table's name may be computed, or hidden behind a view.
		return a.Node.Precedes(node) && !a.isLoadedFrom(node)
	}
	return node.Own.Has(Unseen)
}

// isLoadedFrom reports whether a query's rows go into the accessed table, and so do not come from it.
func (a Access) isLoadedFrom(query *Node) bool {
	for node := range query.MainFlow() {
		if node.Role == talend.RoleDBOutput && slices.ContainsFunc(node.Accesses(), func(load Access) bool { return load.Resource == a.Resource }) {
			return true
		}
	}
	return false
}

// fixedIn reports whether the access names the same table or file on every turn of a loop.
func (a Access) fixedIn(loop *Edge) bool {
	node, place := a.Node, a.naming
	for _, name := range []string{"SHEETNAME", "TABLESCHEMA", "SCHEMA_DB", "HOST", "DBNAME"} {
		if value := node.Params.Value(name); value != "" {
			place += "\n+" + value
		}
	}
	if !code.OnlyJoins(place) || node.Connection != nil && node.Connection.Node.InLoop(loop) {
		return false
	}
	reads := node.Job.Model.Java(place).Reads
	for other := range loop.To.Branch() {
		if loadsContext := other.Role == talend.RoleUtility && other.RowInput() != nil; loadsContext && len(reads) > 0 {
			return false
		}
	}
	return !slices.ContainsFunc(reads, func(read code.Read) bool {
		return slices.ContainsFunc(node.Job.sets[read.Variable], func(setter *Node) bool { return setter.Subjob == loop.From.Subjob || setter.InLoop(loop) })
	})
}

// rowSource returns the component at which the component's main rows start.
func (n *Node) rowSource() *Node {
	source := n
	for steps := 0; source.RowInput() != nil && steps < len(n.Subjob.Nodes); steps++ {
		source = source.RowInput().From
	}
	return source
}
