// Package sariftest checks a SARIF file with validators that tlint's authors did not write.
package sariftest

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"tlint/internal/shared"
)

// Schema fails the test unless data is valid under the SARIF 2.1.0 schema.
func Schema(t testing.TB, data []byte) {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(shared.Path(t, "schemas/sarif-schema-2.1.0.json"))
	if err != nil {
		t.Fatal(err)
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err == nil {
		err = schema.Validate(document)
	}
	if err != nil {
		t.Errorf("not valid SARIF: %v", err)
	}
}

// verdict is the part of Multitool's own SARIF that says what it found.
type verdict struct {
	Runs []struct {
		Results []struct {
			RuleID, Level string
			Message       json.RawMessage
		}
	}
}

// GitHubRules fails the test for each error that SARIF Multitool finds in data, under its
// general rules and those for GitHub code scanning. It needs Sarif.Multitool on PATH.
func GitHubRules(t testing.TB, data []byte) {
	t.Helper()
	tool, err := exec.LookPath("Sarif.Multitool")
	if err != nil {
		shared.Skip(t, "Sarif.Multitool on PATH")
	}
	offline := shared.Path(t, "schemas/multitool-offline.xml") // turns off the rule that visits addresses
	folder := t.TempDir()
	input, output := filepath.Join(folder, "tlint.sarif"), filepath.Join(folder, "verdict.json")
	if err := os.WriteFile(input, data, 0o600); err != nil {
		t.Fatal(err)
	}
	log, err := exec.Command(tool, "validate", input, "-c", offline, "--rule-kind", "Sarif;Gh", "-o", output).CombinedOutput()
	if err != nil {
		t.Fatalf("Sarif.Multitool: %v\n%s", err, log)
	}
	// It exits 0 on an invalid file too.
	written, err := os.ReadFile(output)
	if err != nil {
		t.Fatal(err)
	}
	var found verdict
	if err := json.Unmarshal(bytes.TrimPrefix(written, []byte("\ufeff")), &found); err != nil || len(found.Runs) != 1 {
		t.Fatalf("Sarif.Multitool gave no verdict: %v\n%s", err, log)
	}
	for _, result := range found.Runs[0].Results {
		if result.Level == "error" {
			t.Errorf("Sarif.Multitool: %s: %s", result.RuleID, result.Message)
		}
	}
}
