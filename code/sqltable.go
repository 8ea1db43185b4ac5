package code

// targetAt returns the table that follows the keyword at i, as tableAt does.
func (ts tokens) targetAt(i int) (name string, end int) {
	if i++; ts.is(i, "top") {
		i = ts.after(i + 1)
	}
	for ; ; i++ {
		switch ts.at(i).text {
		case "into", "from", "table", "only", "if", "not", "exists", "ignore", "overwrite", "all", "temp", "temporary":
		case "where", "when", "values", "outfile":
			return "", i
		default:
			return ts.tableAt(i)
		}
	}
}

func appendKnown(names []string, name string) []string {
	if name == "" {
		return names
	}
	return append(names, name)
}

// write notes the INSERT, DELETE or the like at i.
func (r *sqlReader) write(ts tokens, i int) {
	r.Writes, r.verb = true, ts.at(i).text
	name, end := ts.targetAt(i)
	if r.verb == "copy" && ts.is(end, "to") {
		r.ReadTables = appendKnown(r.ReadTables, name)
		return
	}
	r.WrittenTables = appendKnown(r.WrittenTables, name)
	if r.verb == "delete" && !ts.is(i+1, "top") && ts.endsBare(end) {
		r.EmptiedTables = appendKnown(r.EmptiedTables, name)
	}
}

// endsBare reports whether nothing but an alias lies between i and the next statement.
func (ts tokens) endsBare(i int) bool {
	if ts.is(i, "as") {
		i++
	}
	for _, t := range [...]token{ts.at(i), ts.at(i + 1)} {
		switch t.text {
		case "", "insert", "update", "delete", "truncate", "drop", "commit", "end":
			return true
		}
		if t.text == "where" || isComputed(t.text) {
			break
		}
	}
	return false
}

// remove notes the DROP or TRUNCATE at i.
func (r *sqlReader) remove(ts tokens, i int) {
	drops, ofTable := ts.is(i, "drop"), ts.is(i+1, "table") || ts.is(i+2, "table")
	r.Defines, r.Drops, r.Truncates = true, r.Drops || drops, r.Truncates || !drops
	if r.verb == "alter" && !ofTable {
		return
	}
	r.verb = ts[i].text
	for more := ofTable || !drops; more; more = ts.is(i, ",") {
		var name string
		name, i = ts.targetAt(i)
		r.WrittenTables = appendKnown(r.WrittenTables, name)
		r.EmptiedTables = appendKnown(r.EmptiedTables, name)
	}
}

// define notes the CREATE or ALTER at i, and reports whether a routine's body follows.
func (r *sqlReader) define(ts tokens, i int) bool {
	if ts.is(i+1, "session") || ts.is(i+1, "system") || r.verb == "alter" && ts.is(i+1, "column") {
		return false
	}
	r.Defines, r.verb = true, ts[i].text
	const reach = 8 // enough for `or replace global temporary table` and `table db.schema.name drop`
	head := ts[i:min(i+reach+1, len(ts))]
	if r.verb == "create" || head.find("drop") == len(head) {
		r.otherWork = true
	}
	for j, t := range head {
		switch t.text {
		case "procedure", "proc", "function", "trigger", "package":
			return true
		case "table":
			name, _ := ts.targetAt(i + j)
			r.WrittenTables = appendKnown(r.WrittenTables, name)
			return false
		case "(", "as", "on":
			return false
		}
	}
	return false
}

// opensTables reports whether tables to read follow the FROM, JOIN or USING at i.
func (r *sqlReader) opensTables(ts tokens, i int) bool {
	if ts.is(i, "using") {
		return r.verb == "merge" || r.verb == "delete"
	}
	return !ts.is(i-1, "distinct") && !ts.is(i-1, "delete") && r.verb != "copy" && r.verb != ""
}

// source notes the table that is read at i.
func (r *sqlReader) source(ts tokens, i int) {
	if ts.is(i, "only") || ts.is(i, "lateral") {
		i++
	}
	name, end := ts.tableAt(i)
	if isFunction := ts.is(end, "(") && !ts.is(end+1, "nolock"); isFunction || name == "dual" {
		return
	}
	r.ReadTables = appendKnown(r.ReadTables, name)
	if ts.is(end, "as") {
		end++
	}
	// In `UPDATE a SET ... FROM orders a`, what is written is orders.
	if last := len(r.WrittenTables) - 1; last >= 0 && ts.is(end, r.WrittenTables[last]) && (r.verb == "update" || r.verb == "delete") {
		r.WrittenTables = appendKnown(r.WrittenTables[:last], name)
	}
}

// noteSubquery keeps the name before the AS at i, if WITH gives it to a subquery.
func (r *sqlReader) noteSubquery(ts tokens, i int) {
	if !ts.is(i+1, "(") {
		return
	}
	if i--; ts.is(i, ")") {
		for i--; ts.at(i).isName() || ts.is(i, ","); {
			i--
		}
		i--
	}
	if ts.is(i-1, "with") || ts.is(i-1, "recursive") || ts.is(i-1, ",") {
		if r.subqueries == nil {
			r.subqueries = map[string]bool{}
		}
		name, _ := ts.tableAt(i)
		r.subqueries[name] = true
	}
}
