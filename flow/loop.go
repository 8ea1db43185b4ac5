package flow

import (
	"regexp"
	"slices"
	"strconv"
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

// GetsOneRow reports whether the rows that reach a component come from a source of a single row.
func (n *Node) GetsOneRow() bool {
	source := n.RowSource()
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

// TurnsOnce reports whether an Iterate link can be seen to fire at most once.
func (e *Edge) TurnsOnce() bool {
	if e.From.RowInput() != nil {
		return e.From.GetsOneRow()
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

// RowSource returns the component at which the component's main rows start.
func (n *Node) RowSource() *Node {
	source := n
	for steps := 0; source.RowInput() != nil && steps < len(n.Subjob.Nodes); steps++ {
		source = source.RowInput().From
	}
	return source
}

var (
	countedFrom = regexp.MustCompile(`^int(\w+)=(\d+);?$`)
	countedTo   = regexp.MustCompile(`\b(\w+)<(=?)(\d+)\b`)
)

// MaxTurns returns how often a tLoop turns at most, or 0 if its settings are not plain numbers.
func (n *Node) MaxTurns() int {
	number := func(text string) (int, bool) {
		value, err := strconv.Atoi(strings.TrimSpace(text))
		return value, err == nil
	}
	if !n.Params.Ticked("WHILELOOP") {
		from, hasFrom := number(n.Params.Value("FROM"))
		to, hasTo := number(n.Params.Value("TO"))
		if step, _ := number(n.Params.Value("STEP")); hasFrom && hasTo && step != 0 {
			return max((to-from)/step+1, 0)
		}
		return 0
	}
	start := countedFrom.FindStringSubmatch(strings.ReplaceAll(n.Params.Value("DECLARATION"), " ", ""))
	for _, end := range countedTo.FindAllStringSubmatch(code.Normalize(n.Params.Value("CONDITION")), -1) {
		if start != nil && start[1] == end[1] && code.Normalize(n.Params.Value("ITERATION")) == end[1]+"++" {
			from, _ := number(start[2])
			to, _ := number(end[3])
			return max(to+len(end[2])-from, 0)
		}
	}
	return 0
}
