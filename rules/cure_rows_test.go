package rules_test

import (
	"slices"
	"strings"

	"tlint/flow"
	"tlint/solver"
	"tlint/talend"
)

// losesBadRows holds if a component sets rows aside that reach no table, file or tDie.
func losesBadRows(name string) harm {
	keeps := func(node *flow.Node) bool { return node.Role.WritesRows() || node.Role == talend.RoleDie }
	return func(s solved) bool {
		return slices.ContainsFunc(s.node(name).Rejects(), func(reject flow.Reject) bool {
			return reject.Fate != flow.Kept || !slices.ContainsFunc(slices.Collect(reject.Link.To.Branch()), keeps)
		})
	}
}

// losesGoodRows holds if one error takes a batch or a transaction with it, and the job succeeds.
func losesGoodRows(name string) harm {
	return func(s solved) bool {
		node := s.node(name)
		fault := s.usualFault(name)
		switch {
		case s.outcome(fault).Exit() == solver.NonZero:
			return false
		case node.Batches():
			return true
		case node.Connection == nil:
			return node.ErrorAbortsTransaction()
		}
		return s.Solver.ForConnection(node.Connection).Outcome(fault).Fates&solver.LostOnCommit != 0
	}
}

func losesRows(name string) harm { return either(losesBadRows(name), losesGoodRows(name)) }

// missingFile is what goes wrong when the file of tFileInputDelimited_1 is not there.
func (s solved) missingFile() solver.Fault {
	reader := s.node("tFileInputDelimited_1")
	for test := range s.job.Running(talend.RoleFileTest) {
		if test.FilePath(talend.MeansProbe) == reader.FilePath(talend.MeansFile) && test.Tested("_EXISTS") {
			return s.throws(test.Link(talend.RunIf).To.Name)
		}
	}
	if reader.DieOnError() == talend.Off {
		return solver.Fault{Kind: solver.FindsNoFile, Node: reader}
	}
	return s.throws(reader.Name)
}

func missesFileUnseen(s solved) bool { return s.outcome(s.missingFile()).Exit() == solver.Zero }

func emptiedByMissingFile(s solved) bool {
	return s.left("tMysqlOutput_1", s.missingFile())&solver.Emptied != 0
}

func hasDeadRejectLink(name string) harm {
	return func(s solved) bool { return s.node(name).RejectLink() != nil && len(s.node(name).Rejects()) == 0 }
}

func missesErrorLink(name string) harm {
	return func(s solved) bool {
		return s.node(name).Link(talend.OnComponentError) != nil && s.usualFault(name).Kind != solver.Throws
	}
}

const (
	readsFile = `tFileInputDelimited_1 FILENAME="a.csv" DIE_ON_ERROR=false -> tMysqlOutput_1 TABLE="t" DIE_ON_ERROR=true
		`
	testsForFile = `
		tFileExist_1 FILE_NAME="a.csv" -if(´!(Boolean) globalMap.get("tFileExist_1_EXISTS")´)-> tDie_1
		tFileExist_1 -ok-> tFileInputDelimited_1`
	loadsPostgres = `tPostgresqlConnection_1 -ok-> tMysqlInput_1 -> tPostgresqlOutput_1 on=tPostgresqlConnection_1 DIE_ON_ERROR=false
		tMysqlInput_1 -ok-> tPostgresqlCommit_1 on=tPostgresqlConnection_1
		`
	toRejectFile = " -reject-> tFileOutputDelimited_1"
	mapsRows     = "tMysqlInput_1 -> tMap_1 -> tMysqlOutput_1 DIE_ON_ERROR=true\n"
)

var loadsGreenplum = strings.ReplaceAll(loadsPostgres, "Postgresql", "Greenplum")

var rowCures = []cureCase{
	{rule: "unchecked-reject", name: "a reader", sketch: readsFile,
		harm: either(losesBadRows("tFileInputDelimited_1"), missesFileUnseen), cures: []cure{
			adding("Tick Die on error", "tFileInputDelimited_1 DIE_ON_ERROR=true"),
			adding("link Row > Reject to a table or file, and test for the file first", "tFileInputDelimited_1"+toRejectFile+testsForFile),
		}},
	{rule: "unchecked-reject", name: "a batch", sketch: "tOracleInput_1 -> tMysqlOutput_1 DIE_ON_ERROR=false EXTENDINSERT=true",
		harm: losesRows("tMysqlOutput_1"), cures: []cure{
			adding("Tick Die on error", "tMysqlOutput_1 DIE_ON_ERROR=true"),
			adding("untick Extend Insert under Advanced settings, then link Row > Reject", "tMysqlOutput_1 EXTENDINSERT=false"+toRejectFile),
		}},
	{rule: "unchecked-reject", name: "a load that commits as it goes", sketch: "tOracleInput_1 -> tMysqlOutput_1 DIE_ON_ERROR=false",
		harm: either(losesRows("tMysqlOutput_1"), leftUnfinished("tMysqlOutput_1", "tMysqlOutput_1")), cures: []cure{
			adding("on one connection that has Auto Commit off and is committed once after the load", "tMysqlOutput_1 DIE_ON_ERROR=true"+inOneTransaction),
		}},
	{rule: "unchecked-reject", name: "PostgreSQL", sketch: loadsPostgres + "tPostgresqlOutput_1 USE_BATCH_SIZE=true",
		harm: losesRows("tPostgresqlOutput_1"), cures: []cure{
			adding("Tick Die on error", "tPostgresqlOutput_1 DIE_ON_ERROR=true"),
			adding("untick Use Batch and tick Use save point", "tPostgresqlOutput_1 USE_BATCH_SIZE=false SAVE_POINT=true"+toRejectFile),
		}},
	{rule: "unchecked-reject", name: "no save point", sketch: "tMysqlInput_1 -> tGreenplumOutput_1 DIE_ON_ERROR=false",
		harm: losesRows("tGreenplumOutput_1"), cures: []cure{
			adding("set Commit every to 1", "tGreenplumOutput_1 COMMIT_EVERY=1"+toRejectFile),
		}},
	{rule: "unchecked-reject", name: "a flow that stores nothing", sketch: readsFile + "tFileInputDelimited_1 -reject-> tSortRow_1",
		harm: losesBadRows("tFileInputDelimited_1"), cures: []cure{
			adding("End that flow in a table or file", "tSortRow_1 -> tFileOutputDelimited_1"),
			adding("or in a tDie", "tSortRow_1 -> tDie_1"),
		}},
	{rule: "unchecked-reject", name: "a check", sketch: "tMysqlInput_1 -> tSchemaComplianceCheck_1 -> tMysqlOutput_1 DIE_ON_ERROR=true",
		harm: losesBadRows("tSchemaComplianceCheck_1"), cures: []cure{
			adding("Link Row > Rejects to a table or file", "tSchemaComplianceCheck_1"+toRejectFile),
		}},
	{rule: "unchecked-reject", name: "a map's errors", sketch: mapsRows + "tMap_1 DIE_ON_ERROR=false output=ErrorReject:error",
		harm: losesBadRows("tMap_1"), cures: []cure{
			adding("Link Row > ErrorReject to a table or file", "tMap_1 -ErrorReject-> tFileOutputDelimited_1"),
			adding("tick Die on error in the map editor's settings", "tMap_1 DIE_ON_ERROR=true"),
		}},
	{rule: "unchecked-reject", name: "a map's rejects", sketch: mapsRows + "tMap_1 filter=out1:´row1.id > 0´ output=bad:reject",
		harm: losesBadRows("tMap_1"), cures: []cure{
			adding("Link Row > bad to a table or file", "tMap_1 -bad-> tFileOutputDelimited_1"),
			swapping("delete the output if these rows are meant to be dropped", " output=bad:reject", ""),
		}},

	{rule: "reject-only-printed", name: "rows", sketch: readsFile + "tFileInputDelimited_1 -reject-> tLogRow_1",
		harm: losesBadRows("tFileInputDelimited_1"), cures: []cure{
			adding("to a table or file, beside the tLogRow", "tLogRow_1 -> tMysqlOutput_2"),
			swapping("or in its place", "tLogRow_1", "tFileOutputDelimited_1"),
		}},
	{rule: "reject-only-printed", name: "a warning", sketch: readsFile + "tFileInputDelimited_1 -reject-> tWarn_1\ntLogCatcher_1 -> tLogRow_1",
		harm: losesBadRows("tFileInputDelimited_1"), cures: []cure{
			adding(`beside "tWarn_1"`, "tWarn_1 -> tFileOutputDelimited_1"),
			swapping("or in its place", "tWarn_1", "tFileOutputDelimited_1"),
		}},
	{rule: "reject-only-printed", name: "a statement", sketch: `tMysqlRow_1 QUERY="delete from t" DIE_ON_ERROR=false -reject-> tLogRow_1`,
		harm: exitsZero("tMysqlRow_1"), cures: []cure{
			swapping("Delete the reject link and tick Die on error", "false -reject-> tLogRow_1", "true"),
			adding("end the reject flow in a tDie", "tLogRow_1 -> tDie_1"),
		}},
	{rule: "reject-only-printed", name: "a call", sketch: "tRESTClient_1 -fault-> tLogRow_1",
		harm: losesBadRows("tRESTClient_1"), cures: []cure{
			adding("Write the fault to a table or file", "tLogRow_1 -> tFileOutputDelimited_1"),
			adding("end its flow in a tDie", "tLogRow_1 -> tDie_1"),
		}},

	{rule: "inconsistent-die-on-error", name: "a reader's reject link", sketch: readsFile + "tFileInputDelimited_1 DIE_ON_ERROR=true" + toRejectFile,
		harm: either(hasDeadRejectLink("tFileInputDelimited_1"), losesBadRows("tFileInputDelimited_1"), missesFileUnseen), cures: []cure{
			adding("Untick Die on error to use the reject link, and test for the file first", "tFileInputDelimited_1 DIE_ON_ERROR=false"+testsForFile),
			swapping("delete the link", toRejectFile, ""),
		}},
	{rule: "inconsistent-die-on-error", name: "a reject link on MySQL", sketch: "tOracleInput_1 -> tMysqlOutput_1 DIE_ON_ERROR=true EXTENDINSERT=true" + toRejectFile,
		harm: either(hasDeadRejectLink("tMysqlOutput_1"), losesRows("tMysqlOutput_1")), cures: []cure{
			adding("Untick Die on error to use the reject link, or", "tMysqlOutput_1 DIE_ON_ERROR=false"),
		}},
	{rule: "inconsistent-die-on-error", name: "a reject link on PostgreSQL", sketch: loadsPostgres + "tPostgresqlOutput_1 DIE_ON_ERROR=true" + toRejectFile,
		harm: either(hasDeadRejectLink("tPostgresqlOutput_1"), losesRows("tPostgresqlOutput_1")), cures: []cure{
			adding("Untick Die on error to use the reject link, and tick Use save point", "tPostgresqlOutput_1 DIE_ON_ERROR=false SAVE_POINT=true"),
			swapping("delete the link", toRejectFile, ""),
		}},
	{rule: "inconsistent-die-on-error", name: "a reject link on Greenplum", sketch: loadsGreenplum + "tGreenplumOutput_1 DIE_ON_ERROR=true" + toRejectFile,
		harm: either(hasDeadRejectLink("tGreenplumOutput_1"), losesRows("tGreenplumOutput_1")), cures: []cure{
			swapping("Delete the reject link", toRejectFile, ""),
		}},
	{rule: "inconsistent-die-on-error", name: "an error link", sketch: "tOracleInput_1 -> tMysqlOutput_1 DIE_ON_ERROR=false -cerror-> tDie_1",
		harm: either(missesErrorLink("tMysqlOutput_1"), losesRows("tMysqlOutput_1")), cures: []cure{
			adding("Tick Die on error", "tMysqlOutput_1 DIE_ON_ERROR=true"),
			swapping("off with a Reject link", " -cerror-> tDie_1", toRejectFile),
		}},
	{rule: "inconsistent-die-on-error", name: "two outputs", sketch: `
		tOracleInput_1 -> tMap_1 -> tMysqlOutput_1 DIE_ON_ERROR=true
		tMap_1 -> tMysqlOutput_2 on=tMysqlConnection_1 DIE_ON_ERROR=false` + inOneTransaction,
		harm: losesRows("tMysqlOutput_2"), cures: []cure{
			adding("Tick Die on error", "tMysqlOutput_2 DIE_ON_ERROR=true"),
			adding("link Row > Reject to a table or file", "tMysqlOutput_2"+toRejectFile),
		}},

	{rule: "silent-empty-load", name: "TRUNCATE", sketch: readsFile + "tMysqlOutput_1 TABLE_ACTION=TRUNCATE",
		harm: either(emptiedByMissingFile, missesFileUnseen), cures: []cure{
			adding("with tFileExist and a RunIf that leads to a tDie", testsForFile),
		}},
	{rule: "silent-empty-load", name: "Clear table", sketch: readsFile + "tMysqlOutput_1 TABLE_ACTION=CLEAR",
		harm: either(emptiedByMissingFile, missesFileUnseen), cures: []cure{
			adding("Test for the file first with tFileExist", testsForFile),
			adding(`tick Die on error on "tFileInputDelimited_1"`, "tFileInputDelimited_1 DIE_ON_ERROR=true"),
		}},

	{rule: "aborted-transaction", name: "a reject link", sketch: loadsPostgres + "tPostgresqlOutput_1 USE_BATCH_SIZE=true" + toRejectFile,
		harm: losesRows("tPostgresqlOutput_1"), cures: []cure{
			adding("untick Use Batch and tick Use save point", "tPostgresqlOutput_1 USE_BATCH_SIZE=false SAVE_POINT=true"),
		}},
	{rule: "aborted-transaction", name: "its own connection", sketch: "tMysqlInput_1 -> tGreenplumOutput_1 DIE_ON_ERROR=false" + toRejectFile,
		harm: losesRows("tGreenplumOutput_1"), cures: []cure{
			adding("set Commit every to 1", "tGreenplumOutput_1 COMMIT_EVERY=1"),
		}},
	{rule: "aborted-transaction", name: "no save point", sketch: loadsGreenplum + "tGreenplumOutput_1" + toRejectFile,
		harm: losesRows("tGreenplumOutput_1"), cures: []cure{
			swapping("Delete the reject link and tick Die on error", toRejectFile, " DIE_ON_ERROR=true"),
			adding("a connection with Auto Commit on if a partial load is acceptable", "tGreenplumConnection_1 AUTO_COMMIT=true"),
		}},
	{rule: "aborted-transaction", name: "a statement", sketch: loadsPostgres + `
		tPostgresqlOutput_1 DIE_ON_ERROR=true -cok-> tPostgresqlRow_1 QUERY="drop table work" DIE_ON_ERROR=false on=tPostgresqlConnection_1`,
		harm: losesGoodRows("tPostgresqlRow_1"), cures: []cure{
			adding("Write the DROP with IF EXISTS, and tick Die on error", `tPostgresqlRow_1 QUERY="drop table if exists work" DIE_ON_ERROR=true`),
			adding("run the statement on a connection of its own with Auto Commit on", `
				tPrejob_1 -cok-> tPostgresqlConnection_2 AUTO_COMMIT=true
				tPostgresqlRow_1 on=tPostgresqlConnection_2`),
		}},
}
