package parser

import (
	"bytes"
	"fmt"
)

// Error says why a file cannot be read. It never quotes a value, which may be a secret.
type Error struct {
	Cause string // completes "the file ...", as in "is cut short"
	Cure  string // a sentence
	Line  int
	// InDesign is set when the damage lies after a job's or joblet's root element.
	InDesign bool
	// NotMarkup is set for a file that holds something else than XML, such as a routine's Java.
	NotMarkup bool
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: the file %s", e.Line, e.Cause) }

// CureRestore is the advice for a file whose content is lost or mangled.
const CureRestore = "Restore the file from Git history, or export the job again from Studio."

// The causes that more than one check can find.
const (
	cutShort   = "is cut short"
	conflicted = "holds merge-conflict markers"
)

// diagnose names what is wrong with a file that fails at offset. Conflict markers and
// Git LFS pointers upset the XML in arbitrary ways, so they are looked for first.
func diagnose(source []byte, offset int, cause string) *Error {
	trimmed := bytes.TrimSpace(source)
	switch marker := conflictMarkerOffset(source); {
	case len(trimmed) == 0:
		return &Error{Cause: "is empty", Cure: CureRestore, Line: 1}
	case bytes.HasPrefix(source, []byte("version https://git-lfs")):
		return &Error{Cause: "is a Git LFS pointer", Cure: `Run "git lfs pull", or turn on LFS in the pipeline's checkout.`, Line: 1}
	case marker >= 0:
		return &Error{
			Cause:     conflicted,
			Cure:      "Keep one side of the merge whole, then redo the other side's change in Studio.",
			Line:      lineAt(source, marker),
			NotMarkup: trimmed[0] != '<',
		}
	case trimmed[0] != '<' && trimmed[0] != 0:
		return &Error{Cause: cause, Cure: CureRestore, Line: 1, NotMarkup: true}
	}
	return &Error{Cause: cause, Cure: CureRestore, Line: lineAt(source, offset)}
}

func lineAt(source []byte, offset int) int {
	return 1 + int(extentOf(source[:min(offset, len(source)-1)]).lines)
}

// conflictMarkerOffset returns the offset of the first line that Git writes in a conflict, or -1.
func conflictMarkerOffset(text []byte) int {
	offset := 0
	for line := range bytes.Lines(text) {
		if bytes.HasPrefix(line, []byte("<<<<<<<")) || bytes.HasPrefix(line, []byte(">>>>>>>")) ||
			string(bytes.TrimRight(line, "\r\n")) == "=======" {
			return offset
		}
		offset += len(line)
	}
	return -1
}
