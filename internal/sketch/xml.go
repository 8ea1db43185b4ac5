package sketch

import (
	"bytes"
	"strings"
)

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", `"`, "&quot;", "\n", "&#xA;", "\r", "&#xD;", "\t", "&#x9;")

// A writer lays XML out as Studio does. Attributes are pairs of name and value;
// one whose name ends in ? is left out when it is empty.
type writer struct {
	out       bytes.Buffer
	stack     []string
	childless bool // the last start tag still lacks its >
}

func newWriter() *writer {
	w := &writer{}
	w.out.WriteString(`<?xml version="1.0" encoding="UTF-8"?>` + "\n")
	return w
}

func (w *writer) open(tag string, attributes ...string) {
	if w.childless {
		w.out.WriteString(">\n")
	}
	w.indent("<", tag)
	for i := 0; i < len(attributes); i += 2 {
		name, optional := strings.CutSuffix(attributes[i], "?")
		if value := attributes[i+1]; value != "" || !optional {
			w.write(" ", name, `="`, escaper.Replace(value), `"`)
		}
	}
	w.stack, w.childless = append(w.stack, tag), true
}

func (w *writer) close() {
	tag := w.stack[len(w.stack)-1]
	w.stack = w.stack[:len(w.stack)-1]
	if w.childless {
		w.write("/>\n")
	} else {
		w.indent("</", tag, ">\n")
	}
	w.childless = false
}

func (w *writer) leaf(tag string, attributes ...string) {
	w.open(tag, attributes...)
	w.close()
}

// finish closes what is still open, and gives the document.
func (w *writer) finish() []byte {
	for len(w.stack) > 0 {
		w.close()
	}
	return w.out.Bytes()
}

func (w *writer) indent(parts ...string) {
	w.write(strings.Repeat("  ", len(w.stack)))
	w.write(parts...)
}

func (w *writer) write(parts ...string) {
	for _, part := range parts {
		w.out.WriteString(part)
	}
}

// ifTrue is the value of a flag that Studio leaves out when it is false.
func ifTrue(flag bool) string {
	if flag {
		return "true"
	}
	return ""
}
