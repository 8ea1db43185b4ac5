package rules_test

import "testing"

func TestPlaintextSecret(t *testing.T) {
	check(t, "plaintext-secret",
		fires("a password field", `tMysqlConnection_1 PASS="s3cr3t-Pw"`,
			`job/tMysqlConnection_1 @ name="PASS"`),
		fires("TCOMP", `tJDBCConnection_1 tcomp connection.userPassword.password="s3cr3t-Pw"`,
			"job/tJDBCConnection_1 @ PROPERTIES"),
		fires("TCK", `JDBCConnection_1 tck configuration.password:PASSWORD="s3cr3t-Pw"`,
			"job/JDBCConnection_1 @ configuration.password"),
		fires("a header", `tREST_1 HEADERS[NAME="Authorization" VALUE="Bearer s3cr3t-Pw"]`,
			"job/tREST_1 @ Bearer"),
		fires("an address", `tREST_1 URL="https://example.com/a?api_key=s3cr3t-Pw"`,
			`job/tREST_1 @ name="URL"`),
		fires("a context variable, once", `
			context Dev db_password=s3cr3t-Pw
			context Prod db_password=0ther-Pw`,
			`job @ name="db_password" ~ "Dev"`),
		fires("in a joblet of two jobs", `
			jl_1
			job other
			jl_1
			joblet jl
			tMysqlConnection_1 PASS="s3cr3t-Pw"`,
			"jl/tMysqlConnection_1"),
		quiet("ciphertext", `tMysqlConnection_1 PASS=enc:system.encryption.key.v1:bm90IGEgcmVhbCBzZWNyZXQgYXQgYWxs`),
		quiet("empty", `
			context Dev db_password=
			tMysqlConnection_1 PASS=""`),
		quiet("an expression", `
			tMysqlConnection_1 PASS=context.pw
			tMysqlConnection_2 PASS=´System.getenv("PW")´`),
		quiet("not in effect", `tMysqlInput_1 on=tMysqlConnection_1 ~PASS="s3cr3t-Pw"`),
		quiet("deactivated", `tMysqlConnection_1 PASS="s3cr3t-Pw" off`),
		quiet("of type Password", `context Dev db_password:id_Password=enc:system.encryption.key.v1:bm90IGEgcmVhbCBzZWNyZXQgYXQgYWxs`),
		quiet("no secret", `
			context Dev host=db1
			tMysqlConnection_1 USER="etl"`),
		quiet("an unused trust store", `tSOAP_1 NEED_SSL_TO_TRUSTSERVER=false SSL_TRUSTSERVER_PASSWORD:PASSWORD="hunter2"`),
		fires("Stats & Logs", `setting ON_DATABASE_FLAG=true PASS="hunter2"`, `job @ name="PASS" ~ Stats & Logs`),
		quiet("Stats & Logs write no table", `setting ON_DATABASE_FLAG=false PASS="hunter2"`),
	)
}
