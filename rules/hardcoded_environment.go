package rules

import (
	"cmp"
	"strings"

	"tlint/code"
	"tlint/flow"
	"tlint/internal/phrase"
	"tlint/talend"
)

var _ = register(&Rule{
	ID:      "hardcoded-environment",
	Group:   Convention,
	Level:   Warning,
	Summary: "A host, URL or absolute path is typed into a component",
	Why: "The job has to be edited to move from test to production, so what runs is not what was tested. A copy that is " +
		"not edited reads, or overwrites, the other environment's data.",
	Fix: "Put the value in a context variable (F5 in the field), with a value for each environment.",
	Quiet: "The value starts with a variable, or is a relative path; the setting is not in effect; or the component never " +
		"runs or is unknown. Scratch folders, proxies, namespaces and literals in Java code are not checked. One finding " +
		"covers all the settings of a component, and tlint never shows the value.",
	Check: checkHardcodedEnvironment,
})

func checkHardcodedEnvironment(p *Pass) {
	for node := range p.Running() {
		if node.Role == talend.RoleUnknown {
			continue // which of its settings are in effect is unknown
		}
		var first *talend.Param
		var fixed []string
		for i := range node.Params {
			param := &node.Params[i]
			if param.Field != talend.Expression || !strings.HasPrefix(param.Value, `"`) {
				continue
			}
			kind := addressKind(param)
			if kind == "" || ignoresSetting(node, param.Name) {
				continue
			}
			first = cmp.Or(first, param)
			fixed = append(fixed, "a fixed "+kind+" in "+quoted(param.Name))
		}
		if first != nil {
			p.Report(Finding{
				Place:   within(node, first.Position),
				Message: named(node) + " has " + phrase.And(fixed) + ", so the job must be edited to run anywhere else.",
				Fix:     "Take the value from a context variable.",
			})
		}
	}
}

// addressKind returns "host", "URL" or "path" for a setting that starts with one as a literal.
// Studio fills scratch folders, proxies and key stores with samples that go unused, so only
// the settings that say where the data is count.
func addressKind(param *talend.Param) string {
	start := func() string {
		text, _, _ := strings.Cut(param.Value[1:], `"`)
		return text
	}
	switch param.Name[strings.LastIndexByte(param.Name, '.')+1:] {
	case "HOST", "SMTP_HOST", "SERVER", "SERVERADDRESS", "host", "account":
		if host, fixed := code.Literal(param.Value); fixed && strings.TrimSpace(host) != "" {
			return "host"
		}
	case "URL", "URI", "JDBC_URL", "RAC_URL", "ENDPOINT", "REST_ENDPOINT", "ESB_ENDPOINT", "url", "jdbcUrl", "base":
		if _, rest, found := strings.Cut(start(), "//"); found && rest != "" {
			return "URL"
		}
		if _, rest, found := strings.Cut(start(), ":@"); found && rest != "" { // Oracle's form
			return "URL"
		}
	case "FILENAME", "FILE_NAME", "FILE", "DIRECTORY", "PATH", "LOCALDIR", "REMOTEDIR", "DESTINATION", "SOURCE_DERECTORY",
		"ZIPFILE", "SOURCE", "TARGET", "DBNAME", "file":
		if isAbsolute(start()) {
			return "path"
		}
	}
	return ""
}

// isAbsolute takes the text of a Java literal, in which a backslash is doubled.
func isAbsolute(path string) bool {
	return len(path) > 1 && path[0] == '/' || strings.HasPrefix(path, `\\\\`) && len(path) > 4 ||
		len(path) > 2 && path[1] == ':' && (path[2] == '/' || path[2] == '\\')
}

// ignoresSetting catches the settings that another setting puts out of use, which older Studios do not mark as hidden.
func ignoresSetting(n *flow.Node, setting string) bool {
	params := n.Params
	eitherKind, folder := params.Ticked("FOLDER_FILE"), params.Ticked("FOLDER") || params.Ticked("ENABLE_COPY_DIRECTORY")
	switch setting {
	case "FILENAME":
		return eitherKind || folder || params.Ticked("USESTREAM") || params.Ticked("USEURL") ||
			n.Role == talend.RoleFixedRows || n.Role == talend.RoleTransform
	case "PATH":
		return !eitherKind // elsewhere it is part of a URL, or an XPath
	case "SOURCE_DERECTORY":
		return !folder
	case "DIRECTORY":
		return eitherKind || params.Flag("FOLDER", talend.On) == talend.Off || params.Flag("ROOTDIR", talend.On) == talend.Off ||
			params.Ticked("USE_CACHE") || params.Ticked("USE_DEFAULT_DIR")
	case "ESB_ENDPOINT", "URL":
		return params.Ticked("SERVICE_LOCATOR")
	case "RAC_URL":
		return params.Value("CONNECTION_TYPE") != "ORACLE_RAC"
	case "JDBC_URL":
		return params.Find("CONNECTION_TYPE") != nil && params.Value("CONNECTION_TYPE") != "ORACLE_WALLET"
	}
	return false
}
