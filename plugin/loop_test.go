package plugin_test

import (
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func TestPauseStopsUpdateAndAdvanceButNotStep(t *testing.T) {
	s := newScene(t, sideOn)
	s.physics.ECS().Pause()
	s.run(3)
	s.expect(s.physics.Advance(time.Second) == 0 && s.tick() == 0, "it ran while paused")
	s.physics.Step()
	s.physics.ECS().Resume()
	s.run(1)
	s.expect(s.physics.Advance(0) == 0 && s.tick() == 2, "want tick 2")
}

func TestManualStepLeavesUpdateAlone(t *testing.T) {
	s := newScene(t, plugin.Config{ManualStep: true})
	s.run(3)
	s.expect(s.tick() == 0, "Update stepped")
}

func TestAdvanceKeepsTheRemainderAndDropsALongStall(t *testing.T) {
	s := newScene(t, plugin.Config{ManualStep: true, TickRate: 50, MaxCatchUp: 3})
	for _, frame := range []struct {
		elapsed time.Duration
		ticks   int
		alpha   float64
	}{
		{15 * time.Millisecond, 0, 0.75},
		{30 * time.Millisecond, 2, 0.25},
		{-time.Second, 0, 0.25},
		{1000 * time.Hour, 3, 0.25},
		{15 * time.Millisecond, 1, 0},
	} {
		s.expect(s.physics.Advance(frame.elapsed) == frame.ticks, "%v did not run %d ticks", frame.elapsed, frame.ticks)
		s.near("alpha", s.physics.Alpha(), frame.alpha)
	}
}

func TestASecondIsASecondAtAnyTickRate(t *testing.T) {
	each(t, []int{1, 30, 144, 10000}, func(t *testing.T, rate int) {
		s := newScene(t, plugin.Config{Gravity: sideOn.Gravity, TickRate: rate})
		s.floor()
		lander, faller := s.hero(box, 0, 0).moving(geom.V(120, 0)), s.crate(0, 1000)
		s.run(rate)
		s.nearVec("the lander", lander.pos(), geom.V(120, floorY-8))
		s.nearVec("the faller's velocity", faller.vel(), geom.V(0, 900))
	})
}

func TestDrawingBetweenTicksIsSmoothAndChangesNothing(t *testing.T) {
	eachCase(t, map[string]func(*scene) body{
		"platform": func(s *scene) body { return s.fixed(box, geom.R(0, 112, 200, 120)).driven(geom.V(100, 0)) },
		"ship":     func(s *scene) body { return s.ship(0, 0).moving(geom.V(100, 0)) },
	}, func(t *testing.T, build func(*scene) body) {
		s := newScene(t, plugin.Config{Gravity: sideOn.Gravity, ManualStep: true})
		platform, hero := build(s), s.hero(box, 50, 112).moving(geom.V(100, 0))
		offset, elapsed := hero.offset(platform), time.Second/60+1
		s.physics.Advance(elapsed)
		for frame := range 500 {
			length := time.Second / 144
			if frame%50 == 49 {
				length = time.Second / 25
			}
			s.physics.Advance(length)
			elapsed += length
			checksum := s.physics.Checksum()
			drawn := s.physics.Interpolate(hero.entity, s.physics.Alpha())
			s.near("the drawn x", drawn.X, 50+100*(elapsed.Seconds()-dt))
			s.nearVec("the drawn offset", drawn.Sub(s.physics.Interpolate(platform.entity, s.physics.Alpha())), offset)
			s.expect(s.physics.Checksum() == checksum, "drawing changed the checksum")
		}
	})
}

func TestPhasesRunInOrderAroundThePhysics(t *testing.T) {
	s := newScene(t, topDown)
	crate := s.crate(0, 8).moving(geom.V(60, 0))
	var before, after []string
	add := func(phase plugin.Phase, name string) {
		s.physics.AddSystem(phase, name, func(*ecs.ECS) {
			if crate.pos().X == 0 {
				before = append(before, name)
			} else {
				after = append(after, name)
			}
		})
	}
	add(plugin.AfterPhysics, "after")
	add(plugin.Drive, "drive")
	add(plugin.Sense, "sense")
	add(plugin.BeforePhysics, "first")
	add(plugin.BeforePhysics, "second")
	add(plugin.Input, "input")
	s.run(1)
	s.expect(slices.Equal(before, []string{"input", "first", "second", "drive"}), "before the physics came %v", before)
	s.expect(slices.Equal(after, []string{"sense", "after"}), "after it came %v", after)
}

func TestDiagnosticsCountAndNameWhatRan(t *testing.T) {
	s := newScene(t, sideOn)
	s.physics.AddSystem(plugin.Input, "Keys", func(*ecs.ECS) {})
	s.floor()
	s.stack(0, 3)
	s.run(1)
	d := s.physics.Diagnostics()
	s.expect(d.Bodies == 4 && d.Awake == 3 && d.Pairs == 3 && d.Contacts == 3, "the counts are %+v", d)
	var names []string
	for _, system := range d.Systems {
		names = append(names, system.Name)
	}
	want := []string{
		"Keys", "Read", "Integrate", "Bounds", "Broadphase", "BodyContacts", "TilemapContacts",
		"SolveVelocities", "SolvePositions", "SolveImpacts", "Recoil", "RecordContacts", "Advance", "Sleep", "Write", "Events",
	}
	s.expect(slices.Equal(names, want), "the systems are %v", names)
	s.run(10)
	d = s.physics.Diagnostics()
	s.expect(d.Bodies == 4 && d.Awake+d.Pairs+d.Contacts == 0, "with all asleep the counts are %+v", d)
}

func TestIDsGoInOrderOfCreationAndAreNeverReused(t *testing.T) {
	world := donburi.NewWorld()
	early := components.SpawnStatic(world, zero, box(8, 8)).Entity()
	physics := plugin.Add(ecs.NewECS(world), topDown)
	menu, score := world.Create(components.Pos), world.Create(components.Rollback)
	late := components.SpawnDynamic(world, zero, box(8, 8)).Entity()
	if got := []components.ID{physics.ID(late), physics.ID(score), physics.ID(menu), physics.ID(early)}; !slices.Equal(got, []components.ID{3, 2, 0, 1}) {
		t.Errorf("from the newest to the oldest, the ids are %v", got)
	}
	world.Remove(late)
	physics.Step()
	heir := components.SpawnDynamic(world, zero, box(8, 8)).Entity()
	if entity, ok := physics.Entity(physics.ID(heir)); !ok || entity != heir || physics.ID(heir) != 4 {
		t.Errorf("the heir %v has id %d, which leads to %v", heir, physics.ID(heir), entity)
	}
}

func TestTheChecksumFollowsTheSimulationAlone(t *testing.T) {
	play := func(meddle func(*scene, body)) uint64 {
		s := newScene(t, sideOn)
		s.floor()
		crate := s.crate(0, 100)
		s.run(10)
		meddle(s, crate)
		s.run(10)
		return s.physics.Checksum()
	}
	want := play(func(*scene, body) {})
	sprite := donburi.NewComponentType[string]()
	if play(func(s *scene, crate body) {
		crate.with(sprite)
		s.world.Create(components.Pos, components.Vel)
		s.physics.Checksum()
		s.physics.RayCast(zero, geom.V(0, 500), plugin.Filter{})
	}) != want {
		t.Error("a sprite, a particle or a query changed the checksum")
	}
	if play(func(_ *scene, crate body) { crate.displace(geom.V(1e-6, 0)) }) == want {
		t.Error("a millionth of a pixel did not change the checksum")
	}
}

func TestAddingAComponentThenCreatingThatSetIsSafe(t *testing.T) {
	s := newScene(t, sideOn)
	s.floor()
	first := components.SpawnStatic(s.world, geom.V(0, 100), box(16, 16))
	first.AddComponent(components.Vel)
	second := components.SpawnDynamic(s.world, geom.V(50, 100), box(16, 16))
	s.run(60)
	s.nearVec("the first", components.Pos.GetValue(first), geom.V(0, floorY-8))
	s.nearVec("the second", components.Pos.GetValue(second), geom.V(50, floorY-8))
}
