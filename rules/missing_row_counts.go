package rules

var _ = register(&Rule{
	ID:      "missing-row-counts",
	Group:   Convention,
	Level:   Warning,
	Summary: "A job writes rows and records no count of them",
	Why: "A run that loads ten rows instead of ten million looks like any other success. Recorded counts show a shrinking " +
		"feed, and let a target be reconciled with its source.",
	Fix: "Put a tFlowMeter on the main flow and store what a tFlowMeterCatcher hears, or write the output's NB_LINE to the " +
		"run log.",
	Quiet: "A catcher, or Stats & Logs, hears a tFlowMeter; a count is written, mailed, logged, kept in a variable or passed " +
		"to a child or joblet; the job writes only typed-in rows; or it holds a joblet that tlint cannot see into. A " +
		"printed count is no record.",
	Scope: Jobs,
	Check: checkMissingRowCounts,
})

func checkMissingRowCounts(p *Pass) {
	if writers := p.RowWriters(); len(writers) > 0 && !p.RecordsRowCounts() {
		p.Report(Finding{
			Place:   p.AtJob(),
			Message: "The job writes rows with " + someOf(writers) + " and records no count of them, so a short load looks like a full one.",
			Fix:     "Add a tFlowMeter and a tFlowMeterCatcher, or write the NB_LINE results of " + named(writers[0]) + " to the run log.",
			Related: evidenceOn(writers, "writes rows"),
		})
	}
}
