package audit

import (
	"cmp"
	"slices"

	"tlint/internal/phrase"
)

// actions name the cure of each rule that feeds a figure, for a reader who does not know Studio.
var actions = map[string]string{
	"catcher-loop":                "Stop error handlers from triggering themselves",
	"commit-after-failure":        "Stop saving loads that have failed",
	"connection-used-after-close": "Keep connections open until the last write",
	"die-does-not-stop":           "Stop the job when its set-up fails",
	"die-exits-zero":              "Give failures an exit code other than 0",
	"dropped-join-rows":           "Keep the rows that a join cannot match",
	"empty-catch":                 "Stop Java code from hiding its errors",
	"failure-exits-zero":          "Fail the job after recording a failure",
	"ignored-child-failure":       "Make parents notice when a child job fails",
	"ignored-error":               "Fail the job when a step fails",
	"ignored-parallel-failure":    "Fail the job when a parallel branch fails",
	"inconsistent-die-on-error":   "Make each step's error setting match its wiring",
	"log-shares-transaction":      "Write the error log on its own connection",
	"overwritten-in-loop":         "Stop loops from overwriting their own output",
	"reject-only-printed":         "Store the rejected rows that are only printed",
	"silent-empty-load":           "Stop a missing file from emptying a table",
	"swallowed-failure":           "Make error branches report the failure",
	"unchecked-reject":            "Stop dropping bad rows in silence",
	"uncommitted-write":           "Commit the rows that are written",
	"useless-rollback":            "Make rollbacks able to undo a load",
}

const (
	noCatcherAction  = "Record every failure"
	noCatcherProblem = "Nothing records the failure, in the job or in a job that runs it"
)

func (b *builder) action(kind int) string {
	if kind == noCatcher {
		return noCatcherAction
	}
	return cmp.Or(actions[b.Rules[kind].ID], b.Rules[kind].Summary)
}

// howToCatch names the estate's own logging joblet, if it has one.
func (b *builder) howToCatch(edits []cause) string {
	if slices.ContainsFunc(edits, func(edit cause) bool { return b.Designs[edit.design].Joblet }) {
		return "Make each joblet whose tLogCatcher records nothing write to a table, a file or a mail, and add it to the jobs that lack it."
	}
	for _, name := range b.Summary.Logging.Names() {
		if slices.ContainsFunc(b.Designs, func(design Design) bool { return design.Joblet && design.Name == name }) {
			return `Drag the logging joblet "` + name + `" from the Palette onto each job.`
		}
	}
	return "Add to each job a tLogCatcher that writes to a table, a file or a mail."
}

// catchShortcut offers the project's Stats & Logs, if several of the jobs would take it.
func (b *builder) catchShortcut(edits []cause) string {
	covered := 0
	for _, edit := range edits {
		covered += count(!b.Designs[edit.design].Joblet && b.flows[edit.design].TakesProjectStatsAndLogs())
	}
	if covered < 2 {
		return ""
	}
	return "One setting in each project covers " + phrase.Number(covered) + " of these jobs: turn on Stats & Logs, catching errors to a file or a database."
}
