package flow_test

import (
	"testing"

	"tlint/flow"
)

func TestCountedLoop(t *testing.T) {
	const body = "tLoop_1 -iterate-> tJava_1"
	answers(t, of("tSleep_1", func(node *flow.Node) bool { return node.CountedLoop() != nil }), map[string]bool{
		body + " -cok-> tSleep_1":                            true,
		body + " -cerror-> tSleep_1":                         false,
		body + "\ntLoop_1 -ok-> tSleep_1":                    false,
		"tFileList_1 -iterate-> tSleep_1":                    false,
		"tLoop_1 -iterate-> tFileList_1 -iterate-> tSleep_1": true,
		"tLoop_1 -iterate-> tIterateToFlow_1 -> tSleep_1":    false,
	})
}

func TestTurnsOnce(t *testing.T) {
	const turns = " -iterate-> tSleep_1"
	answers(t, of("tSleep_1", func(node *flow.Node) bool { return node.Loop.TurnsOnce() }), map[string]bool{
		"tFixedFlowInput_1 NB_ROWS=1 -> tFlowToIterate_1" + turns:                  true,
		"tFixedFlowInput_1 NB_ROWS=2 -> tFlowToIterate_1" + turns:                  false,
		`tMysqlInput_1 QUERY="select count(*) from t" -> tFlowToIterate_1` + turns: true,
		`tMysqlInput_1 QUERY="select a from t" -> tFlowToIterate_1` + turns:        false,
		`tFileList_1 FILES[FILEMASK="a.csv"]` + turns:                              true,
		`tFileList_1 FILES[FILEMASK="*.csv"]` + turns:                              false,

		"tFixedFlowInput_1 NB_ROWS=1 USE_SINGLEMODE=false -> tFlowToIterate_1" + turns: false,
		`tFileList_1 FILES[FILEMASK="a.csv"] INCLUDSUBDIR=true` + turns:                false,
		`tFileList_1 FILES[FILEMASK="a.csv"][FILEMASK="b.csv"]` + turns:                false,
		"tJava_1 CODE=start();" + turns:                                                true,
		"tJavaFlex_1 CODE_START=´while (more()) {´ CODE_END=}" + turns:                 false,
	})
}

func TestMaxTurns(t *testing.T) {
	answers(t, of("tLoop_1", (*flow.Node).MaxTurns), map[string]int{
		"tLoop_1 FROM=1 TO=5 STEP=2":         3,
		"tLoop_1 FROM=1 TO=5 STEP=0":         0,
		"tLoop_1 FROM=1 TO=context.n STEP=1": 0,
	})
}
