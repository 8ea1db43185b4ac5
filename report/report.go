// Package report writes the result of a run in each output format, one to a file.
package report

import (
	"io"

	"tlint/lint"
)

// Options adjust the formats. Each format takes those that concern it.
type Options struct {
	// Color and Summary are for text. Summary leaves out the single findings.
	Color, Summary bool
	Width          int    // of the terminal that shows text; 0 leaves lines whole
	Version        string // tlint's own
	// Diff is the design diff as ready Markdown, for the markdown format. It may be empty.
	Diff string
}

// Format is one way to write a result. Write does its own buffering.
type Format struct {
	Name  string
	Write func(io.Writer, *lint.Result, Options) error
}

// Formats returns every format, the default first.
func Formats() []Format {
	return []Format{
		{"text", writeText},
		{"json", writeJSON},
		{"sarif", writeSARIF},
		{"github", writeGitHub},
		{"gitlab", writeGitLab},
		{"azure", writeAzure},
		{"sonar", writeSonar},
		{"junit", writeJUnit},
		{"markdown", writeMarkdown},
	}
}

// Lookup finds a format by its name.
func Lookup(name string) (Format, bool) {
	for _, format := range Formats() {
		if format.Name == name {
			return format, true
		}
	}
	return Format{}, false
}
