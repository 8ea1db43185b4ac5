package solver_test

import (
	"testing"

	"tlint/solver"
)

func TestWhatCanInterruptALoad(t *testing.T) {
	job := jobOf(t, shorthands+`tJava_1 -ok-> tMysqlRow_1 QUERY="truncate table orders" -ok-> tJava_2 -ok-> tFixedFlowInput_1 -> tMysqlOutput_1
tFixedFlowInput_1 -cok-> tJava_3
tFixedFlowInput_1 -ok-> tJava_4`)
	targets, followed := new(solver.Solver).Targets(job)
	if !followed || len(targets) != 1 || targets[0].Loader().Node.Name != "tMysqlOutput_1" {
		t.Fatalf("the targets are %+v", targets)
	}
	for name, want := range map[string]bool{"tJava_1": false, "tJava_2": true, "tFixedFlowInput_1": true, "tJava_3": true, "tJava_4": false} {
		if got := targets[0].CanBeInterruptedBy(job.Node(name)); got != want {
			t.Errorf("%s can interrupt the load: %v, want %v", name, got, want)
		}
	}
	for fault, want := range map[string]solver.Content{"tJava_1 throws": 0, "tJava_2 throws": emptied, "tJava_4 throws": 0} {
		if got := targets[0].Unfinished(faultIn(job, fault)); got != want {
			t.Errorf("%s: leaves %04b, want %04b", fault, got, want)
		}
	}
}
