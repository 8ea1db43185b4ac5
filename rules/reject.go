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

func carriesFaultyRows(reject flow.Reject) bool {
	if reject.Link == nil || reject.Link.Kind == talend.Lookup {
		return false
	}
	if reject.Table == nil || reject.Table.Reject == talend.ErrorReject {
		return true
	}
	// What a join or a filter leaves over is as often the new rows of an upsert.
	name := strings.ToLower(reject.Table.Name)
	return strings.Contains(name, "rej") || strings.Contains(name, "err") || strings.Contains(name, "invalid")
}
