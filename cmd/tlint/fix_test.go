package main

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"tlint/internal/sariftest"
)

const jobFile = "SHOP/process/job_0.1.item"

// applyFix applies the patch to the working directory, and checks that a second is empty.
func applyFix(t *testing.T, arguments ...string) outcome {
	t.Helper()
	needTool(t, "git")
	arguments = append([]string{"fix"}, arguments...)
	first := invoke(arguments...)
	first.expect(t, exitPassed)
	if first.stdout == "" {
		return first
	}
	patch := filepath.Join(t.TempDir(), "fix.patch")
	putFile(t, patch, first.stdout)
	git(t, "apply", "--whitespace=error", patch)
	if second := invoke(arguments...); second.stdout != "" {
		t.Errorf("a second patch is not empty:\n%s", second.stdout)
	}
	return first
}

var deltaBlock = regexp.MustCompile(`(?m)^delta \d+\n((?:.+\n)+)`)

// inflateDeltas returns all that the binary parts of a patch hold.
func inflateDeltas(t *testing.T, patch string) (held string) {
	t.Helper()
	const digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
	for _, block := range deltaBlock.FindAllStringSubmatch(patch, -1) {
		var compressed []byte
		for line := range strings.FieldsSeq(block[1]) {
			for group := range slices.Chunk([]byte(line[1:]), 5) {
				var number uint32
				for _, digit := range group {
					number = number*85 + uint32(strings.IndexByte(digits, digit))
				}
				compressed = binary.BigEndian.AppendUint32(compressed, number)
			}
		}
		reader, err := zlib.NewReader(bytes.NewReader(compressed))
		if err != nil {
			t.Fatal(err)
		}
		delta, err := io.ReadAll(reader)
		if err != nil {
			t.Fatal(err)
		}
		held += string(delta)
	}
	return held
}

func TestFixVerdicts(t *testing.T) {
	const (
		safe    = "In the patch:"
		unsafe  = "Unsafe, so left out"
		refused = "Not cured by the edit alone, so"
		lone    = `tMysqlRow_1 DIE_ON_ERROR=false QUERY="call_it"`
		empty   = "tMysqlRow_9 DIE_ON_ERROR=true QUERY=`\"truncate table t\"`"
		load    = `tRowGenerator_1 -> tMysqlOutput_1 DIE_ON_ERROR=true TABLE="t"`
		worker  = "\njob child\n" + lone
	)
	for name, test := range map[string]struct{ sketch, section, says string }{
		"lone statement": {lone, safe, "Tick Die on error"},
		"load in one transaction": {`tMysqlConnection_1 -ok-> tRowGenerator_1 -> tMysqlOutput_1 on=tMysqlConnection_1 DIE_ON_ERROR=false TABLE="t"
			tRowGenerator_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1`, safe, ""},
		"load that truncates":                {`tRowGenerator_1 -> tMysqlOutput_1 DIE_ON_ERROR=false TABLE="t" TABLE_ACTION=TRUNCATE`, unsafe, `table of "tMysqlOutput_1" can be left emptied`},
		"load that commits as it goes":       {`tRowGenerator_1 -> tMysqlOutput_1 DIE_ON_ERROR=false TABLE="t" COMMIT_EVERY=10`, unsafe, "partly written"},
		"skips the load of an emptied table": {empty + " -ok-> " + lone + " -ok-> " + load, unsafe, "emptied"},
		"skips a child that loads it":        {empty + " -ok-> " + lone + " -ok-> tRunJob_1 runs=child\njob child\n" + load, unsafe, "emptied"},
		"comes before the table is emptied":  {lone + " -ok-> " + empty + " -ok-> " + load, safe, ""},
		"its caller has emptied a table":     {empty + " -ok-> tRunJob_1 runs=child -ok-> " + load + worker, unsafe, `in its caller "job"`},
		"a sibling has emptied a table":      {"tRunJob_1 runs=clear -ok-> tRunJob_2 runs=child\njob clear\n" + empty + worker, unsafe, `that "clear" has emptied`},
		"ends a loop of children":            {"tLoop_1 -iterate-> tRunJob_1 runs=child DIE_ON_CHILD_ERROR=false\njob child\n" + load, unsafe, "half-way"},
		"another system's rows":              {"tRowGenerator_1 -> tSalesforceOutput_1 CEASE_FOR_ERROR=false", unsafe, "half-way"},
		"joblet that is safe in every job":   {"step_1\njob other\nstep_1\njoblet step\n" + lone, safe, ""},
		"joblet that is unsafe in one job": {"step_1\njob other\n" + empty + " -ok-> step_1 -ok-> " + load +
			"\njoblet step\nTRIGGER_INPUT_1 -ok-> " + lone + " -ok-> TRIGGER_OUTPUT_1", unsafe, `in "other"`},
		"parallel branches": {"tParallelize_1 DIE_ON_ERROR=false -parallel-> tRunJob_1 runs=child DIE_ON_CHILD_ERROR=false\njob child\n" + load, safe, `, and tick`},
		"save point under Auto Commit": {`tPostgresqlConnection_1 AUTO_COMMIT=true -ok-> tRowGenerator_1
			tRowGenerator_1 -> tPostgresqlOutput_1 on=tPostgresqlConnection_1 SAVE_POINT=true DIE_ON_ERROR=true`, safe, "Untick Use save point"},
		"two boxes of one component": {`tPostgresqlConnection_1 -ok-> tRowGenerator_1 -ok-> tPostgresqlCommit_1 on=tPostgresqlConnection_1
			tRowGenerator_1 -> tPostgresqlOutput_1 on=tPostgresqlConnection_1 DIE_ON_ERROR=false USE_BATCH_SIZE=true -reject-> tFileOutputDelimited_1`,
			safe, "Tick Use save point"},
		"catcher loop":       {"tLogCatcher_1 -> tWarn_1", safe, "Untick Catch tWarn"},
		"printed parameters": {"context Default password=x\ntRunJob_1 runs=child PRINT_PARAMETER=true TRANSMIT_WHOLE_CONTEXT=true\njob child\ntJava_1", safe, "Untick Print Parameters"},
		"box that stays inconsistent": {`tMysqlConnection_1 -ok-> tRowGenerator_1 -> tMap_1 -> tMysqlOutput_1 on=tMysqlConnection_1 DIE_ON_ERROR=false TABLE="a"
			tMap_1 -> tMysqlOutput_2 on=tMysqlConnection_1 DIE_ON_ERROR=false TABLE="b" COMMENT=` + "`tlint:ignore unchecked-reject -- rows may repeat`" + `
			tRowGenerator_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1`, refused, `would bring inconsistent-die-on-error on "tMysqlOutput_2"`},
	} {
		t.Run(name, func(t *testing.T) {
			inSketch(t, test.sketch)
			result := applyFix(t)
			result.expect(t, exitPassed, test.section, test.says)
			if (result.stdout != "") != (test.section == safe) {
				t.Errorf("patch:\n%s%s", result.stdout, result.stderr)
			}
			before := checkAsJSON(t).Findings
			risked := applyFix(t, "--unsafe")
			if test.section == unsafe {
				risked.expect(t, exitPassed, "In the patch, and unsafe:", test.says)
			}
			expectOnlyFewer(t, before, checkAsJSON(t).Findings, min(len(risked.stdout), 1))
		})
	}
}

// expectOnlyFewer fails if a finding is new, or fewer than this many are gone.
func expectOnlyFewer(t *testing.T, before, after []jsonFinding, gone int) {
	t.Helper()
	known := map[string]bool{}
	for _, finding := range before {
		known[finding.Fingerprint] = true
	}
	for _, finding := range after {
		if !known[finding.Fingerprint] {
			t.Errorf("new finding: %+v", finding)
		}
	}
	if len(before)-len(after) < gone {
		t.Errorf("%d findings are gone, want %d", len(before)-len(after), gone)
	}
}

func TestFixJudgesByTheRulesThatAreOffToo(t *testing.T) {
	inSketch(t, `tMysqlConnection_1 -ok-> tRowGenerator_1 -> tMap_1 -> tMysqlOutput_1 on=tMysqlConnection_1 DIE_ON_ERROR=false TABLE="a"
		tMap_1 -> tMysqlOutput_2 on=tMysqlConnection_1 DIE_ON_ERROR=false TABLE="b" COMMENT=`+"`tlint:ignore unchecked-reject -- rows may repeat`"+`
		tRowGenerator_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1`)
	applyFix(t, "--only", "unchecked-reject").expect(t, exitPassed, "The patch is empty", "would bring inconsistent-die-on-error")
}

func TestFixMendsTheLoggingJoblet(t *testing.T) {
	inSketch(t, "logger_1\ntJava_1\njoblet logger\ntLogCatcher_1 CATCH_JAVA_EXCEPTION=false CATCH_TDIE=false -> tFileOutputDelimited_1")
	putFile(t, ".tlint.toml", "[rules.missing-logging-joblet]\njoblets = [\"logger\"]\n")
	applyFix(t).expect(t, exitPassed, "# ineffective-logging-joblet: tick Catch tDie")
}

func TestFixEditsEveryFormOfASetting(t *testing.T) {
	for name, test := range map[string]struct{ sketch, old, new string }{
		"saved":        {"tMysqlRow_1 DIE_ON_ERROR=false", `value="false"`, `value="true"`},
		"hidden":       {"tMysqlRow_1 ~DIE_ON_ERROR=false", `value="false"`, `value="true"`},
		"absent":       {"tMysqlRow_1", "", `name="DIE_ON_ERROR" value="true"`},
		"unused":       {"tLogCatcher_1 ~CATCH_TWARN=true -> tWarn_1", "", `name="CATCH_TWARN" value="false"`},
		"tck":          {"JDBCRow_1 tck configuration.dieOnError=false", `value="false"`, `value="true"`},
		"tcomp":        {"tJDBCRow_1 tcomp sql=`\"é <&>\"` dieOnError=false", "value&quot;:false", "value&quot;:true"},
		"tcomp absent": {`tRowGenerator_1 -> tJDBCOutput_1 tcomp tableSelection.tablename="t"`, "", "&quot;dieOnError&quot;"},
	} {
		t.Run(name, func(t *testing.T) {
			inSketch(t, test.sketch)
			before, findings := contentOf(t, jobFile), checkAsJSON(t).Findings
			applyFix(t, "--unsafe").expect(t, exitPassed, "fixes 1 finding")
			after := contentOf(t, jobFile)
			if !strings.Contains(after, test.new) || test.old != "" && after != strings.Replace(before, test.old, test.new, 1) {
				t.Errorf("before:\n%s\nafter:\n%s", before, after)
			}
			expectOnlyFewer(t, findings, checkAsJSON(t).Findings, 1)
		})
	}
}

// savedForms are the ways in which one job can be on disk.
var savedForms = map[string]func(string) string{
	"LF":              func(text string) string { return text },
	"CRLF":            func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
	"mixed":           func(text string) string { return strings.Replace(text, "\n", "\r\n", 2) },
	"one line":        func(text string) string { return regexp.MustCompile(`>\n *`).ReplaceAllString(text, ">") },
	"no last newline": strings.TrimSpace,
	"BOM":             func(text string) string { return "\ufeff" + text },
	"Latin-1": func(text string) string {
		encoded, _ := charmap.ISO8859_1.NewEncoder().String(strings.Replace(text, "UTF-8", "ISO-8859-1", 1))
		return encoded
	},
	"UTF-16": func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(text, "UTF-8", "UTF-16", 1))
		return encoded
	},
}

// A password after the box forces the binary form.
var bothDiffForms = map[string]string{"text": "USE_BATCH=false", "binary": `PASS:TEXT="planted"`}

func expectExactPatch(t *testing.T, next string, save func(string) string, prepare func()) {
	t.Helper()
	inSketch(t, "job job folder=`é #1`\ntMysqlRow_1 LABEL=déjà DIE_ON_ERROR=false "+next)
	const file = "SHOP/process/é #1/job_0.1.item"
	text := contentOf(t, file)
	putFile(t, file, save(text))
	prepare()
	result := applyFix(t)
	expectNoSecret(t, "the patch", result.stdout+inflateDeltas(t, result.stdout))
	if got, want := contentOf(t, file), save(strings.Replace(text, `value="false"`, `value="true"`, 1)); got != want {
		t.Errorf("got %q\nwant %q\n%s%s", got, want, result.stdout, result.stderr)
	}
}

func TestFixKeepsEveryOtherByte(t *testing.T) {
	for diffForm, next := range bothDiffForms {
		for name, save := range savedForms {
			t.Run(diffForm+" "+name, func(t *testing.T) { expectExactPatch(t, next, save, func() {}) })
		}
	}
}

func TestFixAppliesUnderGitsConversions(t *testing.T) {
	for _, test := range []struct{ form, autocrlf, attributes, hash string }{
		{"CRLF", "false", "", "sha1"}, {"CRLF", "true", "", "sha1"}, {"CRLF", "input", "", "sha1"}, {"LF", "input", "", "sha1"},
		{"CRLF", "false", "* text=auto", "sha1"}, {"CRLF", "false", "*.item text eol=crlf", "sha1"}, {"CRLF", "true", "*.item eol=lf", "sha1"},
		{"CRLF", "true", "*.item binary", "sha1"}, {"LF", "false", "", "sha256"},
	} {
		for diffForm, next := range bothDiffForms {
			t.Run(strings.Join([]string{diffForm, test.form, test.autocrlf, test.attributes, test.hash}, " "), func(t *testing.T) {
				expectExactPatch(t, next, savedForms[test.form], func() {
					git(t, "init", "--object-format", test.hash)
					git(t, "config", "core.autocrlf", test.autocrlf)
					putFile(t, ".gitattributes", test.attributes+"\n")
					git(t, "add", ".")
				})
			})
		}
	}
}

func TestSARIFFixesMakeThePatchsEdits(t *testing.T) {
	inSketch(t, `tMysqlRow_1 DIE_ON_ERROR=false -ok-> tMysqlRow_2 -ok-> tJDBCRow_1 tcomp sql="é😀" dieOnError=false
		tJDBCRow_1 -ok-> tRowGenerator_1 -> tMysqlOutput_1 DIE_ON_ERROR=false TABLE_ACTION=TRUNCATE`)
	log := invoke("-f", "sarif").stdout
	var parsed struct {
		Runs []struct {
			Results []struct {
				Fixes []struct {
					ArtifactChanges []struct {
						Replacements []struct {
							DeletedRegion   struct{ StartLine, StartColumn, EndColumn int }
							InsertedContent struct{ Text string }
						}
					}
				}
			}
		}
	}
	if err := json.Unmarshal([]byte(log), &parsed); err != nil {
		t.Fatal(err)
	}
	lines := strings.SplitAfter(contentOf(t, jobFile), "\n")
	for _, result := range parsed.Runs[0].Results {
		for _, fix := range result.Fixes {
			change := fix.ArtifactChanges[0].Replacements[0]
			at := change.DeletedRegion
			units := utf16.Encode([]rune(lines[at.StartLine-1]))
			lines[at.StartLine-1] = string(utf16.Decode(units[:at.StartColumn-1])) + change.InsertedContent.Text + string(utf16.Decode(units[at.EndColumn-1:]))
		}
	}
	applyFix(t).expect(t, exitPassed, "fixes 3 findings", "unsafe (see --unsafe): 1 finding")
	if got, want := strings.Join(lines, ""), contentOf(t, jobFile); got != want {
		t.Errorf("SARIF gives:\n%s\nthe patch:\n%s", got, want)
	}
	sariftest.Schema(t, []byte(log))
}

func TestFixFollowsASymbolicLink(t *testing.T) {
	inSketch(t, "tMysqlRow_1")
	if err := os.Symlink("SHOP", "link"); err != nil {
		t.Skip(err)
	}
	applyFix(t, "link").expect(t, exitPassed, "a/"+jobFile)
}
