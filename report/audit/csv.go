package audit

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"tlint/internal/inert"
)

const byteOrderMark = "\ufeff"

// CSV writes the findings for Excel, which needs the byte-order mark to read UTF-8.
func CSV(w io.Writer, audit *Audit) error {
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	rows := [][]string{{
		"Level", "Rule", "State", "Project", "Folder", "Job", "Component", "Exposure", "Message", "Fix", "Reason", "File", "Line", "Fingerprint", "New",
	}}
	for _, finding := range audit.Findings {
		var titles []string
		for _, exposure := range finding.Exposures {
			titles = append(titles, exposure.Title())
		}
		isNew := ""
		if finding.New {
			isNew = "yes"
		}
		row := []string{
			finding.Level, finding.Rule, finding.State, finding.Project, finding.Folder, finding.Job, finding.Component, strings.Join(titles, ", "),
			finding.Message, finding.Fix, finding.Reason, finding.File, strconv.Itoa(finding.Line), finding.Fingerprint, isNew,
		}
		for at := range row {
			row[at] = noFormula(row[at])
		}
		rows = append(rows, row)
	}
	writer := csv.NewWriter(w)
	writer.UseCRLF = true
	return writer.WriteAll(rows)
}

// noFormula puts an apostrophe wherever a spreadsheet could start a formula: at the start of
// the cell, and after a semicolon, which is where Excel splits cells in much of Europe.
func noFormula(cell string) string {
	parts := strings.Split(inert.Line(cell), ";")
	for at, part := range parts {
		if text := strings.TrimLeft(part, ` "`); strings.IndexAny(text, "=+-@＝＋－＠") == 0 {
			parts[at] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
