package flow_test

import (
	"testing"

	"tlint/flow"
)

func TestWhatAComponentDoesItself(t *testing.T) {
	type has struct{ may, sure bool }
	for effect, wanted := range map[flow.Effects]map[string]has{
		flow.ExitsZero: {
			"x_1:tDie CODE=0 EXIT_JVM=true": {true, true},
			"x_1:tDie CODE=0":               {},
			"x_1:tDie CODE=1 EXIT_JVM=true": {},
		},
		flow.Fails: {
			"x_1:tJava CODE=System.exit(1);":                         {true, true},
			"x_1:tJava CODE=System.exit(context.n);":                 {may: true},
			"x_1:tJava CODE=´if (context.a) throw new Exception();´": {may: true},
		},
		flow.Records: {
			`x_1:tMysqlRow QUERY="select a from t"`: {},
			`x_1:tMysqlRow QUERY="delete from t"`:   {true, true},
			"x_1:tSendMail":                         {true, true},
			`x_1:tJava CODE=log.error("bad");`:      {may: true},
		},
		flow.Waits:   {"x_1:tSleep": {true, true}, "x_1:tJava CODE=Thread.sleep(5);": {may: true}},
		flow.Prints:  {"x_1:tMsgBox": {true, true}, "x_1:tJava CODE=System.out.println(1);": {may: true}},
		flow.Commits: {"x_1:tJava CODE=conn.commit();": {may: true}},
		flow.Unseen:  {"x_1:tSystem": {true, true}, "x_1:tJava CODE=Ledger.post();": {may: true}},
		flow.Stores: {
			`x_1:tJava CODE=´globalMap.put("a", 1);´`: {may: true},
			"x_1:tJava CODE=´globalMap.put(key, 1);´": {may: true},
		},
		flow.Works: {
			"x_1:tMysqlInput":     {true, true},
			"x_1:tLogRow":         {},
			"x_1:tSleep":          {},
			"x_1:tWarn":           {},
			"x_1:tLoop":           {},
			"x_1:tDie":            {},
			"x_1:tFixedFlowInput": {},
			"x_1:tParallelize":    {},
			"x_1:tSetGlobalVar":   {},
		},
	} {
		answers(t, of("x_1", func(n *flow.Node) has { return has{n.Own.Has(effect), n.Sure.Has(effect)} }), wanted)
	}
}

func TestRowsInMemoryReachOnlyTheirOwnReaders(t *testing.T) {
	const stores = "tMysqlInput_1 -> tHashOutput_1\ntHashInput_1 LIST=tHashOutput_1 -> tSendMail_1\ntMysqlInput_2 -> tHashOutput_2 LIST=tHashOutput_1 "
	answers(t, of("tHashOutput_2", func(n *flow.Node) bool { return n.May.Has(flow.Alerts) }), map[string]bool{
		stores + "LINK_WITH=true":  true,
		stores + "LINK_WITH=false": false,
	})
}

func TestAFailureThatDoesNotReachTheParent(t *testing.T) {
	answers(t, of("tRunJob_1", func(n *flow.Node) [2]bool { return [2]bool{n.ChildMayFail(), n.ChildSurelyFails()} }), map[string][2]bool{
		"tRunJob_1 runs=absent DIE_ON_CHILD_ERROR=false":                                    {},
		"tRunJob_1 runs=a DIE_ON_CHILD_ERROR=false\njob a\ntDie_1":                          {},
		"tRunJob_1 runs=a\njob a\ntRunJob_1 runs=b DIE_ON_CHILD_ERROR=false\njob b\ntDie_1": {},
	})
}

func TestEachResultThatTellsOfAFailure(t *testing.T) {
	tests := func(component, result string) string {
		return "x_1:" + component + ` -if(´globalMap.get("x_1_` + result + `") != null´)-> tDie_1`
	}
	answers(t, of("x_1", (*flow.Node).OutcomeTested), map[string]bool{
		tests("tRunJob", "CHILD_EXCEPTION_STACKTRACE"):                                                                  true,
		tests("tRunJob", "ERROR_MESSAGE"):                                                                               false,
		tests("tSystem", "ERROROUTPUT"):                                                                                 true,
		tests("tSystem", "OUTPUT"):                                                                                      false,
		"project NEW studio=8.0.1\njob job\n" + tests("tMysqlRow", "ERROR_MESSAGE"):                                     true,
		`x_1:tSystem -ok-> tSendMail_1 MESSAGE=´"" + globalMap.get("x_1_EXIT_VALUE")´`:                                  true,
		`x_1:tMysqlRow -ok-> tSendMail_1 MESSAGE=´"" + globalMap.get("x_1_ERROR_MESSAGE")´`:                             false,
		`x_1:tMysqlRow -ok-> tJava_1 CODE=´if (globalMap.get(name + "_ERROR_MESSAGE") != null) throw new Exception();´`: true,
	})
}
