package main

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// process is the program in a process of its own. TestMain puts it on the PATH.
type process struct {
	*exec.Cmd
	stdout, stderr bytes.Buffer
}

// newProcess prepares a run that follows a line of shell, such as "ulimit -f 1" or "exec >/dev/full".
func newProcess(shell string, arguments ...string) *process {
	p := &process{Cmd: exec.Command("sh", append([]string{"-ec", shell + "\n" + `exec tlint "$@"`, "sh"}, arguments...)...)}
	p.Stdout, p.Stderr = &p.stdout, &p.stderr
	p.Env = append(os.Environ(), "GOMAXPROCS=2")
	return p
}

func (p *process) start(t *testing.T) *process {
	t.Helper()
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	return p
}

// wait gives the exit code -1 for a process that was killed.
func (p *process) wait() outcome {
	_ = p.Wait() // the state says how it ended
	return outcome{p.stdout.String(), p.stderr.String(), p.ProcessState.ExitCode()}
}

func invokeAfter(t *testing.T, shell, arguments string) outcome {
	t.Helper()
	return newProcess(shell, strings.Fields(arguments)...).start(t).wait()
}
