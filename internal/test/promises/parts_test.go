package promises_test

import (
	"fmt"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
)

// A collider that is one primitive takes a shorter way through the engine than any other.
func TestABodyMovesTheSameWithAPartThatMeetsNothing(t *testing.T) {
	const cols, rows = 8, 8
	withIdlePart := func(b worldgen.Body) worldgen.Body {
		if b.Kind == worldgen.Dynamic {
			b.Collider = components.Compound(b.Collider, components.Box(1, 1).AsHull())
		}
		return b
	}
	property{seeds: 60, keep: 1, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		s.Config.Gravity = geom.V(0, 900)
		s.Add(worldgen.Body{Collider: components.Box(cols*tile, tile), Pos: geom.V(cols*tile/2, rows*tile)})
		for range 16 {
			crowded := geom.R(3*tile, 4*tile, 5*tile, (rows-1)*tile)
			s.Add(worldgen.Body{Kind: worldgen.Dynamic, Pos: r.Point(crowded), Vel: r.Vec(600), Collider: r.Rounded(6, 20)})
		}
		return s
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		primitives, compounds := s.Build(), s.Map(withIdlePart).Build()
		for range 30 {
			primitives.Step()
			compounds.Step()
			for i := range s.Bodies {
				if primitives.Pos(i) != compounds.Pos(i) {
					return fmt.Errorf("on tick %d body %d is at %v, but with the part at %v", primitives.Tick(), i, primitives.Pos(i), compounds.Pos(i))
				}
			}
		}
		return nil
	}}.test(t)
}
