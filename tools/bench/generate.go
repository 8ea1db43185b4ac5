package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// generators write the sketch of a project of some size.
var generators = map[string]func(size int) string{"jobs": manyJobs, "components": oneLargeJob, "calls": sharedChildren}

const loggingJoblet = `
joblet jl_JobLogging
tLogCatcher_1 -> tMap_1 -> tMysqlOutput_1 DIE_ON_ERROR=true TABLE="job_log"
`

// load is a stage of eight components, formatted with its number.
const load = `
tMysqlInput_%[1]d on=tMysqlConnection_1 columns=id:Integer,name,amount,day,region,store,product,channel QUERY="select id, name from source_%[1]d"
tMysqlInput_%[1]d -> tMap_%[1]d -> tMysqlOutput_%[1]d on=tMysqlConnection_1 DIE_ON_ERROR=false TABLE="target_%[1]d"
tMysqlInput_%[1]d -error-> tMysqlRollback_%[1]d on=tMysqlConnection_1 -ok-> tDie_%[1]d
tMysqlInput_%[1]d -ok-> tMysqlCommit_%[1]d on=tMysqlConnection_1 CLOSE=false -ok-> tJava_%[1]d
tJava_%[1]d CODE=` + "`" + `System.out.println(globalMap.get("tMysqlOutput_%[1]d_NB_LINE"));` + "`" + `
tJava_%[1]d -ok-> tWarn_%[1]d MESSAGE="loaded"
`

func writeLoad(text *strings.Builder, name string, stages int) {
	fmt.Fprintf(text, "job %s\njl_JobLogging_1\ntPrejob_1 -cok-> tMysqlConnection_1\ntPostjob_1 -cok-> tMysqlClose_1 on=tMysqlConnection_1\n", name)
	for stage := 1; stage <= stages; stage++ {
		if fmt.Fprintf(text, load, stage); stage > 1 {
			fmt.Fprintf(text, "tWarn_%d -ok-> tMysqlInput_%d\n", stage-1, stage)
		}
	}
}

func writeParent(text *strings.Builder, name string, children []string) {
	fmt.Fprintf(text, "job %s\njl_JobLogging_1\n", name)
	for i, child := range children {
		if fmt.Fprintf(text, "tRunJob_%d runs=%s\n", i+1, child); i > 0 {
			fmt.Fprintf(text, "tRunJob_%d -ok-> tRunJob_%d\n", i, i+1)
		}
	}
}

// manyJobs is loads of two stages, with a parent for every nine.
func manyJobs(count int) string {
	var text strings.Builder
	var children []string
	for i := 1; i <= count; i++ {
		name := fmt.Sprint("job_", i)
		if i%10 == 0 || i == count {
			writeParent(&text, name, children)
			children = nil
		} else {
			writeLoad(&text, name, 2)
			children = append(children, name)
		}
	}
	return text.String() + loggingJoblet
}

// careless is a stage of twelve components that sets off many rules, formatted with its number.
const careless = `
tWarn_%[1]d -cok-> tFileInputDelimited_%[1]d FILENAME="in_%[1]d.csv" -> tDBOutput_%[1]d:tMysqlOutput TABLE="stage_%[1]d" TABLE_ACTION=TRUNCATE
tFileInputDelimited_%[1]d -error-> tSendMail_%[1]d
tFileInputDelimited_%[1]d -ok-> tRunJob_%[1]d runs=job_2 DIE_ON_CHILD_ERROR=false
tRunJob_%[1]d -if(` + "`" + `((Integer)globalMap.get("tRunJob_%[1]d_CHILD_RETURN_CODE")) == 0` + "`" + `)-> tMysqlRow_%[1]d on=tMysqlConnection_1 QUERY="update t set n = %[1]d"
tMysqlRow_%[1]d -ok-> tFileList_%[1]d -iterate-> tFileInputExcel_%[1]d -> tFileOutputDelimited_%[1]d FILENAME="out_%[1]d.csv" APPEND=false
tFileList_%[1]d -ok-> tSystem_%[1]d -ok-> tFixedFlowInput_%[1]d -> tLogRow_%[1]d
`

func oneLargeJob(components int) string {
	var text strings.Builder
	stages := components / 20
	writeLoad(&text, "job_1", stages)
	for stage := 1; stage <= stages; stage++ {
		fmt.Fprintf(&text, careless, stage)
	}
	text.WriteString("tMysqlInput_0 -> tFileOutputDelimited_0\n") // a second root
	writeLoad(&text, "job_2", 1)
	return text.String() + loggingJoblet
}

// sharedChildren is ten levels of jobs that log nothing. Each calls four of the next level and one
// that all call, so that the paths through it far outnumber its calls.
func sharedChildren(count int) string {
	const levels, fanOut = 10, 4
	var text strings.Builder
	width, random := count/levels, rand.New(rand.NewPCG(1, 2))
	for i := range count {
		fmt.Fprintf(&text, "job job_%d\ntMysqlInput_1 -> tMysqlOutput_1\n", i)
		if i/width == levels-1 {
			continue
		}
		fmt.Fprintf(&text, "tMysqlInput_1 -ok-> tRunJob_0 runs=job_%d\n", count-1)
		for call := range fanOut {
			fmt.Fprintf(&text, "tRunJob_%d -ok-> tRunJob_%d runs=job_%d\n", call, call+1, (i/width+1)*width+random.IntN(width))
		}
	}
	return text.String()
}
