package rules_test

import "testing"

func TestEmptyCatch(t *testing.T) {
	check(t, "empty-catch",
		fires("empty", `tJava_1 CODE=´try { load(); } catch (Exception e) { /* fine */ }´`,
			`job/tJava_1 @ name="CODE" ~ does nothing`),
		fires("only prints", `tMysqlInput_1 -> tJavaRow_1 CODE=´try { load(); } catch (ParseException e) { e.printStackTrace(); }´`,
			"job/tJavaRow_1 ~ ParseException ~ only prints"),
		fires("two", `tJava_1 CODE=´try { a(); } catch (IOException e) {} try { b(); } catch (SQLException e) {}´`,
			"job/tJava_1 ~ IOException", "job/tJava_1 ~ SQLException"),
		fires("across the parts of tJavaFlex", `tJavaFlex_1 CODE_START=´try {´ CODE_MAIN=´load();´ CODE_END=´} catch (Exception e) {}´`,
			"job/tJavaFlex_1 @ CODE_END"),
		fires("in a setting that is no program", `tJava_1 VALUE:TEXT=´try { globalMap.get("a").run(); } catch (Exception e) {}´`,
			`job/tJava_1 @ name="VALUE"`),
		fires("in a joblet", `
			jl_1
			jl_2
			joblet jl
			tJava_1 CODE=´try { a(); } catch (Exception e) {}´`,
			"jl/tJava_1"),
		quiet("thrown again", `tJava_1 CODE=´try { a(); } catch (Exception e) { throw e; }´`),
		quiet("logged", `tJava_1 CODE=´try { a(); } catch (Exception e) { log.error(e); }´`),
		quiet("a flag is set", `tJava_1 CODE=´try { a(); } catch (Exception e) { globalMap.put("failed", true); }´`),
		quiet("interrupted", `tJava_1 CODE=´try { Thread.sleep(1); } catch (InterruptedException e) {}´`),
		quiet("a close", `tJava_1 CODE=´try { in.close(); } catch (IOException e) {}´`),
		quiet("in a comment or a string", `tJava_1 CODE=´String s = "try {} catch (Exception e) {}"; // try {} catch (Exception e) {}´`),
		quiet("a retry that flags its success", `tJava_1 CODE=´try { load(); globalMap.put("done", true); } catch (Exception e) {}´`),
		quiet("a local flag", `tJava_1 CODE=´boolean ok = false; try { load(); ok = Boolean.TRUE; } catch (Exception e) {}´`),
		fires("a flag outside the try block", `tJava_1 CODE=´try { load(); } catch (Exception e) {} globalMap.put("done", true);´`, "job/tJava_1"),
		fires("a value that is left unset", `tJava_1 CODE=´try { globalMap.put("n", parse(true)); } catch (Exception e) {}´`, "job/tJava_1"),
		quiet("a default is kept", `tJava_1 CODE=´context.ip = "unknown"; try { context.ip = lookUp(); } catch (Exception e) {}´`),
		quiet("a best-effort mail", `tJavaFlex_1 CODE_START=´try {´ CODE_END=´} catch (Exception e) {}´ -iterate-> tSendMail_1`),
		fires("a wrapped load", `tJavaFlex_1 CODE_START=´try {´ CODE_END=´} catch (Exception e) {}´ -iterate-> tMysqlRow_1`,
			"job/tJavaFlex_1 @ CODE_END ~ line 1 of its End code"),
	)
}
