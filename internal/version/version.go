// Package version says which tlint this is, however it was built.
package version

import (
	"cmp"
	"runtime/debug"
	"strings"
)

// release is set by the linker: -X tlint/internal/version.release=1.2.0.
var release string

// String returns the version without a leading "v": the release's, else the one that Go
// derived from the module or its Git tags, else "devel" with the commit, if that is known.
func String() string {
	build, _ := debug.ReadBuildInfo()
	return describe(release, cmp.Or(build, &debug.BuildInfo{}))
}

func describe(release string, build *debug.BuildInfo) string {
	if known := cmp.Or(release, build.Main.Version); known != "" && known != "(devel)" {
		return strings.TrimPrefix(known, "v")
	}
	var commit, dirty string
	for _, setting := range build.Settings {
		switch {
		case setting.Key == "vcs.revision":
			commit = "+" + setting.Value[:min(12, len(setting.Value))]
		case setting.Key == "vcs.modified" && setting.Value == "true":
			dirty = ".dirty"
		}
	}
	if commit == "" {
		return "devel"
	}
	return "devel" + commit + dirty
}
