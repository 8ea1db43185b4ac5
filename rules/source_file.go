package rules

import (
	"path"
	"slices"
	"strings"

	"tlint/code"
	"tlint/flow"
	"tlint/talend"
)

// removedFile returns the file or files that a component deletes or moves, and which it does; or "".
func removedFile(node *flow.Node) (selection, verb string) {
	if node.Role != talend.RoleFileOperation {
		return "", ""
	}
	if move := node.Setting(talend.MeansMove); move != nil && move.Value == "true" {
		return node.FileSelection(talend.MeansSource), "moves"
	}
	return node.FileSelection(talend.MeansDeleted), "deletes"
}

// loadedFile is a file whose rows the job stores.
type loadedFile struct {
	reader  *flow.Node
	writers []*flow.Node
}

// loadedFiles returns, by selection, the files that the normal path loads and that the job did not make itself.
func loadedFiles(job *flow.Job) map[string][]loadedFile {
	files := map[string][]loadedFile{}
	for reader := range job.Running(talend.RoleFileInput) {
		selection := reader.FileSelection(talend.MeansFile)
		if selection == "" || reader.InHandler() || reader.Subjob.FeedsLookup() {
			continue
		}
		file := loadedFile{reader: reader}
		for node := range reader.MainFlow() {
			if node.Role.WritesRows() {
				file.writers = append(file.writers, node)
			}
		}
		if len(file.writers) > 0 {
			files[selection] = append(files[selection], file)
		}
	}
	return files
}

// isWorkingCopy reports whether the job writes, fetches, copies or unpacks a file before it reads it, and so can again.
func isWorkingCopy(reader *flow.Node) bool {
	selection := reader.FileSelection(talend.MeansFile)
	for maker := range reader.Job.Running(talend.RoleFileOutput, talend.RoleFileOperation, talend.RoleRequest, talend.RoleCommand, talend.RoleUtility, talend.RoleRunJob) {
		if maker.Is(talend.Deletes) || !maker.Precedes(reader) && (maker.Subjob != reader.Subjob || maker.Role == talend.RoleFileOutput) {
			continue
		}
		if _, verb := removedFile(maker); verb == "moves" {
			continue // what is moved has no other copy
		}
		if namesFileFrom(reader, maker) || slices.ContainsFunc(maker.Params, func(param talend.Param) bool { return holdsPlaceOf(param, selection) }) {
			return true
		}
	}
	return false
}

// holdsPlaceOf reports whether a setting names a file, its folder, or a file beside the ones that a mask picks.
func holdsPlaceOf(param talend.Param, selection string) bool {
	if param.Field != talend.Expression {
		return false
	}
	place := strings.TrimRight(code.Template(param.Value), "/")
	if len(place) < 2 {
		return false
	}
	folder, name := path.Split(selection)
	return place == selection || strings.HasPrefix(selection, place+"/") || strings.ContainsAny(name, "*?") && strings.HasPrefix(place, folder)
}

// fileOutputs returns the outputs of the normal path that write a flow of rows to a file with a known name.
func fileOutputs(job *flow.Job) []*flow.Node {
	return slices.DeleteFunc(rowWriters(job), func(writer *flow.Node) bool {
		return writer.Role != talend.RoleFileOutput || writer.FilePath(talend.MeansFile) == ""
	})
}
