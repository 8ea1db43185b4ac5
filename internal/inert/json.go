package inert

import (
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// JSON makes what encoding/json wrote safe to print in a terminal or a CI log. It only
// spells characters as \u escapes, so every value decodes as before.
func JSON(encoded string) string {
	var out strings.Builder
	for {
		// Of the hidden characters below DEL, only the layout's own are left unescaped.
		at := strings.IndexFunc(encoded, func(r rune) bool { return r > '~' && hidden(r) })
		if at < 0 {
			return breakCommands(out.String()+encoded, `\u005b`)
		}
		r, size := utf8.DecodeRuneInString(encoded[at:])
		out.WriteString(encoded[:at])
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
		encoded = encoded[at+size:]
	}
}
