package report

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tlint/internal/sariftest"
	"tlint/lint"
	"tlint/rules"
)

func TestSARIF(t *testing.T) {
	output := render(t, "sarif", sampleResult(t), Options{Version: "1.2.3"})
	// The help belongs to package rules, so the golden file leaves it out.
	output = regexp.MustCompile(`"help":\{.*?"\},`).ReplaceAllString(output, "")
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(output), "", " "); err != nil {
		t.Fatal(err)
	}
	wantGolden(t, "sample.sarif", indented.String())
}

func TestSARIFHelpIsTheRulesExplanation(t *testing.T) {
	result := sampleResult(t)
	help := decode[sarifLog](t, render(t, "sarif", result, Options{})).Runs[0].Tool.Driver.Rules[0].Help
	if rule := result.Rules[0]; help.Text != rule.Text() || help.Markdown != rule.Markdown() {
		t.Errorf("got %+v", help)
	}
}

func TestSARIFPassesValidators(t *testing.T) {
	awkward := hostileResult(t)
	awkward.Findings[0].Path = "/elsewhere/a b.toml"
	awkward.Findings[0].Rule = &rules.Rule{ID: "wordless", Group: rules.House}
	openError(awkward).Related[1] = openError(awkward).Related[0]
	for name, result := range map[string]*lint.Result{"sample": sampleResult(t), "empty": emptyResult(), "awkward": awkward} {
		output := []byte(render(t, "sarif", result, Options{Version: "devel+abc"}))
		t.Run(name+"/schema", func(t *testing.T) { sariftest.Schema(t, output) })
		t.Run(name+"/github", func(t *testing.T) { sariftest.GitHubRules(t, output) })
	}
}

func TestSARIFHasBaselineStatesOnlyUnderAChange(t *testing.T) {
	wantCount(t, render(t, "sarif", crowdedResult(t, 1, 1, 1), Options{}), "baselineState", 0)
}

func TestSARIFAddresses(t *testing.T) {
	for path, want := range map[string]sarifArtifactLocation{
		"/repo/Load café/a#1 50%?.item": {URI: "Load%20caf%C3%A9/a%231%2050%25%3F.item", BaseID: "%SRCROOT%"},
		"/repo/export.zip/SHOP/a.item":  {URI: "export.zip/SHOP/a.item", BaseID: "%SRCROOT%"},
		"/elsewhere/a b.item":           {URI: "file:///elsewhere/a%20b.item"},
		"//server/share/a.item":         {URI: "file://server/share/a.item"},
	} {
		if got := artifactLocation("/repo", path); got != want {
			t.Errorf("%s: got %+v, want %+v", path, got, want)
		}
	}
}

func TestSARIFMessageHasNoPlaceholderOrForeignLink(t *testing.T) {
	finding := openError(sampleResult(t))
	finding.Message, finding.Fix = "tMysqlOutput_1 reads ${0} and a[0](1).", ""
	got := linkedMessage(finding, []rules.Evidence{{Message: `b[1](2) \ {x}`}})
	if want := `load / tMysqlOutput_1 (orders): tMysqlOutput_1 reads ${{0}} and a[0] (1). See: [b\[1\] (2) \\ {{x}}](1).`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSARIFLimitsOneResult(t *testing.T) {
	result := crowdedResult(t, 0, 0, 2)
	result.Rules[0].Why = strings.Repeat("{", 1500)
	result.Findings[0].Related = slices.Repeat(result.Findings[0].Related, 600)
	result.Findings[0].Flow = result.Findings[0].Related
	result.Findings[1].Message, result.Findings[1].Flow = strings.Repeat("é{", 2000), nil
	output := render(t, "sarif", result, Options{})
	wantCount(t, output, `{"location":`, 1000)
	run := decode[sarifLog](t, output).Runs[0]
	if got := len(run.Results[0].Related); got != 99 {
		t.Errorf("%d related locations", got)
	}
	for text, most := range map[string]int{
		run.Results[0].Message.Text: 2048, run.Results[1].Message.Text: 2048, run.Tool.Driver.Rules[0].FullDescription.Text: 1024,
	} {
		if len(text) > most || strings.Count(text, "{")%2 != 0 {
			t.Errorf("%d bytes, want at most %d with braces in pairs: %s", len(text), most, text)
		}
	}
}

func TestSARIFKeepsTheMostSevere25000(t *testing.T) {
	output := render(t, "sarif", crowdedResult(t, 10, 24_990, 7), Options{})
	wantCount(t, output, `"ruleIndex":0,"level":"error"`, 7)
	wantCount(t, output, `"ruleIndex":0,"level":"note"`, 3)
	wantCount(t, output, `"ruleId"`, 25_000)
	wantCount(t, output, "GitHub's limits: 7 findings.", 1)
}

func TestSARIFKeepsAllThatFitsOnceGzipped(t *testing.T) {
	result := crowdedResult(t, 0, 12_000, 0)
	for _, finding := range result.Findings {
		finding.Message = strings.Repeat("much the same ", 100)
	}
	output := render(t, "sarif", result, Options{})
	if len(output) < 15_000_000 {
		t.Fatalf("only %d bytes before gzip", len(output))
	}
	wantCount(t, output, `"ruleId"`, 12_000)
}

func TestSARIFStaysUnderTenMegabytesGzipped(t *testing.T) {
	result := crowdedResult(t, 0, 7_500, 3)
	random, noise := rand.NewChaCha8([32]byte{}), make([]byte, 1450)
	for _, finding := range result.Findings {
		_, _ = random.Read(noise)
		finding.Message, finding.Related, finding.Flow = base64.StdEncoding.EncodeToString(noise), nil, nil
	}
	output := render(t, "sarif", result, Options{})
	if size := (pieces{[]byte(output)}).gzippedSize(0); size > 10_000_000 || size < 9_000_000 {
		t.Errorf("%d bytes gzipped", size)
	}
	wantCount(t, output, `"ruleIndex":0,"level":"error"`, 3)
	wantCount(t, output, leftOut(7_503-len(decode[sarifLog](t, output).Runs[0].Results), "GitHub"), 1)
}
