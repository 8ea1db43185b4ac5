package rules_test

import "testing"

func TestOneCheckboxOneFinding(t *testing.T) {
	const load = `tFileInputDelimited_1 FILENAME="a.csv" -> tMysqlOutput_1 DIE_ON_ERROR=true TABLE_ACTION=TRUNCATE
		`
	check(t, "silent-empty-load inconsistent-die-on-error unchecked-reject ignored-child-failure ignored-error",
		fires("an empty load replaces an unchecked reject", load,
			"silent-empty-load:job/tFileInputDelimited_1"),
		fires("an empty load replaces a contradiction", load+`tFileInputDelimited_1 -cerror-> tDie_1`,
			"silent-empty-load:job/tFileInputDelimited_1"),
		fires("a contradiction replaces an unchecked reject", `tFileInputDelimited_1 -cerror-> tDie_1`,
			"inconsistent-die-on-error:job/tFileInputDelimited_1"),
		fires("a contradiction replaces an ignored child", `tRunJob_1 DIE_ON_CHILD_ERROR=false -cerror-> tDie_1`,
			"inconsistent-die-on-error:job/tRunJob_1"),
		fires("a contradiction replaces an ignored error", `tMysqlRow_1 -cerror-> tDie_1`,
			"inconsistent-die-on-error:job/tMysqlRow_1"),
		fires("another component keeps its finding", load+`tMysqlOutput_1 DIE_ON_ERROR=false`,
			"silent-empty-load:job/tFileInputDelimited_1", "unchecked-reject:job/tMysqlOutput_1"),
		fires("in a joblet", `
			jl_1
			joblet jl
			tMysqlRow_1 -cerror-> tDie_1`,
			"inconsistent-die-on-error:jl/tMysqlRow_1"),
	)
}
