package report

import (
	"cmp"
	"slices"
	"strings"

	"tlint/internal/phrase"
	"tlint/lint"
	"tlint/rules"
)

// unresolved returns the open findings and the old ones. It is for consumers that compare
// runs themselves, and would take a missing old finding for a fixed one.
func unresolved(result *lint.Result) []*rules.Finding {
	return slices.DeleteFunc(slices.Clone(result.Findings), func(finding *rules.Finding) bool {
		return finding.State != rules.Open && finding.State != rules.Old
	})
}

// bySeverity returns the findings with the worst first, and within a level the open ones, then the costliest.
func bySeverity(findings []*rules.Finding) []*rules.Finding {
	return slices.SortedStableFunc(slices.Values(findings), func(a, b *rules.Finding) int {
		return cmp.Or(cmp.Compare(b.Level, a.Level), cmp.Compare(a.State, b.State), cmp.Compare(b.EffectiveCost(), a.EffectiveCost()))
	})
}

// sizeLimit is what a consumer accepts in one file.
type sizeLimit struct {
	findings, bytes int
	gzipped         bool // bytes limits the compressed size
}

// fit renders as many of the most severe findings as the limit allows.
func (l sizeLimit) fit(findings []*rules.Finding, render func(kept []*rules.Finding) (pieces, error)) (pieces, error) {
	for keep := min(len(findings), l.findings); ; {
		if keep < len(findings) {
			findings = bySeverity(findings)[:keep]
		}
		file, err := render(findings)
		size := file.length()
		if l.gzipped {
			size = file.gzippedSize(l.bytes)
		}
		if err != nil || size <= l.bytes || keep == 0 {
			return file, err
		}
		const margin = 0.95 // findings differ in size, so aim low enough to finish next time
		keep = int(margin * float64(keep) * float64(l.bytes) / float64(size))
	}
}

// leftOut tells of findings that a consumer has no room for.
func leftOut(count int, consumer string) string {
	return "Left out to stay within " + consumer + "'s limits: " + phrase.Count(count, "finding") +
		". The most severe were kept; --format json gives every open one."
}

// first splits a list into its first most entries and the number of the rest.
func first[T any](list []T, most int) (kept []T, rest int) {
	kept = list[:min(most, len(list))]
	return kept, len(list) - len(kept)
}

// shorten cuts text to at most this many bytes, between characters, and marks the cut.
func shorten(text string, most int) string {
	const mark = "..."
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most-len(mark)], "") + mark
}
