package report

import "testing"

func TestSonar(t *testing.T) {
	wantGolden(t, "sonar.json", render(t, "sonar", sampleResult(t), Options{}))
	if got := render(t, "sonar", emptyResult(), Options{}); got != "{\n  \"rules\": [],\n  \"issues\": []\n}\n" {
		t.Errorf("a clean run gives %q", got)
	}
}

func TestSonarListsARuleOnceAtItsWorstLevel(t *testing.T) {
	report := decode[sonarReport](t, render(t, "sonar", crowdedResult(t, 2, 1, 0), Options{}))
	if len(report.Issues) != 3 || len(report.Rules) != 1 || report.Rules[0].Severity != "MAJOR" || report.Rules[0].Impacts[0].Severity != "MEDIUM" {
		t.Errorf("got %+v", report)
	}
}

func TestSonarDescriptionHoldsNoHTML(t *testing.T) {
	rule := decode[sonarReport](t, render(t, "sonar", hostileResult(t), Options{})).Rules[2]
	wantCount(t, rule.Description, "&lt;img src=x&gt;", 1)
}
