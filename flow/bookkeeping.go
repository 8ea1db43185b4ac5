package flow

import (
	"slices"
	"strings"

	"tlint/talend"
)

// RowWriters returns the components of the normal path that store a flow of rows. Rows that
// are typed in, such as a line for a run log, are no flow.
func (j *Job) RowWriters() (writers []*Node) {
	for node := range j.Running() {
		if node.Role.WritesRows() && node.RowInput() != nil && !node.InHandler() && (node.Loop != nil || node.rowSource().Role != talend.RoleFixedRows) {
			writers = append(writers, node)
		}
	}
	return writers
}

// MainLoads returns the largest subjobs that store rows, outside tPrejob and tPostjob: several if they tie.
func (j *Job) MainLoads() (largest []*Subjob) {
	for _, writer := range j.RowWriters() {
		switch subjob := writer.Subjob; {
		case subjob.Under(talend.RolePrejob) || subjob.Under(talend.RolePostjob):
		case len(largest) == 0 || len(subjob.Nodes) > len(largest[0].Nodes):
			largest = []*Subjob{subjob}
		case len(subjob.Nodes) == len(largest[0].Nodes) && !slices.Contains(largest, subjob):
			largest = append(largest, subjob)
		}
	}
	return largest
}

// RecordsRowCounts reports whether a catcher hears a tFlowMeter, or a count of rows is recorded.
func (j *Job) RecordsRowCounts() bool {
	for _, catcher := range j.Hearing(RowCounts) {
		if j.Holds(talend.RoleFlowMeter) || catcher.May.Has(Unseen) {
			return true
		}
	}
	for key, readings := range j.readings {
		if namesCount(key) && slices.ContainsFunc(readings, Reading.passedOn) {
			return true
		}
	}
	return slices.ContainsFunc(j.computed, func(reading Reading) bool { return namesCount(reading.Script.Source) && reading.passedOn() }) ||
		slices.ContainsFunc(j.Instances, func(instance *Instance) bool {
			return slices.ContainsFunc(instance.Component.Params, func(param talend.Param) bool { return strings.Contains(param.Value, "_NB_LINE") })
		})
}

// namesCount matches Talend's own counts, and the counters that people keep by hand.
func namesCount(key string) bool {
	return strings.Contains(key, "NB_LINE") || strings.Contains(key, "Count") || strings.Contains(key, "_COUNT") ||
		strings.Contains(key, "_count") || strings.HasPrefix(key, "count")
}

// passedOn reports whether the value that is read may end up in a record.
func (r Reading) passedOn() bool {
	switch r.Script.Use {
	case Program:
		return r.Used && r.Node.Own.Has(Records|Stores|Unseen) || r.Used && r.Node.RowEffects().Has(Records|Answers)
	case Value:
		return r.Node.RowEffects().Has(Records | Stores | Answers | Unseen)
	}
	return false
}

// RecordsRun reports whether the job leaves a record of its start, and of its end.
func (j *Job) RecordsRun() (start, end bool) {
	records := func(node *Node) bool { return node.May.Has(Records | Unseen) }
	caught := slices.ContainsFunc(j.Hearing(Statistics), func(catcher *Catcher) bool { return catcher.May.Has(Records | Unseen) })
	return caught || slices.ContainsFunc(j.Prejobs, records), caught || slices.ContainsFunc(j.Postjobs, records)
}
