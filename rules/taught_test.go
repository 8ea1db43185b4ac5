package rules_test

import (
	"testing"

	"tlint/internal/sketch"
	"tlint/solver"
)

// parts are the things that a configuration can describe, each as the end of a link.
var parts = []struct{ name, table, sketch string }{
	{"component", "[components.tAcme]\n", "tAcme_1"},
	{"joblet not at hand", "[joblets.jl_Acme]\n", "jl_Acme_1 joblet"},
	{"joblet", "[joblets.jl_Acme]\n", "jl_Acme_1\njoblet jl_Acme\nTRIGGER_INPUT_1 -cok-> tSleep_1"},
	{"job not at hand", "[jobs.acme]\n", "tRunJob_1 runs=acme DIE_ON_CHILD_ERROR=true"},
	{"job", "[jobs.acme]\n", "tRunJob_1 runs=acme DIE_ON_CHILD_ERROR=true\njob acme\ntSleep_1"},
	{"routine", "[routines.\"Acme.run\"]\n", "tJava_1 CODE=Acme.run();"},
	{"routine without quotes", "[routines.Acme.run]\n", "tJava_1 CODE=routines.Acme.run();"},
	{"routine class", "[routines.Acme]\n", "tJava_1 CODE=Acme.run();"},
}

const (
	errorLinkTo = "tFileCopy_1 -error-> "
	loadThen    = "tMysqlConnection_1 AUTO_COMMIT=false -ok-> tRowGenerator_1 -> tMysqlOutput_1 on=tMysqlConnection_1\ntRowGenerator_1 -ok-> "
)

func TestDeclarations(t *testing.T) {
	for _, part := range parts {
		t.Run(part.name, func(t *testing.T) {
			handler := errorLinkTo + part.sketch
			check(t, "swallowed-failure failure-exits-zero",
				fires("records", handler, "failure-exits-zero:job/tFileCopy_1").with(part.table+"records = true"),
				quiet("fails", handler).with(part.table+"fails = true"))
			check(t, "missing-alert",
				fires("only records", handler, "job").with(part.table+"records = true"),
				quiet("alerts", handler).with(part.table+"alerts = true"))
			check(t, "missing-error-handler", quiet("handles", handler).with(part.table+"records = true"))
			check(t, "uncommitted-write",
				fires("does not commit", loadThen+part.sketch, "job/tMysqlConnection_1").with(part.table+"records = true"),
				quiet("commits", loadThen+part.sketch).with(part.table+"commits = true"))
			checkExit(t, handler, part.table+"records = true", solver.Zero)
			checkExit(t, handler, part.table+"fails = true", solver.NonZero)
		})
	}
}

// checkExit tests what "tlint trace" shows for tFileCopy_1.
func checkExit(t *testing.T, text, toml string, want solver.Exit) {
	t.Helper()
	result := lintFiles(t, sketch.Must(t, text), toml, "")
	got := map[string]solver.Exit{}
	for _, item := range result.Estate.Linted {
		if node := result.Model.Job(item).Node("tFileCopy_1"); node != nil {
			got[item.Label] = result.Solver.Failure(node).Exit()
		}
	}
	if exit, found := got["job"]; !found || exit != want {
		t.Errorf("under %q the exits are %v, want %v", toml, got, want)
	}
}

func TestDeclarationsClaimNoMoreThanTheySay(t *testing.T) {
	checkExit(t, errorLinkTo+"tJava_1 CODE=`if (context.strict) Acme.abort();`", "routines.Acme.fails = true", solver.Depends)
	checkExit(t, errorLinkTo+"tJava_1 CODE=`Acme.note(); Other.run();`", "routines.Acme.records = true", solver.Depends)
	checkExit(t, errorLinkTo+"tRunJob_1 runs=acme DIE_ON_CHILD_ERROR=true\njob acme\ntDie_1", "jobs.acme.records = true", solver.NonZero)
	checkExit(t, errorLinkTo+"tRunJob_1 runs=acme DIE_ON_CHILD_ERROR=false", "jobs.acme.fails = true", solver.Zero)
	checkExit(t, errorLinkTo+"tAcme_1", "", solver.Depends)
}

func TestTaughtComponents(t *testing.T) {
	const loader = "tRowGenerator_1 -> tAcme_1 DIE_ON_ERROR=false"
	const rejects = "tFileInputDelimited_1 DIE_ON_ERROR=false -reject-> "
	check(t, "unchecked-reject",
		quiet("unknown", loader),
		fires("like a writer", loader, "job/tAcme_1 @ DIE_ON_ERROR").with(`components.tAcme.like = "tMysqlOutput"`),
		fires("takes rejects and does nothing", rejects+"tAcme_1", "job/tFileInputDelimited_1").with("[components.tAcme]"),
		quiet("records rejects", rejects+"tAcme_1").with("components.tAcme.records = true"),
		quiet("a routine records rejects", rejects+"tJavaRow_1 CODE=Acme.keep(input_row.id);").with("routines.Acme.records = true"))
	check(t, "swallowed-failure",
		fires("does nothing", errorLinkTo+"tAcme_1", "job/tFileCopy_1").with("[components.tAcme]"),
		quiet("a known component, declared", errorLinkTo+"tLogRow_1").with("components.tLogRow.records = true"))
	check(t, "commit-after-failure",
		fires("commits under tPostjob", loadThen+"tSleep_1\ntPostjob_1 -cok-> tAcme_1 on=tMysqlConnection_1", "job/tAcme_1").with("components.tAcme.commits = true"))
	check(t, "missing-error-handler",
		fires("an idle joblet", "tFileCopy_1\njl_Acme_1 joblet", "job").with("[joblets.jl_Acme]"),
		quiet("a logging joblet", "tFileCopy_1\njl_Acme_1 joblet").with("joblets.jl_Acme.records = true"))
}
