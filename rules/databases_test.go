package rules_test

import (
	"strings"
	"testing"
)

func TestDatabasesAreJudgedAlike(t *testing.T) {
	const job = `tXConnection_1 AUTO_COMMIT=false -ok-> tMysqlInput_1 -> tXOutput_1 on=tXConnection_1 DIE_ON_ERROR=false TABLE="t"`
	for _, database := range []string{"tSAPHana", "tAzureSynapse", "tSQLDWH", "tExasol", "tEXA"} {
		output := "job/" + database + "Output_1"
		check(t, "uncommitted-write unchecked-reject",
			fires(database, strings.ReplaceAll(job, "tX", database), "uncommitted-write:job/"+database+"Connection_1", "unchecked-reject:"+output),
		)
	}
}
