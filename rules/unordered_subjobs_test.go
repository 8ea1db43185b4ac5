package rules_test

import "testing"

func TestUnorderedSubjobs(t *testing.T) {
	const writes = `tFixedFlowInput_1 -> tMysqlOutput_1 TABLE="orders"
		`
	const reads = `tMysqlInput_1 QUERY="select * from ORDERS" -> tLogRow_1
		`
	check(t, "unordered-subjobs",
		fires("a table", writes+reads,
			"job/tMysqlInput_1 @ <node ~ the same table"),
		fires("a file", `
			tMysqlInput_1 -> tFileOutputDelimited_1 FILENAME="a.csv"
			tFileInputDelimited_1 FILENAME="a.csv" -> tLogRow_1`,
			"job/tFileInputDelimited_1 ~ the same file"),
		fires("one empties what the other fills", writes+`tMysqlRow_1 QUERY="truncate table orders"`,
			"job/tFixedFlowInput_1"),
		fires("a second writer beside an ordered pair", writes+reads+`
			tFixedFlowInput_1 -ok-> tMysqlInput_1
			tFixedFlowInput_2 -> tMysqlOutput_2 TABLE="orders"`,
			`job/tFixedFlowInput_1 ~ "tMysqlOutput_2"`),
		fires("a transaction", writes+`
			tPrejob_1 -cok-> tMysqlConnection_1
			tMysqlOutput_1 on=tMysqlConnection_1
			tMysqlCommit_1 on=tMysqlConnection_1`,
			"job/tMysqlCommit_1 ~ the same transaction"),
		fires("a deactivated trigger", `tJava_1 -!error-> tDie_1`,
			"job/tDie_1 @ <node ~ OnSubjobError link"),
		fires("a deactivated step", `tJava_1 -ok-> tJava_2 off -ok-> tJava_3`,
			"job/tJava_3"),
		fires("one finding for a cut trigger over a table", writes+reads+`tFixedFlowInput_1 -!ok-> tMysqlInput_1`,
			"job/tMysqlInput_1 ~ deactivated"),
		quiet("what a joblet does with an unlinked trigger port is not known", `
			tJava_1 -!error-> jl_1
			joblet jl
			TRIGGER_INPUT_1 -ok-> tDie_1`),
		quiet("ordered", writes+reads+`tFixedFlowInput_1 -ok-> tMysqlInput_1`),
		quiet("under tPrejob", writes+reads+`
			tPrejob_1 -cok-> tFixedFlowInput_1
			tJava_1`),
		quiet("another table", writes+`tMysqlInput_1 QUERY="select * from orders_old"`),
		quiet("another database", writes+reads+`tMysqlInput_1 HOST="replica"`),
		quiet("both read", reads+`tMysqlInput_2 QUERY="select * from orders"`),
		quiet("both add rows", writes+`tFixedFlowInput_2 -> tMysqlOutput_2 TABLE="orders"`),
		quiet("the first step is deactivated", `tJava_1 off -ok-> tJava_2`),
		quiet("the job orders a joblet's ports", `
			joblet jl
			TRIGGER_INPUT_1 -ok-> tMysqlRow_1 QUERY="delete from t"
			TRIGGER_INPUT_2 -ok-> tMysqlInput_1 QUERY="select * from t"`),
		quiet("tPrejob opens the connection as well", `
			tPrejob_1 -cok-> tJava_2 -cok-> tMysqlConnection_1 AUTO_COMMIT=true
			tJava_1 -cok-> tMysqlConnection_1
			tMysqlRow_1 on=tMysqlConnection_1 QUERY="call load()"`),
	)
}
