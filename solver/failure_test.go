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

		// Java can set the status, or exit with any code.
		`tMysqlInput_1 -error-> tJava_1 CODE=´if (context.strict) status = "failure";´`: solver.Depends,
		`tMysqlInput_1 -error-> tJava_1 CODE=System.exit(3);`:                           solver.NonZero,
		`tMysqlInput_1 -error-> tJava_1 CODE=System.exit(context.code);`:                solver.Depends,
		// An error link erases the code, and leaves the status.
		`tMysqlInput_1 -error-> tDie_1 CODE=0 -error-> tWarn_1`:          solver.NonZero,
		"tMysqlInput_1 -error-> tDie_1 CODE=0 EXIT_JVM=true\ntPostjob_1": solver.Zero,
		// What is out of sight may fail the job.
		"tMysqlInput_1 -error-> tSleep_1\nlogging_1 joblet":                     solver.Depends,
		`tMysqlInput_1 -error-> tRunJob_1 runs=absent`:                          solver.Depends,
		`tMysqlInput_1 -error-> tRunJob_1 runs=absent DIE_ON_CHILD_ERROR=false`: solver.Zero,
		// The job around a joblet may erase its code.
		"joblet job\ntMysqlInput_1 -error-> tDie_1 CODE=0": solver.Depends,
		// A tParallelize rethrows even a handled failure, but only of a branch that it waits for.
		"tParallelize_1 DIE_ON_ERROR=true WAIT_FOR=First -parallel-> tMysqlInput_1\ntParallelize_1 -parallel-> tJava_1": solver.Depends,
		"tParallelize_1 DIE_ON_ERROR=true -parallel-> tMysqlInput_1 -error-> tWarn_1":                                   solver.NonZero,
		"tParallelize_1 DIE_ON_ERROR=false -parallel-> tJava_1\ntParallelize_1 -sync-> tMysqlInput_1":                   solver.NonZero,
		// Another component's OnComponentError does not fire.
		"tFixedFlowInput_1 -iterate-> tMysqlInput_1 -> tMysqlOutput_1 -cerror-> tDie_1\ntFixedFlowInput_1 -error-> tWarn_1\ntMysqlInput_1 -cerror-> tSleep_1": solver.Zero,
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

func TestAFailureThatALaterTestNotices(t *testing.T) {
	const (
		handled = "tMysqlInput_1 -error-> tSleep_1\n"
		sets    = `tJava_1 CODE=´globalMap.put("flag", true);´` + "\n"
		dies    = `tPostjob_1 -if(´globalMap.get("flag") != null´)-> tDie_1`
	)
	// The solver lets a RunIf go either way, so a failure that is noticed gives Depends.
	for name, test := range map[string]struct {
		sketch string
		want   solver.Exit
	}{
		"the error branch sets a flag":     {"tMysqlInput_1 -error-> " + sets + dies, solver.Depends},
		"another error branch sets it":     {handled + "tJava_2 -error-> " + sets + dies, solver.Zero},
		"the failure skips the setter":     {handled + "tMysqlInput_1 -ok-> " + sets + dies, solver.Depends},
		"the setter has run already":       {sets + "tJava_1 -ok-> " + handled + dies, solver.Zero},
		"only the last setter is skipped":  {sets + "tJava_1 -ok-> " + handled + `tMysqlInput_1 -ok-> tJava_2 CODE=´globalMap.put("flag", false);´` + "\n" + dies, solver.Depends},
		"the test reads the error message": {handled + `tPostjob_1 -if(´globalMap.get("tMysqlInput_1_ERROR_MESSAGE") != null´)-> tDie_1`, solver.Depends},
		"it reads another's message":       {handled + "tPrejob_1 -cok-> tMysqlRow_1\n" + `tPostjob_1 -if(´globalMap.get("tMysqlRow_1_ERROR_MESSAGE") != null´)-> tDie_1`, solver.Zero},
		"it reads the query":               {handled + `tPostjob_1 -if(´globalMap.get("tMysqlInput_1_QUERY") != null´)-> tDie_1`, solver.Zero},
	} {
		if got := new(solver.Solver).Failure(jobOf(t, test.sketch).Node("tMysqlInput_1")).Exit(); got != test.want {
			t.Errorf("%s: exits %s, want %s", name, got, test.want)
		}
	}
}

func TestAHandledFailureCanSpoilAConnection(t *testing.T) {
	const later = "\n" + `tPostjob_1 -cok-> tPostgresqlRow_2 @pg DIE_ON_ERROR=true QUERY="delete from t"`
	for text, want := range map[string]solver.Exit{
		"tPrejob_1 -cok-> x_1:tMysqlConnection -error-> tWarn_1\ntMysqlInput_1 on=x_1":                             solver.NonZero,
		openPg + "x_1:tPostgresqlRow @pg DIE_ON_ERROR=true -error-> tWarn_1" + later:                               solver.NonZero,
		openPg + "x_1:tPostgresqlRow @pg DIE_ON_ERROR=true -error-> tPostgresqlRollback_1 @pg CLOSE=false" + later: solver.Zero,
		openPg + "x_1:tPostgresqlRow DIE_ON_ERROR=true -error-> tWarn_1" + later:                                   solver.Zero,
	} {
		if got := new(solver.Solver).Failure(jobOf(t, shorthands+text).Node("x_1")).Exit(); got != want {
			t.Errorf("%s\nexits %s, want %s", text, got, want)
		}
	}
}

func TestWhichFailuresEndTheJVM(t *testing.T) {
	for text, want := range map[string]bool{
		"tJava_1 -error-> tDie_1":                                             false,
		"tJava_1 -error-> tDie_1 EXIT_JVM=true":                               true,
		"tJava_1 -error-> tJava_2 CODE=System.exit(1);":                       true,
		"tJava_1 -ok-> tDie_1 EXIT_JVM=true":                                  false,
		"tJava_1 -error-> tJava_2 -if(context.strict)-> tDie_1 EXIT_JVM=true": false,
	} {
		job := jobOf(t, text)
		if got := new(solver.Solver).EndsJVM(job.Node("tJava_1")); got != want {
			t.Errorf("%s\nends the JVM: %v, want %v", text, got, want)
		}
	}
}

func TestTheCodeThatAFailureExitsWith(t *testing.T) {
	const unknown = -1
	for text, want := range map[string]int{
		"tJava_1 -error-> tDie_1":                                                              4,
		"tJava_1 -error-> tDie_1 CODE=7\ntPostjob_1":                                           unknown,
		"tJava_1 -error-> tDie_1 CODE=7 EXIT_JVM=true\ntPostjob_1":                             7,
		"tPostjob_1 -cok-> tJava_1 -error-> tDie_1 CODE=7":                                     7,
		"tJava_1 -error-> tJava_2 -if(context.a)-> tDie_1 CODE=7\ntJava_2 -ok-> tDie_2 CODE=8": unknown,
		"tJava_1 -error-> tJava_2 -if(context.a)-> tDie_1 CODE=7\ntJava_2 -ok-> tDie_2 CODE=7": 7,
	} {
		got, known := new(solver.Solver).Failure(jobOf(t, text).Node("tJava_1")).ExitCode()
		if known != (want != unknown) || known && got != want {
			t.Errorf("%s\nexits with %d (known: %v), want %d", text, got, known, want)
		}
	}
}

func TestAnyOfManyRootsCanBeTheLast(t *testing.T) {
	// A code of 0 stands only if no root follows to erase it.
	job := jobOf(t, "tJava_1\ntJava_2 -error-> tDie_1 CODE=0\ntJava_3\ntJava_4")
	if got := new(solver.Solver).Failure(job.Node("tJava_2")).Exit(); got != solver.Depends {
		t.Errorf("exits %s, want %s", got, solver.Depends)
	}
}

func TestADieThatPassesOnAChildsCodeFails(t *testing.T) {
	job := jobOf(t, `tRunJob_1 DIE_ON_CHILD_ERROR=false -if(´((Integer)globalMap.get("tRunJob_1_CHILD_RETURN_CODE")) != 0´)-> tDie_1
tDie_1 CODE=´(Integer)globalMap.get("tRunJob_1_CHILD_RETURN_CODE")´`)
	if got := new(solver.Solver).Failure(job.Node("tDie_1")).Exit(); got != solver.NonZero {
		t.Errorf("exits %s, want %s", got, solver.NonZero)
	}
}

func TestADieIsNoException(t *testing.T) {
	job := jobOf(t, "tDie_1\ntLogCatcher_1 CATCH_TDIE=false\ntLogCatcher_2 CATCH_JAVA_EXCEPTION=false\ntAssertCatcher_1")
	if got := namesOf(new(solver.Solver).Failure(job.Node("tDie_1")).Starts()); got != "tLogCatcher_2" {
		t.Errorf("starts %q, want tLogCatcher_2", got)
	}
}

func TestWhatAGrandparentMakesOfAFailure(t *testing.T) {
	const exits = "tRunJob_1 runs=job -error-> tDie_1 EXIT_JVM=true"
	for _, test := range []struct {
		middle, top string
		exitsJVM    bool
		want        solver.Exit
	}{
		// No box saves a job from the end of its JVM.
		{"tRunJob_1 runs=job", "DIE_ON_CHILD_ERROR=false", true, solver.NonZero},
		{exits, "DIE_ON_CHILD_ERROR=false", false, solver.NonZero},
		{exits, "DIE_ON_CHILD_ERROR=false USE_INDEPENDENT_PROCESS=true", false, solver.Zero},
		{"tRunJob_1 runs=job USE_DYNAMIC_JOB=true", "DIE_ON_CHILD_ERROR=false", true, solver.Zero},
		{"tRunJob_1 runs=job -error-> tJava_1 -if(context.strict)-> tDie_1", "DIE_ON_CHILD_ERROR=false", false, solver.Zero},
	} {
		job := jobOf(t, "tJava_1\njob middle\n"+test.middle+"\njob top\ntRunJob_1 runs=middle "+test.top)
		if parents := new(solver.Solver).ParentOutcomes(job, test.exitsJVM); len(parents) != 2 || parents[1].Exit != test.want {
			t.Errorf("%s under %s\ncomes to %+v, want top to exit %s", test.middle, test.top, parents, test.want)
		}
	}
}

func TestARESTClientWithDieOffDispatchesItsErrorAndGoesOn(t *testing.T) {
	const then = " -cerror-> tWarn_1\ntRESTClient_1 -ok-> tDie_1"
	for text, want := range map[string]solver.Exit{
		"tRESTClient_1 DIE_ON_ERROR=false":        solver.NonZero,
		"tRESTClient_1 DIE_ON_ERROR=false" + then: solver.NonZero,
		"tRESTClient_1 DIE_ON_ERROR=true" + then:  solver.Zero,
	} {
		if got := new(solver.Solver).Failure(jobOf(t, text).Node("tRESTClient_1")).Exit(); got != want {
			t.Errorf("%s\nexits %s, want %s", text, got, want)
		}
	}
}
