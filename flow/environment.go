package flow

import (
	"strings"

	"tlint/code"
	"tlint/talend"
)

// Address is a setting that holds a host, URL or absolute path as a literal.
type Address struct {
	Setting *talend.Param
	Kind    string // "host", "URL" or "path"
}

// FixedAddresses returns the settings in effect that tie the component to one environment.
// Studio fills scratch folders, proxies and key stores with samples that go unused, so only
// the settings that say where the data is count.
func (n *Node) FixedAddresses() (addresses []Address) {
	if n.Role == talend.RoleUnknown {
		return nil
	}
	for i := range n.Params {
		param := &n.Params[i]
		if param.Field != talend.Expression || !strings.HasPrefix(param.Value, `"`) {
			continue
		}
		if kind := addressKind(param); kind != "" && !n.ignores(param.Name) {
			addresses = append(addresses, Address{param, kind})
		}
	}
	return addresses
}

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

// ignores catches the settings that another setting puts out of use, which older Studios do not mark as hidden.
func (n *Node) ignores(setting string) bool {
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
