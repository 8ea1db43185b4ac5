package rules_test

import "testing"

func TestDieDoesNotStop(t *testing.T) {
	check(t, "die-does-not-stop",
		fires("a check under tPrejob", `
			tPrejob_1 -if(context.bad)-> tDie_1 EXIT_JVM=false
			tJava_1`,
			"job/tDie_1 @ EXIT_JVM"),
		fires("on an error link under tPrejob", `
			tPrejob_1 -cok-> tMysqlConnection_1 -error-> tDie_1
			tJava_1`,
			"job/tDie_1 @ <node"),
		fires("a joblet's tPrejob", `
			jl_1
			tJava_1
			joblet jl
			tPrejob_1 -cok-> tDie_1`,
			"jl/tDie_1"),
		quiet("it exits the JVM", `
			tPrejob_1 -cok-> tDie_1 EXIT_JVM=true
			tJava_1`),
		quiet("a catcher exits the JVM", `
			tPrejob_1 -cok-> tDie_1
			tJava_1
			tLogCatcher_1 -> tJavaRow_1 CODE=´System.exit(1);´`),
		quiet("no other root", `
			tPrejob_1 -cok-> tDie_1
			tPostjob_1 -cok-> tJava_1`),
		quiet("in the main job", `
			tPrejob_1 -cok-> tJava_1
			tJava_2 -error-> tDie_1`),
	)
}
