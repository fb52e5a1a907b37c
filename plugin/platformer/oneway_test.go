package platformer_test

import (
	"slices"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/platformer"
)

func TestARisingOneWayPlatformCatchesAndCarries(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for _, speed := range []float64{60, 240, 960} {
			// Aboard, falling on to it, and overtaken while rising.
			for _, start := range []struct{ feet, rise float64 }{{160, speed * v.pace}, {100, 0}, {159.5, 30}} {
				s := v.onEarth(t)
				lift := s.platform(-24, 160, 24, 164, geom.V(0, -speed*v.pace), components.OneWayPlatform)
				s.spawn(0, start.feet)
				s.setVel(s.hero, geom.V(0, -start.rise))
				s.until(idle, s.grounded)
				s.hold(idle, 120, s.mustBeGrounded, func() { s.nearVec("the place on the lift", s.feetOn(lift), geom.V(0, -2)) })
				s.expect(s.state().Ground == s.physics.ID(lift.Entity()), "the lift to be named as the ground")
			}
		}
	})
}

func TestAOneWayTileCatchesOnlyAJumpThatClearsIt(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for _, short := range []float64{8, 2, 0.25, -0.25} {
			s := v.onFloor(t, 8)
			s.tiles(0, 110-short, "=")
			s.hold(idle, 1)
			flight, rest := 40, 160.0
			if short < 0 {
				flight, rest = 22, 110.25
			}
			for tick := 1; tick < flight; tick++ {
				s.hold(jump, 1, s.mustBeAirborne)
				s.near("the height", 160-s.feet().Y, freeArc(tick))
			}
			s.hold(jump, 5, s.mustBeGrounded)
			s.near("where it lands", s.feet().Y, rest)
		}
	})
}

func TestADropPassesOneLedge(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onEarth(t)
		for _, top := range []float64{96, 104, 112} {
			s.tiles(0, top, "====")
		}
		s.spawn(16, 96)
		crate := s.crate(30, 96)
		s.hold(idle, 20)
		s.hold(down|jump, 1)
		s.expect(s.state().Events == platformer.Dropped, "a drop and no jump")
		s.hold(down|jump, 60)
		s.nearVec("the place", s.feet(), geom.V(16, 104))
		s.nearVec("the crate's place", s.at(crate), geom.V(30, 88))
	})
}

func TestDownWithJumpIsAJumpWhereThereIsNoDrop(t *testing.T) {
	for name, c := range map[string]struct {
		floor string
		drops bool
	}{"half on solid ground": {"=#", true}, "with drops turned off": {"==", false}} {
		t.Run(name, func(t *testing.T) {
			s := plainly().onEarth(t)
			s.tiles(0, 160, c.floor)
			s.spawn(14, 160).DropsThrough = c.drops
			s.hold(idle, 1)
			s.near("the jump", s.peak(down|jump), 50)
		})
	}
}

func TestAJumpThroughAOneWayLedgeBesideAWall(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onEarth(t)
		s.tiles(0, 0, append(slices.Repeat([]string{"..#"}, 8), "==#", "..#", "###")...)
		s.spawn(26, 160)
		s.hold(right, 3)
		s.near("the jump", s.peak(right|jump), 50)
		s.nearVec("where it lands", s.feet(), geom.V(26, 128))
	})
}
