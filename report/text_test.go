package report

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tlint/rules"
)

func TestText(t *testing.T) {
	wantGolden(t, "sample.txt", render(t, "text", sampleResult(t), Options{}))
}

func TestTextSummaryKeepsAllButTheFindings(t *testing.T) {
	whole, summary := render(t, "text", sampleResult(t), Options{}), render(t, "text", sampleResult(t), Options{Summary: true})
	if !strings.HasSuffix(whole, summary) || !strings.HasPrefix(summary, "Fixed:") {
		t.Errorf("got:\n%s", summary)
	}
	wantCount(t, summary, "Loosened:", 1)
}

func TestTextColorAddsOnlyColor(t *testing.T) {
	t.Setenv("NO_COLOR", "1") // --color always outranks it
	colored := render(t, "text", hostileResult(t), Options{Color: true})
	wantCount(t, colored, "\x1b[31;1mFailed:", 1)
	if regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(colored, "") != render(t, "text", hostileResult(t), Options{}) {
		t.Errorf("got %q", colored)
	}
}

func TestTextOfACleanRun(t *testing.T) {
	if got := render(t, "text", emptyResult(), Options{}); got != "Read         0 jobs\n\nPassed: there was no job to lint.\n" {
		t.Errorf("got %q", got)
	}
}

func TestTextVerdictFollowsFailOn(t *testing.T) {
	for failOn, want := range map[rules.Level]string{
		rules.Error:   "Passed: 2 warnings and 1 note.\n",
		rules.Warning: "Failed: 2 warnings and 1 note (--fail-on warning).\n",
		rules.Off:     "Passed: 2 warnings and 1 note (--fail-on never).\n",
	} {
		result := crowdedResult(t, 1, 2, 0)
		result.FailOn = failOn
		output := render(t, "text", result, Options{})
		wantCount(t, output, want, 1)
		wantCount(t, output, "SHOP / sales / load\n", 1)
	}
}

func TestTextCutsLongLists(t *testing.T) {
	result := sampleResult(t)
	finding := openError(result)
	finding.Flow = nil
	for i := range 12 {
		finding.Flow = append(finding.Flow, rules.Evidence{Place: placeIn(finding.Item, "t"+strconv.Itoa(i), 1)})
	}
	finding.Related = finding.Flow
	result.Change.Loosenings[0].Hides = crowdedResult(t, 0, 0, 25).Findings
	output := render(t, "text", result, Options{})
	wantCount(t, output, "path: t0 -> t1 -> t2 -> t3 -> t4 -> (4 more) -> t9 -> t10 -> t11\n", 1)
	wantCount(t, output, "see:", 4)
	wantCount(t, output, " and 8 more\n", 1)
	wantCount(t, output, " and 5 more\n", 1)
}

func TestTextLeavesOutAPathOfOneStep(t *testing.T) {
	result := sampleResult(t)
	finding := openError(result)
	finding.Flow = finding.Flow[:1]
	wantCount(t, render(t, "text", result, Options{}), "path:", 0)
}

func TestTextFitsTheTerminal(t *testing.T) {
	const width = 72
	whole, fitted := render(t, "text", sampleResult(t), Options{}), render(t, "text", sampleResult(t), Options{Width: width})
	if whole == fitted || !slices.Equal(strings.Fields(whole), strings.Fields(fitted)) {
		t.Errorf("only the line breaks should differ:\n%s", fitted)
	}
	for line := range strings.SplitSeq(fitted, "\n") {
		if len(line) > width && !strings.Contains(line, " at: ") {
			t.Errorf("too long: %s", line)
		}
	}
}
