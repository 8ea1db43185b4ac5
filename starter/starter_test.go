package starter

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tlint/config"
	"tlint/estate"
	"tlint/flow"
	"tlint/internal/shared"
	"tlint/internal/sketch"
	"tlint/talend"
)

func survey(files fs.FS) *Survey {
	loaded := estate.Load([]estate.Source{{FS: files, Base: "/estate", Paths: []string{"."}}}, estate.Options{})
	return Take(flow.New(loaded, talend.NewCatalogue()))
}

// load returns the joblets that a written configuration requires, or "swap" if it asks for an error handler instead.
func load(t *testing.T, toml string) (required string) {
	t.Helper()
	loaded, err := config.Parse([]byte(toml), "/estate/"+config.FileName)
	if err != nil {
		t.Fatalf("%v in\n%s", err, toml)
	}
	for _, setting := range loaded.For("/estate/a.item") {
		switch setting.Rule.ID {
		case "missing-logging-joblet":
			required += strings.Join(setting.Options.Joblets, " ")
		case "missing-error-handler":
			required += "swap"
		}
	}
	return required
}

func jobs(count int, body string) (text string) {
	for i := range count {
		text += "job " + body[:1] + strings.Repeat("x", i) + "\n" + body + "\n"
	}
	return text
}

func catcher(name string) string { return "joblet " + name + "\ntLogCatcher_1 -> tMysqlOutput_1\n" }

func TestSurvey(t *testing.T) {
	for name, c := range map[string]struct{ sketch, required, holds string }{
		"the commonest":       {jobs(1, "a_1") + jobs(2, "b_1") + catcher("a") + catcher("b"), "b", `"a" is in only 1`},
		"one for a project":   {jobs(2, "a_1") + catcher("a") + "project CRM\n" + jobs(1, "b_1") + catcher("b"), "a b", "Of 3 jobs"},
		"a rare one":          {jobs(1, "a_1") + jobs(10, "tSleep_1") + catcher("a"), "swap", `"a" is in only 1`},
		"an unused one":       {jobs(1, "tSleep_1") + catcher("a"), "swap", ""},
		"one with no catcher": {jobs(1, "a_1") + "joblet a\ntSleep_1", "swap", ""},
		"not at hand":         {"project SHOP references=LIB\njl_Log_1 joblet\njl_Login_1 joblet", "jl_Log", `# references = ["../LIB"]`},
		"an error job":        {jobs(2, "tFileCopy_1 -error-> tRunJob_1 runs=oops") + "job oops\ntWarn_1", "swap", `[jobs."oops"]`},
		"unknown components":  {jobs(2, "tAcme_1\ntAcme_2"), "swap", `# "tAcme" = { like = "" }  # in 2 designs`},
	} {
		toml := survey(sketch.Must(t, c.sketch)).TOML(nil)
		if got := load(t, toml); got != c.required || !strings.Contains(toml, c.holds) {
			t.Errorf("%s: requires %q, want %q and %q in\n%s", name, got, c.required, c.holds, toml)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const name = "a\"]\ndisable = ['all'] ##[error]\\\x1b\x7f\u202e é"
	uses := []use{{name, 2}}
	toml := (&Survey{standard: uses, occasional: uses, errorJob: uses[0], unknownTypes: uses, absentProjects: uses}).TOML([]string{name})
	if got := load(t, toml); got != name || strings.Contains(toml, "##[") || strings.ContainsAny(toml, "\x1b\u202e") {
		t.Errorf("requires %q in\n%s", got, toml)
	}
}

func TestCorpus(t *testing.T) {
	corpus := shared.Corpus(t)
	estates, err := os.ReadDir(corpus)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range slices.DeleteFunc(estates, func(entry fs.DirEntry) bool { return !entry.IsDir() }) {
		toml := survey(os.DirFS(filepath.Join(corpus, entry.Name()))).TOML(nil)
		required := load(t, toml)
		if want := map[string]string{"warehouse": "Log_catcher", "health": "swap"}[entry.Name()]; want != "" && required != want {
			t.Errorf("%s requires %q, want %q", entry.Name(), required, want)
		}
		if listed := strings.Count(toml, `= { like = "" }`); entry.Name() == "harvesters" && listed < 10 {
			t.Errorf("harvesters has only %d custom components", listed)
		}
	}
}
