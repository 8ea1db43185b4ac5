package flow_test

import (
	"strings"
	"testing"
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
