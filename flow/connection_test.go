package flow_test

import (
	"slices"
	"strings"
	"testing"

	"tlint/flow"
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
		opens = "defaults @on on=tMysqlConnection_1\ntMysqlConnection_1 -ok-> "
		loop  = "defaults @on on=tMysqlConnection_1\ntLoop_1 -iterate-> "
	)
	answers(t, of("tMysqlClose_1", func(closer *flow.Node) string {
		return names(slices.Collect(closer.Connection.WritersAfter(closer)))
	}), map[string]string{
		opens + "tMysqlClose_1 @on -ok-> tMysqlRow_1 @on":                                      "tMysqlRow_1",
		opens + "tMysqlRow_1 @on -ok-> tMysqlClose_1 @on":                                      "",
		loop + "tMysqlConnection_1 -cok-> tMysqlRow_1 @on -ok-> tMysqlClose_1 @on":             "",
		loop + "tMysqlRow_1 @on -cok-> tMysqlClose_1 @on\ntPrejob_1 -cok-> tMysqlConnection_1": "tMysqlRow_1",
	})
}

func TestSurelyWrites(t *testing.T) {
	answers(t, of("tMysqlRow_1", (*flow.Node).SurelyWrites), map[string]bool{
		`tMysqlRow_1 QUERY="delete from t"`:         true,
		`tMysqlRow_1 QUERY="delete from t; commit"`: false,
	})
}
