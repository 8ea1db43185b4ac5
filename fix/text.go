package fix

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"tlint/parser"
)

const contextLines = 3

// lineChange is what becomes of one line.
type lineChange struct {
	index int
	added [][]byte
	stays bool // the added lines go before it
}

// textHunks returns the hunks of a unified diff that shows only plain lines. It reports false if
// there is none: git apply needs a line of context after each change, which may hold a secret.
func textHunks(source []byte, splices []parser.Splice) (hunks string, plain bool) {
	lines := slices.Collect(bytes.Lines(source))
	changes := changedLines(lines, splices)
	var text strings.Builder
	grown := 0
	for len(changes) > 0 {
		start, end := withContext(lines, changes[0].index)
		count := 1
		for ; count < len(changes); count++ {
			nextStart, nextEnd := withContext(lines, changes[count].index)
			if nextStart > end {
				break
			}
			end = nextEnd
		}
		body, size, plain := hunkBody(lines, start, end, changes[:count])
		if !plain {
			return "", false
		}
		fmt.Fprintf(&text, "@@ -%d,%d +%d,%d @@\n%s", start+1, end-start, start+1+grown, size, body)
		grown += size - (end - start)
		changes = changes[count:]
	}
	return text.String(), true
}

func changedLines(lines [][]byte, splices []parser.Splice) (changes []lineChange) {
	start := 0
	for index, line := range lines {
		var own []parser.Splice
		for ; len(splices) > 0 && splices[0].Start < start+len(line); splices = splices[1:] {
			// In UTF-16 a splice can pass what looks like the end of a line.
			end := min(splices[0].End-start, len(line))
			own = append(own, parser.Splice{Start: splices[0].Start - start, End: end, Bytes: splices[0].Bytes})
		}
		start += len(line)
		if own == nil {
			continue
		}
		change := lineChange{index: index, added: slices.Collect(bytes.Lines(parser.Apply(line, own)))}
		if last := len(change.added) - 1; last > 0 && bytes.Equal(change.added[last], line) {
			change.added = change.added[:last]
			change.stays = true
		}
		changes = append(changes, change)
	}
	return changes
}

// withContext returns the range of a line with the plain lines around it.
func withContext(lines [][]byte, index int) (start, end int) {
	start, end = index, index+1
	for start > max(0, index-contextLines) && parser.IsPlainLine(lines[start-1]) {
		start--
	}
	for end < min(len(lines), index+1+contextLines) && parser.IsPlainLine(lines[end]) {
		end++
	}
	return start, end
}

// hunkBody also returns how many lines the range has afterwards.
func hunkBody(lines [][]byte, start, end int, changes []lineChange) (body []byte, size int, plain bool) {
	last := changes[len(changes)-1]
	plain = last.stays || last.index < end-1
	write := func(mark byte, line []byte) {
		body = append(append(body, mark), line...)
		plain = plain && parser.IsPlainLine(line)
		if mark != '-' {
			size++
		}
	}
	for index := start; index < end; index++ {
		change := lineChange{stays: true}
		if len(changes) > 0 && changes[0].index == index {
			change, changes = changes[0], changes[1:]
		}
		if !change.stays {
			write('-', lines[index])
		}
		for _, line := range change.added {
			write('+', line)
		}
		if change.stays {
			write(' ', lines[index])
		}
	}
	return body, size, plain
}

// keepCRLF returns a hunk that changes nothing, or "" if the file has no CRLF. Under core.autocrlf
// or .gitattributes, git apply turns a file to LF before it patches it, unless a hunk shows CRLF.
// A binary diff that follows gets the file as this hunk leaves it, and so as it is on disk.
func keepCRLF(source []byte) string {
	var previous []byte
	number := 0
	for line := range bytes.Lines(source) {
		if bytes.HasSuffix(previous, []byte("\r\n")) && parser.IsPlainLine(previous) && parser.IsPlainLine(line) {
			return fmt.Sprintf("@@ -%[1]d,2 +%[1]d,2 @@\n-%[2]s+%[2]s %[3]s", number, previous, line)
		}
		previous = line
		number++
	}
	return ""
}
