package solver_test

import (
	"strings"
	"testing"

	"tlint/flow"
	"tlint/solver"
)

func TestUnreportedFailures(t *testing.T) {
	const (
		work   = "tMysqlInput_1\n"
		parent = work + "job parent\ntRunJob_1 runs=job "
		logs   = "tLogCatcher_1 -> tFileOutputDelimited_1\n"
		reads  = `tPostjob_1 -if(´globalMap.get("tMysqlInput_1_ERROR_MESSAGE") != null´)-> tWarn_1`
	)
	for _, test := range []struct{ sketch, unrecorded, unalerted string }{
		{"tMysqlInput_2 -ok-> tSleep_1 -ok-> tMysqlInput_1", "tMysqlInput_2 tMysqlInput_1", "tMysqlInput_2 tMysqlInput_1"},
		{"tMysqlInput_1 -error-> tSendMail_1\ntMysqlInput_1 -ok-> tMysqlInput_2", "tMysqlInput_2", "tMysqlInput_2"},
		{work + logs, "", "tMysqlInput_1"},
		{work + "tLogCatcher_1 -> tLogRow_1", "tMysqlInput_1", "tMysqlInput_1"},
		{work + "tLogCatcher_1 CATCH_JAVA_EXCEPTION=false -> tSendMail_1", "tMysqlInput_1", "tMysqlInput_1"},
		{work + logs + "tFileOutputDelimited_1 -cok-> tREST_1", "", ""},
		{work + reads, "", "tMysqlInput_1"},
		{"tMysqlInput_1 -error-> tWarn_1 -ok-> tRunJob_1 runs=mailer\njob mailer\ntSendMail_1", "", ""},
		{parent + "-error-> tSendMail_1", "", ""},
		{parent + "DIE_ON_CHILD_ERROR=false -error-> tSendMail_1", "tMysqlInput_1", "tMysqlInput_1"},
		{"tMysqlInput_1 -error-> tSleep_1\n" + parent + "-error-> tSendMail_1", "tMysqlInput_1", "tMysqlInput_1"},
		{parent + "\njob top\ntRunJob_1 runs=parent\n" + logs, "", "tMysqlInput_1"},
		{"tDie_1 EXIT_JVM=true\njob parent\ntRunJob_1 runs=job -error-> tSendMail_1", "tDie_1", "tDie_1"},
		{"tDie_1 EXIT_JVM=true\ntPostjob_1 -cok-> tSendMail_1", "tDie_1 tSendMail_1", "tDie_1"},
		{"tRunJob_1 runs=child\njob child\n" + work + logs, "", "tRunJob_1"},
		{"tRunJob_1 runs=child\njob child\ntRunJob_1 runs=job", "", ""},
	} {
		job := jobOf(t, test.sketch)
		for wanted, want := range map[flow.Effects]string{flow.Records: test.unrecorded, flow.Alerts: test.unalerted} {
			if got := namesOf(new(solver.Solver).UnreportedFailures(job, wanted)); got != want {
				t.Errorf("%s\nlacks effect %d at %q, want %q", test.sketch, wanted, got, want)
			}
		}
	}
}

func TestUnrecordedEnds(t *testing.T) {
	const work = "tMysqlInput_1\n"
	for text, want := range map[string]string{
		work:                               "job<job",
		"tMysqlInput_1 -error-> tWarn_1":   "",
		work + "job a\ntRunJob_1 runs=job": "a<a",
		work + "job a\ntRunJob_1 runs=job DIE_ON_CHILD_ERROR=false\njob b\ntRunJob_1 runs=a": "a<job",
		work + "job a\ntRunJob_1 runs=job -error-> tWarn_1\njob b\ntRunJob_1 runs=job":       "b<b",
		"tMysqlInput_1 -error-> tSleep_1\njob a\ntRunJob_1 runs=job -error-> tWarn_1":        "job<job",
	} {
		var ends []string
		for _, end := range new(solver.Solver).UnrecordedEnds([]*flow.Job{jobOf(t, text)}) {
			ends = append(ends, end.Job.Item.Label+"<"+end.Failed.Item.Label)
		}
		if got := strings.Join(ends, " "); got != want {
			t.Errorf("%s\nends at %q, want %q", text, got, want)
		}
	}
}
