package flow

import (
	"strings"

	"tlint/code"
	"tlint/talend"
)

// FilePath returns the file that a setting of this meaning names, as code.Template gives it; or "".
func (n *Node) FilePath(meaning talend.Meaning) string { return code.Template(n.SettingValue(meaning)) }

func (n *Node) accessTo(path string) Access {
	return Access{Resource: Resource{IsFile: true, name: path, job: n.Job}, Node: n}
}

func (n *Node) fileAccess() []Access {
	path := n.FilePath(talend.MeansFile)
	if path == "" {
		return nil
	}
	access := n.accessTo(path)
	if n.Role == talend.RoleFileOutput {
		access.Writes = true
		access.Expression = n.SettingValue(talend.MeansFile)
		if box := n.Setting(talend.MeansAppend); box != nil && box.Value == "false" {
			access.Emptier = box
		}
	}
	return []Access{access}
}

// fileOperationAccesses lists them in the order in which they happen.
func (n *Node) fileOperationAccesses() (accesses []Access) {
	replace := func(path string, setting *talend.Param, deletes bool) {
		if path != "" {
			access := n.accessTo(path)
			access.Writes = true
			access.Deletes = deletes
			access.Emptier = setting
			accesses = append(accesses, access)
		}
	}
	source := n.FilePath(talend.MeansSource)
	if source != "" {
		accesses = append(accesses, n.accessTo(source))
	}
	replace(n.FilePath(talend.MeansTarget), n.Setting(talend.MeansTarget), false)
	replace(n.pathOfCopy(source), n.Setting(talend.MeansTargetFolder), false)
	if move := n.Setting(talend.MeansMove); move != nil && move.Value == "true" {
		replace(source, move, true)
	}
	replace(n.FilePath(talend.MeansDeleted), n.Setting(talend.MeansDeleted), true)
	return accesses
}

// pathOfCopy returns the file that a copy into a folder makes, or "" if that is unknown.
func (n *Node) pathOfCopy(source string) string {
	folder := n.FilePath(talend.MeansTargetFolder)
	if folder == "" {
		return ""
	}
	name := n.FilePath(talend.MeansNewName)
	if name == "" {
		name = source[strings.LastIndexAny(source, `/\`)+1:]
		if name == "" || strings.Contains(name, "}") {
			return "" // a computed part may hold the last slash
		}
	}
	return strings.TrimRight(folder, `/\`) + "/" + name
}
