package platformer_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
	"github.com/ballast/ballast/plugin/rollback"
)

func TestAJumpInSlowMotionIsTheSameJump(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		for _, held := range []int{4, 100} { // ticks of simulated time
			jumpAt := func(scale float64) (height, rise, flight float64) {
				s := v.able(t, 0, 160)
				s.must(s.physics.SetTimeScale(scale))
				for tick := 0; tick == 0 || s.airborne(); tick++ {
					button := idle
					if float64(tick)*scale < float64(held) {
						button = jump
					}
					s.hold(button, 1)
					if flight += scale; 160-s.feet().Y > height {
						height, rise = 160-s.feet().Y, flight
					}
				}
				return height, rise, flight
			}
			wantHeight, wantRise, wantFlight := jumpAt(1)
			for _, scale := range []float64{0.25, 0.1, 0.5} {
				height, rise, flight := jumpAt(scale)
				if math.Abs(height-wantHeight) > 0.5 || math.Abs(rise-wantRise) > 1 || math.Abs(flight-wantFlight) > 1 {
					t.Errorf("at %v it rises %v px in %v ticks and lands after %v; want %v, %v and %v", scale, height, rise, flight, wantHeight, wantRise, wantFlight)
				}
				if held == 100 && (math.Abs(height-52) > tolerance || math.Abs(rise-20) > 1e-9) {
					t.Errorf("at %v a full jump rises %v px in %v ticks, want 52 in 20", scale, height, rise)
				}
			}
		}
	})
}

func TestAJumpKeepsToItsParabolaWhileTheTimeScaleChanges(t *testing.T) {
	inVariants(t, func(t *testing.T, v variant) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 5 {
			s := v.onFloor(t, 0)
			s.hold(idle, 1)
			for time := 0.0; time < 0.6; {
				scale := [...]float64{0, 0.05, 0.25, 1, 1, 2, random.Float64()}[random.IntN(7)]
				s.must(s.physics.SetTimeScale(scale))
				s.hold(jump, 1)
				time += scale / 60
				s.near("the height", 160-s.feet().Y, 300*time-450*time*time)
			}
		}
	})
}

func TestTimersCountSimulatedTime(t *testing.T) {
	// Each returns for how many ticks something lasts.
	for name, measure := range map[string]func(s *scene, scale float64) int{
		"coyote time": func(s *scene, scale float64) int {
			floor := s.block(-20, 4, 20, 8)
			s.until(idle, s.grounded)
			s.must(s.physics.SetTimeScale(scale))
			s.world.Remove(floor.Entity())
			s.hold(idle, 1)
			return s.ticksLeftToJump()
		},
		"a wall kick": func(s *scene, scale float64) int {
			s.tuning().WallJumpSpeed = 150
			s.block(6, -100, 20, 100)
			s.hold(right, 3)
			s.must(s.physics.SetTimeScale(scale))
			s.hold(right|jump, 1)
			return s.until(right|jump, func() bool { return s.state().Vel.X > -149.9 })
		},
		"an ability": func(s *scene, scale float64) int {
			s.must(s.physics.SetTimeScale(scale))
			s.dash(100, 0, 12)
			return s.until(idle, func() bool { return s.ability().Ticks == 0 })
		},
	} {
		want := float64(measure(plainly().able(t, 0, 0), 1))
		for _, scale := range []float64{0.25, 0.1} {
			if got := float64(measure(plainly().able(t, 0, 0), scale)) * scale; want < 5 || math.Abs(got-want) > 0.25 {
				t.Errorf("at %v %s lasts %v ticks of simulated time, want %v", scale, name, got, want)
			}
		}
	}
}

// ticksLeftToJump returns on how many of the coming ticks a press would make the hero jump.
func (s *scene) ticksLeftToJump() (ticks int) {
	history := rollback.New(s.physics, rollback.Config{})
	for ; ; ticks++ {
		history.Save()
		if s.hold(jump, 1); !s.did(platformer.Jumped) {
			return ticks
		}
		s.must(history.Restore(s.physics.Tick() - 1))
		s.hold(idle, 1)
	}
}

func TestAPressWaitsInSimulatedTime(t *testing.T) {
	for ticks, want := range map[int]bool{20: true, 24: false} { // the buffer is 5 ticks, besides the press's own
		s := plainly().able(t, 0, 160)
		s.must(s.physics.SetTimeScale(0.25))
		*s.ability() = platformer.AbilityData{Ticks: float64(ticks) / 4, Takes: platformer.Jump}
		s.hold(jump, ticks+1)
		s.expect(s.did(platformer.Jumped) == want, fmt.Sprint("a jump after ", ticks, " ticks: ", want))
	}
}

// pauses are the ways to stop time for the hero.
var pauses = map[string]func(s *scene, on bool){
	"a time scale of 0": func(s *scene, on bool) { s.must(s.physics.SetTimeScale(map[bool]float64{false: 1}[on])) },
	"Frozen":            func(s *scene, on bool) { components.Frozen.SetValue(s.hero, on) },
}

func TestAPauseLeavesNoTrace(t *testing.T) {
	for name, pause := range pauses {
		for place, build := range map[string]func() (*scene, func() geom.Vec2){
			"in a level": func() (*scene, func() geom.Vec2) {
				s := plainly().onEarth(t)
				s.tiles(0, 0, playground()...)
				return s, s.feet
			},
			"in a turning ship": func() (*scene, func() geom.Vec2) {
				s := variant{side: 1, pace: 1, aboard: true}.onEarth(t)
				s.tiles(0, 0, playground()...)
				return s, s.feet
			},
			"under thrust": func() (*scene, func() geom.Vec2) {
				s := plainly().inSpace(t)
				ship := s.ship(geom.Vec2{}, geom.Vec2{}, geom.V(0, 900), playground()...)
				components.Force.SetValue(ship, geom.V(40000, -10000))
				return s, func() geom.Vec2 { return s.feetOn(ship) }
			},
		} {
			t.Run(name+" "+place, func(t *testing.T) {
				play := func(paused bool) (path []geom.Vec2) {
					s, at := build()
					*s.spawn(150, 112, components.Frozen) = allAids()
					player, masher := newPlayer(3), newPlayer(4)
					for tick := range 400 {
						held := player.next()
						s.hold(held, 1)
						if path = append(path, at()); paused && tick%7 == 3 {
							pause(s, true)
							s.hold(masher.next()&^jump|held&jump, 5, func() {
								s.nearVec("the place in a pause", at(), path[tick])
								s.expect(s.state().Events == 0, "no event in a pause")
							})
							pause(s, false)
						}
					}
					return path
				}
				got, want := play(true), play(false)
				for tick := range want {
					if got[tick].Sub(want[tick]).Len() > tolerance || place == "in a level" && got[tick] != want[tick] {
						t.Fatalf("tick %d: it is at %v, want %v", tick, got[tick], want[tick])
					}
				}
			})
		}
	}
}

func TestAPressWithinAPauseIsObeyedAfterIt(t *testing.T) {
	for name, pause := range pauses {
		for _, around := range []keys{idle, jump} { // a tap, or a button that is let go and pressed again
			s := plainly().able(t, 0, 160, components.Frozen)
			s.hold(around, 80)
			pause(s, true)
			for _, held := range []keys{idle, jump, around} {
				s.hold(held, 10, s.mustBeGrounded)
			}
			pause(s, false)
			s.hold(around, 1)
			s.expect(s.did(platformer.Jumped), "a jump after "+name)
		}
	}
}

func TestAPauseLeavesASwingAsItWas(t *testing.T) {
	for name, pause := range pauses {
		for _, aboard := range []bool{false, true} {
			swing := func(ticks int) geom.Vec2 {
				s := variant{side: 1, pace: 1, aboard: aboard}.able(t, 0, 100, components.Frozen)
				s.physics.Join(s.block(56, 16, 64, 24), s.hero).Rope(s.place(60, 20), components.Pos.GetValue(s.hero))
				for range 6 {
					s.hold(idle, 7)
					pause(s, true)
					s.hold(idle, ticks)
					pause(s, false)
				}
				return s.feet()
			}
			if got, want := swing(8), swing(0); got.Sub(want).Len() > tolerance {
				t.Errorf("with %s it swings to %v, want %v", name, got, want)
			}
		}
	}
}

func TestATickIsSensedThoughItsEventsBeginAPause(t *testing.T) {
	for _, pause := range pauses {
		s := plainly().scene(t, plugin.Config{Gravity: geom.V(0, 900), PublishEvents: true})
		s.block(-20, 160, 20, 176)
		s.spawn(0, 150, components.Frozen)
		plugin.DonburiEvents.Subscribe(s.world, func(donburi.World, plugin.Event) { pause(s, true) })
		s.until(idle, func() bool { return s.did(platformer.Landed) })
	}
}

func TestSlowMotionPassesTheSyncTest(t *testing.T) {
	v := newVoyage(t, 5)
	v.physics.AddSystem(plugin.BeforePhysics, "pace", func(*ecs.ECS) {
		v.must(v.physics.SetTimeScale([...]float64{1, 0.3, 0, 0.25, 1.5}[v.physics.Tick()/13%5]))
	})
	test := rollback.NewSyncTest(rollback.New(v.physics, rollback.Config{}), 5, v.press)
	for range 200 {
		v.must(test.Step(v.nextKeys()))
	}
}
