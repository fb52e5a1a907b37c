package platformer_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

func TestAJumpReachesItsHeightOnTimeAtAnyTickRate(t *testing.T) {
	for _, rate := range []int{30, 60, 120, 144} {
		for _, c := range []struct{ height, time float64 }{{52, 1.0 / 3}, {20, 0.21}, {64, 0.38}, {200, 0.25}, {33.3, 1.5}} {
			t.Run(fmt.Sprint(c.height, "px at ", rate), func(t *testing.T) {
				s := plainly().scene(t, plugin.Config{Gravity: geom.V(0, 900), TickRate: rate})
				s.block(-50, 160, 50, 176)
				tuning := s.spawn(0, 160)
				*tuning = platformer.DefaultTuning()
				tuning.JumpHeight, tuning.JumpTime = c.height, c.time
				s.hold(idle, 1)
				s.hold(jump, int(math.Round(c.time*float64(rate))))
				s.near("the height", 160-s.feet().Y, c.height)
				s.near("the rest of the rise", s.peak(jump), 0)
			})
		}
	}
}

func TestGravityBendsAJumpOnlyAsAsked(t *testing.T) {
	for _, c := range []struct{ gravity, tuned, scale, height float64 }{
		{300, 0, 1, 50}, {900, 900, 1, 50}, {450, 900, 1, 100}, {900, 0, 2, 25}, {450, 900, 0.5, 200},
	} {
		s := plainly().scene(t, plugin.Config{Gravity: geom.V(0, c.gravity)})
		s.block(-50, 160, 50, 176)
		s.spawn(0, 160, components.GravityScale).TunedGravity = c.tuned
		components.GravityScale.SetValue(s.hero, c.scale)
		s.hold(idle, 1)
		s.near(fmt.Sprintf("the height with %+v", c), s.peak(jump), c.height)
	}
}

func TestItRunsAndJumpsWhicheverWayIsDown(t *testing.T) {
	for _, down := range []geom.Vec2{{Y: -1}, {X: 1}, {X: -1}} {
		s := plainly().scene(t, plugin.Config{Gravity: down.Scale(900)})
		s.tiles(-160, -160, room(20, 20)...)
		s.spawn(0, 8)
		s.until(idle, s.grounded)
		start, along := s.at(s.hero), geom.V(math.Abs(down.Y), math.Abs(down.X))
		platformer.Input.SetValue(s.hero, platformer.InputData{Move: along, Jump: true})
		for range 20 {
			s.physics.Step()
		}
		s.nearVec("the top of the jump", s.at(s.hero).Sub(start), along.Scale(40).Sub(down.Scale(50)))
		s.expect(s.state().Facing == along, "to face its way")
	}
}

func TestALongerPressJumpsHigher(t *testing.T) {
	height := func(ticks int, cut float64) float64 {
		s := plainly().onFloor(t, 0)
		s.tuning().CutGravity = cut
		s.hold(idle, 1)
		s.hold(jump, ticks)
		return 160 - s.feet().Y + s.peak(idle)
	}
	last := 0.0
	for ticks := 1; ticks < 19; ticks++ {
		got := height(ticks, 3)
		if got <= last || got > 50 || ticks == 1 && got > 20 {
			t.Fatalf("a press of %d ticks reaches %v px, and a shorter one %v", ticks, got, last)
		}
		last = got
	}
	if got := height(1, 1); math.Abs(got-50) > tolerance {
		t.Errorf("with no cut a tap reaches %v px, want 50", got)
	}
}

func TestASofterApexAddsTimeAndNoHeight(t *testing.T) {
	s := plainly().onFloor(t, 0)
	s.tuning().ApexGravity = 0.25
	s.hold(idle, 1)
	s.near("the height", s.peak(jump), 50)
	s.expect(s.physics.Tick() > 44, "more than the plain 40 ticks in the air")
}

func TestAFallIsCapped(t *testing.T) {
	for limit, want := range map[float64]float64{250: 250, 0: 900} {
		s := plainly().onEarth(t)
		s.spawn(0, 0).FallSpeed = limit
		s.hold(idle, 60)
		s.near("the speed", s.state().Vel.Y, want)
	}
}

func TestCoyoteTimeCountsTicks(t *testing.T) {
	for _, grace := range []int{0, 1, 6} {
		for late := 1; late <= 8; late++ {
			s := plainly().onEarth(t)
			s.tiles(0, 160, "#")
			s.spawn(8, 160).CoyoteTicks = int32(grace)
			s.until(right, s.airborne)
			s.hold(right, late-1)
			s.hold(right|jump, 1)
			s.expect(s.did(platformer.Jumped) == (late <= grace), fmt.Sprint("a jump within ", grace, " ticks only; this is tick ", late))
		}
	}
}

func TestTheJumpBufferCountsTicks(t *testing.T) {
	for _, buffer := range []int{0, 1, 5} {
		for early := range 8 {
			s := plainly().onFloor(t, 0)
			s.tuning().BufferTicks = int32(buffer)
			s.hold(idle, 1)
			s.hold(jump, 25)
			s.hold(idle, 15-early)
			s.hold(jump, early)
			s.expect(s.did(platformer.Landed), "a landing")
			s.near("the speed of the landing", s.state().LandingSpeed, 292.5)
			s.hold(jump, 1)
			s.expect(s.did(platformer.Jumped) == (early <= buffer), fmt.Sprint("a jump within ", buffer, " ticks only; this is ", early))
		}
	}
}

func TestAHeldButtonJumpsOnce(t *testing.T) {
	s := plainly().onFloor(t, 0)
	s.hold(idle, 1)
	s.peak(jump)
	s.hold(jump, 30, s.mustBeGrounded)
}

func TestAirJumpsAreCountedAndRefilled(t *testing.T) {
	for allowed := range 3 {
		s := plainly().onFloor(t, 0)
		s.tuning().AirJumps = int32(allowed)
		s.hold(idle, 1)
		for range 2 {
			for press := range allowed + 2 {
				s.hold(jump, 1)
				s.expect(s.did(platformer.AirJumped) == (press > 0 && press <= allowed), "air jumps up to the limit")
				s.hold(jump, 18)
				s.hold(idle, 1)
			}
			s.until(idle, s.grounded)
		}
	}
}

func TestAJumpSlipsPastACeilingsCorner(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for _, c := range []struct {
			clip, most float64
			wall       bool
			slips      bool
		}{{0.25, 4, false, true}, {4, 4, false, true}, {4.1, 4, false, false}, {1, 0, false, false}, {3, 4, true, false}} {
			s := v.onFloor(t, 6-c.clip)
			s.tuning().CornerCorrection = c.most
			s.tiles(-32, 112, "##")
			if c.wall {
				s.block(11, 0, 30, 160)
			}
			s.hold(idle, 1)
			height, x := 16.0, 6-c.clip
			if c.slips {
				height, x = 50, 6
			}
			s.near(fmt.Sprintf("the height with %+v", c), s.peak(jump), height)
			s.near("x", s.feet().X, x)
		}
	})
}

func TestCornerCorrectionFindsAGapOfItsOwnWidth(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onFloor(t, 26.5)
		components.Collider.SetValue(s.hero, components.Box(16, 16))
		s.tiles(0, 112, "#.#")
		s.hold(idle, 1)
		s.near("the height", s.peak(jump), 50)
	})
}

func TestWallSlidesAndWallJumps(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.onEarth(t)
		s.block(6, -1000, 22, 1000)
		tuning := s.spawn(0, 0)
		tuning.BufferTicks = 0
		s.hold(right, 20)
		s.hold(right|jump, 1)
		s.expect(s.state().Events == 0 && !s.state().Sliding, "neither by default")

		tuning.WallSlideSpeed, tuning.WallJumpSpeed = 50, 180*v.pace
		s.hold(right, 20)
		s.near("the speed of the slide", s.state().Vel.Y, 50)
		s.expect(s.state().Sliding, "a slide")
		s.hold(idle, 2)
		s.near("the speed once it lets go", s.state().Vel.Y, 80)

		start := s.feet()
		s.hold(right|jump, 1)
		s.expect(s.state().Events == platformer.Jumped|platformer.WallJumped && s.state().Facing.X == -v.side, "a jump away from the wall")
		s.hold(right|jump, 9)
		s.nearVec("the way covered against the stick", s.feet().Sub(start), geom.V(-30*v.pace, -freeArc(10)))
		s.hold(right|jump, 1)
		s.near("the speed once the stick counts again", s.state().Vel.X*v.side, 120*v.pace)
	})
}
