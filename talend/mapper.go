package talend

// MapTable is an input, output or variable table of a tMap or tXMLMap.
type MapTable struct {
	Name        string
	Side        MapSide
	Reject      MapReject
	InnerJoin   bool
	Reloads     bool   // a lookup that is read again for each row
	MatchMode   string // of a lookup, such as UNIQUE_MATCH
	JoinTableOf string // the output whose link this one shares
	Filter      string
	// Entries holds only the expressions that use a global or context variable or ERROR_CODE,
	// unless the parser is asked for every detail.
	Entries  []MapEntry
	Position Position
}

// MapSide says where a table stands in the map editor.
type MapSide uint8

// The three panels of the map editor.
const (
	MapInput MapSide = iota
	MapVariables
	MapOutput
)

// MapReject says which left-over rows an output table catches.
type MapReject uint8

// The kinds of reject output.
const (
	NoReject     MapReject = iota
	FilterReject           // rows that no filtered output takes
	JoinReject             // rows that an inner join does not match
	ErrorReject            // rows whose expression throws
)

// MapEntry is one column of a map table.
type MapEntry struct {
	Name, Expression string
	Position         Position
}
