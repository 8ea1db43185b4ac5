package flow

import (
	"path"
	"slices"
	"strings"

	"tlint/code"
	"tlint/talend"
)

// FileAssured reports whether the job lists, tests for, fetches or writes a file before this component reads it.
func (n *Node) FileAssured() bool {
	if n.Subjob.conditions&onFileExisting != 0 {
		return true
	}
	for earlier := range n.Job.Running(talend.RoleFileTest, talend.RoleFileOutput, talend.RoleUtility) {
		if (earlier.Precedes(n) || earlier.Subjob == n.Subjob && n.Loop != nil) && earlier.assuresFileOf(n) {
			return true
		}
	}
	return false
}

func (n *Node) assuresFileOf(reader *Node) bool {
	name, own := reader.Params.Value("FILENAME"), n.Params.Value("FILE_NAME", "FILENAME")
	same := code.Normalize(own) == code.Normalize(name) || strings.Contains(name, n.Component.Name+"_")
	switch {
	case n.Role != talend.RoleFileTest:
		return same || n.Params.Ticked("COMPRESS") && withoutExtension(own) == withoutExtension(name)
	case own == "": // a listing
		folder, fixedFolder := code.Literal(n.Params.Value("DIRECTORY"))
		file, fixedFile := code.Literal(name)
		return !fixedFolder || !fixedFile || strings.HasPrefix(file, folder)
	}
	mayBeSame := same || !code.OnlyJoins(own) || !code.OnlyJoins(name)
	return mayBeSame && (n.Params.Find("FILE_NAME") == nil || n.existenceStops(reader))
}

// existenceStops reports whether a tFileExist's answer can keep a later component from running.
func (n *Node) existenceStops(later *Node) bool {
	return later.Subjob.guard != nil || slices.ContainsFunc(n.Job.readings[n.Name+"_EXISTS"], func(reading Reading) bool {
		return reading.Script.Use != Condition || slices.ContainsFunc(reading.Node.Out, func(edge *Edge) bool {
			return edge.Guard == reading.Script && edge.To.May.Has(Fails|ExitsZero|Unseen|RunsJob|Waits)
		})
	})
}

// ReadsOwnFile reports whether the job is sure to have written the file that this component reads.
func (n *Node) ReadsOwnFile() bool {
	name := code.Normalize(n.Params.Value("FILENAME"))
	for writer := range n.Job.Running(talend.RoleFileOutput) {
		if writer.Precedes(n) && writer.alwaysRunsWith(n) && !writer.Params.Ticked("DELETE_EMPTYFILE") && code.Normalize(writer.Params.Value("FILENAME")) == name {
			return name != ""
		}
	}
	return false
}

// withoutExtension matches x.csv with the x.zip that a compressing output makes of it.
func withoutExtension(naming string) string {
	naming = code.Normalize(naming)
	return strings.TrimSuffix(naming, path.Ext(naming))
}
