package rules_test

import "testing"

func TestDieExitsZero(t *testing.T) {
	check(t, "die-exits-zero",
		fires("code 0", `tJava_1 -error-> tDie_1 CODE=0`,
			`job/tDie_1 @ name="CODE" ~ code 0`),
		fires("code 256", `tJava_1 -cerror-> tWarn_1 -ok-> tDie_1 CODE=256`,
			"job/tDie_1 ~ code 256"),
		fires("after a catcher", `
			tJava_1
			tLogCatcher_1 CATCH_TDIE=false -> tDie_1 CODE=0`,
			"job/tDie_1"),
		fires("exiting the JVM before tPostjob", `
			tJava_1 -error-> tDie_1 CODE=0 EXIT_JVM=true
			tPostjob_1
			tJava_2`,
			"job/tDie_1"),
		fires("System.exit", `tJava_1 -error-> tJava_2 CODE=´System.exit(0);´`,
			`job/tJava_2 @ name="CODE" ~ System.exit(0)`),
		fires("in a joblet", `
			tJava_1 -error-> jl_1
			joblet jl
			TRIGGER_INPUT_1 -ok-> tDie_1 CODE=0`,
			"jl/tDie_1"),
		quiet("the default code", `tJava_1 -error-> tDie_1`),
		quiet("code 255", `tJava_1 -error-> tDie_1 CODE=255`),
		quiet("a computed code", `tJava_1 -error-> tDie_1 CODE=context.code`),
		quiet("a tPostjob erases the code", `
			tJava_1 -error-> tDie_1 CODE=0
			tPostjob_1`),
		quiet("another root may erase it", `
			tJava_1 -error-> tDie_1 CODE=0
			tJava_2`),
		quiet("a way to stop early", `
			tJava_1 -if(context.done)-> tDie_1 CODE=0
			tJava_1 -ok-> tJava_2 CODE=´System.exit(0);´`),
		quiet("after a catcher of warnings", `
			tWarn_1
			tLogCatcher_1 CATCH_TDIE=false CATCH_JAVA_EXCEPTION=false -> tDie_1 CODE=0`),
		quiet("commented out", `tJava_1 -error-> tJava_2 CODE=´// System.exit(0);´`),
		quiet("code that chooses", `tJava_1 -error-> tJava_2 CODE=´if (context.lenient) System.exit(0); else System.exit(1);´`),
		fires("after a child's failure", `tRunJob_1 -if(´((Integer)globalMap.get("tRunJob_1_CHILD_RETURN_CODE")) != 0´)-> tDie_1 CODE=0`, "job/tDie_1"),
		fires("on a reject link", `tFileInputDelimited_1 -reject-> tDie_1 CODE=0`, "job/tDie_1"),
		quiet("nothing runs after a tDie", `tMysqlInput_1 -error-> tDie_1 -cok-> tJava_1 CODE=System.exit(0);`),
	)
}
