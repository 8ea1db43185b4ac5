package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

type tracedComponent struct {
	dispatchOf
	Name, Exit string
	Entries    []struct{ Job, Exit string } `json:"entry_jobs"`
	Outcomes   []struct {
		Event, Exit string
		Left        []struct {
			Kind, Component string
			States          []string
		}
	}
}

type tracedJob struct {
	startsOf
	File       string
	Steps      map[string][]string
	Components []tracedComponent
}

func traceAsJSON(t *testing.T, job string) tracedJob {
	t.Helper()
	var traces struct{ Jobs []tracedJob }
	result := invoke("trace", "--format", "json", job)
	if err := json.Unmarshal([]byte(result.stdout), &traces); err != nil || len(traces.Jobs) != 1 {
		t.Fatalf("%s: %v: %d traces: %s", job, err, len(traces.Jobs), result.stderr)
	}
	return traces.Jobs[0]
}

func (j tracedJob) component(name string) tracedComponent {
	if at := slices.IndexFunc(j.Components, func(c tracedComponent) bool { return c.Name == name }); at >= 0 {
		return j.Components[at]
	}
	return tracedComponent{}
}

const tracedProject = `
joblet jl_Log
tLogCatcher_1 -> tMysqlOutput_1
job load version=0.1
tJava_9
job load version=0.2
jl_Log_1
tPrejob_1 -cok-> tMysqlConnection_1
tFileInputDelimited_1 DIE_ON_ERROR=false -> tMap_1 -> tMysqlOutput_1 DIE_ON_ERROR=false -reject-> tLogRow_1
tFileInputDelimited_1 -error-> tSendMail_1
tFileInputDelimited_1 -ok-> tMysqlRow_1 DIE_ON_ERROR=true -cerror-> tDie_1 CODE=7
tMysqlRow_1 -ok-> tMysqlSP_1 -cerror-> tJava_1 -if(` + "`context.strict`" + `)-> tDie_2
job strict
tRunJob_1 runs=load
job careless
tRunJob_1 runs=strict DIE_ON_CHILD_ERROR=false
job careful
tRunJob_1 runs=strict
`

func TestTraceJSON(t *testing.T) {
	inSketch(t, tracedProject)
	job := traceAsJSON(t, "load")
	if job.File != "SHOP/process/load_0.2.item" || !sameSet(job.Prejobs, []string{"tPrejob_1"}) || !sameSet(job.Roots, []string{"tFileInputDelimited_1"}) {
		t.Errorf("got %+v", job)
	}
	for name, want := range map[string]string{
		"tMap_1":                  "tFileInputDelimited_1 [tSendMail_1] zero careful:zero careless:zero",
		"tMysqlRow_1":             "tMysqlRow_1 [tDie_1] nonzero careful:nonzero careless:zero",
		"tMysqlSP_1":              "tMysqlSP_1 [tJava_1] depends careful:depends careless:zero",
		"tMysqlConnection_1":      "tMysqlConnection_1 [] nonzero careful:nonzero careless:zero",
		"jl_Log_1_tMysqlOutput_1": "jl_Log_1_tLogCatcher_1 [] depends careful:depends careless:zero",
	} {
		component := job.component(name)
		got := component.Subjob + " [" + strings.Join(component.ErrorTargets, " ") + "] " + component.Exit
		for _, entry := range component.Entries {
			got += " " + entry.Job + ":" + entry.Exit
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestTraceText(t *testing.T) {
	inSketch(t, tracedProject)
	result := invoke("trace", "load")
	result.stdout = strings.Join(strings.Fields(result.stdout), " ")
	result.expect(t, exitPassed,
		"A missing file is read as an empty one",
		"They go to tLogRow_1 (prints to the console), and are only printed.",
		"Its error branch runs tSendMail_1 (sends mail).",
		"SUCCESS: it exits 0, because the error branch counts as handling it.",
		"jl_Log_1_tLogCatcher_1 records it",
		"Talend still runs the main work.",
		"FAILURE: it exits 7.",
		"tDie_2 (fails the job, on a condition)",
		"careless, an entry job, runs strict from tRunJob_1 It ignores the failure",
	)
}

func TestTraceTakesAnyFileButOnlyLiveNames(t *testing.T) {
	inSketch(t, tracedProject+"project COPY folder=SHOP/poms/items/copy\njob built\ntJava_1\n")
	if old := traceAsJSON(t, "SHOP/process/load_0.1.item"); !sameSet(old.Roots, []string{"tJava_9"}) {
		t.Errorf("the older version traced as %+v", old)
	}
	invoke("trace", "SHOP/poms/items/copy/process/built_0.1.item").expect(t, exitPassed, "tJava_1")
	invoke("trace", "lode").expect(t, exitCannotRun, `did you mean "load"?`)
	invoke("trace", "gone.item").expect(t, exitCannotRun, "cannot open gone.item")
	invoke("trace").expect(t, exitCannotRun, "name a job")
	putFile(t, "SHOP/process/strict_0.1.item", "")
	invoke("trace", "strict").expect(t, exitCannotRun, "strict_0.1.item", "is empty")
}

const tracedLoad = `
tPrejob_1 -cok-> tMysqlConnection_1 AUTO_COMMIT=false
tMysqlRow_1 DIE_ON_ERROR=false QUERY="update runs set started = 1" -ok-> tFileInputDelimited_1 DIE_ON_ERROR=false
tFileInputDelimited_1 -> tMap_1 -> tMysqlOutput_1 on=tMysqlConnection_1 DIE_ON_ERROR=true TABLE="stock" TABLE_ACTION=TRUNCATE
tMap_1 -> tFileOutputDelimited_1 FILENAME="stock.csv" APPEND=false
tFileInputDelimited_1 -cok-> tFileDelete_1
tFileInputDelimited_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1 -ok-> tSendMail_1
tFileInputDelimited_1 -error-> tMysqlRollback_1 on=tMysqlConnection_1 -ok-> tDie_1
`

func TestTraceGivesEachOutcomeWithWhatItLeaves(t *testing.T) {
	inSketch(t, tracedLoad)
	job := traceAsJSON(t, "job")
	wantSteps := "begin tMysqlOutput_1, begin tFileOutputDelimited_1, begin tMap_1, begin tFileInputDelimited_1, end tFileInputDelimited_1, " +
		"run tFileDelete_1, end tMap_1, end tMysqlOutput_1, end tFileOutputDelimited_1, run tMysqlCommit_1"
	if got := strings.Join(job.Steps["tFileInputDelimited_1"], ", "); got != wantSteps {
		t.Errorf("the steps are %s", got)
	}
	for name, want := range map[string]string{
		"tMysqlRow_1": "[{ignored_error zero []} {exception nonzero []}]",
		"tFileInputDelimited_1": "[{bad_row zero [{file tFileOutputDelimited_1 [emptied partly written]} {table tMysqlOutput_1 [emptied partly written]}]} " +
			"{missing_file zero [{file tFileOutputDelimited_1 [emptied]} {table tMysqlOutput_1 [emptied]}]} " +
			"{exception nonzero [{transaction tMysqlConnection_1 [rolled back]} {file tFileOutputDelimited_1 [emptied partly written]} " +
			"{table tMysqlOutput_1 [emptied]} {table tMysqlRow_1 [complete]}]}]",
		"tSendMail_1": "[{exception nonzero [{file tFileOutputDelimited_1 [complete]} {table tMysqlOutput_1 [complete]} {table tMysqlRow_1 [complete]}]}]",
	} {
		if got := fmt.Sprint(job.component(name).Outcomes); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestTraceOfOneComponentTellsItsUsualFailureFirst(t *testing.T) {
	inSketch(t, tracedLoad)
	result := invoke("trace", "job", "--component", "tMysqlRow_1")
	success, failure := strings.Index(result.stdout, "SUCCESS"), strings.Index(result.stdout, "FAILURE")
	if success < 0 || failure < success || strings.Contains(result.stdout, "tMap_1") {
		t.Errorf("got\n%s", result.stdout)
	}
	invoke("trace", "job", "--component", "tMap_2").expect(t, exitCannotRun, `no active component "tMap_2"`, `did you mean "tMap_1"?`)
}
