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

func TestWhatRunsBetweenTwoWrites(t *testing.T) {
	const load = "tFixedFlowInput_1 -> tMysqlOutput_1"
	for text, want := range map[string]bool{
		// Nothing was emptied, so the first write stands by itself.
		`tMysqlRow_1 QUERY="insert into orders values (1)" -ok-> tJava_1 -ok-> ` + load: false,
		"tLoop_1 -iterate-> tJava_1 -cok-> " + load:                                     true,
		"tLoop_1 -iterate-> tJava_1\ntLoop_1 -ok-> " + load:                             false,
		"tJava_1 -ok-> tLoop_1 -iterate-> " + load:                                      false,
		"tJava_2 -cok-> tJava_1 -ok-> " + load:                                          false,
	} {
		job := jobOf(t, shorthands+text)
		targets, _ := new(solver.Solver).Targets(job)
		if got := targets[0].CanBeInterruptedBy(job.Node("tJava_1")); got != want {
			t.Errorf("%s\ntJava_1 can interrupt the load: %v, want %v", text, got, want)
		}
	}
}

func TestATableThatIsMeantToBeEmptyIsNotUnfinished(t *testing.T) {
	job := jobOf(t, shorthands+`tMysqlRow_1 QUERY="truncate table orders" -ok-> tJava_1`)
	targets, _ := new(solver.Solver).Targets(job)
	if got := targets[0].Unfinished(faultIn(job, "tJava_1 throws")); got != 0 {
		t.Errorf("leaves %04b unfinished", got)
	}
}
