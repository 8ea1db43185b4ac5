package flow_test

import (
	"fmt"
	"strings"
	"testing"

	"tlint/flow"
)

func TestWhetherTwoTablesAreOne(t *testing.T) {
	type match struct{ same, mayBe bool }
	const orders = `a_1:tPostgresqlOutput TABLE="Orders" SCHEMA_DB="sales" HOST="db"` + "\nb_1:tPostgresqlInput "
	answers(t, func(job *flow.Job) match {
		written := job.Node("a_1").Accesses()[0].Resource
		return match{written.Same(job.Node("b_1").Accesses()[0].Resource), job.Node("b_1").MayUse(written)}
	}, map[string]match{
		orders + `HOST="db" QUERY="select * from sales.orders"`:                                                                                  {true, true},
		orders + `HOST="db" QUERY="select * from staging.orders"`:                                                                                {},
		orders + `HOST="db" QUERY="select * from sales.lines"`:                                                                                   {},
		orders + `HOST="other" QUERY="select * from sales.orders"`:                                                                               {},
		orders + `HOST="db" QUERY="select * from orders"`:                                                                                        {false, true},
		"context Default s=sales\n" + orders + `HOST="db" SCHEMA_DB=context.s QUERY="select * from orders"`:                                      {true, true},
		`a_1:tMysqlOutput TABLE="orders" DBNAME="shop"` + "\n" + `b_1:tMysqlInput DBNAME="log" QUERY="select * from shop.orders"`:                {true, true},
		`a_1:tOracleOutput TABLE="orders" USER="sales" SCHEMA_DB=""` + "\n" + `b_1:tOracleInput SCHEMA_DB="" QUERY="select * from sales.orders"`: {true, true},

		orders + `HOST="db" SCHEMA_DB=context.s QUERY="select * from orders"`:                                           {false, true},
		"context Default s=staging\n" + orders + `HOST="db" SCHEMA_DB=context.s QUERY="select * from orders"`:           {false, true},
		"context Default s=SALES\n" + orders + `HOST="db" SCHEMA_DB=context.s QUERY="select * from orders"`:             {true, true},
		orders + `on=c_1 QUERY="select * from orders"` + "\n" + `c_1:tPostgresqlConnection HOST="db" SCHEMA_DB="sales"`: {true, true},

		`a_1:tMysqlOutput TABLE="orders" DBNAME="shop"` + "\n" + `b_1:tMysqlInput DBNAME="log" QUERY="select * from orders"`:    {},
		`a_1:tMysqlOutput TABLE="orders"` + "\n" + `b_1:tFileInputDelimited FILENAME="orders"`:                                  {},
		`a_1:tPostgresqlOutput TABLE="orders" SCHEMA_DB=""` + "\n" + `b_1:tPostgresqlInput QUERY="select * from public.orders"`: {true, true},

		// A user's own schema counts only where no other is stated.
		`a_1:tOracleOutput TABLE="orders" USER="sales" SCHEMA_DB="hr"` + "\n" + `b_1:tOracleInput QUERY="select * from sales.orders"`:           {},
		`a_1:tOracleOutput TABLE="orders" USER="hr" SCHEMA_DB=""` + "\n" + `b_1:tOracleInput QUERY="select * from sales.orders"`:                {false, true},
		`a_1:tOracleOutput TABLE="orders" SCHEMA_DB="sales"` + "\n" + `b_1:tOracleInput USER="sales" SCHEMA_DB="" QUERY="select * from orders"`: {true, true},
	})
}

func TestAccesses(t *testing.T) {
	answers(t, func(job *flow.Job) string {
		var uses []string
		for _, access := range job.Nodes[0].Accesses() {
			verb := "reads"
			switch {
			case access.Deletes:
				verb = "deletes"
			case access.Emptier != nil:
				verb = "replaces"
			case access.Writes:
				verb = "writes"
			}
			uses = append(uses, fmt.Sprint(verb, " ", access.Kind(), " ", access.Name()))
		}
		return strings.Join(uses, ", ")
	}, map[string]string{
		`tMysqlOutput_1 TABLE="t" TABLE_ACTION=CLEAR`:                       "replaces table t",
		`tMysqlOutput_1 TABLE="t" TABLE_ACTION=CREATE`:                      "writes table t",
		`tMysqlRow_1 QUERY="insert into t select * from u"`:                 "reads table u, writes table t",
		`tMysqlRow_1 QUERY="truncate table t"`:                              "replaces table t",
		`tFileInputDelimited_1 FILENAME="/in/a"`:                            "reads file /in/a",
		`tFileOutputDelimited_1 FILENAME="/out/a" APPEND=true`:              "writes file /out/a",
		`tFileOutputDelimited_1 FILENAME="/out/a" APPEND=false`:             "replaces file /out/a",
		`tFileDelete_1 FILENAME="/in/a"`:                                    "deletes file /in/a",
		`tFileCopy_1 FILENAME="/in/a" DESTINATION="/old/" REMOVE_FILE=true`: "reads file /in/a, replaces file /old/a, deletes file /in/a",
		`tFileCopy_1 FILENAME=context.file DESTINATION="/old"`:              "reads file {context.file}",

		`tMysqlOutput_1 TABLE=""`:                                           "",
		`tMysqlOutput_1 TABLE="t" TABLE_ACTION=DROP_CREATE`:                 "replaces table t",
		`tMysqlRow_1 QUERY="delete from t where a = 1"`:                     "writes table t",
		`tFileInputDelimited_1 FILENAME=""`:                                 "",
		`tFileCopy_1 FILENAME="/in/a" DESTINATION="/old" REMOVE_FILE=false`: "reads file /in/a, replaces file /old/a",
	})
}

func TestTargetsGroupTheWritesOfTheNormalPath(t *testing.T) {
	job := jobOf(t, `tMysqlRow_1 QUERY="delete from t" -ok-> tMysqlInput_1 -> tMysqlOutput_1 TABLE="t" -> tMysqlOutput_2 -> tMysqlOutput_3
tMysqlRow_1 -error-> tMysqlRow_2 QUERY="delete from t"`)
	var groups []string
	for _, writes := range job.Targets() {
		var writers []*flow.Node
		for _, write := range writes {
			writers = append(writers, write.Node)
		}
		groups = append(groups, names(writers))
	}
	if got := strings.Join(groups, ", "); got != "tMysqlOutput_1 tMysqlRow_1, tMysqlOutput_2, tMysqlOutput_3" {
		t.Errorf("groups %q", got)
	}
}
