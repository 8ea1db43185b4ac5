package lint

import (
	"sync/atomic"

	"tlint/estate"
)

// Options say what kind of run to make.
type Options struct {
	// Progress, if set, counts the designs read so far.
	Progress *atomic.Int64
}

// Run lints the workspace.
func (w *Workspace) Run(options Options) (*Result, error) {
	e, err := w.Load(estate.Options{Exclude: w.Config.Excludes, Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	return w.Check(e, w.Config), nil
}
