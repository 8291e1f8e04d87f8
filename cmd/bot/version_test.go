package main

import (
	"runtime/debug"
	"testing"
)

func TestAPlainBuildNamesItsCommit(t *testing.T) {
	commit := []debug.BuildSetting{{Key: "vcs", Value: "git"}, {Key: "vcs.revision", Value: "0123456789abcdef0123456789abcdef01234567"}}
	for _, c := range []struct {
		module   string
		settings []debug.BuildSetting
		want     string
	}{
		{"v0.0.0-20260101000000-0123456789ab+dirty", commit, "v0.0.0-20260101000000-0123456789ab+dirty"},
		{"v1.2.0", commit, "v1.2.0 0123456789ab"},
		{"(devel)", commit, "dev 0123456789ab"},
		{"(devel)", nil, "dev"},
	} {
		if got := builtVersion(&debug.BuildInfo{Main: debug.Module{Version: c.module}, Settings: c.settings}); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
