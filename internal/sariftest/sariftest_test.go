package sariftest

import "testing"

// recorder notes a complaint in place of failing the test.
type recorder struct {
	testing.TB
	complained bool
}

func (r *recorder) Errorf(string, ...any) { r.complained = true }

func TestValidatorsRefuseLineZero(t *testing.T) {
	const invalid = `{"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "x"}}, "results": [{"ruleId": "r", "message": {"text": "m."},
		"locations": [{"physicalLocation": {"artifactLocation": {"uri": "a"}, "region": {"startLine": 0}}}]}]}]}`
	for name, validate := range map[string]func(testing.TB, []byte){"Schema": Schema, "GitHubRules": GitHubRules} {
		t.Run(name, func(t *testing.T) {
			r := &recorder{TB: t}
			if validate(r, []byte(invalid)); !r.complained {
				t.Error("it passed")
			}
		})
	}
}
