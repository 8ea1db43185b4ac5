package config

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"tlint/internal/recipes"
	"tlint/rules"
)

// home has glob characters, which must not count as a pattern.
var home = func() string {
	dir, _ := filepath.Abs("/sandbox/repo [a]{b}")
	return filepath.ToSlash(dir)
}()

func parse(t *testing.T, source string) *Config {
	t.Helper()
	c, err := Parse([]byte(source), home+"/"+FileName)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func settingOf(c *Config, file, id string) Setting {
	for _, setting := range c.For(home + "/" + file) {
		if setting.Rule.ID == id {
			return setting
		}
	}
	return Setting{}
}

const ours = "[house.ours]\nsubject = 'job'\nmessage = 'No.'\nfix = 'Yes.'\n"

func TestErrors(t *testing.T) {
	for source, want := range map[string]string{
		"\nexclud = []":                                  `2: unknown key "exclud"; did you mean "exclude"?`,
		"exclude = 3":                                    `1: "exclude" must be a list`,
		"exclude = [\n'a',\n'[b',\n]":                    `3: "[b" is not a valid glob`,
		"exclude = ['']":                                 `1: "exclude" must not be empty`,
		`exclude = ["process\old"]`:                      "single quotes",
		"version = 2\nfuture = 1":                        "1: this file is version 2",
		"version =\u00a01":                               "1: not valid TOML: the line holds a no-break space",
		"exclude = [“a”]":                                "a curly quote",
		"a = 1\na = 2":                                   "2: not valid TOML",
		"[rules.deep-nesting]\n[rules.deep-nesting]":     "2: not valid TOML",
		"enable = ['core',\n'conventions']":              `2: unknown rule or group "conventions"; did you mean "convention"?`,
		"\n[rules.deep-nestin]":                          `2: unknown rule "deep-nestin"; did you mean "deep-nesting"?`,
		"[rules]\ndeep-nesting = 'off'":                  `2: "deep-nesting" must be a table`,
		"[rules.deep-nesting]\nlevel = 'fatal'":          `2: unknown level "fatal"`,
		"[rules.deep-nesting]\nmax = -1":                 `2: "max" must not be negative`,
		"[rules.deep-nesting]\nmax = '3'":                `2: "max" must be a whole number`,
		"[rules.deep-nesting]\nexclude = []":             `2: "exclude" does not belong under "deep-nesting"`,
		"[rules.call-cycle]\nmax = 3":                    `2: unknown key "max"; tlint knows "level"`,
		`when = "job.name == "load""`:                    "in single ones",
		"[rules.job-name]\npattern = '('":                "2: error parsing regexp",
		"rules.missing-logging-joblet.scope = 'entries'": `1: unknown scope "entries"; did you mean "entry"?`,
		"rules.missing-logging-joblet.joblets = []":      `1: "joblets" must name a joblet`,
		"[override]\npaths = 'a'":                        `1: "override" must be a list of tables`,
		"[[override]]\npaths = 'a'\n[[override]]":        `3: "override" needs the key "paths"`,
		"[[override]]\npaths = 'a'\n[[override]]\npaths = 'b'\n[override.rules.deep-nesting]\nmx = 1": `6: unknown key "mx"`,
		"ignore = [{rule = 'call-cycle'},\n{rule = 'nope'}]":                                          `2: unknown rule "nope"`,
		"[[ignore]]\nrule = 'unreadable-item'":                                                        `2: "unreadable-item" cannot be waived`,
		"[[ignore]]\nrule = 'call-cycle'\nuntil = '31/12/2030'":                                       `3: "until" must be a date`,
		"[[ignore]]\nrule = 'call-cycle'\njob = ''":                                                   `3: "job" must not be empty`,
		"[[ignore]]\nrule = 'call-cycle'\npaths = []":                                                 `3: "paths" must not be empty`,
		"[[ignore]]\nreason = 'why'":                                                                  `1: "ignore" needs the key "rule"`,
		"[components.tA]\nlike = 'tMySQLOutput'":                                                      `2: unknown component "tMySQLOutput"; did you mean "tMysqlOutput"?`,
		"[jobs.a]\nrecords = 'yes'":                                                                   `2: "records" must be true or false`,
		"[routines.A.b]\nfail = true":                                                                 `2: unknown key "fail"; did you mean "fails"?`,
		ours:                                                                                          `1: "ours" needs the key "when"`,
		ours + "when = '''\ntrue &&\njob.entri'''":                                                    `7: in the condition of ours: unknown name "entri"`,
		ours + "when = 'true'\nat = 'CODE'":                                                           `6: "at" names a component's setting`,
		"[house.core]":                                                                                `1: "core" is already the name`,
		"[house.'No Java']":                                                                           "1: a house rule's id is lower-case",
	} {
		_, err := Parse([]byte(source), home+"/"+FileName)
		if err == nil || !strings.HasPrefix(err.Error(), home+"/"+FileName+":") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

func TestPrecedence(t *testing.T) {
	const legacy = "\n[[override]]\npaths = 'legacy'\n"
	for _, c := range []struct {
		source, only, enable, disable, id string
		want                              rules.Level
	}{
		{id: "deep-nesting", want: rules.Error},
		{id: "job-name", want: rules.Off},
		{source: "rules.job-name.level = 'Error'", id: "job-name", want: rules.Error},
		{source: "rules.job-name.pattern = 'a'", id: "job-name", want: rules.Warning},
		{source: "rules.job-name = {pattern = 'a', level = 'off'}", id: "job-name", want: rules.Off},
		{source: "rules.job-name.level = 'off'" + legacy + "rules.job-name.pattern = 'a'", id: "job-name", want: rules.Off},
		{source: "enable = 'convention'", id: "job-name", want: rules.Warning},
		{source: "disable = 'all'\nrules.deep-nesting.level = 'note'", id: "deep-nesting", want: rules.Note},
		{source: "disable = 'deep-nesting'\nrules.deep-nesting.level = 'note'", id: "deep-nesting", want: rules.Off},
		{source: legacy + "disable = 'core'" + legacy + "rules.deep-nesting.level = 'note'", id: "deep-nesting", want: rules.Note},
		{source: "[[override]]\npaths = 'other'\ndisable = 'core'", id: "deep-nesting", want: rules.Error},
		{source: "rules.deep-nesting.level = 'off'", enable: "deep-nesting", id: "deep-nesting", want: rules.Error},
		{source: "rules.deep-nesting.level = 'note'" + legacy + "disable = 'all'", enable: "core", id: "deep-nesting", want: rules.Note},
		{source: "rules.deep-nesting.level = 'note'", only: "core", id: "deep-nesting", want: rules.Note},
		{source: "rules.deep-nesting.level = 'off'", only: "core", id: "deep-nesting", want: rules.Off},
		{source: "rules.deep-nesting.level = 'off'", only: "deep-nesting", id: "deep-nesting", want: rules.Error},
		{only: "convention", id: "job-name", want: rules.Warning},
		{only: "convention", id: "deep-nesting", want: rules.Off},
		{enable: "deep-nesting", disable: "deep-nesting", id: "deep-nesting", want: rules.Off},
		{enable: "all", disable: "core", id: "deep-nesting", want: rules.Off},
		{enable: "deep-nesting", disable: "all", id: "deep-nesting", want: rules.Error},
		{source: ours + "when = 'true'\nlevel = 'off'", id: "ours", want: rules.Off},
		{source: ours + "when = 'true'\nlevel = 'off'", enable: "house", id: "ours", want: rules.Warning},
		{source: ours + "when = 'true'" + legacy + "rules.ours.level = 'error'", id: "ours", want: rules.Error},
	} {
		config := parse(t, c.source)
		if err := config.Select(strings.Fields(c.only), strings.Fields(c.enable), strings.Fields(c.disable)); err != nil {
			t.Fatal(err)
		}
		if got := settingOf(config, "legacy/a.item", c.id).Level; got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
	if err := Default(home).Select(nil, []string{"secuirty"}, nil); err == nil || !strings.Contains(err.Error(), `"security"`) {
		t.Errorf("a misspelt group gives %v", err)
	}
}

func TestGlobs(t *testing.T) {
	for glob, files := range map[string]string{
		"**/sandbox/**":  "sandbox P/sandbox/a.item ../other/sandbox/a.item !P/a.item !P/sandbox2/a.item !../other/a.item",
		`.\P\old\`:       "P/old P/old/deep/a.item !P !P/older/a.item !Q/P/old/a.item",
		"**/tmp_*.item":  "tmp_a.item P/tmp_a.item !P/a.item",
		"{P,Q}/old":      "Q/old/a.item !R/old/a.item",
		"P/[old]":        "P/[old]/a.item",
		"../other":       "../other/a.item !other/a.item",
		".":              "a.item P/a.item !../other/a.item",
		"/P/old":         "P/old/a.item !Q/P/old/a.item",
		home + "/P/*old": "P/old/a.item !P/new/a.item",
	} {
		c := parse(t, "exclude = ['"+glob+"']")
		for file := range strings.FieldsSeq(files) {
			name, kept := strings.CutPrefix(file, "!")
			if c.Excludes(filepath.ToSlash(filepath.Join(home, name))) == kept {
				t.Errorf("%s on %s: excluded is %v", glob, name, kept)
			}
		}
	}
}

const sample = `references = ['..\shared']
[rules.missing-logging-joblet]
joblets = ["jl_Café"]
scope = "entry"
[[override]]
paths = ["legacy"]
rules.too-many-components.max = 50
[[ignore]]
rule = ["ignored-error", "call-cycle"]
job = "load"
until = 2030-12-31
`

func TestSavedByAnyEditor(t *testing.T) {
	crlf := strings.ReplaceAll(sample, "\n", "\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	for _, source := range []string{sample, crlf, "\uFEFF" + crlf, utf16} {
		c := parse(t, source)
		options := settingOf(c, "a.item", "missing-logging-joblet").Options
		if !reflect.DeepEqual(options, rules.Options{Joblets: []string{"jl_Café"}, EntryOnly: true}) {
			t.Errorf("options are %+v", options)
		}
		if legacy, other := settingOf(c, "legacy/a.item", "too-many-components"), settingOf(c, "a.item", "too-many-components"); legacy.Options.Max != 50 || other.Options.Max != 20 {
			t.Errorf("max is %d under the override, and %d elsewhere", legacy.Options.Max, other.Options.Max)
		}
		if want := filepath.ToSlash(filepath.Join(home, "../shared")); !slices.Equal(c.References, []string{want}) {
			t.Errorf("references are %v", c.References)
		}
		ignore := c.Ignores[0]
		if got := fmt.Sprint(len(ignore.Rules), ignore.Job, ignore.Position.Line, ignore.Reason, ignore.Until.Format(time.DateOnly)); got != "2load82030-12-31" {
			t.Errorf("the waiver is %+v", ignore)
		}
	}
}

func TestForDoesNotAllocate(t *testing.T) {
	c, file := parse(t, sample), home+"/P/a.item"
	if allocations := testing.AllocsPerRun(10, func() { c.For(file) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestExamplesLoad(t *testing.T) {
	for _, name := range []string{"configuration.md", "house-rules.md"} {
		page, err := os.ReadFile("../docs/" + name)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range recipes.Blocks(string(page)) {
			parse(t, block)
		}
	}
}

func TestEveryOptionLoadsAsExplained(t *testing.T) {
	for _, rule := range rules.All() {
		for _, block := range recipes.Blocks(rule.Markdown()) {
			if got := settingOf(parse(t, block), "a.item", rule.ID).Options; len(rule.Options) > 0 && fmt.Sprint(got) != fmt.Sprint(rule.Defaults) {
				t.Errorf("%s: got %v, want %v", rule.ID, got, rule.Defaults)
			}
		}
	}
}
