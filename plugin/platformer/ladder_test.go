package platformer_test

import (
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/platformer"
)

// shaft returns a ladder from a floor at y=112 to another at y=48, with the given tile at its top.
func shaft(top string) []string {
	return []string{
		"#########",
		"#.......#",
		"#.......#",
		"###" + top + "#####",
		"#..H..~.#",
		"#..H..~.#",
		"#..H..~.#",
		"#########",
	}
}

func (s *scene) climbing() bool { return s.state().Mode == platformer.Climbing }

func TestALadderLeadsUpAndDownThroughAFloor(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for _, top := range []string{"H", "T"} {
			for _, x := range []float64{56, 49, 63.5} {
				for _, vel := range []geom.Vec2{{}, v.way(500, -300)} {
					s := v.onEarth(t)
					level := s.mover(vel, shaft(top)...)
					s.spawn(x, 112).ClimbSpeed = 70 * v.pace
					s.setVel(s.hero, vel)
					s.hold(idle, 2)
					s.hold(up, 6)
					s.hold(idle, 30)
					s.nearVec("where it hangs", s.feetOn(level), geom.V(x, 112-7*v.pace))

					s.hold(up, 90)
					s.near("the height at the top", s.feetOn(level).Y, 48)
					s.hold(right, int(24/v.pace))
					s.expect(s.grounded() && !s.climbing() && s.feetOn(level).X > 70, "to step off")

					s.tuning().RunSpeed = 60
					s.until(left|down, s.climbing)
					s.hold(down, 90)
					s.near("the height at the bottom", s.feetOn(level).Y, 112)
					s.expect(s.grounded() && !s.climbing(), "to let go")
				}
			}
		}
	})
}

func TestALadderIsJumpedFromAndCaught(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onFloor(t, 8)
		s.tiles(0, 32, "H", "H", "H", "H", "H", "H", "H", "H")
		s.hold(up, 13)
		start := s.feet().Y
		s.until(up|jump, s.climbing)
		s.expect(start-s.feet().Y > 49, "the whole jump before it catches hold")
		s.hold(idle, 1)
		s.until(right, func() bool { return !s.climbing() })
		s.until(idle, s.grounded)
	})
}

func TestOnlyALadderIsClimbed(t *testing.T) {
	for x, value := range map[float64]int32{104: ladder, 56: 0} {
		s := plainly().onEarth(t)
		s.tiles(0, 0, shaft("H")...)
		s.spawn(x, 112).LadderValue = value
		s.hold(up, 10, s.mustBeGrounded)
	}
}
