package platformer_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/platformer"
)

// onRoundFeet runs a test in each variant, for shapes that are 16 px tall and have no flat sole to their edge.
func onRoundFeet(t *testing.T, test func(t *testing.T, v variant, shape components.ColliderData)) {
	t.Helper()
	for name, shape := range map[string]components.ColliderData{
		"capsule":     components.Capsule(12, 16),
		"circle":      components.Circle(8),
		"rounded box": components.RoundedBox(12, 16, 3),
		"on a ball":   components.Compound(components.Box(12, 10).Moved(geom.V(0, -3)), components.Circle(6).Moved(geom.V(0, 2))),
	} {
		t.Run(name, func(t *testing.T) { inVariants(t, func(t *testing.T, v variant) { test(t, v, shape) }) })
	}
}

// stride holds keys, and checks that the hero keeps to the ground and to its level speed on every tick.
func (s *scene) stride(held keys, ticks int) {
	s.Helper()
	last := s.feet()
	s.hold(held, ticks, s.mustBeGrounded, func() {
		s.near("the stride", math.Abs(s.feet().X-last.X), s.tuning().RunSpeed/60)
		s.expect(!s.did(platformer.Landed) && s.state().Walls == 0, "no landing and no wall")
		last = s.feet()
	})
}

func TestRoundFeetWalkUpAndDownLowLedges(t *testing.T) {
	onRoundFeet(t, func(t *testing.T, v variant, shape components.ColliderData) {
		for _, speed := range []float64{30, 120} {
			for start := 0.0; start < 2; start += 0.45 {
				s := v.onFloor(t, start)
				s.tuning().RunSpeed = speed * v.pace
				components.Collider.SetValue(s.hero, shape)
				s.block(20, 156, 400, 160)
				s.block(40, 153, 400, 156)
				s.block(60, 149, 400, 153)
				s.hold(idle, 1)
				ticks := int(120 * 60 / speed / v.pace)
				s.stride(right, ticks)
				s.near("the height at the top", s.feet().Y, 149)
				s.stride(left, ticks)
				s.hold(idle, 1)
				s.near("the height at the bottom", s.feet().Y, 160)
			}
		}
	})
}

func TestRoundFeetKeepTheirSpeedOverTheJoinsOfSlopes(t *testing.T) {
	onRoundFeet(t, func(t *testing.T, v variant, shape components.ColliderData) {
		for _, speed := range []float64{90, 240} {
			for start := 20.0; start < 24; start += 0.9 {
				s := v.onEarth(t)
				s.hill()
				s.spawn(start, 160).RunSpeed = speed * v.pace
				components.Collider.SetValue(s.hero, shape)
				s.hold(idle, 1)
				s.stride(right, int(432*60/speed/v.pace))
				s.stride(left, int(432*60/speed/v.pace))
			}
		}
	})
}

func TestRoundFeetStopAtALedgeThatIsTooHigh(t *testing.T) {
	onRoundFeet(t, func(t *testing.T, v variant, shape components.ColliderData) {
		s := v.onFloor(t, 0)
		components.Collider.SetValue(s.hero, shape)
		s.block(20, 155.5, 100, 160)
		s.hold(idle, 1)
		s.hold(right, 40, s.mustBeGrounded)
		s.near("the height", s.feet().Y, 160)
		s.expect(s.feet().X < 15, "to be at its foot")
	})
}

func TestRoundFeetRunOffACliff(t *testing.T) {
	onRoundFeet(t, func(t *testing.T, v variant, shape components.ColliderData) {
		s := v.onEarth(t)
		s.block(-100, 160, 20, 300)
		s.spawn(0, 160)
		components.Collider.SetValue(s.hero, shape)
		s.hold(idle, 1)
		s.until(right, s.airborne)
		s.near("the speed", s.state().Vel.X*v.side, s.tuning().RunSpeed)
		s.near("the speed of its fall", s.state().Vel.Y, 0)
	})
}
