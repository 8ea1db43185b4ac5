package rules

var _ = register(&Rule{
	ID:      "missing-run-record",
	Group:   Convention,
	Level:   Warning,
	Summary: "An entry job records no start and end",
	Why: "An error log shows only the runs that failed. Without a record of every start and end, a run that was never " +
		"launched, or that hung or was killed, looks like a quiet night.",
	Fix: "Link a tStatCatcher to a table or file, tick Use statistics in the Stats & Logs settings, or write a row under " +
		"both tPrejob and tPostjob.",
	Quiet: "The job is a child, a service or empty; a tStatCatcher or Stats & Logs records statistics; both tPrejob and " +
		"tPostjob lead to a record; or the job holds a joblet that tlint cannot see into.",
	Scope: Jobs,
	Check: checkMissingRunRecord,
})

func checkMissingRunRecord(p *Pass) {
	start, end := p.RecordsRun()
	if start && end || len(p.Roots) == 0 || p.IsService() || !p.IsEntry() {
		return
	}
	message, fix := "The job has no tStatCatcher, Stats & Logs, tPrejob or tPostjob that records its start and end, so a run that never happened cannot be seen.",
		"Link a tStatCatcher to a table or file."
	switch {
	case start:
		message, fix = "The job records under tPrejob but not under tPostjob, so a run that hung or was killed cannot be seen.", "Write the end of the run under a tPostjob."
	case end:
		message, fix = "The job records under tPostjob but not under tPrejob, so a run that hung or was killed leaves no record.", "Write the start of the run under a tPrejob."
	}
	p.Report(Finding{Place: p.AtJob(), Message: message, Fix: fix})
}
