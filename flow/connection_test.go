package flow_test

import (
	"slices"
	"strings"
	"testing"

	"tlint/flow"
	"tlint/talend"
)

func TestOnlySelectsWhereverALongQueryIsCut(t *testing.T) {
	rest := " where " + strings.Repeat("a = 1 and ", 60) + "b = 2"
	for statement, want := range map[string]bool{
		"select executor, created, 'delete from t' from t": true,
		"declare @n int; select @n = count(*) from t":      true,
		"/* update t set a = 1 */ select a from t":         true,
		`select a, create" + "d_at from t`:                 true,
		`select a from t order by drop" + "ped, b`:         true,
		`select a, delete" + "d x from t`:                  true,
		"select a into u from t":                           false,
		"with w as (select a from u) delete from t":        false,
		"create table u as select a from t":                false,
		"call refresh(); select a from t":                  false,
	} {
		for indent := 60; indent < 130; indent++ {
			job := jobOf(t, `tMysqlRow_1 QUERY=´"`+strings.Repeat(" ", indent)+statement+rest+`"´`)
			if got := job.Node("tMysqlRow_1").OnlySelects(); got != want {
				t.Errorf("%q after %d spaces: got %v", statement, indent, got)
			}
		}
	}
}

func TestUsersOfAConnection(t *testing.T) {
	connection := jobOf(t, `defaults @on on=tPostgresqlConnection_1
tPostgresqlConnection_1 -ok-> tPostgresqlInput_1 @on -> tPostgresqlOutput_1 @on
tPostgresqlInput_1 -ok-> tPostgresqlRow_1 @on QUERY="select 1" -ok-> tPostgresqlCommit_1 @on CLOSE=false -ok-> tPostgresqlClose_1 @on
tPostgresqlInput_1 -error-> tPostgresqlRollback_1 @on -ok-> tPostgresqlRow_2 @on QUERY="delete from t"`).Connections[0]
	for _, test := range [][2]string{
		{names(connection.Inputs), "tPostgresqlInput_1"},
		{names(connection.Writers), "tPostgresqlOutput_1 tPostgresqlRow_1 tPostgresqlRow_2"},
		{names(connection.Loads()), "tPostgresqlOutput_1"},
		{names(connection.Closers()), "tPostgresqlRollback_1 tPostgresqlClose_1"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %q, want %q", test[0], test[1])
		}
	}
}

func TestAbortsOnError(t *testing.T) {
	answers(t, func(job *flow.Job) bool { return job.Connections[0].AbortsOnError() }, map[string]bool{
		"tPostgresqlConnection_1": true, "tPostgresqlConnection_1 AUTO_COMMIT=true": false, "tMysqlConnection_1": false,
	})
}

func TestPresenceOfAConnection(t *testing.T) {
	const user = "tMysqlRow_1 on=tMysqlConnection_1\n"
	answers(t, of("tMysqlRow_1", func(node *flow.Node) flow.Presence {
		_, presence := node.ConnectionTarget()
		return presence
	}), map[string]flow.Presence{
		user + "tMysqlConnection_1":                                                                flow.Present,
		user + "tMysqlConnection_1 off":                                                            flow.Deactivated,
		"tMysqlRow_1 USE_EXISTING_CONNECTION=true CONNECTION=tMysqlConnection_1":                   flow.Absent,
		"tMysqlRow_1 USE_EXISTING_CONNECTION=true CONNECTION=jl_1_tMysqlConnection_1\njl_1 joblet": flow.OutOfSight,

		user + "tMysqlConnection_1 dummy": flow.Deactivated,
		"joblet job\ntMysqlRow_1 USE_EXISTING_CONNECTION=true CONNECTION=tMysqlConnection_1":                                   flow.OutOfSight,
		"tMysqlRow_1 USE_EXISTING_CONNECTION=true CONNECTION=jl_1_tMysqlConnection_1\njl_1 off\njoblet jl\ntMysqlConnection_1": flow.Deactivated,
	})
}

func TestBatches(t *testing.T) {
	const output = "tMysqlInput_1 -> tMysqlOutput_1 "
	answers(t, of("tMysqlOutput_1", (*flow.Node).Batches), map[string]bool{
		output + "EXTENDINSERT=true":                              true,
		output + "EXTENDINSERT=false":                             false,
		output + "EXTENDINSERT=true -reject-> tLogRow_1":          false,
		output + "EXTENDINSERT=true DATA_ACTION=UPDATE_OR_INSERT": false,
	})
}

func TestErrorAbortsTransaction(t *testing.T) {
	const output = "tMysqlInput_1 -> x_1:tPostgresqlOutput DIE_ON_ERROR=false "
	answers(t, of("x_1", (*flow.Node).ErrorAbortsTransaction), map[string]bool{
		output:                     true,
		output + "COMMIT_EVERY=1":  false,
		output + "SAVE_POINT=true": false,
		output + "SAVE_POINT=true USE_BATCH_SIZE=true":                                  true,
		output + "on=tPostgresqlConnection_1\ntPostgresqlConnection_1 AUTO_COMMIT=true": false,
		"tMysqlInput_1 -> x_1:tMysqlOutput DIE_ON_ERROR=false":                          false,
	})
}

func TestWritersAfterAClose(t *testing.T) {
	const (
		opens  = "defaults @on on=tMysqlConnection_1\ntMysqlConnection_1 -ok-> "
		loop   = "defaults @on on=tMysqlConnection_1\ntLoop_1 -iterate-> "
		shared = "\ntMysqlConnection_1 USE_SHARED_CONNECTION=true"
	)
	answers(t, of("tMysqlClose_1", func(closer *flow.Node) string {
		return names(slices.Collect(closer.Connection.WritersAfter(closer)))
	}), map[string]string{
		opens + "tMysqlClose_1 @on -ok-> tMysqlRow_1 @on":                                      "tMysqlRow_1",
		opens + "tMysqlRow_1 @on -ok-> tMysqlClose_1 @on":                                      "",
		loop + "tMysqlConnection_1 -cok-> tMysqlRow_1 @on -ok-> tMysqlClose_1 @on":             "",
		loop + "tMysqlRow_1 @on -cok-> tMysqlClose_1 @on\ntPrejob_1 -cok-> tMysqlConnection_1": "tMysqlRow_1",

		opens + "tMysqlClose_1 @on -ok-> tMysqlInput_1 @on": "",
		opens + "tMysqlClose_1 @on -ok-> tMysqlRow_1":       "",
		// A child may open it again, but only if it is shared.
		opens + "tMysqlClose_1 @on -ok-> tRunJob_1 -ok-> tMysqlRow_1 @on":                   "tMysqlRow_1",
		opens + "tMysqlClose_1 @on -ok-> tRunJob_1 -ok-> tMysqlRow_1 @on" + shared:          "",
		opens + "tMysqlClose_1 @on -ok-> tMysqlConnection_2 -ok-> tMysqlRow_1 @on" + shared: "tMysqlRow_1",
	})
}

func TestSurelyWrites(t *testing.T) {
	answers(t, of("tMysqlRow_1", (*flow.Node).SurelyWrites), map[string]bool{
		`tMysqlRow_1 QUERY="delete from t"`:         true,
		`tMysqlRow_1 QUERY="delete from t; commit"`: false,

		`tMysqlRow_1 QUERY="select 1"`:                   false,
		`tMysqlRow_1 QUERY="delete from t; call save()"`: false,
		`tMysqlRow_1 QUERY=context.query`:                false,
	})
}

func TestAutoCommit(t *testing.T) {
	const java = `tMysqlConnection_1 -ok-> tJava_1 CODE=´((java.sql.Connection) globalMap.get("conn_tMysqlConnection_1")).`
	answers(t, func(job *flow.Job) talend.Flag { return job.Connections[0].AutoCommit }, map[string]talend.Flag{
		"tSnowflakeConnection_1 tcomp":       talend.On,
		"tFTPConnection_1 AUTO_COMMIT=false": talend.Unknown,
		java + "setAutoCommit(true);´":       talend.Unknown,
		java + "getMetaData();´":             talend.Off,
		// Without the second box, JDBC leaves the driver's Auto Commit on.
		"tJDBCConnection_1 USE_TRANSACTION=false AUTO_COMMIT=false":      talend.On,
		"tJDBCConnection_1 USE_TRANSACTION=context.on AUTO_COMMIT=false": talend.Unknown,
	})
}

func TestLoads(t *testing.T) {
	const output = "tMysqlInput_1 -> tMysqlOutput_1 on=tMysqlConnection_1"
	answers(t, func(job *flow.Job) string { return names(job.Connections[0].Loads()) }, map[string]string{
		"tMysqlConnection_1 -ok-> " + output:                          "tMysqlOutput_1",
		"tMysqlConnection_1 AUTO_COMMIT=true -ok-> " + output:         "",
		"tMysqlConnection_1 AUTO_COMMIT=context.auto -ok-> " + output: "",
		"tMysqlConnection_1 -ok-> tJava_1 -if(false)-> " + output:     "",
	})
}

func TestTheConnectionOfAComponentInAJoblet(t *testing.T) {
	const user = "jl_1\njoblet jl\ntMysqlRow_1 USE_EXISTING_CONNECTION=true CONNECTION="
	type target struct {
		name     string
		presence flow.Presence
	}
	answers(t, of("jl_1_tMysqlRow_1", func(node *flow.Node) target {
		opener, presence := node.ConnectionTarget()
		if opener == nil {
			return target{"", presence}
		}
		return target{opener.Name, presence}
	}), map[string]target{
		"tMysqlConnection_1\n" + user + "tMysqlConnection_1":                     {"tMysqlConnection_1", flow.Present},
		"tMysqlConnection_1\n" + user + "tMysqlConnection_1\ntMysqlConnection_1": {"jl_1_tMysqlConnection_1", flow.Present},
		user + "tMysqlConnection_1\ntMysqlConnection_1 off":                      {"", flow.Deactivated},
		// It can keep the prefix of the instance through which it was last edited.
		user + "jl_7_tMysqlConnection_1\ntMysqlConnection_1": {"jl_1_tMysqlConnection_1", flow.Present},
		user + "jl_7_tMysqlConnection_2\ntMysqlConnection_1": {"", flow.Absent},
	})
}
