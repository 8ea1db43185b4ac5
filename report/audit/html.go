package audit

import (
	"bufio"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io"
	"io/fs"
	"strings"
)

// web holds the page's sources. The templates give all that a reader needs without scripts, as
// in a mail preview; the scripts add the views of single jobs and findings.
//
//go:embed web
var web embed.FS

// HTML writes the audit as one page that needs no other file and no network.
func HTML(w io.Writer, audit *Audit) error {
	templates, err := template.New("page.html").Funcs(audit.templateFuncs()).ParseFS(web, "web/html/*")
	if err != nil {
		return err
	}
	// Marshal escapes "<", so no text can end the script element.
	data, err := json.Marshal(pageDataOf(audit))
	if err != nil {
		return err
	}
	style, script := joined("web/css/*"), "(() => {\n'use strict';\n"+joined("web/js/*")+"start();\n})();"
	policy := "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src " + hashSource(style) + "; script-src " + hashSource(script)
	out := bufio.NewWriter(w)
	if err := templates.Execute(out, page{audit, policy, template.CSS(style), template.JS(script), template.JS(data)}); err != nil {
		return err
	}
	return out.Flush()
}

// joined returns the embedded files that match, in the order of their names.
func joined(pattern string) string {
	var all strings.Builder
	names, _ := fs.Glob(web, pattern)
	for _, name := range names {
		content, _ := web.ReadFile(name) // what is embedded can be read
		all.Write(content)
	}
	return all.String()
}

// hashSource allows one inline element in a Content-Security-Policy.
func hashSource(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
