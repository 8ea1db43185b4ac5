package report

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tlint/lint"
)

func TestMarkdown(t *testing.T) {
	wantGolden(t, "sample.md", render(t, "markdown", sampleResult(t), Options{Diff: "### Design changes\n\n- one\n"}))
	if got := render(t, "markdown", emptyResult(), Options{}); got != "## tlint passed: there was no job to lint\n\nRead 0 jobs.\n" {
		t.Errorf("a clean run gives %q", got)
	}
}

func TestMarkdownHoldsNoMarkupFromAJob(t *testing.T) {
	output, harmless := render(t, "markdown", hostileResult(t), Options{}), render(t, "markdown", sampleResult(t), Options{})
	if markup := regexp.MustCompile(`<|[^\\]\[|\*b\*|@team|#12\b|https://|www\.a`).FindString(output); markup != "" {
		t.Errorf("%q is in:\n%s", markup, output)
	}
	for _, structure := range []string{"|", "\n"} {
		wantCount(t, output, structure, strings.Count(harmless, structure))
	}
}

func TestMarkdownStaysUnderOneMebibyte(t *testing.T) {
	huge := strings.Repeat("&", 1<<20) // the character that grows most when escaped
	result := crowdedResult(t, 0, 300, 1)
	for i, finding := range result.Findings {
		finding.Path += strconv.Itoa(i) // so that none is folded
		finding.Message, finding.Fix, finding.Reason, finding.Component = huge[:5000], huge, huge, huge[:5000]
	}
	result.Change = &lint.Change{
		Base: huge, Fixed: result.Findings,
		Loosenings: slices.Repeat([]lint.Loosening{{What: huge, Hides: result.Findings}}, 50),
	}
	result.Unknowns, result.Hints = slices.Repeat([]lint.Unknown{{What: huge, Cure: huge}}, 50), slices.Repeat([]string{huge}, 50)
	output := render(t, "markdown", result, Options{Diff: huge})
	if len(output) >= 1<<20 {
		t.Errorf("%d bytes", len(output))
	}
	wantCount(t, output, "\n| error |", 2)
	wantCount(t, output, " more left out for length._", 5)
	wantCount(t, output, "The design diff is cut", 1)
}

func TestMarkdownClosesWhatACutDiffLeavesOpen(t *testing.T) {
	const notice = "\n_The design diff is cut here for length; `tlint diff` gives all of it._\n"
	lines := strings.Repeat("- é\n", 300_000)
	for start, end := range map[string]string{
		"":                         "- é\n",
		"    ```diff\n    ```\n":   "- é\n",
		"    ```diff\n    + ```\n": "- é\n    ```\n",
	} {
		output := render(t, "markdown", emptyResult(), Options{Diff: start + lines})
		if len(output) >= 1<<20 || !strings.HasSuffix(output, end+notice) {
			t.Errorf("after %q: %d bytes that end in %q", start, len(output), output[len(output)-120:])
		}
	}
}
