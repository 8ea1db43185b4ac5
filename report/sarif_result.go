package report

import (
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tlint/internal/inert"
	"tlint/internal/parallel"
	"tlint/lint"
	"tlint/rules"
)

// Limits on one result.
const (
	sarifRelatedLimit = 99    // GitHub keeps 100 locations
	sarifFlowLimit    = 1_000 // and this many steps
	sarifMessageLimit = 2_048 // GitLab skips a result with a longer message
	sarifLinkLimit    = 200
)

// sarifResults appends results as JSON, one to a line. They are nearly all of the file, so
// they are spared the reflection and the nested structs that encoding/json would need.
type sarifResults struct {
	root        string
	ruleIndexes map[string]int
	compared    bool // with a revision, so that each result has a baseline state

	out []byte
	// Neighbours mostly lie in one file, so the last artifact location is kept.
	path, artifact string
}

// render gives the results in pieces, made on all processors.
func (s *sarifResults) render(findings []*rules.Finding) pieces {
	const perPiece, usualResult = 128, 1000
	runs := slices.Collect(slices.Chunk(findings, perPiece))
	rendered := make(pieces, len(runs))
	parallel.Each(len(runs), func(run int) {
		piece := *s
		piece.out = make([]byte, 0, usualResult*len(runs[run]))
		for i, finding := range runs[run] {
			piece.comma(run + i)
			piece.result(finding)
		}
		rendered[run] = piece.out
	})
	return rendered
}

func (s *sarifResults) result(finding *rules.Finding) {
	related, _ := first(finding.Related, sarifRelatedLimit)
	s.text("\n"+`{"ruleId":`, finding.Rule.ID)
	s.number(`,"ruleIndex":`, s.ruleIndexes[finding.Rule.ID])
	s.text(`,"level":`, finding.Level.String())
	s.quoted(`,"message":{"text":`, linkedMessage(finding, related))
	s.raw(`},"locations":[{`)
	s.physical(&finding.Place)
	s.logical(&finding.Place)
	s.text(`}],"partialFingerprints":{"tlintFinding/v1":`, finding.Fingerprint)
	s.raw("}")
	s.related(related)
	s.flow(finding.Flow)
	switch {
	case finding.State == rules.Old:
		s.raw(`,"baselineState":"unchanged"`)
	case s.compared:
		s.raw(`,"baselineState":"new"`)
	}
	s.raw("}")
}

// linkedMessage links to as many related locations as fit: GitHub shows no others.
func linkedMessage(finding *rules.Finding, related []rules.Evidence) string {
	message := sarifText(describe(finding), sarifMessageLimit)
	lead, end := " See: [", ""
	for i := range related {
		text := sarifText(explain(&related[i]), sarifLinkLimit)
		for _, special := range [...]string{`\`, "[", "]"} {
			text = strings.ReplaceAll(text, special, `\`+special)
		}
		longer := message + lead + text + "](" + strconv.Itoa(i+1) + ")"
		if len(longer) >= sarifMessageLimit {
			break
		}
		message, lead, end = longer, "; [", "."
	}
	return message + end
}

func (s *sarifResults) related(related []rules.Evidence) {
	if len(related) == 0 {
		return
	}
	s.raw(`,"relatedLocations":[`)
	for i := range related {
		s.comma(i)
		s.number(`{"id":`, i+1)
		s.raw(",")
		s.evidence(&related[i])
		s.raw("}")
	}
	s.raw("]")
}

func (s *sarifResults) flow(steps []rules.Evidence) {
	if steps, _ = first(steps, sarifFlowLimit); len(steps) == 0 {
		return
	}
	s.raw(`,"codeFlows":[{"threadFlows":[{"locations":[`)
	for i := range steps {
		s.comma(i)
		s.raw(`{"location":{`)
		s.evidence(&steps[i])
		s.raw("}}")
	}
	s.raw("]}]}]")
}

func (s *sarifResults) evidence(evidence *rules.Evidence) {
	s.physical(&evidence.Place)
	s.quoted(`,"message":{"text":`, sarifText(explain(evidence), sarifMessageLimit))
	s.raw("}")
}

func (s *sarifResults) physical(place *rules.Place) {
	if place.Path != s.path || s.artifact == "" {
		s.path, s.artifact = place.Path, artifactLocation(s.root, place.Path)
	}
	at := position(place)
	s.raw(`"physicalLocation":{"artifactLocation":`)
	s.raw(s.artifact)
	s.number(`,"region":{"startLine":`, int(at.Line))
	s.number(`,"startColumn":`, int(at.Column))
	s.number(`,"endLine":`, int(at.Line))
	s.number(`,"endColumn":`, int(at.EndColumn))
	s.raw("}}")
}

// artifactLocation needs no JSON escapes, since a URI is percent-encoded. A file outside the
// root gets an absolute URI, as consumers refuse or misplace one that climbs out with "..".
func artifactLocation(root, path string) string {
	relative := lint.RelativePath(root, path)
	if filepath.IsLocal(relative) {
		return `{"uri":"` + (&url.URL{Path: relative}).String() + `","uriBaseId":"%SRCROOT%"}`
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}
	if share, onNetwork := strings.CutPrefix(path, "//"); onNetwork {
		uri.Host, uri.Path, _ = strings.Cut(share, "/")
	}
	return `{"uri":"` + uri.String() + `"}`
}

func (s *sarifResults) logical(place *rules.Place) {
	item := place.Item
	if item == nil {
		return
	}
	name, kind := place.Component, "element"
	if name == "" {
		name, kind = item.Label, "module"
	}
	s.text(`,"logicalLocations":[{"name":`, name)
	s.text(`,"fullyQualifiedName":`, joinPresent("/", item.Project.Title(), item.Folder(), item.Label, place.Component))
	s.quoted(`,"kind":`, kind)
	s.raw("}]")
}

func (s *sarifResults) raw(json string) { s.out = append(s.out, json...) }

func (s *sarifResults) comma(index int) {
	if index > 0 {
		s.raw(",")
	}
}

func (s *sarifResults) number(key string, n int) {
	s.out = strconv.AppendInt(append(s.out, key...), int64(n), 10)
}

func (s *sarifResults) text(key, text string) { s.quoted(key, inert.Line(text)) }

// quoted takes what has been through inert.Line, which leaves only \ and " to escape.
func (s *sarifResults) quoted(key, line string) {
	s.raw(key)
	s.raw(`"`)
	for line = strings.ReplaceAll(line, `\`, `\\`); ; s.raw(`\"`) {
		before, after, found := strings.Cut(line, `"`)
		if s.raw(before); !found {
			break
		}
		line = after
	}
	s.raw(`"`)
}
