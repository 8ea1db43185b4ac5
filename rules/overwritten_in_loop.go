package rules

import "tlint/talend"

var _ = register(&Rule{
	ID:      "overwritten-in-loop",
	Group:   Failure,
	Level:   Warning,
	Summary: "Each turn of a loop wipes what the last one wrote",
	Why: "An output behind an Iterate link opens afresh on every turn. If it truncates a fixed table or overwrites a fixed " +
		"file, only the last turn's rows survive, and the job exits 0.",
	Fix: "Empty the table or delete the file once, before the loop. Then set Action on table to Default, or tick Append.",
	Quiet: "The name changes with each turn; something in the same turn can read the table or file; the loop can be seen to " +
		"run once; or the job is a service.",
	Harm:  LosesRows,
	Check: checkOverwrittenInLoop,
})

func checkOverwrittenInLoop(p *Pass) {
	if p.IsService() {
		return
	}
	for node := range p.Running() {
		if node.Loop == nil || node.Role == talend.RoleDBInput {
			continue
		}
		for _, access := range node.Accesses() {
			loop := access.OverwritingLoop()
			if loop == nil {
				continue
			}
			does, fix := " empties the same table", "Empty the table once before the loop, and only insert inside it."
			if access.IsFile {
				does, fix = " overwrites the same file", "Tick Append and delete the file before the loop, or give each turn its own file name."
			}
			p.Report(Finding{
				Place:   within(node, access.Emptier.Position),
				Message: named(node) + does + " on each turn of " + named(loop.From) + ", so only the last turn's rows survive.",
				Fix:     fix,
				Flow:    append(pathFrom(loop.From, "starts another turn", loop), Evidence{At(node), named(node) + does}),
			})
			break
		}
	}
}
