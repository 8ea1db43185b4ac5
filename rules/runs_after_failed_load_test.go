package rules_test

import "testing"

func TestRunsAfterFailedLoad(t *testing.T) {
	const (
		export = `
			tMysqlInput_1 -> tFileOutputDelimited_1 FILENAME="/out/stock.csv"
			tFTPPut_1 LOCALDIR="/out/" FILES[FILEMASK="*.csv" NEWNAME=""]
		`
		uploads = export + `tPostjob_1 -cok-> tFTPPut_1
		`
		load = `tFileInputDelimited_1 FILENAME="/in/stock.csv" -> tMysqlOutput_1
		`
		deletes = load + `tPostjob_1 -cok-> tFileDelete_1 FILENAME="/in/stock.csv"
		`
		moves = load + `tPostjob_1 -cok-> tFileCopy_1 FILENAME="/in/stock.csv" REMOVE_FILE=true DESTINATION=context.done
		`
		listed = `
			defaults tFileList DIRECTORY="/in" FILES[FILEMASK="*.csv"]
			tFileList_1 -iterate-> tFileInputDelimited_1 FILENAME=globalMap.get("tFileList_1_CURRENT_FILEPATH") -> tMysqlOutput_1
			tPostjob_1 -cok-> tFileList_2 -iterate-> tFileDelete_1 FILENAME=globalMap.get("tFileList_2_CURRENT_FILEPATH")
		`
	)
	check(t, "runs-after-failed-load",
		fires("uploaded under tPostjob", uploads,
			`job/tFTPPut_1 @ <node ~ sends the file of "tFileOutputDelimited_1"`),
		fires("if the file exists", export+`tPostjob_1 -cok-> tFileExist_1 -if(´globalMap.get("tFileExist_1_EXISTS")´)-> tFTPPut_1`,
			"job/tFTPPut_1"),
		fires("after a tParallelize", export+`
			tParallelize_1 DIE_ON_ERROR=false -parallel-> tMysqlInput_1
			tParallelize_1 -sync-> tFTPPut_1`,
			`job/tFTPPut_1 ~ Tick Die on error on "tParallelize_1"`),
		quiet("on a test of success", export+`tPostjob_1 -if(´globalMap.get("ok") != null´)-> tFTPPut_1`),
		quiet("on OnSubjobOk", export+`tMysqlInput_1 -ok-> tFTPPut_1`),
		quiet("another mask", uploads+`tFTPPut_1 FILES[FILEMASK="*.log" NEWNAME=""]`),
		quiet("the failure exits the JVM", uploads+`tMysqlInput_1 -error-> tDie_1 EXIT_JVM=true`),
		quiet("rejects are mailed", `
			tFileInputDelimited_1 DIE_ON_ERROR=false -reject-> tFileOutputDelimited_1 FILENAME="bad.csv"
			tPostjob_1 -cok-> tSendMail_1 ATTACHMENTS[FILE="bad.csv"]`),
		fires("the source is deleted", deletes,
			`job/tFileDelete_1 ~ deletes the file of "tFileInputDelimited_1"`),
		quiet("a scratch file", deletes+`
			tOracleInput_1 -> tFileOutputDelimited_1 FILENAME="/in/stock.csv"
			tOracleInput_1 -ok-> tFileInputDelimited_1`),
		fires("the source is moved", moves,
			"job/tFileCopy_1 ~ moves the file"),
		quiet("to a place that differs on failure", moves+`tFileInputDelimited_1 -error-> tJava_1 CODE=´context.done = "/failed";´`),
		quiet("an error branch saves it first", deletes+`tFileInputDelimited_1 -error-> tFileCopy_1 FILENAME="/in/stock.csv"`),
		fires("the same files are listed again", listed,
			"job/tFileDelete_1"),
		quiet("other files are", listed+`tFileList_2 FILES[FILEMASK="*.tmp"]`),
	)
}
