package scenes_test

import (
	"testing"

	"github.com/ballast/ballast/internal/test/scenes"
	"github.com/ballast/ballast/plugin"
)

// The pyramid is large enough for workers to share each colour, and it is struck, so that its contacts come and go.
func TestWorkersChangeNoBitOfALargePile(t *testing.T) {
	s := scenes.Smash(1300)
	s.Bodies[len(s.Bodies)-1].Vel.X *= 4
	alone, shared := s.Build(plugin.Config{Workers: 1}), s.Build(plugin.Config{Workers: 2})
	for tick := range 12 {
		alone.Run(1)
		shared.Run(1)
		if alone.Physics.Checksum() != shared.Physics.Checksum() {
			t.Fatalf("they differ on tick %d", tick)
		}
	}
}
