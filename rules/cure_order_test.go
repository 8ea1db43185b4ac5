package rules_test

import (
	"slices"

	"tlint/code"
	"tlint/flow"
)

// startsBeforeEndOf holds if a step begins while another component has yet to end.
func startsBeforeEndOf(step, awaited string) harm {
	return func(s solved) bool { return s.step(step, flow.Begin).Index < s.step(awaited, flow.End).Index }
}

func runsDespite(step, failing string) harm {
	return func(s solved) bool {
		return slices.Contains(s.stepsFrom(s.step(failing, flow.Rows).Thrown), s.step(step, flow.Begin))
	}
}

func hasNoOrder(one, other string) harm {
	return func(s solved) bool {
		a, b := s.job.Node(one), s.job.Node(other)
		return a != nil && b != nil && !a.Precedes(b) && !b.Precedes(a)
	}
}

// wipesLastTurn holds if a component in a loop empties a table or file whose name no turn changes.
func wipesLastTurn(s solved) bool {
	wipes := func(access flow.Access) bool { return access.Emptier != nil && code.OnlyJoins(access.Expression) }
	return slices.ContainsFunc(s.job.Nodes, func(node *flow.Node) bool { return node.Loop != nil && slices.ContainsFunc(node.Accesses(), wipes) })
}

const (
	exportsFile = `tMysqlInput_1 -> tFileOutputDelimited_1 FILENAME="/out/a.csv"
		tFileCopy_1 FILENAME="/out/a.csv" DESTINATION="/sent"
		`
	loadsAndDeletes = `tFileInputDelimited_1 FILENAME="/in/a.csv" -> tMysqlOutput_1 TABLE="t"
		tFileDelete_1 FILENAME="/in/a.csv"
		tFileInputDelimited_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1` + onConnection
	eachFile = "tFileList_1 -iterate-> tFileInputDelimited_1 -> "
)

var orderCures = []cureCase{
	{rule: "runs-before-load-ends", name: "a copy", sketch: exportsFile + "tMysqlInput_1 -cok-> tFileCopy_1",
		harm: startsBeforeEndOf("tFileCopy_1", "tFileOutputDelimited_1"), cures: []cure{
			swapping(`with OnSubjobOk from "tMysqlInput_1"`, "-cok->", "-ok->"),
		}},
	{rule: "runs-before-load-ends", name: "a RunIf", sketch: exportsFile + "tMysqlInput_1 -if(context.send)-> tFileCopy_1",
		harm: startsBeforeEndOf("tFileCopy_1", "tFileOutputDelimited_1"), cures: []cure{
			swapping(`with RunIf from "tFileOutputDelimited_1"`, "tMysqlInput_1 -if", "tFileOutputDelimited_1 -if"),
		}},
	{rule: "runs-before-load-ends", name: "before the commit", sketch: loadsAndDeletes + "tMysqlOutput_1 -cok-> tFileDelete_1",
		harm: startsBeforeEndOf("tFileDelete_1", "tMysqlCommit_1"), cures: []cure{
			swapping(`with OnComponentOk from "tMysqlOutput_1", and start "tFileDelete_1" after that commit`,
				"tMysqlOutput_1 -cok->", "tMysqlCommit_1 -ok->", "tFileInputDelimited_1 -ok->", "tMysqlOutput_1 -cok->"),
		}},
	{rule: "runs-before-load-ends", name: "each file of a merge", sketch: `
		defaults tFileList DIRECTORY="/in"
		tFileList_1 -iterate-> tFileInputDelimited_1 FILENAME=globalMap.get("tFileList_1_CURRENT_FILEPATH") -merge-> tUnite_1 -> tFileOutputDelimited_1
		tFileInputDelimited_1 -cok-> tFileDelete_1 FILENAME=globalMap.get("tFileList_1_CURRENT_FILEPATH")`,
		harm: startsBeforeEndOf("tFileDelete_1", "tFileOutputDelimited_1"), cures: []cure{
			swapping("to a loop of its own", "tFileInputDelimited_1 -cok->", "tFileList_1 -ok-> tFileList_2 -iterate->").
				and(`tFileDelete_1 FILENAME=globalMap.get("tFileList_2_CURRENT_FILEPATH")`),
		}},

	{rule: "runs-after-failed-load", name: "under tPostjob", sketch: loadsAndDeletes + "tPostjob_1 -cok-> tFileDelete_1",
		harm: either(runsDespite("tFileDelete_1", "tMysqlOutput_1"), runsDespite("tFileDelete_1", "tMysqlCommit_1")), cures: []cure{
			swapping("at the end of the load's chain, after any commit", "tPostjob_1 -cok->", "tMysqlCommit_1 -ok->"),
		}},
	{rule: "runs-after-failed-load", name: "after a tParallelize", sketch: exportsFile + `
		tParallelize_1 DIE_ON_ERROR=false -parallel-> tMysqlInput_1
		tParallelize_1 -sync-> tFileCopy_1`,
		harm: runsDespite("tFileCopy_1", "tFileOutputDelimited_1"), cures: []cure{
			adding(`Tick Die on error on "tParallelize_1"`, "tParallelize_1 DIE_ON_ERROR=true"),
			swapping("Start the step with OnSubjobOk from the load", "tParallelize_1 -sync->", "tMysqlInput_1 -ok->"),
		}},

	{rule: "unordered-subjobs", name: "a table", sketch: loadsMysql + `tMysqlInput_1 QUERY="select * from t" -> tLogRow_1`,
		harm: hasNoOrder("tMysqlOutput_1", "tMysqlInput_1"), cures: []cure{
			adding(`Link OnSubjobOk from the end of the "tOracleInput_1" chain`, "tOracleInput_1 -ok-> tMysqlInput_1"),
			adding("the other way round", "tMysqlInput_1 -ok-> tOracleInput_1"),
		}},
	{rule: "unordered-subjobs", name: "a connection", sketch: loadsMysql + commitsLoad + "tMysqlOutput_1 on=tMysqlConnection_1\ntMysqlConnection_1",
		harm: hasNoOrder("tMysqlConnection_1", "tMysqlOutput_1"), cures: []cure{
			adding("Open it under a tPrejob", "tPrejob_1 -cok-> tMysqlConnection_1"),
			adding(`link OnSubjobOk from the end of the "tMysqlConnection_1" chain`, "tMysqlConnection_1 -ok-> tOracleInput_1"),
		}},
	{rule: "unordered-subjobs", name: "a deactivated trigger", sketch: loadsMysql + "tOracleInput_1 -!ok-> tSendMail_1",
		harm: hasNoOrder("tOracleInput_1", "tSendMail_1"), cures: []cure{
			adding("Deactivate the subjob too", "tSendMail_1 off"),
			swapping("give it a live trigger", "-!ok->", "-ok->"),
		}},

	{rule: "overwritten-in-loop", name: "a table", sketch: eachFile + `tMysqlOutput_1 TABLE="t" TABLE_ACTION=TRUNCATE`,
		harm: wipesLastTurn, cures: []cure{
			swapping("Empty the table once before the loop, and only insert inside it", "TRUNCATE", "NONE").and(`tMysqlRow_1 QUERY="truncate table t" -ok-> tFileList_1`),
		}},
	{rule: "overwritten-in-loop", name: "a file", sketch: eachFile + `tFileOutputDelimited_1 FILENAME="all.csv" APPEND=false`,
		harm: wipesLastTurn, cures: []cure{
			swapping("Tick Append and delete the file before the loop", "APPEND=false", "APPEND=true").and(`tFileDelete_1 FILENAME="all.csv" FAILON=false -ok-> tFileList_1`),
			swapping("give each turn its own file name", `"all.csv"`, `´globalMap.get("tFileList_1_CURRENT_FILE") + ".out"´`),
		}},
}
