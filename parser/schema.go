package parser

import "tlint/talend"

func (r *reader) readSchema() talend.Schema {
	schema := talend.Schema{Name: r.text("name"), Connector: r.text("connector")}
	for depth := r.depth(); r.child(depth); {
		if r.is("column") {
			schema.Columns = append(schema.Columns, talend.Column{
				Name: r.text("name"), Type: r.text("type"), Length: r.text("length"), Precision: r.text("precision"),
				Pattern: r.text("pattern"), Key: r.isTrue("key"), Nullable: r.isTrue("nullable"),
			})
		}
	}
	return schema
}

func (r *reader) hasOnlyText() bool {
	columns, texts := 0, 0
	for depth := r.depth(); r.child(depth); {
		if !r.is("column") {
			continue // such as the schema's comment
		}
		columns++
		if string(r.raw("type")) == "id_String" {
			texts++
		}
	}
	return texts > 0 && texts == columns
}

// mayNeedKeys reports whether the settings so far, which come before the schema, give a data action beyond Insert.
func (r *reader) mayNeedKeys() bool {
	action := r.params.Value("DATA_ACTION")
	return action != "" && action != "INSERT"
}

// keyCount tallies the columns of a schema or a table.
type keyCount struct{ columns, keys int }

func (c *keyCount) add(isKey bool) {
	c.columns++
	if isKey {
		c.keys++
	}
}

func (c *keyCount) share() talend.KeyShare {
	switch {
	case c.columns == 0:
		return talend.UnknownKeys
	case c.keys == 0:
		return talend.NoKeys
	case c.keys == c.columns:
		return talend.OnlyKeys
	}
	return talend.SomeKeys
}

func (r *reader) readSchemaKeys() talend.KeyShare {
	var count keyCount
	for depth := r.depth(); r.child(depth); {
		if string(r.raw("type")) == "id_Dynamic" {
			return talend.UnknownKeys
		}
		if r.is("column") {
			count.add(r.isTrue("key"))
		}
	}
	return count.share()
}

func (r *reader) readFieldOptionKeys() (forUpdate, forDelete talend.KeyShare) {
	var updates, deletes keyCount
	for depth := r.depth(); r.child(depth); {
		switch string(r.raw("elementRef")) {
		case "UPDATE_KEY":
			updates.add(r.isTrue("value"))
		case "DELETE_KEY":
			deletes.add(r.isTrue("value"))
		}
	}
	return updates.share(), deletes.share()
}
