package platformer_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

func TestItDoesNotCreepOnASlope(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for feet, rows := range map[float64][]string{17: {"..ab", "ab##"}, 2: {"./##", "/###"}} {
			for _, vel := range []geom.Vec2{{}, v.way(60, 0), v.way(-40, 60)} {
				s := v.onEarth(t)
				slope := s.mover(vel.Scale(v.pace), rows...)
				s.spawn(24, feet)
				s.setVel(s.hero, vel.Scale(v.pace))
				s.hold(idle, 1) // before the controller takes hold
				start := s.feetOn(slope)
				s.hold(idle, 600, s.mustBeGrounded, func() { s.nearVec("the place on the slope", s.feetOn(slope), start) })
			}
		}
	})
}

// ramp is a 1:1 slope from (0, 320) up to (320, 0).
func (s *scene) ramp() {
	rows := make([]string, 20)
	for row := range rows {
		rows[row] = ".................../###################"[row : row+20]
	}
	s.tiles(0, 0, rows...)
}

func TestALandingOnASlopeDoesNotSkid(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for held, speed := range map[keys]float64{right: 120 * v.pace, idle: 0} {
			for height := 20.0; height < 27; height += 0.7 {
				for _, accel := range []float64{atOnce, 0} {
					s := v.onEarth(t)
					s.ramp()
					tuning := s.spawn(50, 264-height*v.pace)
					tuning.RunAccel, tuning.RunBrake, tuning.AirAccel, tuning.AirBrake, tuning.FallSpeed = accel, accel, accel, accel, 400*v.pace
					s.setVel(s.hero, v.way(speed, 400*v.pace))
					for tick := 1.0; tick <= 30; tick++ {
						s.hold(held, 1)
						s.near("x", s.feet().X, 50+speed*tick/60)
					}
					s.mustBeGrounded()
					s.near("y", s.feet().Y, 314-s.feet().X)
				}
			}
		}
	})
}

func (s *scene) hill() {
	s.tiles(0, 80,
		"............/####\\..............",
		".........../######\\.............",
		"........../########\\............",
		"........ab##########\\...........",
		"......ab#############\\..........",
		"################################")
}

// clearance returns how far the hero's feet are above what is under them.
func (s *scene) clearance() float64 {
	hit, found := s.physics.ShapeCast(components.Collider.Get(s.hero).Turned(s.tilt()), components.Pos.GetValue(s.hero), geom.V(0, 500).Rotate(s.tilt()), plugin.Filter{As: s.hero.Entity()})
	s.expect(found, "something below")
	return hit.Distance
}

func TestItRunsOverTheJoinsOfSlopes(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for start := 20.0; start < 24; start += 0.5 {
			s := v.onEarth(t)
			s.hill()
			s.spawn(start, 160).RunSpeed = 240 * v.pace
			s.hold(idle, 1)
			stride := 4 * v.pace
			for _, held := range []keys{right, left} {
				last, above := s.feet(), 0
				s.hold(held, int(432/stride), s.mustBeGrounded, func() {
					s.near("the stride", math.Abs(s.feet().X-last.X), stride)
					if last = s.feet(); s.clearance() > tolerance {
						above++
					}
					s.expect(s.clearance() <= stride+tolerance && !s.did(platformer.Landed), "to keep to the ground")
				})
				s.expect(above <= 3, "to be off the surface for no more than a tick at each crest")
			}
			s.nearVec("the end", s.feet(), geom.V(start, 160))
		}
	})
}

func TestAJumpFromASlopeIsNotSnappedBack(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onEarth(t)
		s.ramp()
		s.spawn(20, 294).RunSpeed = 240 * v.pace
		s.hold(right, 5, s.mustBeGrounded)
		s.hold(right|jump, 12, s.mustBeAirborne)
		s.expect(s.clearance() > 8, "to get well clear")
	})
}

func TestWithoutSnappingItFliesOffACrest(t *testing.T) {
	s := plainly().onEarth(t)
	s.hill()
	s.spawn(20, 160).SnapDistance = 0
	s.hold(idle, 1)
	s.until(right, s.airborne)
	s.hold(right, 8, s.mustBeAirborne)
	s.expect(s.feet().Y < 80, "to be above the top")
}

func TestASteepSlopeIsAWall(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onEarth(t)
		s.ramp()
		s.block(-200, 320, 0, 336)
		s.spawn(-31, 320).MaxSlope = 0.5
		s.hold(right, 60, s.mustBeGrounded)
		s.nearVec("the place", s.feet(), geom.V(-6, 320))

		s.hold(right|jump, 200)
		s.nearVec("the place after a jump at it", s.feet(), geom.V(-6, 320))
	})
}

func TestLowLedgesAreWalkedUpAndDown(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for _, start := range []float64{0, 0.7, 14} { // the last is against the first step
			s := v.onFloor(t, start)
			s.block(20, 156, 400, 160)
			s.block(40, 153, 400, 156)
			s.block(60, 149, 400, 153)
			s.hold(idle, 1)
			s.hold(right, int(60/v.pace), s.mustBeGrounded, func() { s.near("the speed", s.state().Vel.X*v.side, 120*v.pace) })
			s.nearVec("the place at the top", s.feet(), geom.V(start+120, 149))
			s.hold(left, int(66/v.pace), s.mustBeGrounded)
			s.hold(idle, 1)
			s.nearVec("the place at the bottom", s.feet(), geom.V(start-12, 160))
		}
	})
}

func TestALedgeStopsItIfTooHighOrTooTight(t *testing.T) {
	for name, c := range map[string]struct{ top, roof, step float64 }{
		"too high":   {155.9, 0, 4},
		"no room":    {157, 142, 4},
		"turned off": {159, 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			s := plainly().onFloor(t, 0)
			s.tuning().StepHeight = c.step
			s.block(20, c.top, 100, 160)
			s.block(-50, c.roof-16, 100, c.roof)
			s.hold(right, 30, s.mustBeGrounded)
			s.nearVec("the place", s.feet(), geom.V(14, 160))
		})
	}
}
