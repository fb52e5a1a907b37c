package repotest_test

import (
	"testing"

	"github.com/ballast/ballast/internal/test/repotest"
)

// A game pays only for what it uses: a server links no graphics, and a single-player game no WebRTC.
func TestImportsRunOneWay(t *testing.T) {
	rules := []struct {
		dependency string
		onlyIn     []string
	}{
		{repotest.Ebitengine, []string{"demo", "plugin/debugdraw", "ldtk/render"}},
		{"github.com/pion", []string{"demo", "plugin/netplay/webrtc"}},
		{repotest.Module + "/ldtk", []string{"demo", "cmd", "ldtk", "internal/ldtk/ldtkinspect", "internal/ldtk/ldtkpaint", "internal/test/ldtktest"}},
		{repotest.Module + "/demo", []string{"demo"}},
	}
	for _, platform := range [][]string{nil, {"GOOS=js", "GOARCH=wasm"}} {
		for _, p := range repotest.Packages(t, platform...) {
			for _, rule := range rules {
				if p.Links(rule.dependency) && !p.In(rule.onlyIn...) {
					t.Errorf("%s links %s, which only %v may %v", p.ImportPath, rule.dependency, rule.onlyIn, platform)
				}
			}
		}
	}
}
