package rules

import (
	"slices"
	"strings"

	"tlint/code"
	"tlint/flow"
	"tlint/talend"
)

var _ = register(&Rule{
	ID:      "missing-reject-threshold",
	Group:   Convention,
	Level:   Warning,
	Cost:    CostsRow,
	Summary: "Rejects are stored, but no number of them fails the job",
	Why: "A reject table is meant for the odd bad row. When a source changes its format every row is rejected, nothing is " +
		"loaded, and the job still reports success.",
	Fix: "From the component that stores the rejects, add a RunIf that compares its NB_LINE with a limit and leads to a " +
		"tDie.",
	Quiet: "The reject flow can fail the job; a failure depends on the count of the rejects; or a later step that can fail " +
		"the job reads them back. What a tMap's join or filter leaves over counts only if the output's name speaks of " +
		"rejects, errors or invalid rows. Rejects that are written back to the same table are an upsert.",
	Scope: Jobs,
	Check: checkMissingRejectThreshold,
})

func checkMissingRejectThreshold(p *Pass) {
	counted := countedComponents(p.Job)
	var checks []*flow.Node // that read a table or file, and can fail the job
	for node := range p.Running(talend.RoleFileTest, talend.RoleFileInput, talend.RoleDBInput, talend.RoleSQL) {
		if node.May.Has(flow.Fails) {
			checks = append(checks, node)
		}
	}
	for node := range p.Running() {
		if node.InHandler() || counted[node] {
			continue
		}
		for _, reject := range node.Rejects() {
			if !carriesFaultyRows(reject) {
				continue
			}
			store := storeOf(reject)
			if store == nil {
				continue // unchecked-reject and reject-only-printed judge rejects that are not stored
			}
			if reject.Link.To.May.Has(flow.Fails | flow.Unseen) {
				continue // a single reject can fail the job
			}
			if slices.ContainsFunc(slices.Collect(reject.Link.To.Downstream()), func(node *flow.Node) bool { return counted[node] }) {
				continue
			}
			if slices.ContainsFunc(checks, func(check *flow.Node) bool { return readsBack(check, store) }) {
				continue
			}
			path, _ := reject.Link.To.PathTo(flow.Is(store))
			p.Report(Finding{
				Place:   atLink(reject.Link),
				Message: named(store) + " stores the rejects of " + named(node) + ", but no number of them fails the job, so it succeeds even if every row is rejected.",
				Fix:     "Add a RunIf that compares " + store.Component.Name + "_NB_LINE with a limit and leads to a tDie.",
				Flow:    pathFrom(node, "rejects a row", append(flow.Path{reject.Link}, path...)...),
			})
			break
		}
	}
}

// countedComponents returns the components on whose counts of rows a failure of the job depends.
func countedComponents(job *flow.Job) map[*flow.Node]bool {
	counted := map[*flow.Node]bool{}
	for flag := range job.FailureFlags() {
		if flag.Scope == code.Global && strings.Contains(flag.Name, "_NB_") {
			counted[job.Node(flow.KeyOwner(flag.Name))] = true
		}
	}
	return counted
}

// storeOf returns the first component that writes these rejects away, or nil.
func storeOf(reject flow.Reject) *flow.Node {
	for node := range reject.Link.To.MainFlow() {
		if !node.Role.WritesRows() {
			continue
		}
		if shareResource(node, reject.Node) {
			continue // rows that go back to the table that refused them are an upsert
		}
		return node
	}
	return nil
}

func readsBack(check, store *flow.Node) bool {
	if !store.Precedes(check) {
		return false
	}
	return check.Role == talend.RoleFileTest || shareResource(check, store)
}

func shareResource(a, b *flow.Node) bool {
	return slices.ContainsFunc(a.Accesses(), func(access flow.Access) bool { return b.MayUse(access.Resource) })
}
