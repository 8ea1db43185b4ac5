package report

import (
	"fmt"
	"io"
	"strings"

	"tlint/internal/inert"
	"tlint/lint"
	"tlint/rules"
)

func writeAzure(w io.Writer, result *lint.Result, _ Options) error {
	escapes := strings.NewReplacer("%", "%AZP25", ";", "%3B", "]", "%5D")
	escape := func(text string) string { return escapes.Replace(inert.Line(text)) }
	return annotator{
		name:  "Azure DevOps",
		kinds: [...]string{rules.Note: "warning", rules.Warning: "warning", rules.Error: "error"}, // it has no notes
		command: func(kind, file string, finding *rules.Finding) string {
			at := position(&finding.Place)
			return fmt.Sprintf("##vso[task.logissue type=%s;sourcepath=%s;linenumber=%d;columnnumber=%d;code=%s;]%s",
				kind, escape(file), at.Line, at.Column, escape(finding.Rule.ID), escape(describe(finding)))
		},
	}.write(w, result)
}
