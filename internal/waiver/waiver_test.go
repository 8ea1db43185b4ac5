package waiver

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

var typed = map[string]string{
	"tlint:ignore a-b -- why":                                "[{[a-b] why}]",
	"Loads it. TLint : Ignore A-B , c-d--why not \r\nmore":   "[{[a-b c-d] why not}]",
	"tlint:ignore\u00a0a-b\u00a0– en dash":                   "[{[a-b] en dash}]",
	"tlint:ignore a-b—em dash":                               "[{[a-b] em dash}]",
	"tlint:ignore: [a-b] - one hyphen":                       "[{[a-b] one hyphen}]",
	"tlint:ignore a-b -- x -- y":                             "[{[a-b] x -- y}]",
	"tlint:ignore a-b -- one tlint:ignore c-d -- two":        "[{[a-b] one} {[c-d] two}]",
	"tlint:ignore a-b -- one\ntlint:ignore c-d":              "[{[a-b] one} {[c-d] }]",
	"tlint:ignore a-b --\nthe next line is not a reason":     "[{[a-b] }]",
	"tlint:ignore a-b ----":                                  "[{[a-b] }]",
	"tlint:ignore -- why":                                    "[{[] why}]",
	"tlint:ignore":                                           "[{[] }]",
	"tlint:ignored it; tlint:\nignore; lint:ignore a-b -- c": "[]",
}

func TestParse(t *testing.T) {
	for text, want := range typed {
		if got := fmt.Sprint(Parse(text)); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestMask(t *testing.T) {
	for reason, want := range map[string]string{
		"the password is a dummy, see OPS-12: ask ops@example.com": "the password is a dummy, see OPS-12: ask ops@example.com",
		"test db, password=two words":                              "test db, password=…",
		`uses "db_pwd" : "x"`:                                      `uses "db_pwd" :…`,
		"jdbc:x://h/db?user=u&Password=x":                          "jdbc:x://h/db?user=u&Password=…",
		"was enc:system.encryption.key.v1:RkFLRQ== before":         "was … before",
		`was ("0RMsyjmybrE=") before`:                              "was … before",
		"was old=0RMsyjmybrE= before":                              "was … before",
		"logs in as ftp://me:x@host or me/x@db":                    "logs in as … or …",
		" several\n\tlines ":                                       "several lines",
		strings.Repeat("é", 300):                                   strings.Repeat("é", 199) + "…",
	} {
		if got := Shorten(Mask(reason)); got != want {
			t.Errorf("%q gives %q, want %q", reason, got, want)
		}
	}
}

func FuzzWaiver(f *testing.F) {
	for text := range typed {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		waivers := Parse(text)
		for _, waiver := range waivers {
			reason := Shorten(waiver.Reason)
			if !utf8.ValidString(reason) || utf8.RuneCountInString(reason) > maxReasonLength || strings.ContainsAny(reason, "\r\n") || strings.Contains(reason, "enc:") {
				t.Errorf("the reason %q is not fit to show", reason)
			}
		}
		want := fmt.Sprint(append(waivers, Waiver{[]string{"a-b"}, "why"}))
		if got := fmt.Sprint(Parse(text + "\ntlint:ignore a-b -- why")); got != want {
			t.Errorf("with a further line it gives %s, want %s", got, want)
		}
	})
}
