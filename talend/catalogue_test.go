package talend

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tlint/internal/shared"
)

func rowsOf(table string) (rows [][]string) {
	for line := range strings.Lines(table) {
		if line[0] != '#' {
			rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
		}
	}
	return rows
}

func TestCatalogueIsWellFormed(t *testing.T) {
	declarations, err := os.ReadFile("spec.go")
	if err != nil {
		t.Fatal(err)
	}
	var previous []string
	for _, row := range rowsOf(catalogueTable) {
		if len(row) < 3 || len(row) > 10 || row[len(row)-1] == "" {
			t.Fatalf("%q: has a wrong number of cells", row)
		}
		row = append(row, make([]string, 10-len(row))...)
		key := []string{strings.ToLower(row[0]), row[1]}
		_, knownGeneration := generationNames[row[1]]
		isFlag := func(cell string) bool { return cell == "" || flagNames[cell] != Unknown }
		for fault, found := range map[string]bool{
			"is out of order, or repeated":  slices.Compare(previous, key) >= 0,
			"has an unknown generation":     !knownGeneration,
			"has an unknown role":           !strings.Contains(string(declarations), `Role = "`+row[2]+`"`) || Role(row[2]) == RoleUnknown,
			"has an unknown trait":          slices.ContainsFunc(strings.Fields(row[3]), func(trait string) bool { return traitNames[trait] == 0 }),
			"has a default but no die box":  row[4] == "" && row[5] != "",
			"has a flag that is not on/off": !isFlag(row[5]) || !isFlag(row[8]),
		} {
			if found {
				t.Errorf("%s %s", row[0], fault)
			}
		}
		previous = key
	}
	for trait := range traitNames {
		if !regexp.MustCompile(`(?m)^#   ` + trait + ` `).MatchString(catalogueTable) {
			t.Errorf("the header does not explain %s", trait)
		}
	}
}

func TestCatalogueAgreesWithComponentDescriptors(t *testing.T) {
	for _, name := range []string{"components.tsv", "components-missing.tsv"} {
		t.Run(name, func(t *testing.T) { compareWithDescriptors(t, shared.Path(t, "reference/"+name)) })
	}
}

func compareWithDescriptors(t *testing.T, path string) {
	t.Helper()
	table, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	catalogue, rows := NewCatalogue(), rowsOf(string(table))
	flags := map[string]Flag{"true": On, "false": Off}
	for _, row := range rows[1:] {
		cell := func(column string) string { return row[slices.Index(rows[0], column)] }
		generation := generationNames[cell("kind")]
		spec := catalogue.Spec(&Component{Type: cell("component"), Generation: generation})
		if spec.Role == RoleUnknown && cell("family") == "Technical" {
			continue // a hidden part of another component, such as tSortIn, which no canvas shows
		}
		if cell("die_param") == "?" {
			if spec.Role == RoleUnknown {
				t.Errorf("%s is missing", cell("component"))
			}
			continue // only its name is known
		}
		box := slices.Index(strings.Split(cell("die_param"), ";"), spec.DieParam)
		ofBox := func(column string) string { return strings.Split(cell(column), ";")[max(box, 0)] }
		// These boxes are about an empty folder or unknown keys, or Studio does not show them.
		otherBox := slices.Contains([]string{"ERROR", "DIEONERROR"}, ofBox("die_param")) ||
			slices.Contains([]string{"tFileInputFullRow", "tCouchbaseInput"}, cell("component"))
		throwsAnyway := cell("component") == "tRSSInput" // it catches a parse error, then uses the feed that it did not get
		swallows := ofBox("die_true_means_die") == "true" && ofBox("die_read_by_template") != "no" && !otherBox && !throwsAnyway
		stated := flags[ofBox("die_default")]
		for fact, differs := range map[string]bool{
			"presence":         spec.Role == RoleUnknown,
			"startable":        flags[cell("startable")] != Unknown && spec.Is(Startable) != (cell("startable") == "true"),
			"die box":          swallows && spec.DieParam == "" || generation == Classic && spec.DieParam != "" && box < 0 && cell("component") != "tTeradataFastExport",
			"die default":      spec.DieDefault != Unknown && stated != Unknown && spec.DieDefault != stated,
			"reject connector": spec.RejectConnector != "" && !strings.Contains(cell("reject_connectors"), spec.RejectConnector),
			"auto-commit":      flags[cell("auto_commit_default")] != Unknown && spec.AutoCommitDefault != flags[cell("auto_commit_default")],
		} {
			if differs {
				t.Errorf("%s (%s) differs in %s: %+v", cell("component"), cell("kind"), fact, *spec)
			}
		}
	}
}

func TestWritersShareTheirDatabasesTraits(t *testing.T) {
	const ofDatabase = CommitsOnDDL | MayCommitOnDDL | AbortsOnError
	catalogue := NewCatalogue()
	names := catalogue.Names()
	for _, connection := range names {
		family, isConnection := strings.CutSuffix(connection, "Connection")
		want := catalogue.Spec(&Component{Type: connection}).Traits & ofDatabase
		if !isConnection || want == 0 {
			continue
		}
		for _, name := range names {
			spec := catalogue.Spec(&Component{Type: name})
			writes := spec.Role == RoleDBOutput || spec.Role == RoleSQL
			if writes && strings.HasPrefix(name, family) && spec.Traits&ofDatabase != want {
				t.Errorf("%s differs from %s", name, connection)
			}
		}
	}
}

func TestSpecFollowsGeneration(t *testing.T) {
	catalogue := NewCatalogue()
	classic, tcomp := catalogue.Spec(&Component{Type: "tJDBCOutput"}), catalogue.Spec(&Component{Type: "tJDBCOutput", Generation: TCOMP})
	if classic == tcomp || classic.Role != RoleDBOutput || tcomp.Role != RoleDBOutput {
		t.Errorf("tJDBCOutput: %+v and %+v", classic, tcomp)
	}
	if spec := catalogue.Spec(&Component{Type: "tMysqlOutput", Generation: TCK}); spec.Role != RoleDBOutput {
		t.Errorf("a generation without a row of its own: %+v", spec)
	}
}

func TestTeach(t *testing.T) {
	catalogue := NewCatalogue()
	spec := func(name string) *Spec { return catalogue.Spec(&Component{Type: name}) }
	if catalogue.Teach("tAcme", "tNothing", 0) || spec("tAcme").Role != RoleUnknown {
		t.Error("taught from an unknown component")
	}
	if !catalogue.Teach("tAcme", "tMysqlOutput", Alerts) || spec("tAcme").Role != RoleDBOutput || !spec("tAcme").Is(Alerts) {
		t.Errorf("tAcme: %+v", spec("tAcme"))
	}
	if spec("tMysqlOutput").Is(Alerts) {
		t.Error("teaching changed the model")
	}
	if !catalogue.Teach("tPager", "", Alerts) || spec("tPager").Role != RoleTransform || !spec("tPager").Is(Alerts) {
		t.Errorf("tPager: %+v", spec("tPager"))
	}
}
