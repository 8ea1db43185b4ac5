package solver_test

import (
	"fmt"
	"strings"
)

// design is a job as the property test sees it. It owes nothing to talend or flow.
type design struct {
	database                 string // "Mysql" or "Postgresql"
	prejob, postjob, catcher *component
	connection               *component
	roots, components        []*component
}

// componentKind is a type of component. DB stands for the design's database.
type componentKind string

const (
	tPrejob      componentKind = "tPrejob"
	tPostjob     componentKind = "tPostjob"
	tFileInput   componentKind = "tFileInputDelimited"
	tFileOutput  componentKind = "tFileOutputDelimited"
	tLogRow      componentKind = "tLogRow"
	tLoop        componentKind = "tLoop"
	tJava        componentKind = "tJava"
	tDie         componentKind = "tDie"
	tWarn        componentKind = "tWarn"
	tSendMail    componentKind = "tSendMail"
	tLogCatcher  componentKind = "tLogCatcher"
	tParallelize componentKind = "tParallelize"
	tConnection  componentKind = "tDBConnection"
	tOutput      componentKind = "tDBOutput"
	tRow         componentKind = "tDBRow"
	tCommit      componentKind = "tDBCommit"
	tRollback    componentKind = "tDBRollback"
	tClose       componentKind = "tDBClose"
)

type component struct {
	name  string
	kind  componentKind
	start *component // of its subjob
	links []link     // in the order of the file
	// inHandler is set behind an error link or a catcher.
	inHandler, inCatcher bool

	dieOnError                 bool
	onConnection, autoCommit   bool
	closes, batches, appends   bool
	tableAction                string
	commitEvery                int
	exitCode                   int
	exitsJVM, throws, maybe    bool // maybe puts a tJava's throw or exit under an if
	setsFlag                   string
	hearsDeaths, hearsWarnings bool
}

// linkKind is spelled as in a sketch.
type linkKind string

const (
	row              linkKind = "->"
	iterate          linkKind = "-iterate->"
	onSubjobOk       linkKind = "-ok->"
	onSubjobError    linkKind = "-error->"
	onComponentOk    linkKind = "-cok->"
	onComponentError linkKind = "-cerror->"
	runIf            linkKind = "-if->"
	parallelize      linkKind = "-parallel->"
	synchronize      linkKind = "-sync->"
)

type link struct {
	kind      linkKind
	to        *component
	condition condition
}

// condition is the Java of a RunIf.
type condition string

const (
	ifTrue    condition = "true"
	ifFalse   condition = "false"
	ifContext condition = "context.wanted"
	ifFailed  condition = `globalMap.get("failed") != null`
	ifNotDone condition = `globalMap.get("done") == null`
)

// batchSize is small, so that a few rows fill one batch and leave another unsent.
const batchSize = 2

func (c *component) targets(kind linkKind) (targets []*component) {
	for _, link := range c.links {
		if link.kind == kind {
			targets = append(targets, link.to)
		}
	}
	return targets
}

func (d *design) sketch() string {
	var text strings.Builder
	for _, c := range d.components {
		fmt.Fprintln(&text, c.name, d.settings(c))
	}
	for _, c := range d.components {
		for _, link := range c.links {
			arrow := string(link.kind)
			if link.kind == runIf {
				arrow = "-if(`" + string(link.condition) + "`)->"
			}
			fmt.Fprintln(&text, c.name, arrow, link.to.name)
		}
	}
	return text.String()
}

func (d *design) settings(c *component) string {
	die := fmt.Sprint("DIE_ON_ERROR=", c.dieOnError)
	connection := fmt.Sprint("COMMIT_EVERY=", c.commitEvery)
	if c.onConnection {
		connection = "on=" + d.connection.name
	}
	switch c.kind {
	case tFileInput, tSendMail:
		return die
	case tParallelize:
		return die + " WAIT_FOR=All"
	case tFileOutput:
		return fmt.Sprintf(`FILENAME="/out/%s" APPEND=%t FILE_EXIST_EXCEPTION=false`, c.name, c.appends)
	case tJava:
		return "CODE=`" + c.java() + "`"
	case tDie:
		return fmt.Sprintf("CODE=%d EXIT_JVM=%t", c.exitCode, c.exitsJVM)
	case tLogCatcher:
		return fmt.Sprintf("CATCH_TDIE=%t CATCH_TWARN=%t", c.hearsDeaths, c.hearsWarnings)
	case tConnection:
		return fmt.Sprint("AUTO_COMMIT=", c.autoCommit)
	case tOutput:
		return fmt.Sprintf(`%s %s TABLE="%s" TABLE_ACTION=%s DATA_ACTION=INSERT USE_BATCH_SIZE=%t BATCH_SIZE=%d`,
			die, connection, c.name, c.tableAction, c.batches, batchSize)
	case tRow:
		return fmt.Sprintf(`%s %s QUERY="insert into %s values (1)"`, die, connection, c.name)
	case tCommit, tRollback:
		return fmt.Sprint(connection, " CLOSE=", c.closes)
	case tClose:
		return connection
	}
	return ""
}

func (c *component) java() string {
	statement := "int unused = 0;"
	switch {
	case c.setsFlag != "":
		statement = fmt.Sprintf("globalMap.put(%q, true);", c.setsFlag)
	case c.throws:
		statement = "throw new Exception();"
	case c.exitsJVM:
		statement = fmt.Sprintf("System.exit(%d);", c.exitCode)
	}
	if c.maybe {
		return "if (context.strict) { " + statement + " }"
	}
	return statement
}
