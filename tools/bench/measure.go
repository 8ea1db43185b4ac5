package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

type bench struct {
	scratch, tlint string
	runs           int
}

// sample is the cost of one run of a command.
type sample struct {
	wall time.Duration
	peak int64 // bytes of memory; 0 where the system does not tell
}

func (s sample) String() string {
	memory := "-"
	if s.peak > 0 {
		memory = fmt.Sprintf("%d MB", s.peak>>20)
	}
	return fmt.Sprintf("%.0f ms | %s", s.wall.Seconds()*1000, memory)
}

// trial is one timed run of something.
type trial func() (sample, error)

// medians runs the trials in turn, once to warm up and then b.runs times, so that a machine
// whose speed drifts slows them all alike. It returns the median run of each.
func (b *bench) medians(trials ...trial) ([]sample, error) {
	samples := make([][]sample, len(trials))
	for range b.runs + 1 {
		for i, run := range trials {
			cost, err := run()
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], cost)
		}
	}
	medians := make([]sample, len(trials))
	for i, all := range samples {
		medians[i] = slices.SortedFunc(slices.Values(all[1:]), func(a, b sample) int { return cmp.Compare(a.wall, b.wall) })[b.runs/2]
	}
	return medians, nil
}

// command is a run of tlint in a folder, from the start of its process to the end.
func (b *bench) command(dir string, arguments ...string) trial {
	return func() (sample, error) {
		var stderr bytes.Buffer
		command := exec.Command(b.tlint, arguments...)
		command.Dir, command.Stderr = dir, &stderr
		start := time.Now()
		err := command.Run()
		wall := time.Since(start)
		if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
			return sample{}, fmt.Errorf("tlint %s: %w\n%s", strings.Join(arguments, " "), err, &stderr)
		}
		return sample{wall, peakMemory(command.ProcessState)}, nil
	}
}

// inOwnProcess runs a task and returns what it prints. A child inherits its parent's peak
// memory, so whatever is large must stay out of this process.
func inOwnProcess(task string, arguments ...string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	command := exec.Command(self, append([]string{"--task", task}, arguments...)...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	return strings.TrimSpace(string(output)), err
}
