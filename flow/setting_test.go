package flow_test

import (
	"testing"

	"tlint/flow"
)

func TestWhichDieCodesReadAsSuccess(t *testing.T) {
	answers(t, of("tDie_1", (*flow.Node).DieCodeIsZero), map[string]bool{
		"tDie_1":                false,
		"tDie_1 CODE=0":         true,
		"tDie_1 CODE=´ 0 ´":     true,
		"tDie_1 CODE=128":       false,
		"tDie_1 CODE=256":       true, // Unix keeps the low byte
		"tDie_1 CODE=context.n": false,
	})
}

func TestWhichComponentsEndTheProcess(t *testing.T) {
	answers(t, of("x_1", (*flow.Node).ExitsJVM), map[string]bool{
		"x_1:tDie":                                false,
		"x_1:tDie EXIT_JVM=true":                  true,
		"x_1:tJava CODE=System.exit(1);":          true,
		"x_1:tJava CODE=´throw new Exception();´": false,
	})
}

func TestWhichTableActionsDefineOrEmpty(t *testing.T) {
	const action = "x_1:tMysqlOutput TABLE_ACTION="
	type does struct{ defines, empties bool }
	answers(t, of("x_1", func(n *flow.Node) does { return does{n.DefinesTable(), n.TableEmptier() != nil} }), map[string]does{
		action + "NONE":                      {},
		action + "CREATE":                    {defines: true},
		action + "CLEAR":                     {empties: true},
		action + "TRUNCATE":                  {true, true},
		action + "DROP_CREATE":               {true, true},
		action + "DROP_IF_EXISTS_AND_CREATE": {true, true},
	})
}

func TestRowsInABatch(t *testing.T) {
	answers(t, of("x_1", (*flow.Node).BatchSize), map[string]int{
		"x_1:tOracleOutput USE_BATCH_SIZE=true":                      10_000,
		"x_1:tOracleOutput USE_BATCH_SIZE=true BATCH_SIZE=50":        50,
		`x_1:tOracleOutput USE_BATCH_SIZE=true BATCH_SIZE="50"`:      50,
		"x_1:tOracleOutput USE_BATCH_SIZE=true BATCH_SIZE=context.n": 0,
		"x_1:tMysqlOutput EXTENDINSERT=true":                         100,
		"x_1:tMysqlOutput EXTENDINSERT=true NB_ROWS_PER_INSERT=7":    7,
	})
}

func TestWhichOutputsCommitAsRowsCome(t *testing.T) {
	answers(t, of("x_1", (*flow.Node).CommitsInChunks), map[string]bool{
		"tMysqlInput_1 -> x_1:tMysqlOutput": true,
		"x_1:tMysqlRow":                     false,
		"tMysqlConnection_1 -ok-> tMysqlInput_1 -> x_1:tMysqlOutput USE_EXISTING_CONNECTION=true CONNECTION=tMysqlConnection_1": false,
	})
}

func TestWhenASavepointActs(t *testing.T) {
	const output = "x_1:tPostgresqlOutput "
	answers(t, of("x_1", (*flow.Node).ReturnsToSavepoint), map[string]bool{
		output + "SAVE_POINT=true USE_BATCH_SIZE=false DIE_ON_ERROR=false":  true,
		output + "SAVE_POINT=false USE_BATCH_SIZE=false DIE_ON_ERROR=false": false,
		output + "SAVE_POINT=true USE_BATCH_SIZE=true DIE_ON_ERROR=false":   false,
		output + "SAVE_POINT=true USE_BATCH_SIZE=false DIE_ON_ERROR=true":   false,
	})
}

func TestTheEndsOfALoopsRange(t *testing.T) {
	answers(t, of("tLoop_1", (*flow.Node).MaxTurns), map[string]int{
		"tLoop_1 FROM=3 TO=3 STEP=1":                                               1,
		"tLoop_1 FROM=9 TO=1 STEP=1":                                               0,
		"tLoop_1 FROM=0 TO=´ 4 ´ STEP=1":                                           5,
		"tLoop_1 FROM=context.n TO=5 STEP=1":                                       0,
		"tLoop_1 WHILELOOP=true DECLARATION=´int i=0´ CONDITION=i<3 ITERATION=i++": 3,
	})
}

func TestSourcesOfASingleRow(t *testing.T) {
	answers(t, of("tLogRow_1", (*flow.Node).GetsOneRow), map[string]bool{
		"tMysqlRow_1 -> tLogRow_1":                          true,
		"tMysqlSP_1 -> tLogRow_1":                           true,
		"tJava_1 -> tMap_1 -> tLogRow_1":                    true,
		"tFileInputDelimited_1 -> tMysqlRow_1 -> tLogRow_1": false,
	})
}

func TestWhichReadersPassOverAMissingWorkbook(t *testing.T) {
	answers(t, of("x_1", (*flow.Node).IgnoresMissingFile), map[string]bool{
		"x_1:tFileInputExcel VERSION_2007=true GENERATION_MODE=EVENT_MODE":  true,
		"x_1:tFileInputExcel VERSION_2007=false GENERATION_MODE=EVENT_MODE": false,
		"x_1:tFileInputExcel VERSION_2007=true GENERATION_MODE=USER_MODE":   false,
		"x_1:tFileOutputExcel VERSION_2007=true GENERATION_MODE=EVENT_MODE": false,
	})
}

func TestWhichComponentsTakeAFile(t *testing.T) {
	answers(t, of("x_1", func(n *flow.Node) bool { return n.TakesFile("/out/a.csv") }), map[string]bool{
		`x_1:tFileInputDelimited FILENAME="/out/a.csv"`:           true,
		`x_1:tFileInputDelimited FILENAME="/out/b.csv"`:           false,
		`x_1:tFileOutputDelimited FILENAME="/out/a.csv"`:          false,
		`x_1:tFileCopy FILENAME="/out/a.csv"`:                     true,
		`x_1:tFileDelete FILENAME="/out/a.csv"`:                   false,
		`x_1:tFTPPut LOCALDIR="/out" FILES[FILEMASK="*.csv"]`:     true,
		`x_1:tFTPPut LOCALDIR="/out/" FILES[FILEMASK="a.csv"]`:    true,
		`x_1:tFTPPut LOCALDIR="/out" FILES[FILEMASK="*.txt"]`:     false,
		`x_1:tFTPPut LOCALDIR="/in" FILES[FILEMASK="/out/a.csv"]`: false,
	})
}
