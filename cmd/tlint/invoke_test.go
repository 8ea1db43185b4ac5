package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tlint/internal/sketch"
)

// outcome is what one run of the program gave.
type outcome struct {
	stdout, stderr string
	code           int
}

func invoke(arguments ...string) outcome {
	var stdout, stderr bytes.Buffer
	code := run(arguments, &stdout, &stderr)
	return outcome{stdout.String(), stderr.String(), code}
}

// expect fails unless the run ended with this code, and said all of these things.
func (o outcome) expect(t *testing.T, code int, said ...string) {
	t.Helper()
	if o.code != code {
		t.Errorf("exit code %d, want %d\n%s%s", o.code, code, o.stdout, o.stderr)
	}
	for _, text := range said {
		if !strings.Contains(o.stdout+o.stderr, text) {
			t.Errorf("output lacks %q:\n%s%s", text, o.stdout, o.stderr)
		}
	}
}

type jsonFinding struct {
	Rule, Level, File, Job, Component, Message, Fingerprint string
	Line                                                    int
}

type jsonReport struct {
	Summary  struct{ Jobs, Joblets, Errors, Warnings int }
	Findings []jsonFinding
}

// fataler is a *testing.T or a *rapid.T.
type fataler interface {
	Fatalf(format string, arguments ...any)
}

func checkAsJSON(t fataler, arguments ...string) (report jsonReport) {
	result := invoke(append([]string{"--format", "json"}, arguments...)...)
	if err := json.Unmarshal([]byte(result.stdout), &report); err != nil {
		t.Fatalf("%v: exit code %d: %s", err, result.code, result.stderr)
	}
	return report
}

func (r jsonReport) of(rule string) (findings []jsonFinding) {
	for _, finding := range r.Findings {
		if finding.Rule == rule {
			findings = append(findings, finding)
		}
	}
	return findings
}

// inSketch makes a new working directory that holds these projects.
func inSketch(t *testing.T, text string) {
	t.Helper()
	t.Chdir(t.TempDir())
	sketch.Write(t, ".", text)
}

func putFile(t *testing.T, name, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func contentOf(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
