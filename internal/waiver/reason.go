package waiver

import (
	"strings"
	"unicode"

	"tlint/talend"
)

const (
	maxReasonLength = 200 // in characters
	masked          = "…"
)

// Mask makes a reason fit for a report: one line, without what looks like a secret.
func Mask(reason string) string {
	var shown []string
	for word := range strings.FieldsSeq(strings.ToValidUTF8(reason, "?")) {
		if holdsCredential(word) {
			word = masked
		}
		shown = append(shown, word)
	}
	return cutAtSecret(strings.Join(shown, " "))
}

// Shorten cuts a long reason. It comes after all masking, as half a secret is no longer recognised.
func Shorten(reason string) string {
	if letters := []rune(reason); len(letters) > maxReasonLength {
		return string(letters[:maxReasonLength-1]) + masked
	}
	return reason
}

// holdsCredential recognises ciphertext, and user:password@host.
func holdsCredential(word string) bool {
	if account, _, found := strings.Cut(word, "@"); found && strings.ContainsAny(account, ":/") || strings.Contains(word, "enc:") {
		return true
	}
	word = strings.Trim(word, "\"'`()[]<>,.;:")
	_, value, _ := strings.Cut(word, "=")
	return talend.IsCiphertext(word) || talend.IsCiphertext(strings.Trim(value, `"'`))
}

// cutAtSecret drops all that follows "password=" and its like, as nothing says where such a value ends.
func cutAtSecret(reason string) string {
	inName := func(letter rune) bool {
		return unicode.IsLetter(letter) || unicode.IsDigit(letter) || letter == '_' || letter == '-'
	}
	for i, letter := range reason {
		if letter != '=' && letter != ':' || i+1 == len(reason) {
			continue
		}
		before := strings.TrimRight(reason[:i], ` "'`)
		if talend.IsSecretName(before[len(strings.TrimRightFunc(before, inName)):]) {
			return reason[:i+1] + masked
		}
	}
	return reason
}
