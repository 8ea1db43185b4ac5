package report

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tlint/estate"
	"tlint/internal/label"
	"tlint/internal/sketch"
	"tlint/lint"
	"tlint/rules"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

const sampleSketch = `
joblet jl_Audit
  tLogCatcher_1 -> tMysqlOutput_1
job load version=0.1 folder=sales
  tJava_1
job load version=0.2 folder=sales
  tFileInputDelimited_1 -> tMysqlOutput_1
job nightly
  tRunJob_1 runs=load
job sound
  tJava_1
`

func sampleRule(id string, group rules.Group, level rules.Level, summary string) *rules.Rule {
	return &rules.Rule{ID: id, Group: group, Level: level, Summary: summary, Why: "It matters.", Fix: "Change it."}
}

func placeIn(item *estate.Item, component string, line int32) rules.Place {
	return rules.Place{Path: item.Path, Item: item, Component: component, Line: line, Column: 3, EndColumn: 8}
}

// emptyResult is a run that had nothing to lint.
func emptyResult() *lint.Result {
	return &lint.Result{Estate: &estate.Estate{Skipped: map[estate.SkipReason]int{}}, Root: "/repo", WorkingDir: "/repo/SHOP", FailOn: rules.Error}
}

// sampleResult has a finding of each level and state, and something for every part of a summary.
func sampleResult(t testing.TB) *lint.Result {
	result := emptyResult()
	result.Estate = estate.Load([]estate.Source{{FS: sketch.Must(t, sampleSketch), Base: "/repo", Paths: []string{"."}}}, estate.Options{})
	result.Jobs, result.Joblets = 3, 1
	linted := result.Estate.Linted
	joblet, nightly, load := linted[0], linted[1], linted[2]
	reject := sampleRule("loses-rows", rules.Core, rules.Error, "Rejected rows go nowhere")
	reject.Harm = rules.LosesRows
	reject.Cost = rules.CostsRow
	secret := sampleRule("plain-secret", rules.Security, rules.Warning, "A password is stored in plain text")
	stale := sampleRule("stale-waiver", rules.Waiver, rules.Note, "A waiver hides nothing")
	result.Rules = []*rules.Rule{reject, secret, stale}
	dropping := func(item *estate.Item, component string, line int32, state rules.State) *rules.Finding {
		return &rules.Finding{
			Rule: reject, Level: rules.Error, Place: placeIn(item, component, line), State: state,
			Message: `"` + component + `" drops the rows that it rejects.`, Fix: `Tick "Die on error".`,
		}
	}
	open, waived := dropping(load, "tMysqlOutput_1", 12, rules.Open), dropping(load, "tMysqlOutput_2", 20, rules.Waived)
	open.Related = []rules.Evidence{
		{Place: placeIn(load, "tFileInputDelimited_1", 5), Message: "the rows come from here"},
		{Place: placeIn(nightly, "tRunJob_1", 4), Message: `"nightly" sees success`},
	}
	open.Flow = []rules.Evidence{open.Related[1], open.Related[0], {Place: open.Place}}
	open.Label = label.Label{Text: "orders"}
	waived.Label = label.Label{Withheld: true}
	waived.Reason = "duplicates are expected"
	result.Findings = []*rules.Finding{
		{Rule: stale, Level: rules.Note, Path: "/repo/.tlint.toml", Message: "This waiver hides nothing.", Fix: "Remove it."},
		{
			Rule: secret, Level: rules.Warning, Place: placeIn(joblet, "tMysqlOutput_1", 9), UsedBy: 2, Jobs: []*estate.Item{nightly, load},
			Message: "Anyone with the repository can read the password.", Fix: "Use a context variable.",
		},
		open, waived, dropping(load, "tMysqlOutput_3", 30, rules.Baselined), dropping(load, "tMysqlOutput_4", 40, rules.Old),
	}
	for i, finding := range result.Findings {
		finding.Fingerprint = fmt.Sprintf("f%d", i)
	}
	result.Unknowns = []lint.Unknown{{
		What: "component types that the catalogue lacks", Names: strings.Fields("tA tB tC tD tE tF tG"), Count: 12, Cure: "Describe them in .tlint.toml.",
	}}
	result.Hints = []string{"No job uses the logging joblet."}
	result.Change = &lint.Change{
		Base:       "origin/main",
		Fixed:      []*rules.Finding{dropping(nightly, "tMysqlOutput_9", 7, rules.Open)},
		Loosenings: []lint.Loosening{{What: `a new waiver on "tMysqlOutput_2" of "load"`, Path: load.Path, Hides: []*rules.Finding{waived}}},
	}
	return result
}

// openError is the sample's finding with evidence.
func openError(result *lint.Result) *rules.Finding { return result.Findings[2] }

// crowdedResult has this many open findings of each level, the least severe first.
func crowdedResult(t testing.TB, notes, warnings, errors int) *lint.Result {
	result := sampleResult(t)
	model := *openError(result)
	result.Findings, result.Change = nil, nil
	for level, count := range [...]int{rules.Note: notes, rules.Warning: warnings, rules.Error: errors} {
		for range count {
			finding := model
			finding.Level, finding.Fingerprint = rules.Level(level), fmt.Sprintf("%032x", len(result.Findings))
			result.Findings = append(result.Findings, &finding)
		}
	}
	return result
}

// hostile tries every way in which text can become more than text.
const hostile = "::error::x\n::stop-commands::y\r##[group]##vso[task.complete]%0A;,]\x1b[2J\x00\u009b\u202e\u2028\xff" +
	`<img src=x> [a](1) {0} | *b* @team #12 https://a.test www.a.test \"`

// hostileResult has hostile in every text that a job or its repository can supply.
func hostileResult(t testing.TB) *lint.Result {
	result := sampleResult(t)
	result.WorkingDir = result.Root
	result.Estate.Projects[0].Name = hostile
	for _, item := range result.Estate.Linted {
		item.Label, item.Path = hostile, item.Project.Dir+"/"+hostile+"/a.item"
	}
	poison := func(place *rules.Place) { place.Path, place.Component = "/repo/"+hostile, hostile }
	for _, finding := range append(result.Findings, result.Change.Fixed...) {
		poison(&finding.Place)
		finding.Message, finding.Fix, finding.Reason = hostile, hostile, hostile
		finding.Label = label.Label{Text: hostile}
		for _, list := range [][]rules.Evidence{finding.Related, finding.Flow} {
			for i := range list {
				poison(&list[i].Place)
				list[i].Message = hostile
			}
		}
	}
	result.Rules[0].Summary, result.Rules[0].Why = hostile, hostile
	result.Unknowns = []lint.Unknown{{What: hostile, Names: []string{hostile}, Cure: hostile}}
	result.Hints, result.Change.Base = []string{hostile}, hostile
	result.Change.Loosenings[0].What, result.Change.Loosenings[0].Path = hostile, "/repo/"+hostile
	return result
}

func render(t testing.TB, name string, result *lint.Result, options Options) string {
	t.Helper()
	format, _ := Lookup(name)
	var out bytes.Buffer
	if err := format.Write(&out, result, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func decode[T any](t *testing.T, output string) (document T) {
	t.Helper()
	if err := json.Unmarshal([]byte(output), &document); err != nil {
		t.Fatal(err)
	}
	return document
}

func wantGolden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || got != string(want) {
		t.Errorf("output differs from %s (%v); if that is meant, run the tests with -update:\n%s", path, err, got)
	}
}

func wantCount(t *testing.T, output, text string, want int) {
	t.Helper()
	if got := strings.Count(output, text); got != want {
		t.Errorf("%q occurs %d times, want %d, in:\n%s", text, got, want, shorten(output, 3000))
	}
}
