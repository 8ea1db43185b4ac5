package flow_test

import (
	"strings"
	"testing"
)

func TestWhatCanMissItsFirstChanceDoesNotPrecede(t *testing.T) {
	const (
		catcher = "tPrejob_1 -cok-> tJava_1\ntJava_2\ntLogCatcher_1 -> tLogRow_1 -cok-> tSendMail_1\n"
		shared  = "tPrejob_1 -cok-> tJava_1 -error-> tWarn_1 -ok-> tSendMail_1\ntJava_2 -error-> tWarn_1\n"
		loop    = "tLoop_1 -iterate-> tJava_1 -if(context.wanted)-> tWarn_1\n"
		roots   = "tJava_1 -error-> tWarn_1\ntJava_2 -error-> tWarn_1\ntPostjob_1 -cok-> tJava_3 -error-> tWarn_1\n"
	)
	for _, test := range []struct {
		sketch, earlier, later string
		want                   bool
	}{
		{catcher, "tLogCatcher_1", "tJava_2", false},
		{catcher, "tLogCatcher_1", "tSendMail_1", true},
		{shared, "tWarn_1", "tJava_2", false},
		{shared, "tWarn_1", "tSendMail_1", true},
		{shared, "tJava_1", "tWarn_1", true},
		{loop + "tJava_1 -cok-> tWarn_2", "tWarn_1", "tWarn_2", false},
		{loop + "tWarn_1 -ok-> tWarn_2", "tWarn_1", "tWarn_2", true},
		{loop + "tLoop_1 -ok-> tWarn_2", "tWarn_1", "tWarn_2", true},
		{roots, "tJava_1", "tWarn_1", false},
		{"tJava_1 -error-> tWarn_1\ntPostjob_1", "tWarn_1", "tPostjob_1", true},
	} {
		job := jobOf(t, test.sketch)
		if got := job.Node(test.earlier).Precedes(job.Node(test.later)); got != test.want {
			t.Errorf("%s\n%s precedes %s: %v, want %v", strings.TrimSpace(test.sketch), test.earlier, test.later, got, test.want)
		}
	}
}
