package rules

import (
	"path"
	"slices"
	"strings"

	"tlint/code"
	"tlint/flow"
	"tlint/talend"
)

// fileIsAssured reports whether the job lists, tests for, fetches or writes a file before the reader opens it.
func fileIsAssured(reader *flow.Node) bool {
	isStream := func(read code.Read) bool { return strings.HasSuffix(read.Name, "_INPUT_STREAM") }
	if slices.ContainsFunc(reader.Job.Model.Java(reader.SettingValue(talend.MeansFile)).Reads, isStream) {
		return true // whatever opens the stream answers for it
	}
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
