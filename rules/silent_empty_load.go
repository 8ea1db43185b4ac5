package rules

import (
	"path"
	"slices"
	"strings"

	"tlint/code"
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
	Action:   "Stop a missing file from emptying a table",
	Replaces: []*Rule{inconsistentDieOnError, uncheckedReject, ignoredError},
	Check:    checkSilentEmptyLoad,
})

func checkSilentEmptyLoad(p *Pass) {
	for input := range p.Running(talend.RoleFileInput) {
		if !input.Is(talend.IgnoresMissingFile) || input.DieOnError() != talend.Off {
			continue
		}
		output := firstEmptyingOutput(input)
		if output == nil {
			continue
		}
		if fileIsAssured(input) {
			continue
		}
		if input.Tested("_NB_LINE", "_ERROR_MESSAGE") || output.Tested("_NB_LINE", "_NB_LINE_INSERTED") {
			continue // the job notices an empty load
		}
		path, _ := input.PathTo(flow.Is(output))
		p.Report(Finding{
			Place:   atDieBox(input),
			Message: named(input) + " has Die on error off, so if its file is missing " + named(output) + " empties its table, loads nothing from it, and the job still succeeds.",
			Fix:     "Tick Die on error on " + named(input) + ", or test for the file first with tFileExist.",
			Edits:   tickDie(input),
			Related: evidence(within(output, output.TableEmptier().Position), "this action empties the table first"),
			Flow:    pathFrom(input, "finds no file, and reads no rows", path...),
		})
	}
}

func firstEmptyingOutput(input *flow.Node) *flow.Node {
	for node := range input.MainFlow() {
		if node.Role.WritesRows() && node.TableEmptier() != nil {
			return node
		}
	}
	return nil
}

// fileIsAssured reports whether the job lists, tests for, fetches or writes a file before the reader opens it.
func fileIsAssured(reader *flow.Node) bool {
	for runIf := reader.Subjob.RunIf(); runIf != nil; runIf = runIf.From.Subjob.RunIf() {
		if code.Mentions(runIf.Guard.Source, "exists") {
			return true
		}
	}
	for earlier := range reader.Job.Running(talend.RoleFileTest, talend.RoleFileOutput, talend.RoleUtility) {
		iterates := earlier.Subjob == reader.Subjob && reader.Loop != nil
		if !iterates && !earlier.Precedes(reader) {
			continue
		}
		if assuresFile(earlier, reader) {
			return true
		}
	}
	return false
}

func assuresFile(earlier, reader *flow.Node) bool {
	wanted := reader.FilePath(talend.MeansFile)
	own := earlier.FilePath(talend.MeansFile)
	same := own == wanted || namesFileFrom(reader, earlier)
	if earlier.Role != talend.RoleFileTest {
		// A compressing output makes x.zip of x.csv.
		return same || earlier.Params.Ticked("COMPRESS") && withoutExtension(own) == withoutExtension(wanted)
	}
	if own == "" { // a listing
		folder, fixedFolder := code.Literal(earlier.SettingValue(talend.MeansListedFolder))
		_, fixedFile := code.Literal(reader.SettingValue(talend.MeansFile))
		return !fixedFolder || !fixedFile || strings.HasPrefix(wanted, folder)
	}
	if !same && code.OnlyJoins(earlier.SettingValue(talend.MeansFile)) && code.OnlyJoins(reader.SettingValue(talend.MeansFile)) {
		return false // it tests another file
	}
	if earlier.Setting(talend.MeansProbe) == nil {
		return true // unlike tFileExist, it throws or waits when the file is missing
	}
	return answerCanStop(earlier, reader)
}

// namesFileFrom reports whether the name of the reader's file comes from a result of the other component.
func namesFileFrom(reader, other *flow.Node) bool {
	return slices.ContainsFunc(reader.Job.Model.Java(reader.SettingValue(talend.MeansFile)).Reads, func(read code.Read) bool {
		return flow.KeyOwner(reader.InlinedVariable(read.Variable).Name) == other.Name
	})
}

func withoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// answerCanStop reports whether a tFileExist's answer can keep a later component from running.
func answerCanStop(test, later *flow.Node) bool {
	if later.Subjob.RunIf() != nil {
		return true
	}
	for _, reading := range test.Job.Readings(test.Name + "_EXISTS") {
		if reading.Script.Use != flow.Condition {
			return true // code may do anything with it
		}
		for _, edge := range reading.Node.Out {
			if edge.Guard == reading.Script && edge.To.May.Has(flow.Fails|flow.ExitsZero|flow.Unseen|flow.RunsJob|flow.Waits) {
				return true
			}
		}
	}
	return false
}
