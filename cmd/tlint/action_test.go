package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"

	"tlint/internal/shared"
)

// compositeAction is the part of action.yml that a runner needs for its script steps.
type compositeAction struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct {
		Steps []struct {
			ID, Run string
			Env     map[string]string
		}
	}
}

var expression = regexp.MustCompile(`\$\{\{ (.*?) \}\}`)

// runAction stands in for GitHub's runner, on an event that is no pull request. Steps that use
// another action are left out. The step summary goes to $WORK/summary.md.
func runAction(ts *testscript.TestScript, arguments []string) {
	var action compositeAction
	ts.Check(yaml.Unmarshal([]byte(ts.ReadFile(filepath.Join(shared.Checkout(), "action.yml"))), &action))
	context := map[string]string{"github.action_ref": "v1.2.3"}
	evaluate := func(text string) string {
		return expression.ReplaceAllStringFunc(text, func(found string) string { return context[expression.FindStringSubmatch(found)[1]] })
	}
	for name, input := range action.Inputs {
		context["inputs."+name] = evaluate(input.Default)
	}
	for _, argument := range arguments {
		name, value, _ := strings.Cut(argument, "=")
		context["inputs."+name] = strings.ReplaceAll(value, `\n`, "\n")
	}
	temp := ts.Getenv("TMPDIR")
	outputs, summary := filepath.Join(temp, "outputs"), filepath.Join(ts.Getenv("WORK"), "summary.md")
	ts.Check(os.WriteFile(summary, nil, 0o666))
	var log string
	var failure error
	for _, step := range action.Runs.Steps {
		if step.Run == "" || failure != nil {
			continue
		}
		ts.Check(os.WriteFile(outputs, nil, 0o666))
		command := []string{"GITHUB_ACTION_PATH=" + shared.Checkout(), "RUNNER_TEMP=" + temp, "GITHUB_OUTPUT=" + outputs, "GITHUB_STEP_SUMMARY=" + summary}
		for name, value := range step.Env {
			command = append(command, name+"="+evaluate(value))
		}
		failure = ts.Exec("env", append(command, "bash", "-e", "-o", "pipefail", "-c", step.Run)...)
		log += ts.ReadFile("stdout") + ts.ReadFile("stderr")
		for line := range strings.Lines(ts.ReadFile(outputs)) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
			context["steps."+step.ID+".outputs."+name] = value
		}
	}
	fmt.Fprintf(ts.Stdout(), "%sjob: %v\n", log, failure)
	for _, name := range slices.Sorted(maps.Keys(action.Outputs)) {
		value := evaluate(action.Outputs[name].Value)
		ts.Setenv(strings.ToUpper(strings.ReplaceAll(name, "-", "_")), value)
		fmt.Fprintf(ts.Stdout(), "%s: %s\n", name, value)
	}
}
