package platformer_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/platformer"
)

// flood fills the scene with a fluid, from a height down to the floor at y=160.
func (s *scene) flood(surface float64, fluid components.FluidData) {
	fluid.Flow = s.way(fluid.Flow.X, fluid.Flow.Y)
	pool := s.scenery(components.SpawnStatic(s.world, s.place(0, (surface+160)/2), components.Box(3000, 160-surface).AsSensor(), components.Fluid))
	components.Fluid.SetValue(pool, fluid)
}

// afloat returns a scene in which the hero has been dropped into water whose surface is at y=0.
func (v variant) afloat(t testing.TB, water components.FluidData, extra ...donburi.IComponentType) *scene {
	s := v.able(t, 0, -10, extra...)
	s.flood(0, water)
	s.hold(idle, 300)
	return s
}

func (s *scene) mustBeSwimming() {
	s.Helper()
	s.expect(s.state().Mode == platformer.Swimming, "to be swimming")
}

func (s *scene) about(what string, got, want, within float64) {
	if !(math.Abs(got-want) <= within) {
		s.Helper()
		s.Fatalf("tick %d: %s is %v, want %v to within %v", s.physics.Tick(), what, got, want, within)
	}
}

func TestItFloatsSleepsAndSwimsEveryWay(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.afloat(t, components.Water())
		s.about("the depth of its feet", s.feet().Y, 8, 0.1)
		s.expect(v.aboard || s.asleep(), "sleep")
		s.hold(right, 30, s.mustBeSwimming)
		s.about("the speed at the surface", s.state().Vel.X*v.side, 80, 1)
		s.hold(down, 60, s.mustBeSwimming)
		s.about("the speed of a dive", s.state().Vel.Y, 80, 5)
		s.hold(left|up, 20, s.mustBeSwimming)
		s.about("the error on a slant", s.state().Vel.Sub(v.way(-80, -80).Scale(math.Sqrt2/2)).Len(), 0, 1)
		s.expect(s.state().Facing == v.way(-1, 0), "to turn round")
		s.hold(up, 150, s.mustBeSwimming)
		s.about("the depth after swimming up", s.feet().Y, 8, 0.1)
	})
}

func TestItJumpsOutAtTheSurfaceAsHighAsFromTheGround(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for _, density := range []float64{0.8, 1, 2, 10} {
			for _, scale := range []float64{1, 0.25} {
				s := v.able(t, 0, 10)
				s.flood(0, components.FluidData{Density: density / 256, Drag: 2})
				s.hold(up, 100)
				s.hold(up, 20, s.mustBeSwimming)
				s.must(s.physics.SetTimeScale(scale))
				start := s.feet().Y
				s.hold(jump, 1)
				s.expect(s.did(platformer.Jumped), "a jump")
				s.hold(jump, int(20/scale)-1, s.mustBeWalking)
				s.about(fmt.Sprint("the jump from a density of ", density, " at a scale of ", scale), start-s.feet().Y, 52, 0.1)
			}
		}
	})
}

func TestItDoesNotJumpUnderWater(t *testing.T) {
	s := plainly().afloat(t, components.Water())
	s.tuning().AirJumps = 1
	for _, ticks := range []int{30, 150} { // the second is on the bottom
		s.hold(down, ticks)
		s.hold(down|jump, 10, s.mustBeSwimming, func() { s.expect(!s.did(platformer.Jumped), "no jump") })
	}
	s.mustBeGrounded()
}

func TestACurrentCarriesASwimmer(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		water := components.Water()
		water.Flow = geom.V(50, 0)
		s := v.afloat(t, water)
		s.about("the drift", s.state().Vel.X*v.side, 50, 0.1)
		s.hold(left, 30)
		s.about("the speed upstream", s.state().Vel.X*v.side, -30, 1)
	})
}

func TestItWadesThroughShallows(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.able(t, 0, 160)
		s.flood(154, components.Water())
		s.hold(idle, 30, s.mustBeWalking, s.mustBeGrounded)
		s.expect(v.aboard || s.asleep(), "sleep")
		s.hold(right, 30, s.mustBeWalking, s.mustBeGrounded)
		s.about("the speed", s.state().Vel.X*v.side, 120/(1+1.5*0.25), 1)
		s.hold(jump, 20)
		s.about("the jump", 160-s.feet().Y, 52, 0.1)
	})
}

func TestItWalksDownABeachAndBackUp(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		s := v.able(t, 100, 112)
		s.tiles(0, 112, "....ab######", "..ab########", "ab##########")
		s.flood(120, components.Water())
		changes, mode := 0, platformer.Walking
		count := func() {
			if s.state().Mode != mode {
				changes, mode = changes+1, s.state().Mode
			}
		}
		s.hold(left, 120, count)
		s.mustBeSwimming()
		s.until(right, func() bool { count(); return s.feet().X > 110 })
		s.expect(s.grounded() && changes == 2, fmt.Sprint("to be ashore after two changes of mode, not ", changes))
	})
}

func TestAHeavyCharacterWalksOnTheBottom(t *testing.T) {
	s := plainly().able(t, 0, 0)
	components.Material.Get(s.hero).Density = components.Stone().Density
	s.flood(0, components.Water())
	s.until(up, func() bool { s.mustBeWalking(); return s.grounded() })
	s.hold(right, 30, s.mustBeGrounded)
	s.about("the speed", s.state().Vel.X, 120/(1+1*0.25), 0.1)
	s.expect(s.peak(jump) > 52, "the water to lift its jump")
}

func TestWindPushesAWalkerAndIsNotSwumIn(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for _, scale := range []float64{1, 0.25} {
			s := v.able(t, 0, 160)
			s.flood(-500, components.FluidData{Drag: 1, Flow: geom.V(200, 0)})
			s.must(s.physics.SetTimeScale(scale))
			for _, c := range []struct {
				held  keys
				speed float64
			}{{idle, 40}, {right, 136}, {left, -56}} {
				s.hold(c.held, int(20/scale), s.mustBeWalking, s.mustBeGrounded)
				s.near("the speed", s.state().Vel.X*v.side, c.speed)
			}
			s.hold(jump, int(20/scale), s.mustBeWalking)
			s.near("the drift in the air", s.state().Vel.X*v.side, 40)
		}
	})
}

func TestAnUpdraughtLiftsItOnlyIfStrong(t *testing.T) {
	for speed, lifts := range map[float64]bool{200: false, 230: false, 400: true} {
		s := plainly().able(t, 0, 160)
		s.flood(0, components.FluidData{Drag: 4, Flow: geom.V(0, -speed)})
		s.hold(idle, 60, s.mustBeWalking, func() { s.expect(!s.did(platformer.Landed), "no hopping") })
		s.expect((s.feet().Y < 100) == lifts && s.grounded() != lifts, fmt.Sprint("to be lifted: ", lifts))
	}
}

func TestWindPushesATopDownWalker(t *testing.T) {
	s := plainly().inSpace(t)
	s.spawn(0, 0).InSpace = platformer.TopDown
	s.flood(-500, components.FluidData{Drag: 1, Flow: geom.V(0, -200)})
	s.hold(right, 10)
	s.nearVec("the velocity", s.state().Vel, geom.V(96, -40))
}

func TestALadderAndADashHoldInWater(t *testing.T) {
	s := plainly().afloat(t, components.Water())
	s.tuning().LadderValue = ladder
	s.tiles(-8, 48, "H", "H", "H")
	s.until(down, func() bool { return s.state().Mode == platformer.Climbing })
	s.hold(idle, 5)
	start := s.feet()
	s.hold(idle, 60)
	s.nearVec("the place on the ladder", s.feet(), start)
	s.dash(300, 0, 10)
	s.hold(up, 10, s.mustBeSwimming)
	s.nearVec("the way of a dash", s.feet().Sub(start), geom.V(50, 0))
}

func TestSwimmingIsTuned(t *testing.T) {
	s := plainly().afloat(t, components.Water(), platformer.Swim)
	swim := platformer.Swim.Get(s.hero)
	swim.Speed = 200
	s.hold(right, 60)
	s.about("the speed", s.state().Vel.X, 200, 2)
	swim.Lift = 1e9
	s.hold(right, 5, s.mustBeWalking)
	swim.Yield = -1
	s.hold(right, 1)
	faults := s.physics.Faults()
	s.expect(len(faults) == 1 && strings.Contains(faults[0].Error(), "Yield is -1"), fmt.Sprint("a fault, not ", faults))
}

func TestRandomPlayInAnyFluidStaysTame(t *testing.T) {
	for seed := range uint64(16) {
		p, s := newPlayer(seed), plainly().onEarth(t)
		s.tiles(0, 0, p.level()...)
		*s.spawn(24, 32) = allAids()
		pick := func(values ...float64) float64 { return values[p.IntN(len(values))] }
		s.flood(pick(0, 50, 100), components.FluidData{Density: pick(0, 0.5, 1, 2, 1000) / 256, Drag: pick(0, 2, 1e4), Flow: geom.V(pick(0, 100), pick(0, -100))})
		for range 600 {
			last := s.feet()
			s.hold(p.next(), 1)
			s.expect(s.feet().Sub(last).Len() < 16 && len(s.physics.Faults()) == 0, fmt.Sprint("a modest move with the seed ", seed))
		}
	}
}

func TestSwimmingAllocatesNothing(t *testing.T) {
	s := plainly().afloat(t, components.Water())
	components.Collider.SetValue(s.hero, withHurtbox())
	play := func() {
		for _, held := range [...]keys{down | left, up, up, jump | right, idle} {
			s.hold(held, 40)
		}
	}
	play()
	if allocs := testing.AllocsPerRun(1, play); allocs != 0 {
		t.Errorf("200 ticks allocate %v times", allocs)
	}
}

func TestARiderDoesNotPropelTheRaftThatItTilts(t *testing.T) {
	for _, aboard := range []bool{false, true} {
		s := variant{side: 1, pace: 1, aboard: aboard}.able(t, 30, -6)
		s.flood(0, components.Water())
		raft := s.setVel(components.SpawnDynamic(s.world, s.place(0, 0), components.Box(96, 12), components.Angle, components.Spin), geom.Vec2{})
		if aboard {
			components.Angle.SetValue(raft, s.tilt())
			components.Spin.SetValue(raft, components.Spin.GetValue(s.carrier))
		}
		s.hold(idle, 600)
		s.expect(s.asleep() && s.state().GroundNormal.X > 0.01, "to sleep on a tilted raft")
		s.about("the raft's drift", s.at(raft).X, 0, 1)
	}
}
