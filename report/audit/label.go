package audit

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"tlint/talend"
)

// labeller decides which of a design's labels are safe to show. A label is free text, so it can
// hold markup or a secret.
type labeller struct {
	secrets func() *strings.Replacer // for those that the design itself holds
}

const (
	longestLabel     = 40
	shortestPassword = 6
)

func newLabeller(design *talend.Design) labeller { return labeller{sync.OnceValue(design.SecretMask)} }

// ofComponent also drops a label that may hold a password which the design keeps nowhere else.
func (l labeller) ofComponent(component *talend.Component) string {
	label := l.plain(component.Params.Value("LABEL"))
	if slices.ContainsFunc(strings.FieldsFunc(label, func(r rune) bool { return strings.ContainsRune(" _-", r) }), hasPasswordShape) {
		return ""
	}
	return label
}

// hasPasswordShape picks a long run of letters and digits mixed, which no word is.
func hasPasswordShape(word string) bool {
	return len(word) >= shortestPassword && strings.ContainsFunc(word, unicode.IsLetter) && strings.ContainsFunc(word, unicode.IsDigit)
}

// plain returns the label if it is a few plain words, and otherwise "". Studio fills a
// placeholder such as __TABLE__ from a setting, so a label with one is not plain.
func (l labeller) plain(label string) string {
	label = strings.TrimSpace(label)
	isMark := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" _-.,'()?", r)
	}
	if label == "" || utf8.RuneCountInString(label) > longestLabel || strings.Contains(label, "__") || strings.ContainsFunc(label, isMark) {
		return ""
	}
	if l.secrets().Replace(label) != label {
		return ""
	}
	for word := range strings.FieldsSeq(label) {
		if talend.IsSecretName(strings.Trim(word, ".")) || talend.IsCiphertext(word) {
			return ""
		}
	}
	return label
}

// ofLink gives a row link its name, and any other its kind: a RunIf's label is free text.
func (l labeller) ofLink(link *talend.Link) string {
	if link.Kind.CarriesRows() {
		if stem := strings.TrimRight(link.Label, "0123456789"); stem == "row" || stem == "out" { // as Studio names it
			return link.Label
		}
		return l.plain(link.Label)
	}
	return link.Kind.String()
}
