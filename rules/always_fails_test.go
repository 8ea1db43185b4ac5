package rules_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"tlint/internal/sketch"
)

func TestAlwaysFailsWithoutKey(t *testing.T) {
	const (
		output     = "tFileInputDelimited_1 -> tMysqlOutput_1 "
		keyed      = " columns=id:Integer:key,name"
		allKeys    = " columns=id:key,name:key"
		deleteOnly = " USE_FIELD_OPTIONS=true FIELD_OPTIONS[SCHEMA_COLUMN=id UPDATE_KEY=false DELETE_KEY=true][SCHEMA_COLUMN=name UPDATE_KEY=false DELETE_KEY=false]"
		updateOnly = " USE_FIELD_OPTIONS=true FIELD_OPTIONS[SCHEMA_COLUMN=id UPDATE_KEY=true DELETE_KEY=false][SCHEMA_COLUMN=name UPDATE_KEY=false DELETE_KEY=false]"
		allTicked  = " USE_FIELD_OPTIONS=true FIELD_OPTIONS[SCHEMA_COLUMN=id UPDATE_KEY=true][SCHEMA_COLUMN=name UPDATE_KEY=true]"
	)
	check(t, "always-fails",
		fires("update", output+"DATA_ACTION=UPDATE", "job/tMysqlOutput_1 @ DATA_ACTION ~ has no key ~ Tick Key in its schema"),
		fires("delete", output+"DATA_ACTION=DELETE", "job/tMysqlOutput_1 ~ set to Delete"),
		fires("upsert", output+"DATA_ACTION=INSERT_OR_UPDATE DIE_ON_ERROR=false", "job/tMysqlOutput_1"),
		fires("the other upsert", output+"DATA_ACTION=UPDATE_OR_INSERT", "job/tMysqlOutput_1"),
		fires("field options replace the schema's key", output+"DATA_ACTION=UPDATE"+keyed+deleteOnly, "job/tMysqlOutput_1 ~ Tick Key in update"),
		fires("delete has a box of its own", output+"DATA_ACTION=DELETE"+keyed+updateOnly, "job/tMysqlOutput_1 ~ Tick Key in delete"),
		fires("field options are not in use", output+"DATA_ACTION=UPDATE"+strings.Replace(updateOnly, "true", "false", 1), "job/tMysqlOutput_1"),
		fires("every column is a key", output+"DATA_ACTION=UPDATE"+allKeys, "job/tMysqlOutput_1 @ DATA_ACTION ~ every column a key"),
		fires("every column is a key in field options", output+"DATA_ACTION=UPDATE"+allTicked, "job/tMysqlOutput_1 ~ Untick Key in update"),
		quiet("which an older Studio allows", "project SHOP studio=6.5.1\njob job\n"+output+"DATA_ACTION=UPDATE"+allTicked),
		quiet("an additional column is set", output+`DATA_ACTION=UPDATE ADD_COLS[NAME="seen" SQL="now()"]`+allKeys),
		quiet("an upsert of nothing but keys", output+"DATA_ACTION=INSERT_OR_UPDATE"+allKeys),
		quiet("a delete by every column", output+"DATA_ACTION=DELETE"+allKeys),
		quiet("a key", output+"DATA_ACTION=UPDATE"+keyed),
		quiet("a key for updates", output+"DATA_ACTION=UPDATE"+updateOnly),
		quiet("a key for deletes", output+"DATA_ACTION=DELETE"+deleteOnly),
		quiet("field options are hidden but ticked", output+"DATA_ACTION=UPDATE ~"+updateOnly[1:]),
		quiet("field options are not saved", output+"DATA_ACTION=UPDATE USE_FIELD_OPTIONS=true"),
		quiet("a dynamic schema", output+"DATA_ACTION=UPDATE columns=id,rest:Dynamic"),
		quiet("insert", output+"DATA_ACTION=INSERT"),
		quiet("the table's own key decides", output+"DATA_ACTION=INSERT_ON_DUPLICATE_KEY_UPDATE"),
		quiet("TCOMP", "tFileInputDelimited_1 -> tJDBCOutput_1 tcomp dataAction=UPDATE"),
		quiet("it never runs", "tMysqlOutput_1 DATA_ACTION=UPDATE columns=id"),
	)
}

func TestAlwaysFailsUnderAutoCommit(t *testing.T) {
	const (
		load = `tPostgresqlConnection_1 AUTO_COMMIT=true -ok-> tMysqlInput_1 -> tPostgresqlOutput_1 on=tPostgresqlConnection_1 DIE_ON_ERROR=true
			`
		commit   = load + "tMysqlInput_1 -ok-> tPostgresqlCommit_1 on=tPostgresqlConnection_1\n"
		rollback = "tPostgresqlRollback_1 on=tPostgresqlConnection_1\n"
		onMySQL  = "tMysqlConnection_1 AUTO_COMMIT=true -ok-> tMysqlCommit_1 on=tMysqlConnection_1\ntMysqlConnection_1 "
		theirs   = "job/tPostgresqlCommit_1"
	)
	check(t, "always-fails",
		fires("a commit", commit, theirs+` @ name="CONNECTION" ~ refuses a commit`),
		fires("the driver for version 9", commit+"tPostgresqlConnection_1 DB_VERSION=V9_X\ntPostgresqlOutput_1 DB_VERSION=PRIOR_TO_V9", theirs),
		fires("a commit and a rollback", commit+"tMysqlInput_1 -error-> "+rollback, theirs, "job/tPostgresqlRollback_1 ~ No row is undone"),
		fires("the commit has closed the connection", commit+"tPostgresqlCommit_1 -error-> "+rollback, theirs),
		fires("MySQL 8", onMySQL+"DB_VERSION=MYSQL_8", "job/tMysqlCommit_1"),
		fires("MySQL 5", onMySQL+`DB_VERSION=MYSQL_5 PROPERTIES="noDatetimeStringSync=true"`, "job/tMysqlCommit_1"),
		fires("a save point", load+"tPostgresqlOutput_1 DIE_ON_ERROR=false SAVE_POINT=true\ntPostgresqlConnection_1 DB_VERSION=PRIOR_TO_V9",
			"job/tPostgresqlOutput_1 @ SAVE_POINT ~ Untick Use save point"),
		quiet("a transaction", commit+"tPostgresqlConnection_1 AUTO_COMMIT=false\ntPostgresqlOutput_1 SAVE_POINT=true"),
		quiet("a save point on its own connection", "tMysqlInput_1 -> tPostgresqlOutput_1 SAVE_POINT=true COMMIT_EVERY=0"),
		quiet("the old driver", commit+"tPostgresqlConnection_1 DB_VERSION=PRIOR_TO_V9"),
		quiet("the old driver by default", "project SHOP studio=6.5.1\njob job\n"+commit),
		quiet("both drivers", commit+"tPostgresqlConnection_1 DB_VERSION=V9_X\ntPostgresqlRow_1 DB_VERSION=PRIOR_TO_V9"),
		quiet("MariaDB", onMySQL+"DB_VERSION=MARIADB"),
		quiet("relaxed", onMySQL+`DB_VERSION=MYSQL_5 PROPERTIES="relaxAutoCommit=true"`),
		quiet("perhaps relaxed", onMySQL+`DB_VERSION=MYSQL_5 PROPERTIES=context.options`),
		quiet("Greenplum", "tGreenplumConnection_1 AUTO_COMMIT=true -ok-> tGreenplumCommit_1 on=tGreenplumConnection_1"),
		quiet("shared", commit+"tPostgresqlConnection_1 USE_SHARED_CONNECTION=true"),
		quiet("a data source", commit+"tPostgresqlConnection_1 SPECIFY_DATASOURCE_ALIAS=true"),
		quiet("Java turns it off", commit+`tJava_1 CODE=´((java.sql.Connection) globalMap.get("conn_tPostgresqlConnection_1")).setAutoCommit(false);´`),
		quiet("an unknown component may", commit+"tAcme_1 on=tPostgresqlConnection_1"),
		quiet("a team's own commit", load+"tMysqlInput_1 -ok-> tAcme_1 on=tPostgresqlConnection_1").with("components.tAcme.commits = true"),
		quiet("closed by then", load+"tMysqlInput_1 -ok-> tPostgresqlClose_1 on=tPostgresqlConnection_1\ntPostjob_1 -cok-> "+rollback),
		quiet("not yet open", load+"tPrejob_1 -cok-> "+rollback),
	)
	check(t, "always-fails useless-rollback",
		fires("one finding for a rollback", load+"tMysqlInput_1 -error-> "+rollback, "always-fails:job/tPostgresqlRollback_1"),
		fires("which the old driver ignores", load+"tPostgresqlConnection_1 DB_VERSION=PRIOR_TO_V9\ntMysqlInput_1 -error-> "+rollback, "useless-rollback:job/tPostgresqlRollback_1"),
	)
}

func TestAlwaysFailsToLoadContext(t *testing.T) {
	const fromFile = "tJava_1\nsetting IMPLICIT_TCONTEXTLOAD=true FROM_FILE_FLAG_IMPLICIT_CONTEXT=true "
	check(t, "always-fails",
		fires("empty", fromFile+`FIELDSEPARATOR=""`, "job @ FIELDSEPARATOR ~ Extra tab"),
		quiet("a separator", fromFile+`FIELDSEPARATOR="="`),
		quiet("not saved", fromFile),
		quiet("off", fromFile+`FIELDSEPARATOR="" IMPLICIT_TCONTEXTLOAD=false`),
		quiet("from a table", fromFile+`FIELDSEPARATOR="" FROM_FILE_FLAG_IMPLICIT_CONTEXT=false`),
		quiet("the project's settings replace it", fromFile+`FIELDSEPARATOR="" ~IMPLICITCONTEXT_USE_PROJECT_SETTINGS=true`),
		quiet("a joblet", "joblet jl\n"+fromFile+`FIELDSEPARATOR=""`),
	)
}

func TestAlwaysFailsToLoadContextAsTheProjectSays(t *testing.T) {
	for name, settings := range map[string]string{
		"SHOP/.settings/project.settings": `{"implicitContextSettings":{"parameters":{"elementParameter":[{"name":"IMPLICIT_TCONTEXTLOAD","value":"true"},
			{"name":"FROM_FILE_FLAG_IMPLICIT_CONTEXT","value":"true"},{"name":"FIELDSEPARATOR","value":"\"\""}]}}}`,
		"SHOP/talend.project": `<XMI><Project technicalLabel="SHOP"><implicitContextSettings><parameters>
			<elementParameter field="CHECK" name="IMPLICIT_TCONTEXTLOAD" value="true"/>
			<elementParameter field="RADIO" name="FROM_FILE_FLAG_IMPLICIT_CONTEXT" value="true"/>
			<elementParameter field="TEXT" name="FIELDSEPARATOR" value="&quot;&quot;"/></parameters></implicitContextSettings></Project></XMI>`,
	} {
		files := sketch.Must(t, "tJava_1\nsetting ~IMPLICITCONTEXT_USE_PROJECT_SETTINGS=true\njob other\ntJava_1")
		files[name] = &fstest.MapFile{Data: []byte(settings)}
		findings := lintFiles(t, files, "", "always-fails").Findings
		if len(findings) != 1 || !matches("job @ IMPLICITCONTEXT_USE_PROJECT_SETTINGS ~ Project Settings", files, findings[0]) {
			t.Errorf("%s gives %d findings, want one on the job that takes its settings", name, len(findings))
		}
	}
}
