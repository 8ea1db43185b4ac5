package code

// selectsOneRow reports whether a SELECT is built to return one row at most.
func (ts tokens) selectsOneRow(depth int) bool {
	ts = ts.unwrapped()
	ts = ts.from(ts.find("select") + 1)
	if len(ts) == 0 || depth > maxDepth {
		return false
	}
	if ts.find("union") < len(ts) {
		return ts.from(ts.find("union")).hasLimitOfOne()
	}
	if ts.startsWithTopOne() || ts.hasLimitOfOne() {
		return true
	}
	columns, source, hasFrom := ts.cut("from")
	if !hasFrom {
		return true
	}
	if source.is(0, "dual") {
		return source.find("connect") == len(source) // CONNECT BY makes rows out of nothing
	}
	if source.find("group") == len(source) && columns.aggregates() {
		return true
	}
	// All that is left is to pass on the rows of a single subquery.
	clauses := source.find("where", "group", "order")
	return source.is(0, "(") && source.find(",", "join") >= clauses && source.inside(0).selectsOneRow(depth+1)
}

// startsWithTopOne takes what follows SELECT.
func (ts tokens) startsWithTopOne() bool {
	if ts.is(0, "distinct") {
		ts = ts[1:]
	}
	if !ts.is(0, "top") && !ts.is(0, "first") {
		return false
	}
	end := ts.after(1)
	count := ts[1:end].unwrapped()
	return count.is(0, "1") && len(count) == 1 && !ts.is(end, "percent")
}

// hasLimitOfOne finds LIMIT 1, FETCH FIRST ROW ONLY and ROWNUM = 1, outside subqueries.
func (ts tokens) hasLimitOfOne() bool {
	for i := 0; i < len(ts); i = ts.after(i) {
		var count string
		switch ts[i].text {
		case "limit":
			count = ts.at(i + 1).text
			if ts.is(i+2, ",") { // MySQL puts an offset first
				count = ts.at(i + 3).text
			}
		case "fetch":
			count = ts.at(i + 2).text
		case "rownum":
			switch comparison := ts[i+1 : min(i+4, len(ts))]; {
			case comparison.is(0, "="):
				count = comparison.at(1).text
			case comparison.is(0, "<") && comparison.is(1, "="):
				count = comparison.at(2).text
			case comparison.is(0, "<") && comparison.is(1, "2"):
				count = "1"
			}
		}
		if count == "1" || count == "row" {
			return true
		}
	}
	return false
}

// aggregates reports whether a select list folds all rows into one, which a window or a subquery does not.
func (ts tokens) aggregates() bool {
	for i := 0; i < len(ts); i++ {
		switch ts[i].text {
		case "(":
			if ts.is(i+1, "select") {
				i = ts.after(i) - 1
			}
		case "count", "sum", "min", "max", "avg", "listagg", "string_agg", "group_concat", "array_agg":
			if !ts.is(i+1, "(") {
				continue
			}
			end := ts.after(i + 1)
			if !ts.is(end, "over") {
				return true
			}
			i = end
		}
	}
	return false
}
