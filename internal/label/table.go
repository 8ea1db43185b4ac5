package label

import (
	"strings"
	"unicode"

	"tlint/code"
)

// tableName words a table setting as "orders" or "{context.schema}.orders". A part that is
// neither a name nor a context variable is left out.
func tableName(expression string) string {
	if strings.Contains(expression, "(") {
		return unknown // a literal in a call may be anything
	}
	var name strings.Builder
	for part := range strings.SplitSeq(expression, "+") {
		name.WriteString(tablePart(strings.TrimSpace(part)))
	}
	return name.String()
}

func tablePart(part string) string {
	if strings.HasPrefix(part, "context.") && code.IsPlainName(part) {
		return "{" + part + "}"
	}
	if literal, isLiteral := code.Literal(part); isLiteral {
		part = literal
	}
	part = sqlQuotes.Replace(part)
	if strings.ContainsFunc(part, isForeignToAName) {
		return unknown
	}
	return part
}

var sqlQuotes = strings.NewReplacer(`"`, "", "`", "", "[", "", "]", "")

func isForeignToAName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.-$# ", r)
}
