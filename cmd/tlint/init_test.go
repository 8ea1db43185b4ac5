package main

import (
	"os"
	"strings"
	"testing"
)

func TestInit(t *testing.T) {
	inSketch(t, "job load\njl_Log_1\njoblet jl_Log\ntLogCatcher_1 -> tFileOutputDelimited_1")
	invoke().expect(t, exitFindings, "missing-logging-joblet")
	printed := invoke("init", "-o", "-")
	invoke("init").expect(t, exitPassed, "Wrote .tlint.toml", `"jl_Log"`, "tlint baseline")
	if written := contentOf(t, ".tlint.toml"); written != printed.stdout {
		t.Errorf("wrote\n%s\nbut printed\n%s", written, printed.stdout)
	}
	invoke().expect(t, exitPassed)
}

func TestInitNeverOverwrites(t *testing.T) {
	inSketch(t, "tSleep_1")
	const ours = "# ours\n"
	putFile(t, ".tlint.toml", ours)
	for _, arguments := range []string{"init", "init SHOP", "init -o .tlint.toml"} {
		invoke(strings.Fields(arguments)...).expect(t, exitCannotRun, "already exists")
	}
	if _, err := os.Stat("SHOP/.tlint.toml"); err == nil || contentOf(t, ".tlint.toml") != ours {
		t.Error("the team's file was replaced or hidden")
	}
}

func TestInitKeepsReferences(t *testing.T) {
	inSketch(t, "project SHOP references=LIB\njob load\njl_Audit_1 joblet\nproject LIB folder=far/away\njoblet jl_Audit\ntLogCatcher_1 -> tFileOutputDelimited_1")
	invoke("init", "SHOP", "--reference", "far/away").expect(t, exitPassed, `"jl_Audit"`)
	if written := contentOf(t, "SHOP/.tlint.toml"); !strings.Contains(written, "\nreferences = [\"../far/away\"]") {
		t.Errorf("wrote\n%s", written)
	}
	invoke("SHOP").expect(t, exitPassed)
}

func TestHouseRuleActsAsBuiltIn(t *testing.T) {
	inSketch(t, "tSystem_1")
	putFile(t, ".tlint.toml", `[house.no-shell]
subject = "component"
level = "error"
when = 'component.role == "command"'
message = "No shell."
fix = "Remove it."
why = "It is not portable."`)
	invoke("rules").expect(t, exitPassed, "no-shell")
	invoke("explain", "no-shell").expect(t, exitPassed, "It is not portable.", "Remove it.")
	invoke("--only", "house", "-f", "sarif").expect(t, exitFindings, `"no-shell"`, "It is not portable.")
	invoke("--only", "house", "--disable", "no-shell").expect(t, exitPassed)
}
