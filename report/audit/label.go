package audit

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tlint/talend"
)

// labeller decides which of a design's labels are safe to show. A label is free text, so it can
// hold markup or a secret.
type labeller struct {
	secrets []string // that the design itself holds
}

const (
	longestLabel   = 40
	shortestSecret = 4
)

func newLabeller(design *talend.Design) (l labeller) {
	note := func(value string) {
		if value = strings.Trim(value, `"`); len(value) >= shortestSecret && len(value) <= longestLabel && !slices.Contains(l.secrets, value) {
			l.secrets = append(l.secrets, value)
		}
	}
	for _, component := range design.Components {
		for i := range component.Params {
			if param := &component.Params[i]; param.Field == talend.Password {
				note(param.Value)
			}
		}
	}
	for _, context := range design.Contexts {
		for _, variable := range context.Variables {
			if variable.Password || talend.IsSecretName(variable.Name) {
				note(variable.Value)
			}
		}
	}
	return l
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
	if slices.ContainsFunc(l.secrets, func(secret string) bool { return strings.Contains(label, secret) }) {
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
		return l.plain(link.Label)
	}
	return link.Kind.String()
}
