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

// Keys says how many of a database output's columns are keys, where its schema is not kept.
type Keys struct {
	// Schema is UnknownKeys also for a dynamic schema, whose columns come at run time.
	Schema KeyShare
	// Update and Delete are as ticked in Field options, and unknown unless those are in use.
	Update, Delete KeyShare
}

// KeyShare is the share of columns that are keys.
type KeyShare uint8

// The shares.
const (
	UnknownKeys KeyShare = iota
	NoKeys
	SomeKeys
	OnlyKeys
)
