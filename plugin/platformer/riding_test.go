package platformer_test

import (
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/platformer"
)

func TestAReversingPlatformKeepsItsRider(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for period, vel := range map[int]geom.Vec2{60: v.way(0, 180), 45: v.way(90, 0), 7: v.way(200, -150)} {
			for _, accel := range []float64{atOnce, 100} {
				s := v.onEarth(t)
				lift := s.platform(-48, 160, 48, 168, vel.Scale(v.pace))
				tuning := s.spawn(-30, 160)
				tuning.RunBrake = accel
				s.setVel(s.hero, vel.Scale(v.pace))
				for range 900 / period {
					s.hold(idle, period, s.mustBeGrounded, func() { s.nearVec("the place on it", s.feetOn(lift), geom.V(-30, -4)) })
					s.setVel(lift, s.vel(lift).Neg())
				}
				s.setVel(lift, geom.Vec2{})
				s.hold(right, 10, s.mustBeGrounded)
				s.nearVec("the place after a walk", s.feetOn(lift), geom.V(-30+20*v.pace, -4))
			}
		}
	})
}

func TestAMovingTilemapPlaysLikeAParkedOne(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		path := func(vel geom.Vec2) (s *scene, places []geom.Vec2) {
			s = v.onEarth(t)
			ship := s.mover(vel, room(20, 8)...)
			s.spawn(40, 112)
			s.setVel(s.hero, vel)
			note := func() { places = append(places, s.feetOn(ship)) }
			s.hold(right, 60, note)
			s.hold(right|jump, 25, note)
			s.hold(left, 35, note)
			return s, places
		}
		_, want := path(geom.Vec2{})
		for _, vel := range []geom.Vec2{v.way(0, -120), v.way(600, 0), v.way(3000, -3000), v.way(-500, 3000)} {
			s, got := path(vel.Scale(v.pace))
			for i := range want {
				s.nearVec("a place on the path", got[i], want[i])
			}
		}
	})
}

func TestAPlatformGivesItsSpeedToAJump(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for _, keeps := range []bool{true, false} {
			s := v.onEarth(t)
			vel := v.way(90, -30).Scale(v.pace)
			s.platform(-48, 160, 48, 168, vel)
			s.spawn(0, 160).KeepsMomentum = keeps
			s.setVel(s.hero, vel)
			s.hold(idle, 5)
			s.hold(jump, 1)
			start, want := s.feet(), geom.V(0, freeArc(1)-freeArc(3))
			if s.hold(jump, 2); keeps {
				want = want.Add(geom.V(3, -1).Scale(v.pace))
			}
			s.nearVec("the way covered", s.feet().Sub(start), want)
		}
	})
}

func TestACrushIsReportedOnceTheGapIsTooSmall(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		watch := func(s *scene, size float64, gap func() float64, inside func() bool) {
			events := 0
			s.until(idle, func() bool {
				if s.did(platformer.Crushed) {
					events++
				}
				s.expect(inside(), "the level to win")
				s.expect(gap() < tolerance || s.state().Crushed == (gap() < size-tolerance), "a crush in a small gap, and only there")
				return gap() < tolerance
			})
			s.expect(events == 1, "one event")
		}
		s := v.onFloor(t, 0)
		press := s.platform(-24, 108, 24, 124, geom.V(0, 60*v.pace))
		watch(s, 16, func() float64 { return 152 - s.at(press).Y }, func() bool { return s.feet().Y <= 160+tolerance })

		s = v.onFloor(t, 20)
		s.tiles(32, 112, "#", "#", "#")
		press = s.platform(-20, 112, -4, 160, v.way(60*v.pace, 0))
		watch(s, 12, func() float64 { return 24 - s.at(press).X }, func() bool { return s.feet().X <= 26+tolerance })
	})
}

func TestAMovingWallPushesWithoutSlowingAFall(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for _, mode := range []platformer.Mode{platformer.Walking, platformer.Jetpack, platformer.TopDown} {
			s, gravity := v.onEarth(t), 900.0
			if mode != platformer.Walking {
				s, gravity = v.inSpace(t), 0
			}
			s.platform(-26, -100, -10, 2000, v.way(90*v.pace, 0))
			tuning := s.spawn(0, 0)
			if tuning.FallSpeed = 0; mode == platformer.TopDown {
				tuning.InSpace = mode
			}
			tuning.OnDeck = tuning.InSpace
			for tick := 1.0; tick <= 60; tick++ {
				s.hold(idle, 1)
				s.nearVec("the place", s.feet(), geom.V(max(1.5*v.pace*tick-4, 0), gravity*tick*(tick+1)/7200))
			}
			s.expect(s.state().Mode == mode, mode.String())
		}
	})
}

func TestItPushesCratesAndRidesThem(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onFloor(t, 0)
		*s.tuning() = platformer.DefaultTuning()
		s.tiles(96, 144, "#")
		crate := s.crate(20, 160)
		s.hold(right, 200, s.mustBeGrounded, func() { s.expect(!s.state().Crushed, "no crush") })
		s.nearVec("the crate's place", s.at(crate), geom.V(88, 152))
		s.nearVec("the place", s.feet(), geom.V(74, 160))

		s = v.onEarth(t)
		s.tiles(0, 160, ">>>>>>>>>>>>")
		crate = s.crate(8, 160)
		s.spawn(8, 144)
		s.hold(idle, 60, s.mustBeGrounded)
		on := s.feetOn(crate)
		s.hold(idle, 60, s.mustBeGrounded)
		s.nearVec("the place on the crate", s.feetOn(crate), on)
		s.expect(s.feet().X > 100, "to be carried")
	})
}

func TestKnockbackIsNotSnappedAway(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		vel := v.way(-200, -90)
		for _, knock := range []func(s *scene){
			func(s *scene) { s.setVel(s.hero, vel) },
			func(s *scene) { s.physics.Impulse(s.hero.Entity(), vel.Rotate(s.tilt()).Scale(0.75)) },
		} {
			s := v.onFloor(t, 0)
			*s.tuning() = platformer.DefaultTuning()
			s.hold(idle, 20)
			knock(s)
			s.hold(idle, 1, s.mustBeAirborne)
			s.hold(jump, 2, s.mustBeAirborne, func() { s.expect(!s.did(platformer.Jumped), "no coyote time after a throw") })
			s.hold(idle, 100)
			s.expect(s.feet().X < -25 && s.state().Vel.IsZero(), "to be thrown back, and to stop")
		}
	})
}

func TestALoadIsNotACrush(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onFloor(t, 0)
		s.tiles(160, 144, "#")
		for i := range 5 {
			s.crate(20+17*float64(i), 160)
		}
		uncrushed := func() { s.expect(!s.state().Crushed, "no crush") }
		s.hold(right, 300, s.mustBeGrounded, uncrushed)
		s.nearVec("the place behind five crates", s.feet(), geom.V(74, 160))

		s = v.onFloor(t, 0)
		for i := range 10 {
			crate := s.crate(0, 100-30*float64(i))
			crate.AddComponent(components.Mass)
			components.Mass.SetValue(crate, float64(1+10*i))
		}
		s.hold(idle, 200, s.mustBeGrounded, uncrushed)
		s.expect(s.state().Ceiling, "the crates on its head")
	})
}

func TestARespawnLeavesItsOldRideBehind(t *testing.T) {
	for name, ride := range map[string]func(s *scene){
		"platform": func(s *scene) { s.platform(0, 112, 400, 128, geom.V(200, 0)) },
		"ship":     func(s *scene) { s.cruiser(geom.V(0, 900)) },
	} {
		s := plainly().onEarth(t)
		s.spawn(230, 60)
		ride(s)
		s.hold(idle, 40)
		s.mustBeGrounded()
		components.Pos.SetValue(s.hero, geom.V(-500, 0))
		s.setVel(s.hero, geom.Vec2{})
		s.hold(idle, 30)
		s.near("its x after the "+name, s.feet().X, -500)
	}
}
