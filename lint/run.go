package lint

import (
	"path"
	"sync/atomic"

	"tlint/estate"
	"tlint/rules"
)

// Options say what kind of run to make.
type Options struct {
	// Progress, if set, counts the designs read so far.
	Progress *atomic.Int64
	// Baseline names a baseline that must exist. By default the one beside the configuration is used, if any.
	Baseline   string
	NoBaseline bool
	// Diff asks a comparison for Change.Designs.
	Diff bool
}

// Run lints the workspace, and gives each finding its state.
func (w *Workspace) Run(options Options) (*Result, error) {
	file, accepted, err := w.loadBaseline(options)
	if err != nil {
		return nil, err
	}
	if w.comparison.isSet() {
		return w.compare(options, file, accepted)
	}
	e, err := w.Load(estate.Options{Exclude: w.Config.Excludes, Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	result := w.judge(e, w.Config, w.Config).Result
	accepted.apply(result.Findings)
	return result, nil
}

func (w *Workspace) baselinePath(options Options) (string, error) {
	if options.Baseline != "" {
		return absolute(options.Baseline)
	}
	return path.Join(w.Config.Dir, BaselineFileName), nil
}

func (w *Workspace) loadBaseline(options Options) (file string, entries baseline, err error) {
	file, err = w.baselinePath(options)
	if err != nil || options.NoBaseline || options.Baseline == "" && !w.now.has(file) {
		return file, nil, err
	}
	entries, err = readBaseline(w.now.orDisk(file), file)
	return file, entries, err
}

func (b baseline) apply(findings []*rules.Finding) {
	for _, finding := range findings {
		if _, listed := b[finding.Fingerprint]; listed && canBeExcused(finding) {
			finding.State = rules.Baselined
		}
	}
}

func canBeExcused(finding *rules.Finding) bool {
	return finding.State == rules.Open && finding.Rule != rules.UnreadableItem
}
