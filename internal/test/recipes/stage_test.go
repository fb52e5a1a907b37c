package recipes_test

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
	"github.com/ballast/ballast/plugin/rollback"
)

// pad is what the player holds.
type pad struct {
	X, Y              float64
	Jump, Crouch, Use bool
}

// stage is a level and a hero, played under the sync test. Its methods take and give places in the level's axes.
type stage struct {
	*testing.T
	physics     *plugin.Physics
	world       donburi.World
	level, hero *donburi.Entry
	held        pad
	test        *rollback.SyncTest[pad]
}

// everywhere runs a test in a level that is parked, in the same as a ship under thrust, and in one that turns as well.
// The hero's feet start at a place.
func everywhere(t *testing.T, rows []string, feet geom.Vec2, test func(s *stage)) {
	t.Helper()
	gravity := geom.V(0, 900)
	ship := []donburi.IComponentType{components.Vel, components.Frame, components.Force, components.Mass}
	for name, extra := range map[string][]donburi.IComponentType{
		"parked": nil, "flying": ship, "turning": append([]donburi.IComponentType{components.Angle, components.Spin}, ship...),
	} {
		t.Run(name, func(t *testing.T) {
			config := plugin.Config{}
			if extra == nil {
				config.Gravity = gravity
			}
			world := ecs.NewECS(donburi.NewWorld())
			s := &stage{T: t, physics: plugin.Add(world, config), world: world.World}
			setUp(s.physics)
			tiles, err := components.TilesFromText(16, rows...)
			s.must(err)
			s.level = components.SpawnTilemap(s.world, geom.V(100, -50), tiles, extra...)
			if extra != nil {
				components.Frame.SetValue(s.level, components.FrameData{Area: tiles.Bounds(), Gravity: gravity})
				components.Vel.SetValue(s.level, geom.V(3000, -500))
				components.Mass.SetValue(s.level, 1000)
				components.Force.SetValue(s.level, geom.V(2e5, 1e5))
			}
			if s.level.HasComponent(components.Spin) {
				components.Angle.SetValue(s.level, 0.6)
				components.Spin.SetValue(s.level, 0.5)
			}
			s.hero = s.actor(feet.X, feet.Y)
			test(s)
		})
	}
}

func (s *stage) angle() float64 {
	if !s.level.HasComponent(components.Angle) {
		return 0
	}
	return components.Angle.GetValue(s.level)
}

func (s *stage) inWorld(x, y float64) geom.Vec2 {
	return components.Pos.Get(s.level).Add(geom.V(x, y).Rotate(s.angle()))
}

// board puts a new body at rest in the level.
func (s *stage) board(entry *donburi.Entry) *donburi.Entry {
	s.physics.Sync()
	level, _ := s.physics.Body(s.level.Entity())
	components.Vel.SetValue(entry, level.Vel.Add(components.Pos.Get(entry).Sub(level.CenterOfMass).Perp().Scale(level.Spin)))
	return entry
}

func (s *stage) actor(x, feet float64) *donburi.Entry {
	return s.board(spawnActor(s.world, s.inWorld(x, feet-8)))
}

func (s *stage) crate(x, feet float64) *donburi.Entry {
	return s.board(components.SpawnDynamic(s.world, s.inWorld(x, feet-8), components.Box(16, 16)))
}

func (s *stage) at(entry *donburi.Entry) geom.Vec2 {
	return components.Pos.Get(entry).Sub(components.Pos.GetValue(s.level)).Rotate(-s.angle())
}

func (s *stage) state() *platformer.StateData { return platformer.State.Get(s.hero) }

// start makes a recipe the game's logic, and gives every body time to settle.
func (s *stage) start(recipe func()) {
	s.Helper()
	s.physics.AddSystem(plugin.BeforePhysics, "recipe", func(*ecs.ECS) { recipe() })
	s.test = rollback.NewSyncTest(rollback.New(s.physics, rollback.Config{}), 3, func(held pad) {
		s.held = held
		platformer.Input.SetValue(s.hero, platformer.InputData{Move: geom.V(held.X, held.Y), Jump: held.Jump, Crouch: held.Crouch})
	})
	s.hold(pad{}, 3)
}

// hold plays some ticks, and calls each check after each.
func (s *stage) hold(held pad, ticks int, checks ...func()) {
	s.Helper()
	for range ticks {
		s.must(s.test.Step(held))
		s.expect(len(s.physics.Faults()) == 0, "no faults")
		s.expect(platformer.Character.GetValue(s.hero) == platformer.DefaultTuning(), "the default tuning")
		for _, check := range checks {
			check()
		}
	}
}

func (s *stage) until(held pad, done func() bool) {
	s.Helper()
	for range 300 {
		if s.hold(held, 1); done() {
			return
		}
	}
	s.expect(false, "not to be still waiting")
}

func (s *stage) grounded() bool { return s.state().Grounded }

func (s *stage) expect(so bool, what string) {
	if !so {
		s.Helper()
		s.Fatalf("tick %d: expected %s; the hero is at %v, going at %v", s.physics.Tick(), what, s.at(s.hero), s.state().Vel)
	}
}

func (s *stage) near(what string, got, want, within float64) {
	if !(math.Abs(got-want) <= within) {
		s.Helper()
		s.Fatalf("tick %d: %s is %v, want %v", s.physics.Tick(), what, got, want)
	}
}

func (s *stage) must(err error) {
	if err != nil {
		s.Helper()
		s.Fatal(err)
	}
}
