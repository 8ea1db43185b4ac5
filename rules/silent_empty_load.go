package rules

import (
	"tlint/flow"
	"tlint/talend"
)

var _ = register(&Rule{
	ID:      "silent-empty-load",
	Group:   Failure,
	Level:   Error,
	Summary: "A missing file empties a table, and the job reports success",
	Why: "With Die on error off, tFileInputDelimited reads a missing file as an empty one. The output has already " +
		"truncated or dropped its table, loads nothing, and the job exits 0. A Reject link does not help: it gets no row.",
	Fix: "Tick Die on error on the input. To keep its Reject link, test for the file first with tFileExist and a RunIf " +
		"that leads to a tDie.",
	Quiet:    "The file is listed or written earlier in the job, or tested for in a way that can stop the load; or the job tests how many rows were read.",
	Harm:     LosesRows | FalseSuccess,
	Replaces: []*Rule{inconsistentDieOnError, uncheckedReject, ignoredError},
	Check:    checkSilentEmptyLoad,
})

func checkSilentEmptyLoad(p *Pass) {
	for input := range p.Running(talend.RoleFileInput) {
		if !input.Is(talend.IgnoresMissingFile) || input.DieOnError() != talend.Off {
			continue
		}
		for output := range input.MainFlow() {
			emptier := output.TableEmptier()
			if emptier == nil || !output.Role.WritesRows() {
				continue
			}
			if !input.FileAssured() && !input.Tested("_NB_LINE", "_ERROR_MESSAGE") && !output.Tested("_NB_LINE", "_NB_LINE_INSERTED") {
				path, _ := input.PathTo(flow.Is(output))
				p.Report(Finding{
					Place:   atDieBox(input),
					Message: named(input) + " has Die on error off, so if its file is missing " + named(output) + " empties its table, loads nothing from it, and the job still succeeds.",
					Fix:     "Tick Die on error on " + named(input) + ", or test for the file first with tFileExist.",
					Related: evidence(within(output, emptier.Position), "this action empties the table first"),
					Flow:    pathFrom(input, "finds no file, and reads no rows", path...),
				})
			}
			break
		}
	}
}
