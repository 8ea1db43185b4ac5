package report

import (
	"strings"
	"testing"
)

func TestGitHub(t *testing.T) {
	wantGolden(t, "github.txt", render(t, "github", sampleResult(t), Options{Color: true}))
}

func TestGitHubEscapes(t *testing.T) {
	result := crowdedResult(t, 0, 0, 1)
	result.Findings[0].Path, result.Findings[0].Message = "/repo/a,line=9::50%.item", "a%0Ab, c:d"
	output := render(t, "github", result, Options{})
	wantCount(t, output, "::error file=a%2Cline=9%3A%3A50%25.item,line=12,", 1)
	wantCount(t, output, ": a%250Ab, c:d Fix:", 1)
}

func TestGitHubLimits(t *testing.T) {
	result := crowdedResult(t, 11, 3, 12)
	result.Findings[14].Message = strings.Repeat("x", 5000)
	output := render(t, "github", result, Options{})
	wantCount(t, output, "::error ", 10)
	wantCount(t, output, "::warning ", 3)
	wantCount(t, output, "::notice ", 10)
	wantCount(t, output, "Left out, and listed here: 3 findings.", 1)
	wantCount(t, output, "\n  SHOP/process/sales/load_0.2.item:12:3: error[loses-rows] load / tMysqlOutput_1 (orders): ", 2)
	line, _, _ := strings.Cut(output, "\n")
	if _, message, _ := strings.Cut(line[2:], "::"); len(message) != 4096 {
		t.Errorf("the message has %d characters", len(message))
	}
}
