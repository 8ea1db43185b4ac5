package inert

import "testing"

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		`load "café" a[0] #1 a::b`:    `load "café" a[0] #1 a::b`,
		"a\r\n::error::b\tc":          "a  ::error::b c",
		"::error::b":                  ": :error::b",
		"\u00a0 :::x":                 "\u00a0 : ::x",
		"a ##[error]b ###vso[x]":      "a ## [error]b ###vso [x]",
		"##VSO[x] ##teamcity[y]":      "##VSO [x] ##teamcity [y]",
		"\x1b[31m\x00\x7f\u009b":      "\ufffd[31m\ufffd\ufffd\ufffd",
		"a\u202eb\u2066c\u200bd":      "a\ufffdb\ufffdc\ufffdd",
		"a\u2028b\u0085c":             "a b c",
		"\ufe0f:\u200d:a #\u200d#[b]": "\ufe0f: \u200d:a #\u200d# [b]",
		"a\xffb":                      "a\ufffdb",
		"می\u200cخواهم":               "می\u200cخواهم",
	} {
		if got := Line(text); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
		if again := Line(want); again != want {
			t.Errorf("Line(%q) = %q, want it unchanged", want, again)
		}
	}
}

func TestMarkdown(t *testing.T) {
	for text, want := range map[string]string{
		`"tDBOutput_1" of café: 50% lost.`: `"tDBOutput_1" of café: 50% lost.`,
		"*a* _b_ `c` \\":                   "\\*a\\* \\_b\\_ \\`c\\` \\\\",
		"<b>|&amp;":                        "&#60;b&#62;&#124;&#38;&#8288;amp;",
		"![a](b)":                          `!&#8288;\[a\](b)`,
		"@team #12 GH-3 :tada:":            `@&#8288;team \#&#8288;12 GH-&#8288;3 :&#8288;tada:`,
		"https://a.test WWW.a.test":        "https:&#8288;//a.test WWW.&#8288;a.test",
		"    # a\n- b":                     `\# a - b`,
		"/close":                           "&#8288;/close",
		"12. a":                            "&#8288;12. a",
		"0.1":                              "0.1",
		"":                                 "",
	} {
		if got := Markdown(text); got != want {
			t.Errorf("Markdown(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestJSON(t *testing.T) {
	encoded := "{\n\"a\": [\"##[x] ##vso[y] é\u202e\x7f\U000e0041\", \"##\", []]}"
	want := "{\n" + `"a": ["##\u005bx] ##vso\u005by] é\u202e\u007f\udb40\udc41", "##", []]}`
	if got := JSON(encoded); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
