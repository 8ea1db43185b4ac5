package solver_test

import (
	"slices"
	"strings"
	"testing"

	"tlint/estate"
	"tlint/flow"
	"tlint/internal/sketch"
	"tlint/solver"
	"tlint/talend"
)

// jobOf returns the flow of the sketch's design named job.
func jobOf(t *testing.T, text string) *flow.Job {
	t.Helper()
	files := sketch.Must(t, strings.ReplaceAll(text, "´", "`"))
	loaded := estate.Load([]estate.Source{{FS: files, Base: "/", Paths: []string{"."}}}, estate.Options{})
	at := slices.IndexFunc(loaded.Linted, func(item *estate.Item) bool { return item.Label == "job" })
	return flow.New(loaded, talend.NewCatalogue()).Job(loaded.Linted[at])
}

func TestHowAFailureEnds(t *testing.T) {
	// Each sketch says how the job ends when tMysqlInput_1 throws.
	for text, want := range map[string]solver.Exit{
		`tMysqlInput_1`: solver.NonZero,
		"tMysqlInput_1\ntLogCatcher_1 -> tMysqlOutput_1":                       solver.NonZero,
		`tMysqlInput_1 -error-> tSendMail_1`:                                   solver.Zero,
		`tMysqlInput_1 -cerror-> tSendMail_1 -ok-> tDie_1`:                     solver.NonZero,
		`tMysqlInput_1 -error-> tJava_1 -if(context.strict)-> tDie_1`:          solver.Depends,
		`tMysqlInput_1 -error-> tJava_1 -if(true)-> tDie_1`:                    solver.NonZero,
		`tMysqlInput_1 -error-> tMysqlInput_2 -> tDie_1`:                       solver.Depends,
		`tMysqlInput_1 -error-> tFixedFlowInput_1 -> tDie_1`:                   solver.NonZero,
		`tMysqlInput_1 -error-> tAcmeAlert_1`:                                  solver.Depends,
		`tMysqlInput_1 -error-> tDie_1 CODE=context.code`:                      solver.Depends,
		`tMysqlInput_1 -error-> tDie_1 CODE=256`:                               solver.Zero,
		"tMysqlInput_1 -error-> tDie_1 CODE=0\ntPostjob_1":                     solver.NonZero,
		"tMysqlInput_1 -error-> tDie_1 CODE=0\ntJava_1":                        solver.Depends,
		`tMysqlInput_1 -error-> tJava_1 CODE=System.exit(0);`:                  solver.Zero,
		`tMysqlInput_1 -error-> tJava_1 CODE=´throw new Exception();´`:         solver.NonZero,
		"tMysqlInput_1 -error-> tSleep_1\ntLogCatcher_1 -cok-> tDie_1":         solver.NonZero,
		"tJava_1 -error-> tSleep_1\ntJava_1 -ok-> tMysqlInput_1":               solver.NonZero,
		`tMysqlInput_1 -!error-> tSleep_1 off`:                                 solver.NonZero,
		"tMysqlInput_1 -error-> tRunJob_1 runs=abort\njob abort\ntDie_1":       solver.NonZero,
		"tMysqlInput_1 -error-> jl_1\njoblet jl\nTRIGGER_INPUT_1 -ok-> tDie_1": solver.NonZero,

		`tParallelize_1 DIE_ON_ERROR=false -parallel-> tMysqlInput_1`:                                 solver.Zero,
		`tParallelize_1 DIE_ON_ERROR=true -parallel-> tMysqlInput_1`:                                  solver.NonZero,
		"tParallelize_1 DIE_ON_ERROR=true -parallel-> tMysqlInput_1\ntParallelize_1 -error-> tWarn_1": solver.Zero,
	} {
		if got := new(solver.Solver).Failure(jobOf(t, text).Node("tMysqlInput_1")).Exit(); got != want {
			t.Errorf("%s\nexits %s, want %s", text, got, want)
		}
	}
}

func TestAFailureIsCarriedUpToTheEntryJob(t *testing.T) {
	for middle, want := range map[string]solver.Exit{
		`tRunJob_1 runs=job`:                          solver.NonZero,
		`tRunJob_1 runs=job DIE_ON_CHILD_ERROR=false`: solver.Zero,
		`tRunJob_1 runs=job -cerror-> tSendMail_1`:    solver.Zero,
		`tRunJob_1 runs=job DIE_ON_CHILD_ERROR=false -if(´globalMap.get("tRunJob_1_CHILD_RETURN_CODE") != null´)-> tDie_1`: solver.Depends,
	} {
		parents := new(solver.Solver).ParentOutcomes(jobOf(t, "tJava_1\njob middle\n"+middle+"\njob top\ntRunJob_1 runs=middle"), false)
		if len(parents) != 2 || parents[1].Node.Job.Item.Label != "top" || parents[1].Exit != want {
			t.Errorf("%s\ncomes to %+v, want top to exit %s", middle, parents, want)
		}
	}
}

func TestWhatAFailureStarts(t *testing.T) {
	const catchers = "\ntLogCatcher_1 CATCH_TDIE=false CATCH_TWARN=false\ntLogCatcher_2 CATCH_JAVA_EXCEPTION=false CATCH_TWARN=false\n" +
		"tLogCatcher_3 CATCH_JAVA_EXCEPTION=false CATCH_TDIE=false\ntAssertCatcher_1"
	for text, want := range map[string]string{
		"tJava_1": "tAssertCatcher_1 tLogCatcher_1",
		"tJava_1 -error-> tDie_1\ntJava_1 -cerror-> tSleep_1":                                    "tSleep_1 tDie_1 tLogCatcher_1 tLogCatcher_2",
		"tParallelize_1 DIE_ON_ERROR=true -parallel-> tJava_1\ntParallelize_1 -error-> tWarn_1":  "tWarn_1 tAssertCatcher_1 tLogCatcher_1 tLogCatcher_3",
		"tParallelize_1 DIE_ON_ERROR=false -parallel-> tJava_1\ntParallelize_1 -error-> tWarn_1": "tAssertCatcher_1 tLogCatcher_1",
		"tLogCatcher_1 -cok-> tJava_1":                                                           "",
	} {
		failure := new(solver.Solver).Failure(jobOf(t, text+catchers).Node("tJava_1"))
		if got := namesOf(failure.Starts()); got != want {
			t.Errorf("%s\nstarts %q, want %q", text, got, want)
		}
	}
}

func TestAChildThatExitsTheJVMKillsOnlyAParentInTheSameProcess(t *testing.T) {
	for independent, want := range map[string]solver.Exit{"false": solver.NonZero, "true": solver.Zero} {
		job := jobOf(t, "tJava_1\njob parent\ntRunJob_1 runs=job USE_INDEPENDENT_PROCESS="+independent+" -error-> tWarn_1")
		parent := new(solver.Solver).ParentOutcomes(job, true)[0]
		if parent.Exit != want || parent.Killed != (want == solver.NonZero) {
			t.Errorf("independent %s: %+v, want the exit %s", independent, parent, want)
		}
	}
}

func TestWhatACatchersFlowThrowsIsSwallowed(t *testing.T) {
	job := jobOf(t, "tWarn_1\ntLogCatcher_1 CATCH_JAVA_EXCEPTION=false -> tMysqlOutput_1")
	if got := new(solver.Solver).Failure(job.Node("tMysqlOutput_1")).Exit(); got != solver.Zero {
		t.Errorf("exits %s, want %s", got, solver.Zero)
	}
}
