package rules

import (
	"slices"

	"tlint/flow"
	"tlint/solver"
	"tlint/talend"
)

var _ = register(&Rule{
	ID:      "silent-empty-load",
	Group:   Failure,
	Level:   Error,
	Summary: "A missing file empties a table, and the job reports success",
	Why: "With Die on error off, a reader of delimited, positional, JSON or XML files, or of a workbook in event mode, reads " +
		"a missing file as an empty one. The table has already been emptied, nothing is loaded, and the job exits 0. A " +
		"Reject link does not help: it gets no row.",
	Fix: "Test for the file before the table is emptied, with tFileExist and a RunIf that leads to a tDie. Die on error on " +
		"the input is enough only where a rollback can undo the emptying, which it cannot for MySQL's or Oracle's TRUNCATE.",
	Quiet: "The file is listed or written earlier in the job, or tested for in a way that can stop the load; the job tests " +
		"how many rows were read; the emptying is never committed; or another step fills a table that a statement has emptied.",
	Harm:     LosesRows | FalseSuccess,
	Cost:     CostsTable,
	Action:   "Stop a missing file from emptying a table",
	Replaces: []*Rule{inconsistentDieOnError, uncheckedReject, ignoredError},
	Check:    checkSilentEmptyLoad,
})

func checkSilentEmptyLoad(p *Pass) {
	for input := range p.Running(talend.RoleFileInput) {
		if !input.IgnoresMissingFile() || input.DieOnError() != talend.Off {
			continue
		}
		for output := range input.MainFlow() {
			if output.Role != talend.RoleDBOutput && output.Role != talend.RoleOutput {
				continue
			}
			if load, found := emptyLoadOf(p, input, output); found && !noticesMissingFile(input, output) {
				p.Report(load.finding())
				break
			}
		}
	}
}

// emptyLoad is a table that a missing file leaves empty.
type emptyLoad struct {
	input, output *flow.Node
	emptier       *flow.Node // the output, or an earlier statement
	setting       *talend.Param
	// emptyEvenIfThrown is set unless an exception of the input is known to leave the table as it was.
	emptyEvenIfThrown bool
}

func emptyLoadOf(p *Pass, input, output *flow.Node) (load emptyLoad, found bool) {
	load = emptyLoad{input: input, output: output, emptier: output, setting: output.TableEmptier(), emptyEvenIfThrown: true}
	target, followed := targetOf(p, output)
	if !followed {
		return load, load.setting != nil
	}
	missing, throws := solver.Fault{Kind: solver.FindsNoFile, Node: input}, solver.Fault{Kind: solver.Throws, Node: input}
	statement := firstEmptyingStatement(target, output)
	switch {
	case statement != nil && load.setting != nil:
		load.emptier = statement // the table is empty before the output even begins
		load.setting = statement.Params.Find("QUERY")
		return load, true
	case statement != nil:
		load.emptier = statement
		load.setting = statement.Params.Find("QUERY")
		load.emptyEvenIfThrown = target.Outcome(throws).Left&solver.Emptied != 0
		return load, target.Outcome(missing).Left&solver.Emptied != 0
	case load.setting == nil:
		return load, false
	}
	// Other outputs to the table, which may be on other branches, are left aside.
	own := p.Solver.ForTarget(slices.DeleteFunc(slices.Clone(target.Writes), func(write flow.Access) bool { return write.Node != output }))
	defer own.Release()
	load.emptyEvenIfThrown = own.Outcome(throws).Left&solver.Emptied != 0
	return load, own.Outcome(missing).Left != solver.Untouched || mayBeCommittedElsewhere(p, output)
}

// firstEmptyingStatement returns SQL that empties or creates the target before an output writes to it, or nil.
func firstEmptyingStatement(target solver.Target, output *flow.Node) (first *flow.Node) {
	for _, write := range target.Writes {
		statement := write.Node
		if statement.Role != talend.RoleSQL || !statement.Precedes(output) {
			continue
		}
		// A CREATE counts only where the output empties the table too, as it may hold IF NOT EXISTS.
		empties := write.Emptier != nil || statement.SQL().Defines && output.TableEmptier() != nil
		if empties && (first == nil || statement.Precedes(first)) {
			first = statement
		}
	}
	return first
}

func targetOf(p *Pass, output *flow.Node) (solver.Target, bool) {
	targets, _ := p.Solver.Targets(p.Job)
	for _, target := range targets {
		if slices.ContainsFunc(target.Writes, func(write flow.Access) bool { return write.Node == output }) {
			return target, true
		}
	}
	return solver.Target{}, false
}

// mayBeCommittedElsewhere reports whether a parent, or the job around a joblet, may commit an output's rows.
func mayBeCommittedElsewhere(p *Pass, output *flow.Node) bool {
	return output.Connection == nil || p.Item.Kind == talend.Joblet || p.Solver.ForConnection(output.Connection).FatesOf(output)&solver.Committed != 0
}

func noticesMissingFile(input, output *flow.Node) bool {
	return fileIsAssured(input) || input.Tested("_NB_LINE", flow.ErrorMessage) || output.Tested("_NB_LINE", "_NB_LINE_INSERTED")
}

func (l emptyLoad) finding() Finding {
	path, _ := l.input.PathTo(flow.Is(l.output))
	harm := named(l.output) + " empties its table, loads nothing from it"
	if l.emptier != l.output {
		harm = named(l.output) + " loads nothing into the table that " + named(l.emptier) + " has emptied"
	}
	finding := Finding{
		Place:   atDieBox(l.input),
		Message: named(l.input) + " has Die on error off, so if its file is missing " + harm + ", and the job still succeeds.",
		Fix:     "Test for the file before " + named(l.emptier) + " runs, with tFileExist and a RunIf that leads to a tDie.",
		Related: evidence(within(l.emptier, l.setting.Position), "this empties the table first"),
		Flow:    pathFrom(l.input, "finds no file, and reads no rows", path...),
	}
	switch {
	case l.emptyEvenIfThrown:
		finding.Fix += " Die on error alone would fail the job, but can still leave the table empty."
	case l.input.RejectLink() == nil:
		finding.Fix = "Test for the file first with tFileExist and a RunIf that leads to a tDie, or tick Die on error on " + named(l.input) + "."
		finding.Edits = tickDie(l.input)
	}
	return finding
}
