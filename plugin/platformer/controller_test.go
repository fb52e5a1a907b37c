package platformer_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

func (s *scene) asleep() bool {
	body, _ := s.physics.Body(s.hero.Entity())
	return body.Asleep
}

func TestAnIdleCharacterSleepsAndWakes(t *testing.T) {
	inUprightVariants(t, func(t *testing.T, v variant) {
		for name, build := range map[string]func(s *scene){
			"on a floor":         func(s *scene) { s.tiles(0, 0, room(20, 8)...) },
			"on a slope":         func(s *scene) { s.ramp() },
			"in a cruising ship": func(s *scene) { s.cruiser(geom.V(0, 900)) },
			"on a top-down deck": func(s *scene) { s.cruiser(geom.Vec2{}) },
		} {
			t.Run(name, func(t *testing.T) {
				s := v.onEarth(t)
				*s.spawn(230, 60) = platformer.DefaultTuning()
				build(s)
				for range 2 {
					s.hold(idle, 90)
					s.expect(s.asleep(), "sleep")
					s.hold(left, 1)
					s.expect(s.state().Vel.X*v.side < -20, "to obey at once")
				}
			})
		}
	})
}

// cruiser puts the playground round the hero, flying steadily.
func (s *scene) cruiser(gravity geom.Vec2) {
	ship := s.ship(geom.Vec2{}, s.way(3000, 0), gravity, playground()...)
	ship.AddComponent(components.GravityScale)
	components.GravityScale.SetValue(ship, 0)
	components.Vel.SetValue(s.hero, s.way(3000, 0))
}

func TestASleeperFallsWhenItsFloorGoes(t *testing.T) {
	s := plainly().onEarth(t)
	floor := s.block(-20, 160, 20, 176)
	s.spawn(0, 160)
	s.until(idle, s.asleep)
	s.world.Remove(floor.Entity())
	s.hold(idle, 1, s.mustBeAirborne)
}

func TestManualChangesMakeNoDifference(t *testing.T) {
	play := func(manual bool) uint64 {
		s, player := plainly().scene(t, plugin.Config{Gravity: geom.V(0, 900), ManualChanges: manual}), newPlayer(2)
		s.tiles(0, 0, playground()...)
		*s.spawn(150, 112) = allAids()
		for range 40 {
			s.hold(idle, 50)
			s.hold(crouch, 20)
			for range 40 {
				s.hold(player.next(), 1)
			}
		}
		return s.physics.Checksum()
	}
	if got, want := play(true), play(false); got != want {
		t.Errorf("the checksum is %x, want %x", got, want)
	}
}

func TestABadTuningIsNamedAndLeftAloneUntilMended(t *testing.T) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[platformer.Tuning]()) {
		s := plainly().onFloor(t, 0)
		good := *s.tuning()
		switch value := reflect.ValueOf(s.tuning()).Elem().FieldByIndex(field.Index); {
		case value.CanFloat():
			value.SetFloat(math.NaN())
		case value.CanInt() && field.Name != "LadderValue":
			value.SetInt(-1)
		case value.CanUint():
			value.SetUint(uint64(platformer.Climbing))
		default:
			continue
		}
		s.hold(right, 3)
		faults := s.physics.Faults()
		s.expect(len(faults) == 1 && strings.Contains(faults[0].Error(), field.Name+" is "), fmt.Sprint("a fault for ", field.Name, ", not ", faults))
		s.nearVec("the place", s.feet(), geom.V(0, 160))

		*s.tuning() = good
		s.hold(right, 3)
		s.expect(len(s.physics.Faults()) == 0 && s.feet().X >= 4, "to run once mended")
	}
}

func TestAnIncompleteCharacterIsReported(t *testing.T) {
	s := plainly().onFloor(t, 0)
	bare := components.SpawnDynamic(s.world, geom.V(50, 0), components.Box(8, 8), platformer.Character)
	s.hold(idle, 1)
	faults := s.physics.Faults()
	s.expect(len(faults) == 1 && faults[0].Entity == bare.Entity() && strings.Contains(faults[0].Error(), "platformer.Spawn"), "a fault with advice")
}

func TestAWildStickIsTamed(t *testing.T) {
	for x, speed := range map[float64]float64{math.NaN(): 0, math.Inf(-1): -120, 7: 120} {
		s := plainly().onFloor(t, 0)
		s.hold(idle, 1)
		platformer.Input.SetValue(s.hero, platformer.InputData{Move: geom.V(x, x)})
		s.physics.Step()
		s.nearVec("the velocity", s.state().Vel, geom.V(speed, 0))
	}
}

func TestADisabledCharacterRestsAndResumes(t *testing.T) {
	s := plainly().onFloor(t, 0)
	s.hold(right, 6)
	s.hero.AddComponent(components.Disabled)
	s.hold(right|jump, 10)
	s.nearVec("the place", s.feet(), geom.V(10, 160))
	s.hero.RemoveComponent(components.Disabled)
	s.hold(right, 5)
	s.nearVec("the place", s.feet(), geom.V(20, 160))
}

func TestAddingTwicePanics(t *testing.T) {
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, "twice") {
			t.Errorf("the panic is %q", message)
		}
	}()
	platformer.Add(plainly().onEarth(t).physics)
}

// crowd returns a function that runs one tick of many characters in a row of
// playgrounds. They pass through each other, and play by a script that repeats.
func crowd(t testing.TB, count int, playing bool) (*scene, func()) {
	const perRoom = 10
	s, player := plainly().onEarth(t), newPlayer(9)
	var script [600]platformer.InputData
	for i := range script {
		if playing {
			script[i] = s.input(player.next())
		}
	}
	rows := playground()
	for i := range rows {
		rows[i] = strings.Repeat(rows[i], count/perRoom)
	}
	s.tiles(0, 0, rows...)
	var crew []*donburi.Entry
	for i := range count {
		*s.spawn(float64(i/perRoom*384+i%perRoom*6+200), 40, components.Layers) = allAids()
		components.Layers.SetValue(s.hero, components.LayersData{Member: 2, Mask: 1})
		crew = append(crew, s.hero)
	}
	tick := func() {
		for i, entry := range crew {
			platformer.Input.SetValue(entry, script[(int(s.physics.Tick())+37*i)%len(script)])
		}
		s.physics.Step()
	}
	return s, tick
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	s, tick := crowd(t, 20, true)
	for entry := range platformer.Character.Iter(s.world) {
		platformer.Character.Get(entry).CrouchHeight = 0 // a new collider is not a steady tick
	}
	for range 1200 {
		tick()
	}
	// One run of many ticks, since the mean of many runs is rounded down.
	allocs := testing.AllocsPerRun(1, func() {
		for range 600 {
			tick()
		}
	})
	if allocs != 0 {
		t.Errorf("600 ticks allocate %v times", allocs)
	}
}

func BenchmarkTwoThousandCharacters(b *testing.B) {
	for _, name := range []string{"playing", "idle"} {
		b.Run(name, func(b *testing.B) {
			s, tick := crowd(b, 2000, name == "playing")
			for range 120 {
				tick()
			}
			var controller float64
			b.ReportAllocs()
			for b.Loop() {
				tick()
				for _, system := range s.physics.Diagnostics().Systems {
					if strings.HasPrefix(system.Name, "platformer.") {
						controller += float64(system.Duration)
					}
				}
			}
			b.ReportMetric(controller/float64(b.N), "controller-ns/op")
		})
	}
}

func TestAValueThatIsNotANumberLeavesNoTrace(t *testing.T) {
	s := plainly().onEarth(t)
	s.block(-100, 160, 100, 176)
	s.spawn(0, 160, components.GravityScale)
	s.hold(right, 3)
	components.GravityScale.SetValue(s.hero, math.NaN())
	s.hold(right, 2)
	components.GravityScale.SetValue(s.hero, 1)
	s.hold(idle, 3)
	s.nearVec("the facing", s.state().Facing, geom.V(1, 0))
}

func TestAChangeOfMassDoesNotAlterThatTicksJump(t *testing.T) {
	for name, change := range map[string]func(hero *donburi.Entry){
		"lighter":  func(hero *donburi.Entry) { components.Mass.SetValue(hero, 0.1) },
		"denser":   func(hero *donburi.Entry) { components.Material.Get(hero).Density = 1 },
		"narrower": func(hero *donburi.Entry) { components.Collider.SetValue(hero, components.Box(6, 16)) },
	} {
		s := plainly().onEarth(t)
		s.block(-100, 160, 100, 176)
		s.spawn(0, 160, components.Mass)
		s.until(idle, s.asleep)
		change(s.hero)
		s.near("the jump when "+name, s.peak(jump), 50)
	}
}

func TestACharacterThatBurnsMassKeepsItsPlaceUnderThrust(t *testing.T) {
	path := func(burn float64) geom.Vec2 {
		s := plainly().inSpace(t)
		ship := s.ship(geom.Vec2{}, geom.Vec2{}, geom.V(0, 900), room(20, 8)...)
		components.Force.SetValue(ship, geom.V(20000, 0))
		s.spawn(100, 112, components.Mass)
		components.Mass.SetValue(s.hero, 0.01)
		s.hold(idle, 5)
		s.hold(right|jump, 30, func() { *components.Mass.Get(s.hero) -= burn })
		return s.feetOn(ship)
	}
	if got, want := path(0.0002), path(0); got.Sub(want).Len() > tolerance {
		t.Errorf("it got to %v, want %v", got, want)
	}
}
