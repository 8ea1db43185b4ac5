package rules_test

import (
	"strings"
	"testing"
)

func TestConnectionUsedAfterClose(t *testing.T) {
	const parts = `
			tMysqlConnection_1
			tMysqlInput_1 -> tMysqlOutput_1 on=tMysqlConnection_1
			tMysqlCommit_1 on=tMysqlConnection_1 CLOSE=true
		`
	const commitFirst = `tMysqlConnection_1 -ok-> tMysqlCommit_1 -ok-> tMysqlInput_1
		`
	const pages = `
			tMysqlConnection_1 -ok-> tLoop_1 WHILELOOP=true CONDITION=context.more -iterate-> tJava_1 CODE=´context.size = Feed.fetch();´
			tJava_1 -if(´context.size == 0´)-> tMysqlRow_1 on=tMysqlConnection_1 QUERY="delete from feed_lock" -ok-> tMysqlClose_1 on=tMysqlConnection_1
		`
	const sharedWithChild = `
			defaults tMysqlConnection USE_SHARED_CONNECTION=true SHARED_CONNECTION_NAME="shop"
			tMysqlConnection_1 -ok-> tRunJob_1 runs=child -ok-> tMysqlRow_1 on=tMysqlConnection_1 QUERY="delete from t"
			job child
			tMysqlConnection_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1`
	check(t, "connection-used-after-close",
		fires("a closing commit", parts+commitFirst,
			`job/tMysqlCommit_1 @ name="CLOSE" ~ before "tMysqlOutput_1"`),
		fires("a close", `tMysqlConnection_1 -ok-> tMysqlClose_1 on=tMysqlConnection_1 -ok-> tMysqlRow_1 on=tMysqlConnection_1`,
			`job/tMysqlClose_1 ~ Move "tMysqlClose_1"`),
		fires("a commit closes by default, and tPostjob writes", `
			tMysqlConnection_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1
			tPostjob_1 -cok-> tMysqlRow_1 on=tMysqlConnection_1`,
			"job/tMysqlCommit_1"),
		fires("on a row link", parts+`
			tMysqlConnection_1 -ok-> tMysqlInput_1
			tMysqlOutput_1 -> tMysqlCommit_1`,
			"job/tMysqlCommit_1 ~ after the first row"),
		fires("in a loop", parts+`
			tMysqlConnection_1 -ok-> tLoop_1 -iterate-> tMysqlInput_1
			tMysqlOutput_1 -cok-> tMysqlCommit_1`,
			`job/tMysqlCommit_1 ~ first turn of "tLoop_1"`),
		fires("in a joblet", `
			tMysqlConnection_1 -ok-> jl_1 -ok-> tMysqlRow_1 on=tMysqlConnection_1
			joblet jl
			TRIGGER_INPUT_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1 -ok-> TRIGGER_OUTPUT_1`,
			"jl/tMysqlCommit_1"),
		quiet("left open", parts+commitFirst+`tMysqlCommit_1 CLOSE=false`),
		quiet("after the last write", parts+`tMysqlConnection_1 -ok-> tMysqlInput_1 -ok-> tMysqlCommit_1`),
		quiet("opened in each turn", parts+`tLoop_1 -iterate-> tMysqlConnection_1 -cok-> tMysqlInput_1 -ok-> tMysqlCommit_1`),
		quiet("opened in between", parts+`tMysqlCommit_1 -ok-> tMysqlConnection_1 -ok-> tMysqlInput_1`),
		quiet("a row link from a lone statement", `tMysqlConnection_1 -ok-> tMysqlRow_1 on=tMysqlConnection_1 -> tMysqlCommit_1 on=tMysqlConnection_1`),
		quiet("a row link from one fixed row", `tMysqlConnection_1 -ok-> tFixedFlowInput_1 NB_ROWS=1 -> tMysqlRow_1 on=tMysqlConnection_1 -> tMysqlCommit_1 on=tMysqlConnection_1`),
		quiet("a row link from a count", parts+`
			tMysqlConnection_1 -ok-> tMysqlInput_1 QUERY="select count(*) from t"
			tMysqlOutput_1 -> tMysqlCommit_1`),
		quiet("on another branch", parts+`
			tMysqlConnection_1 -if(context.skip)-> tMysqlCommit_1
			tMysqlConnection_1 -ok-> tMysqlInput_1`),
		quiet("on an error link", parts+`
			tMysqlConnection_1 -ok-> tMysqlInput_1
			tMysqlConnection_1 -error-> tMysqlCommit_1`),
		fires("an error branch logs after a closing rollback", `
			tMysqlConnection_1 -ok-> tMysqlInput_1 -error-> tMysqlRollback_1 on=tMysqlConnection_1
			tMysqlRollback_1 -ok-> tMysqlRow_1 on=tMysqlConnection_1 QUERY="insert into log values (1)"`,
			"job/tMysqlRollback_1"),
		quiet("the rollback leaves it open", `
			tMysqlConnection_1 -ok-> tMysqlInput_1 -error-> tMysqlRollback_1 on=tMysqlConnection_1 CLOSE=false
			tMysqlRollback_1 -ok-> tMysqlRow_1 on=tMysqlConnection_1 QUERY="insert into log values (1)"`),
		fires("the first of two sibling triggers", parts+`
			tMysqlConnection_1 -ok-> tMysqlCommit_1
			tMysqlConnection_1 -ok-> tMysqlInput_1`,
			`job/tMysqlCommit_1 ~ before "tMysqlOutput_1"`),
		quiet("the second of two sibling triggers", parts+`
			tMysqlConnection_1 -ok-> tMysqlInput_1
			tMysqlConnection_1 -ok-> tMysqlCommit_1`),
		quiet("in the turn that ends the loop", pages+`tMysqlClose_1 -cok-> tJava_2 CODE=´context.more = false;´`),
		quiet("in the turn that the loop's own variable picks", strings.ReplaceAll(pages, "context.size == 0", "!context.more")),
		quiet("in a turn picked by its number", strings.ReplaceAll(pages, "context.size == 0", `globalMap.get("tLoop_1_CURRENT_ITERATION").equals(9)`)),
		fires("in any turn that a RunIf picks", pages,
			`job/tMysqlClose_1 ~ first turn of "tLoop_1"`),
		fires("tPostjob writes after an error branch has closed", `
			tMysqlConnection_1 -ok-> tMysqlInput_1 -error-> tMysqlRollback_1 on=tMysqlConnection_1
			tPostjob_1 -cok-> tMysqlRow_1 on=tMysqlConnection_1 QUERY="insert into runs values (1)"`,
			"job/tMysqlRollback_1 ~ after a failure"),
		fires("a child closes the shared connection", sharedWithChild,
			`job/tRunJob_1 ~ The child of "tRunJob_1"`),
		quiet("a child leaves it open", sharedWithChild+` CLOSE=false`),
	)
}
