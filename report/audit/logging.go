package audit

import (
	"slices"

	"tlint/flow"
	"tlint/rules"
)

// Logging says which joblets count as the logging joblet.
type Logging struct {
	// Configured are those that missing-logging-joblet asks for.
	Configured []string `json:"configured"`
	// Instead are the estate's own joblets that wrap a tLogCatcher. They count only if no job
	// uses a configured one.
	Instead []string `json:"instead"`
}

// Names are the joblets that count.
func (l Logging) Names() []string {
	if len(l.Instead) > 0 {
		return l.Instead
	}
	return l.Configured
}

// markLogging notes on each job whether it holds the logging joblet.
func (b *builder) markLogging() Logging {
	logging := Logging{Configured: []string{}, Instead: []string{}}
	used := b.markUsers(func(path string) []string {
		wanted := b.options.Config.For(path).Of(rules.MissingLoggingJoblet).Options.Joblets
		for _, name := range wanted {
			if !slices.Contains(logging.Configured, name) {
				logging.Configured = append(logging.Configured, name)
			}
		}
		return wanted
	})
	if !used {
		for _, joblet := range b.result.Model.LoggingJoblets() {
			logging.Instead = append(logging.Instead, joblet.Label)
		}
		b.markUsers(func(string) []string { return logging.Instead })
	}
	return logging
}

func (b *builder) markUsers(wantedFor func(path string) []string) (used bool) {
	for at, job := range b.flows {
		if design := &b.Designs[at]; job != nil && !design.Joblet {
			wanted := wantedFor(job.Item.Path)
			design.Logs = slices.ContainsFunc(job.Instances, func(use *flow.Instance) bool { return slices.Contains(wanted, use.Key) })
			used = used || design.Logs
		}
	}
	return used
}
