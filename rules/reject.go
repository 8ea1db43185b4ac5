package rules

import (
	"strings"

	"tlint/flow"
	"tlint/talend"
)

// forEachLostReject visits the rejects of the normal path that are not kept, and whose count is not tested.
func forEachLostReject(p *Pass, visit func(flow.Reject)) {
	for node := range p.Running() {
		if node.InHandler() {
			continue
		}
		for _, reject := range node.Rejects() {
			if reject.Fate != flow.Kept && !node.OutcomeTested() {
				visit(reject)
			}
		}
	}
}

func rejectSubject(reject flow.Reject) string {
	if reject.Table == nil {
		return ""
	}
	return reject.Table.Name
}

// dieOrRejectFix offers a reject link only where the component has one.
func dieOrRejectFix(node *flow.Node) string {
	switch box := node.BatchBox(); {
	case node.Role == talend.RoleMap:
		return "Tick Die on error in the map editor's settings."
	case node.RejectConnector == "":
		return "Tick Die on error."
	case box == "":
		return "Tick Die on error, or link Row > Reject to a table or file."
	case strings.Contains(strings.ToUpper(box), "EXTEND"):
		return "Tick Die on error; or untick Extend Insert under Advanced settings, then link Row > Reject to a table or file."
	}
	return "Tick Die on error; or untick Use Batch under Advanced settings, then link Row > Reject to a table or file."
}
