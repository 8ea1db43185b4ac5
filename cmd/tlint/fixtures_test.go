package main

import (
	"slices"
	"strings"
	"testing"

	"tlint/internal/sariftest"
	"tlint/internal/shared"
	"tlint/rules"
)

func TestFixturesGiveTheExpectedFindings(t *testing.T) {
	t.Chdir(shared.Checkout())
	report := checkAsJSON(t, "fixtures/items")
	var got []string
	for _, finding := range report.Findings {
		got = append(got, finding.Job+"\t"+finding.Component+"\t"+finding.Rule)
		if finding.Level == "error" && strings.Contains(finding.File, "/sound/") {
			t.Errorf("a sound design has an error: %+v", finding)
		}
	}
	want := strings.Split(strings.TrimSpace(contentOf(t, "fixtures/expected.tsv")), "\n")[1:]
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	for _, rule := range rules.All() {
		if rule.Check != nil && rule.DefaultLevel() != rules.Off && report.of(rule.ID) == nil {
			t.Errorf("no fixture shows %s", rule.ID)
		}
	}
}

func TestFixturesSARIF(t *testing.T) {
	t.Chdir(shared.Checkout())
	log := []byte(invoke("--format", "sarif", "--enable", "all", "fixtures/items").stdout)
	t.Run("schema", func(t *testing.T) { sariftest.Schema(t, log) })
	t.Run("GitHub's rules", func(t *testing.T) { sariftest.GitHubRules(t, log) })
}
