package report

import (
	"fmt"
	"io"
	"strings"

	"tlint/internal/inert"
	"tlint/lint"
	"tlint/rules"
)

const githubMessageLimit = 4096

func writeGitHub(w io.Writer, result *lint.Result, _ Options) error {
	message := strings.NewReplacer("%", "%25")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	return annotator{
		name:  "GitHub",
		kinds: [...]string{rules.Note: "notice", rules.Warning: "warning", rules.Error: "error"},
		command: func(kind, file string, finding *rules.Finding) string {
			at := position(&finding.Place)
			return fmt.Sprintf("::%s file=%s,line=%d,endLine=%d,col=%d,endColumn=%d,title=%s::%s",
				kind, property.Replace(inert.Line(file)), at.Line, at.Line, at.Column, at.EndColumn,
				property.Replace(inert.Line(finding.Rule.ID)),
				message.Replace(shorten(inert.Line(describe(finding)), githubMessageLimit)))
		},
	}.write(w, result)
}
