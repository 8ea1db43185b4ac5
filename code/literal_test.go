package code

import "testing"

func TestLiteral(t *testing.T) {
	const none = "not a literal"
	check(t, func(s string) string {
		if value, ok := Literal(s); ok {
			return value
		}
		return none
	}, map[string]string{
		`""`:                              "",
		` ("a" /* b */ + ("c")) // d`:     "ac",
		`"a\\" + "\"\n\101\u00e9"`:        "a\\\"\nAé",
		`"\ud83d\ude00"`:                  "😀",
		`"C:\data\users"`:                 `C:\data\users`,
		"\"a\r\n// b\"":                   "a\r\n// b",
		"\"\"\"\n  a\n   \"b\"\n  \"\"\"": "a\n \"b\"\n",
		``:                                none,
		`"a`:                              none,
		`"a\"`:                            none,
		`"a" +`:                           none,
		`("a"`:                            none,
		`"a" "b"`:                         none,
		`"a" + b`:                         none,
		`"a".trim()`:                      none,
	})
}

func TestLiterals(t *testing.T) {
	check(t, Literals, map[string][]string{
		`"a" + f("b\t") /* "c" */ + '"'`:                    {"a", "b\t"},
		`globalMap.get("a" + n) + context.getProperty("b")`: nil,
		`globalMap.getOrDefault("a", "b") + other.get("c")`: {"b", "c"},
	})
}

func TestMentions(t *testing.T) {
	check(t, func(s string) bool { return Mentions(s, "jobName") }, map[string]bool{
		`"a"+jobName`:           true,
		`"jobName" // jobName`:  false,
		`jobNames + my_jobName`: false,
	})
}

func TestNormalize(t *testing.T) {
	check(t, Normalize, map[string]string{
		" context.a /* b */ +\n\" c \" // d": `context.a+" c "`,
		` "a b"`:                             `"a b"`,
		`f(' ')`:                             `f(' ')`,
		`// a`:                               "",
	})
}

func TestConstantConditions(t *testing.T) {
	yes, no, unknown := [2]bool{true, false}, [2]bool{false, true}, [2]bool{}
	check(t, func(s string) [2]bool { return [2]bool{ReadJava(s).AlwaysTrue, ReadJava(s).AlwaysFalse} }, map[string][2]bool{
		`true`: yes, `((true)) // a`: yes, `1 == 1`: yes, `1 != 2`: yes, `!false`: yes, `a && b || true`: yes,
		`false`: no, `1==0`: no, `!(1==1)`: no, `false && a`: no,
		``: unknown, `a`: unknown, `"true"`: unknown, `true && a`: unknown, `a == true`: unknown,
		`true || a ? b : c`: unknown, `(true) == (a)`: unknown, `1 == 1 + a`: unknown,
	})
}
