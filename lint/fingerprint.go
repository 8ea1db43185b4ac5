package lint

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"tlint/rules"
)

// fingerprint identifies a finding from run to run. Baselines store it, so what goes into it
// must never change: no line, no wording, and no name of a job that has an id.
func (w *Workspace) fingerprint(finding *rules.Finding) string {
	if finding.Item == nil {
		return w.fingerprintIn(designKey{projectDir: finding.Path}, finding)
	}
	return w.fingerprintIn(keyOf(finding.Item), finding)
}

func (w *Workspace) fingerprintIn(design designKey, finding *rules.Finding) string {
	parts := []string{finding.Rule.ID, RelativePath(w.anchor, design.projectDir), design.identity, finding.Component, finding.Subject}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:16])
}
