package platformer_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

// able returns a scene with a long floor at y=160, and a hero with the default tuning and an Ability who has had a tick.
func (v variant) able(t testing.TB, x, feet float64, extra ...donburi.IComponentType) *scene {
	s := v.onEarth(t)
	s.tiles(-1600, 160, strings.Repeat("#", 300))
	*s.spawn(x, feet, append(extra, platformer.Ability)...) = platformer.DefaultTuning()
	s.hold(idle, 1)
	return s
}

func (s *scene) ability() *platformer.AbilityData { return platformer.Ability.Get(s.hero) }

func (s *scene) dash(x, y, ticks float64) {
	*s.ability() = platformer.AbilityData{Ticks: ticks, Takes: platformer.Run | platformer.Fall, Vel: s.way(x, y)}
}

func (s *scene) mustBeWalking() {
	s.Helper()
	s.expect(s.state().Mode == platformer.Walking, "to be walking")
}

func TestADashHoldsItsVelocityAndHandsItBack(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for _, vel := range []geom.Vec2{{X: 420}, {X: 300, Y: -300}, {Y: -360}, {X: -300, Y: 300}} {
			s := v.able(t, 0, 0)
			start := s.feet()
			s.dash(vel.X, vel.Y, 10)
			s.hold(left|down, 10, s.mustBeWalking)
			s.nearVec("the way", s.feet().Sub(start), vel.Scale(10.0/60))
			s.expect(*s.ability() == platformer.AbilityData{} && s.state().Facing == geom.V(1, 0), "the ability to be spent, with no turning round")

			s.hold(idle, 1)
			change := s.state().Vel.Sub(v.way(vel.X, vel.Y))
			s.expect(math.Abs(change.X) < 500.0/60+tolerance && change.Y > 15 && change.Y < 20, fmt.Sprint("one tick's braking and gravity, not ", change))
		}
	})
}

func TestADashFollowsTheGround(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.able(t, -40, 160)
		s.block(-20, 157, 0, 160)
		s.hill()
		s.dash(480, 0, 60)
		s.hold(idle, 60, s.mustBeGrounded)
		s.nearVec("the place", s.feet(), geom.V(440, 160))
	})
}

func TestADashLeavesTheGroundUpwardsAndOverAnEdge(t *testing.T) {
	s := plainly().able(t, 0, 160)
	s.dash(0, -120, 30)
	s.hold(idle, 30, s.mustBeAirborne)
	s.near("the height", s.feet().Y, 100)

	s.block(-10, 100, 10, 110)
	s.until(idle, s.grounded)
	s.dash(300, 0, 20)
	s.hold(idle, 20)
	s.nearVec("the place", s.feet(), geom.V(100, 100))
}

func TestNoGravityScaleMakesAJetpackOfADash(t *testing.T) {
	s := plainly().able(t, 0, 160, components.GravityScale)
	components.GravityScale.SetValue(s.hero, 0)
	s.dash(300, 0, 10)
	s.hold(up, 10, s.mustBeWalking, s.mustBeGrounded)
	components.GravityScale.SetValue(s.hero, 1)
	s.hold(idle, 1, s.mustBeWalking, s.mustBeGrounded, func() { s.expect(!s.did(platformer.Landed), "no landing") })
}

func TestEachControlIsTakenAlone(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.able(t, 0, 0)
		*s.ability() = platformer.AbilityData{Ticks: 30, Takes: platformer.Fall, Vel: v.way(999, 30)}
		s.hold(right, 30)
		s.nearVec("a glide", s.state().Vel, v.way(120, 30))

		s = v.able(t, 0, 160)
		*s.ability() = platformer.AbilityData{Ticks: 60, Takes: platformer.Run, Vel: v.way(200, -999)}
		s.near("the jump of a runner", s.peak(left|jump), 52)
		s.near("its speed", s.state().Vel.X*v.side, 200)

		s = v.able(t, 0, 160)
		*s.ability() = platformer.AbilityData{Ticks: 20, Takes: platformer.Jump}
		s.hold(right|jump, 18, s.mustBeGrounded)
		s.near("the speed with no jump", s.state().Vel.X*v.side, 120)
		s.hold(idle, 1)
		s.hold(jump, 2)
		s.expect(s.did(platformer.Jumped), "a late press to wait for the end")
	})
}

func TestAFreeCharacterFliesAsACrateDoes(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.able(t, 0, 0)
		crate := s.crate(-500, 0)
		s.hold(idle, 1)
		s.setVel(s.hero, v.way(300, -200))
		s.setVel(crate, v.way(300, -200))
		apart := s.feetOn(crate)
		*s.ability() = platformer.AbilityData{Ticks: 30, Takes: platformer.Run | platformer.Fall, Free: true}
		s.hold(left, 30)
		s.nearVec("the place beside the crate", s.feetOn(crate), apart)
	})
}

func TestItMovesWithWhatItHoldsAndJumpsFromIt(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.able(t, 0, 0)
		hook := s.platform(-4, -200, 4, -196, v.way(60, -30))
		s.hold(idle, 1)
		*s.ability() = platformer.AbilityData{Ticks: 1e9, Takes: platformer.Run | platformer.Fall, On: s.physics.ID(hook.Entity())}
		start := s.feetOn(hook)
		s.hold(left, 60)
		s.nearVec("the place", s.feetOn(hook), start)

		s.hold(jump, 1)
		s.expect(s.did(platformer.Jumped) && *s.ability() == platformer.AbilityData{}, "to jump off")
		s.hold(jump, 19)
		s.nearVec("the top of the jump", s.feetOn(hook), start.Sub(geom.V(0, 52)))

		*s.ability() = platformer.AbilityData{Ticks: 1e9, Takes: platformer.Fall, On: s.physics.ID(hook.Entity())}
		s.world.Remove(hook.Entity())
		s.until(idle, s.grounded)
	})
}

func TestTheGameMakesItJump(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.able(t, 0, 0)
		s.hold(jump, 15)
		s.ability().Jump = true
		s.near("a jump from thin air", s.peak(jump), 52)

		*s.ability() = platformer.AbilityData{Ticks: 5, Takes: platformer.Jump, Jump: true}
		s.hold(idle, 1)
		s.expect(s.did(platformer.Jumped) && !s.ability().Jump && s.ability().Ticks == 4, "one jump, though the button is taken")
	})
}

func TestAirJumpsAreRefilled(t *testing.T) {
	s := plainly().able(t, 0, -500)
	s.tuning().AirJumps, s.tuning().BufferTicks = 1, 0
	for i, want := range []bool{true, false, true, false} {
		if i == 2 {
			s.state().RefillAirJumps()
		}
		s.hold(idle, 3)
		s.hold(jump, 1)
		s.expect(s.did(platformer.AirJumped) == want, fmt.Sprint("press ", i, " to jump: ", want))
	}
}

func TestADashWithoutGravityTakesBothAxes(t *testing.T) {
	for _, mode := range []platformer.Mode{platformer.Jetpack, platformer.TopDown} {
		s := plainly().inSpace(t)
		s.spawn(0, 0, platformer.Ability).InSpace = mode
		s.hold(idle, 1)
		s.dash(240, -180, 10)
		s.hold(left, 10)
		s.nearVec("the place", s.feet(), geom.V(40, -30))
	}
}

func TestADashLetsGoOfALadder(t *testing.T) {
	s := plainly().able(t, 8, 160)
	s.tuning().LadderValue = ladder
	s.tiles(0, 96, "HHH", "HHH", "HHH", "HHH")
	s.hold(up, 20)
	s.expect(s.state().Mode == platformer.Climbing, "to climb")
	s.dash(120, 0, 10)
	s.hold(up, 10, s.mustBeWalking)
}

func TestABadAbilityIsNamedAndLeftAlone(t *testing.T) {
	for field, bad := range map[string]platformer.AbilityData{
		"Ticks": {Ticks: math.NaN()}, "Vel": {Ticks: 1, Vel: geom.V(0, math.Inf(1))}, "Takes": {Ticks: 1, Takes: 8},
	} {
		s := plainly().able(t, 0, 160)
		*s.ability() = bad
		s.hold(right, 3)
		faults := s.physics.Faults()
		s.expect(len(faults) == 1 && strings.Contains(faults[0].Error(), field+" is "), fmt.Sprint("a fault for ", field, ", not ", faults))
		s.nearVec("the place", s.feet(), geom.V(0, 160))
	}
}

func TestRandomAbilitiesShapesAndTimeScalesStayOutOfTiles(t *testing.T) {
	shapes := []components.ColliderData{components.Capsule(12, 16), components.Circle(7), components.RoundedBox(12, 16, 2), withHurtbox()}
	for seed := range uint64(16) {
		p, s := newPlayer(seed), plainly().onEarth(t)
		level := s.physics.ID(s.tiles(0, 0, p.level()...).Entity())
		*s.spawn(24, 32, platformer.Ability) = allAids()
		components.Collider.SetValue(s.hero, shapes[seed%4])
		for range 800 {
			switch p.IntN(60) {
			case 0, 1:
				*s.ability() = platformer.AbilityData{
					Ticks: 20 * p.Float64(), Takes: platformer.Controls(p.IntN(8)), Vel: geom.V(p.NormFloat64(), p.NormFloat64()).Scale(300),
					Free: p.IntN(3) == 0, On: level * components.ID(p.IntN(2)), Jump: p.IntN(4) == 0,
				}
			case 2:
				s.must(s.physics.SetTimeScale([...]float64{1, 1, 0.3, 0.0004, 2}[p.IntN(5)]))
			}
			s.hold(p.next(), 1)
			solid := components.Collider.Get(s.hero).Parts()[0]
			for _, hit := range s.physics.Overlap(nil, solid, components.Pos.GetValue(s.hero), plugin.Filter{As: s.hero.Entity(), SkipOneWay: true}) {
				s.expect(hit.Distance > -tolerance, fmt.Sprint("with the seed ", seed, " to be out of the tiles, not in by ", -hit.Distance))
			}
			s.expect(len(s.physics.Faults()) == 0 && s.state().Vel.Len() < 2500, fmt.Sprint("with the seed ", seed, " no fault and no launch"))
			s.expect(s.state().Crouching || components.Collider.GetValue(s.hero) == shapes[seed%4], "its own shape")
		}
	}
}

func TestItCannotHoldOnToItselfOrItsLoad(t *testing.T) {
	s := plainly().able(t, 0, 0)
	load := s.crate(0, -20)
	s.physics.Join(s.hero, load).Fixed()
	s.hold(idle, 1)
	for _, held := range []*donburi.Entry{s.hero, load} {
		s.dash(0, -100, 60)
		s.ability().On = s.physics.ID(held.Entity())
		s.hold(idle, 5)
		s.expect(s.ability().Ticks == 0 && s.state().Vel.Y > 0, "to fall")
	}
}
