package platformer_test

import (
	"strings"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/platformer"
)

func TestGroundAndAirHaveTheirOwnAccelerations(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onFloor(t, 0)
		tuning := s.tuning()
		tuning.RunAccel, tuning.RunBrake, tuning.AirAccel, tuning.AirBrake = 600, 300, 120, 60
		s.hold(idle, 1)
		for _, leg := range []struct {
			held  keys
			ticks int
			speed float64
		}{{right, 6, 60}, {idle, 2, 50}, {jump, 1, 45}, {jump | right, 5, 55}, {jump, 5, 50}, {jump | left, 5, 40}, {right, 120, 120 * v.pace}} {
			s.hold(leg.held, leg.ticks)
			s.near("the speed", s.state().Vel.X*v.side, leg.speed)
		}
	})
}

func TestAHalfLeanRunsAtHalfSpeed(t *testing.T) {
	s := plainly().onFloor(t, 0)
	platformer.Input.SetValue(s.hero, platformer.InputData{Move: geom.V(-0.5, 0)})
	s.physics.Step()
	s.physics.Step()
	s.nearVec("the velocity", s.state().Vel, geom.V(-60, 0))
	s.nearVec("the facing", s.state().Facing, geom.V(-1, 0))
}

func TestIceIsSlippery(t *testing.T) {
	skid := func(floor string, fullGrip float64) float64 {
		s := plainly().onEarth(t)
		s.tiles(0, 160, strings.Repeat(floor, 40))
		*s.spawn(8, 160) = platformer.DefaultTuning()
		s.tuning().FullGrip = fullGrip
		s.hold(right, 60)
		start := s.feet().X
		s.hold(idle, 120)
		return s.feet().X - start
	}
	if wood, ice, studded := skid("#", 0.25), skid("i", 0.25), skid("i", 0); ice < 5*wood || studded-wood > tolerance {
		t.Errorf("it skids %v px on wood, %v on ice, and %v on ice with FullGrip 0", wood, ice, studded)
	}
}

func TestAConveyorCarriesItAndItsJump(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onEarth(t)
		s.tiles(0, 160, strings.Repeat(">", 40))
		s.spawn(200, 160)
		s.hold(idle, 31)
		s.nearVec("the place", s.feet(), geom.V(230, 160))
		s.nearVec("the velocity on the belt", s.state().Vel, geom.Vec2{})
		s.hold(left, 10)
		s.hold(jump, 40)
		s.nearVec("the place after a walk and a jump", s.feet(), geom.V(280-20*v.pace, 160))
	})
}

func TestItStandsUpAfterGravityTurnsOver(t *testing.T) {
	s := plainly().onEarth(t)
	s.tiles(0, 0, room(4, 6)...)
	s.spawn(32, 80, components.GravityScale)
	s.hold(crouch, 2)
	components.GravityScale.SetValue(s.hero, -1)
	s.hold(crouch, 60)
	s.expect(s.state().Crouching && s.grounded(), "to crouch on the ceiling")
	s.hold(idle, 1)
	s.expect(!s.state().Crouching && s.grounded(), "to stand on the ceiling")
	s.nearVec("the place", s.at(s.hero), geom.V(32, 24))
}

func TestCrouchingLeavesOtherShapesAlone(t *testing.T) {
	s := plainly().onFloor(t, 0)
	s.hold(crouch, 2)
	capsule := components.Capsule(12, 16)
	components.Collider.SetValue(s.hero, capsule)
	for _, held := range []keys{crouch, idle} {
		s.hold(held, 3)
		s.expect(!s.state().Crouching && components.Collider.GetValue(s.hero) == capsule, "the game's own shape")
	}
}

func TestACapsuleRunsOverHills(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onEarth(t)
		s.hill()
		*s.spawn(20, 160) = platformer.DefaultTuning()
		s.tuning().RunSpeed *= v.pace
		components.Collider.SetValue(s.hero, components.Capsule(12, 16))
		s.hold(idle, 1)
		ticks := s.until(right, func() bool { s.mustBeGrounded(); return s.feet().X > 470 })
		s.expect(float64(ticks) < 225/v.pace+12, "to lose no time")
	})
}
