package report

import (
	"encoding/xml"
	"strings"
	"testing"

	"tlint/lint"
)

func TestJUnit(t *testing.T) {
	wantGolden(t, "junit.xml", render(t, "junit", sampleResult(t), Options{}))
}

func TestJUnitIsNeverEmptyAndNamesEachCaseOnce(t *testing.T) {
	for cases, result := range map[int]*lint.Result{1: emptyResult(), 4: hostileResult(t), 6: crowdedResult(t, 1, 1, 1)} {
		var report junitReport
		if err := xml.Unmarshal([]byte(render(t, "junit", result, Options{})), &report); err != nil {
			t.Fatal(err)
		}
		names := map[string]bool{}
		for _, test := range report.Suite.Cases {
			names[test.Name] = true
		}
		if len(names) != cases || report.Suite.Tests != cases {
			t.Errorf("want %d cases, got %+v", cases, report.Suite)
		}
	}
}

func TestJUnitStaysUnderThirtyMegabytes(t *testing.T) {
	result := crowdedResult(t, 0, 160, 1)
	long := strings.Repeat("x", 100_000)
	for _, finding := range result.Findings {
		finding.Message = long
	}
	output := render(t, "junit", result, Options{})
	if len(output) > 30_000_000 {
		t.Errorf("%d bytes", len(output))
	}
	wantCount(t, output, `type="error"`, 1)
	wantCount(t, output, `name="findings left out"`, 1)
}
