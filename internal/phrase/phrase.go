// Package phrase words the numbers, lists and suggestions in tlint's messages.
package phrase

import (
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Number groups digits in threes: "2,086".
func Number(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Count gives a number with its noun: "1 job", "2,086 jobs", "2 baseline entries".
// The noun is singular, and its last word has a regular plural.
func Count(n int, noun string) string {
	if n != 1 {
		noun = plural(noun)
	}
	return Number(n) + " " + noun
}

func plural(noun string) string {
	if stem, ok := strings.CutSuffix(noun, "y"); ok && strings.TrimRight(stem, "aeiou") == stem {
		return stem + "ies"
	}
	for _, ending := range [...]string{"s", "x", "ch", "sh"} {
		if strings.HasSuffix(noun, ending) {
			return noun + "es"
		}
	}
	return noun + "s"
}

// List quotes the first most names and counts the rest: `"a", "b" and 3 more`.
func List(names []string, most int) string {
	var parts []string
	for _, name := range names[:min(most, len(names))] {
		parts = append(parts, `"`+name+`"`)
	}
	if rest := len(names) - len(parts); rest > 0 {
		parts = append(parts, Number(rest)+" more")
	}
	return And(parts)
}

// And joins phrases as a sentence would: "a, b and c".
func And(parts []string) string {
	last := len(parts) - 1
	if last < 1 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:last], ", ") + " and " + parts[last]
}

// Nearest returns the choice that is the fewest edits from word, whatever the case: the
// first of equals, and "" only when there are no choices.
func Nearest(word string, choices []string) string {
	nearest, fewest := "", 0
	for i, choice := range choices {
		edits := distance(word, choice)
		if i == 0 || edits < fewest {
			nearest, fewest = choice, edits
		}
	}
	return nearest
}

// meantBy returns the choices that word may stand for: the one that it misspells, or else those that hold it.
func meantBy(word string, choices []string) (meant []string) {
	if nearest := Nearest(word, choices); nearest != "" && distance(word, nearest) <= min(len(word)/2, max(3, len(word)/3)) {
		return []string{nearest}
	}
	for _, choice := range choices {
		if len(word) > 2 && strings.Contains(strings.ToLower(choice), strings.ToLower(word)) {
			meant = append(meant, choice)
		}
	}
	return meant
}

// Suggest ends a message about an unknown word: `; did you mean "a" or "b"?`, or "" if no choice is like it.
func Suggest(word string, choices []string) string {
	const most = 4
	meant := meantBy(word, choices)
	if len(meant) == 0 {
		return ""
	}
	return `; did you mean "` + strings.Join(meant[:min(most, len(meant))], `" or "`) + `"?`
}

func distance(a, b string) int {
	return levenshtein.ComputeDistance(strings.ToLower(a), strings.ToLower(b))
}

// Unknown refuses a name, and offers what may have been meant, or else the choices if they are few.
func Unknown(what, name string, choices []string) string {
	const few = 15
	advice := Suggest(name, choices)
	if advice == "" && len(choices) <= few {
		advice = "; tlint knows " + List(choices, few)
	}
	return "unknown " + what + " " + strconv.Quote(name) + advice
}
