package talend

// Schema is the list of columns on one of a component's connectors.
type Schema struct {
	Name, Connector string
	Columns         []Column
}

// Column is one column of a schema.
type Column struct {
	Name, Type, Length, Precision, Pattern string
	Key, Nullable                          bool
}
