package version

import (
	"runtime/debug"
	"testing"
)

func TestDescribe(t *testing.T) {
	commit := debug.BuildSetting{Key: "vcs.revision", Value: "0123456789abcdef0123"}
	modified := debug.BuildSetting{Key: "vcs.modified", Value: "true"}
	for _, test := range []struct {
		release, module string
		settings        []debug.BuildSetting
		want            string
	}{
		{"1.2.0", "v1.1.0", []debug.BuildSetting{commit}, "1.2.0"},
		{"", "v1.1.0", []debug.BuildSetting{commit}, "1.1.0"},
		{"", "(devel)", []debug.BuildSetting{commit}, "devel+0123456789ab"},
		{"", "(devel)", []debug.BuildSetting{commit, modified}, "devel+0123456789ab.dirty"},
		{"", "(devel)", []debug.BuildSetting{modified}, "devel"},
		{"", "", nil, "devel"},
	} {
		build := &debug.BuildInfo{Main: debug.Module{Version: test.module}, Settings: test.settings}
		if got := describe(test.release, build); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
