package rules_test

import "testing"

func TestSilentEmptyLoad(t *testing.T) {
	const load = `tFileInputDelimited_1 FILENAME="a.csv" DIE_ON_ERROR=false -> tMap_1 -> tMysqlOutput_1 TABLE_ACTION=TRUNCATE
		`
	const emptiesFromA = `tFileInputDelimited_1 DIE_ON_ERROR=false FILENAME="a" -> tMysqlOutput_1 TABLE_ACTION=TRUNCATE`
	check(t, "silent-empty-load",
		fires("truncate", load,
			`job/tFileInputDelimited_1 @ DIE_ON_ERROR ~ "tMysqlOutput_1"`),
		fires("drop", load+`tMysqlOutput_1 TABLE_ACTION=DROP_IF_EXISTS_AND_CREATE`,
			"job/tFileInputDelimited_1"),
		fires("clear", load+`tMysqlOutput_1 TABLE_ACTION=CLEAR`,
			"job/tFileInputDelimited_1"),
		fires("TCOMP", `tFileInputDelimited_1 -> tSnowflakeOutput_1 tcomp tableAction=TRUNCATE`,
			"job/tFileInputDelimited_1"),
		fires("a reject link does not help", load+`tFileInputDelimited_1 -reject-> tDie_1`,
			"job/tFileInputDelimited_1"),
		fires("once for two tables", load+`tMap_1 -> tMysqlOutput_2 TABLE_ACTION=TRUNCATE`,
			"job/tFileInputDelimited_1"),
		fires("another file is tested for", load+`tFileExist_1 FILE_NAME="b.csv" -ok-> tFileInputDelimited_1`,
			"job/tFileInputDelimited_1"),
		fires("tested for too late", load+`tFileInputDelimited_1 -ok-> tFileExist_1 FILE_NAME="a.csv"`,
			"job/tFileInputDelimited_1"),
		fires("the table is in a joblet", `
			tFileInputDelimited_1 -> jl_1
			joblet jl
			INPUT_1 -> tMysqlOutput_1 TABLE_ACTION=TRUNCATE`,
			"job/tFileInputDelimited_1"),
		quiet("die on", load+`tFileInputDelimited_1 DIE_ON_ERROR=true`),
		quiet("the table is kept", load+`tMysqlOutput_1 TABLE_ACTION=CREATE_IF_NOT_EXISTS`),
		quiet("listed first", load+`tFileList_1 -iterate-> tFileInputDelimited_1`),
		quiet("tested for first", load+`tFileExist_1 FILE_NAME="a.csv" -if(´(Boolean) globalMap.get("tFileExist_1_EXISTS")´)-> tFileInputDelimited_1`),
		quiet("written first", load+`
			tMysqlInput_1 -> tFileOutputDelimited_1 FILENAME="a.csv"
			tMysqlInput_1 -ok-> tFileInputDelimited_1`),
		quiet("the rows read are counted", load+`tFileInputDelimited_1 -if(´(Integer) globalMap.get("tFileInputDelimited_1_NB_LINE") == 0´)-> tDie_1`),
		quiet("only a lookup", `
			tMysqlInput_1 -> tMap_1 -> tMysqlOutput_1 TABLE_ACTION=TRUNCATE
			tFileInputDelimited_1 -lookup-> tMap_1`),
		quiet("only its rejects go to the table", `tFileInputDelimited_1 -reject-> tMysqlOutput_1 TABLE_ACTION=TRUNCATE`),
		quiet("another reader", `tFileInputExcel_1 -> tMysqlOutput_1 TABLE_ACTION=TRUNCATE`),
		quiet("an earlier output zips the file", `
			tMysqlInput_1 -> tFileOutputDelimited_1 FILENAME="/in/a.csv" COMPRESS=true
			tMysqlInput_1 -ok-> tFileInputDelimited_1 FILENAME="/in/a.zip" -> tMysqlOutput_1 TABLE_ACTION=TRUNCATE`),
		fires("an earlier output zips another file", `
			tMysqlInput_1 -> tFileOutputDelimited_1 FILENAME="/in/b.csv" COMPRESS=true
			tMysqlInput_1 -ok-> tFileInputDelimited_1 FILENAME="/in/a.zip" -> tMysqlOutput_1 TABLE_ACTION=TRUNCATE`,
			"job/tFileInputDelimited_1"),
		fires("another folder is listed", `
			tFileList_1 DIRECTORY="/archive" -ok-> tFileInputDelimited_1 FILENAME="/in/a.csv" -> tMysqlOutput_1 TABLE_ACTION=TRUNCATE`,
			"job/tFileInputDelimited_1"),
		quiet("its folder is listed", `tFileList_1 DIRECTORY="/in" -ok-> tFileInputDelimited_1 FILENAME="/in/a.csv" -> tMysqlOutput_1 TABLE_ACTION=TRUNCATE`),
		fires("a missing file is only warned of", `
			tFileExist_1 FILE_NAME="/in/a.csv" -if(´!(Boolean)globalMap.get("tFileExist_1_EXISTS")´)-> tWarn_1
			tFileExist_1 -ok-> tFileInputDelimited_1 FILENAME="/in/a.csv" -> tMysqlOutput_1 TABLE_ACTION=TRUNCATE`,
			"job/tFileInputDelimited_1"),
		quiet("Java tests for the file", `tJava_1 -if(´new java.io.File("a").exists()´)-> `+emptiesFromA),
		quiet("a step that needs the file", `tFileRowCount_1 FILENAME="a" -ok-> `+emptiesFromA),
		quiet("code takes the answer", `tFileExist_1 FILE_NAME="a" -ok-> tJava_1 CODE=´need(globalMap.get("tFileExist_1_EXISTS"));´ -ok-> `+emptiesFromA),
		quiet("the answer leads to a tDie", `tFileExist_1 FILE_NAME="a" -if(´!(Boolean)globalMap.get("tFileExist_1_EXISTS")´)-> tDie_1
			tFileExist_1 -ok-> `+emptiesFromA),
		quiet("a file that the job has made", `tCreateTemporaryFile_1 -ok-> tFileInputDelimited_1 DIE_ON_ERROR=false FILENAME=´globalMap.get("tCreateTemporaryFile_1_FILEPATH")´ -> tMysqlOutput_1 TABLE_ACTION=TRUNCATE`),
		fires("the answer is not used", `tFileExist_1 FILE_NAME="a" -ok-> `+emptiesFromA, "job/tFileInputDelimited_1"),
	)
}
