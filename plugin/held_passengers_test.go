package plugin_test

import (
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
)

// The passenger sticks out of its ship's frame, and cannot give way to the ball that hits it.
func TestABlowOnAHeldPassengerGoesToItsShip(t *testing.T) {
	frozen, locked := worldgen.Set(components.Frozen, true), worldgen.Set(components.Lock, components.AxisX)
	for name, test := range map[string]struct {
		held   worldgen.Setting
		turned bool
	}{"frozen": {frozen, false}, "frozen in a turned ship": {frozen, true}, "locked in a turned ship": {locked, true}} {
		weighing := func(mass float64, b worldgen.Body) worldgen.Body {
			b.Kind = worldgen.Dynamic
			return b.With(worldgen.Set(components.Mass, mass), worldgen.Set(components.Material, components.MaterialData{}))
		}
		ship := weighing(20, worldgen.Body{Collider: components.Box(8, 8)}).With(worldgen.Set(components.Frame, components.FrameData{Area: geom.R(-40, -40, 40, 40)}))
		if test.turned {
			ship = ship.Turning(0.01, 0)
		}
		w := worldgen.Scene{Bodies: []worldgen.Body{
			ship,
			weighing(2, worldgen.Body{Pos: geom.V(36, 0), Collider: components.Box(30, 30)}).With(test.held),
			weighing(1, worldgen.Body{Pos: geom.V(80, 0), Vel: geom.V(-200, 0), Collider: components.Circle(4)}),
		}}.Build()
		w.Run(20)
		momentum := 0.0
		for _, entry := range w.Entries {
			b, _ := w.Body(entry.Entity())
			momentum += b.Mass * b.Vel.X
		}
		if !(momentum > -201 && momentum < -199) || w.Vel(0).X > -5 {
			t.Errorf("%s: the momentum went from -200 to %v, and the ship goes at %v", name, momentum, w.Vel(0))
		}
	}
}
