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

// measure runs tlint in a folder, once to warm up and then b.runs times, and returns the median run.
func (b *bench) measure(dir string, arguments ...string) (sample, error) {
	samples := make([]sample, b.runs+1)
	for i := range samples {
		var stderr bytes.Buffer
		command := exec.Command(b.tlint, arguments...)
		command.Dir, command.Stderr = dir, &stderr
		start := time.Now()
		err := command.Run()
		samples[i].wall = time.Since(start)
		if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
			return sample{}, fmt.Errorf("tlint %s: %w\n%s", strings.Join(arguments, " "), err, &stderr)
		}
		samples[i].peak = peakMemory(command.ProcessState)
	}
	samples = samples[1:]
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.wall, b.wall) })
	return samples[len(samples)/2], nil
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
