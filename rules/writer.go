package rules

import (
	"tlint/flow"
	"tlint/talend"
)

// rowWriters returns the components of the normal path that store a flow of rows.
func rowWriters(job *flow.Job) (writers []*flow.Node) {
	for node := range job.Running() {
		if !node.Role.WritesRows() || node.RowInput() == nil || node.InHandler() {
			continue
		}
		if node.Loop == nil && node.RowSource().Role == talend.RoleFixedRows {
			continue // rows that are typed in, such as a line for a run log, are no flow
		}
		writers = append(writers, node)
	}
	return writers
}
