package flow

import (
	"slices"
	"strings"

	"tlint/code"
	"tlint/talend"
)

// Resource identifies a table or file within one job. It may hold a path, so it is never shown.
type Resource struct {
	IsFile   bool
	database string
	name     string
}

// Kind is "file" or "table".
func (r Resource) Kind() string {
	if r.IsFile {
		return "file"
	}
	return "table"
}

// Name is a table's bare name in lower case, or else the Java that names the resource.
func (r Resource) Name() string { return r.name }

// Access is one component's use of a table or file.
type Access struct {
	Resource
	Node   *Node
	Writes bool
	// Emptier is the setting by which the component first throws away what was there, or nil.
	Emptier *talend.Param
	// Expression is the Java that names the resource.
	Expression string
}

// Accesses returns the tables and files that the component is known to use.
func (n *Node) Accesses() []Access {
	switch n.Role {
	case talend.RoleFileInput, talend.RoleFileOutput:
		return n.fileAccess()
	case talend.RoleDBOutput:
		naming := n.Params.Value("TABLE")
		name, fixed := code.Literal(naming)
		if name = strings.ToLower(name[strings.LastIndexByte(name, '.')+1:]); !fixed {
			name = code.Normalize(naming)
		}
		if name != "" {
			return []Access{{Resource{database: n.database(), name: name}, n, true, n.TableEmptier(), naming}}
		}
	case talend.RoleDBInput, talend.RoleSQL:
		return n.sqlAccesses()
	}
	return nil
}

// Uses reports whether the component is known to read or write a table or file.
func (n *Node) Uses(resource Resource) bool {
	return slices.ContainsFunc(n.Accesses(), func(access Access) bool { return access.Resource == resource })
}

// TableEmptier returns the "Action on table" setting if it truncates, clears or drops the table.
func (n *Node) TableEmptier() *talend.Param {
	action := n.Params.Find("TABLE_ACTION")
	if action != nil && (action.Value == "CLEAR" || strings.HasPrefix(action.Value, "TRUNCATE") || strings.HasPrefix(action.Value, "DROP")) {
		return action
	}
	return nil
}

func (n *Node) fileAccess() []Access {
	param := n.Params.Find("FILENAME")
	if param == nil || n.Params.Ticked("USESTREAM") || code.Normalize(param.Value) == `""` {
		return nil
	}
	access := Access{Resource: Resource{IsFile: true, name: code.Normalize(param.Value)}, Node: n, Writes: n.Role == talend.RoleFileOutput, Expression: param.Value}
	for _, box := range []string{"APPEND", "APPEND_FILE", "MERGE"} {
		if access.Writes && n.Params.Flag(box, talend.Unknown) == talend.Off {
			access.Emptier = n.Params.Find(box)
		}
	}
	return []Access{access}
}

func (n *Node) sqlAccesses() (accesses []Access) {
	sql, database := n.SQL(), n.database()
	for _, table := range sql.ReadTables {
		accesses = append(accesses, Access{Resource: Resource{database: database, name: table}, Node: n})
	}
	for _, table := range sql.WrittenTables {
		access := Access{Resource: Resource{database: database, name: table}, Node: n, Writes: true, Expression: n.Params.Value("QUERY")}
		if slices.Contains(sql.EmptiedTables, table) {
			access.Emptier = n.Params.Find("QUERY")
		}
		accesses = append(accesses, access)
	}
	return accesses
}

// database tells one database from another by the settings that reach it.
func (n *Node) database() string {
	settings := n.Params
	if n.Connection != nil {
		settings = n.Connection.Node.Params
	}
	return code.Normalize(settings.Value("HOST", "URL", "connection.jdbcUrl", "connection.account", "account")) + "/" +
		code.Normalize(settings.Value("DBNAME", "connection.db", "db")) + "/" +
		code.Normalize(settings.Value("SCHEMA_DB", "TABLESCHEMA", "DB_SCHEMA", "connection.schemaName", "schemaName"))
}
