package report

import (
	"strings"
	"testing"
)

func TestJSON(t *testing.T) {
	wantGolden(t, "sample.json", render(t, "json", sampleResult(t), Options{}))
}

func TestJSONIsNeverNull(t *testing.T) {
	output := render(t, "json", emptyResult(), Options{})
	wantCount(t, output, "null", 0)
	wantCount(t, output, `"findings": []`, 1)
	wantCount(t, output, `"change"`, 0)
}

func TestJSONKeepsExactValues(t *testing.T) {
	finding := decode[jsonReport](t, render(t, "json", hostileResult(t), Options{})).Findings[2]
	if want := strings.ToValidUTF8(hostile, "\ufffd"); finding.Job != want || finding.File != want {
		t.Errorf("got %q in %q", finding.Job, finding.File)
	}
}
