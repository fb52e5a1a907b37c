package plugin_test

import (
	"errors"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func (s *scene) expectFault(entity donburi.Entity, field string) {
	s.Helper()
	faults := s.physics.Faults()
	s.expect(len(faults) == 1 && faults[0].Entity == entity && faults[0].Field == field, "the faults are %v, want one in %s", faults, field)
	s.expect(faults[0].ID == s.physics.ID(entity) && strings.Contains(faults[0].Error(), field), "the fault is %q", faults[0])
}

// spoiler writes a bad value, and returns how to mend it.
type spoiler struct {
	field string
	spoil func(body) (mend func())
}

func spoiled[T any](component *donburi.ComponentType[T], bad T) spoiler {
	return spoiler{component.Name(), func(b body) func() {
		if !b.HasComponent(component) {
			set(b, component, bad)
			return func() { b.RemoveComponent(component) }
		}
		good := component.GetValue(b.Entry)
		set(b, component, bad)
		return func() { set(b, component, good) }
	}}
}

func TestABadValueSetsItsBodyAsideUntilItIsMended(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	eachCase(t, map[string]spoiler{
		"NaN velocity":      spoiled(components.Vel, geom.V(nan, 0)),
		"infinite velocity": spoiled(components.Vel, geom.V(0, -inf)),
		"NaN position":      spoiled(components.Pos, geom.V(0, nan)),
		"distant position":  spoiled(components.Pos, geom.V(1e30, 0)),
		"empty box":         spoiled(components.Collider, box(0, 0)),
		"empty circle":      spoiled(components.Collider, components.Circle(0)),
		"negative box":      spoiled(components.Collider, box(-16, 16)),
		"NaN box":           spoiled(components.Collider, box(nan, 16)),
		"huge box":          spoiled(components.Collider, box(1e30, 16)),
		"unset collider":    spoiled(components.Collider, components.ColliderData{}),
		"too round":         spoiled(components.Collider, components.RoundedBox(16, 16, 9)),
		"cornerless slope":  spoiled(components.Collider, components.Slope(16, 16, 0)),
		"NaN offset":        spoiled(components.Collider, box(16, 16).Moved(geom.V(nan, 0))),
		"bad part material": spoiled(components.Collider, box(16, 16).WithMaterial(components.MaterialData{Friction: -1})),
		"negative mass":     spoiled(components.Mass, -1),
		"infinite mass":     spoiled(components.Mass, inf),
		"too bouncy":        spoiled(components.Material, components.MaterialData{Restitution: 2}),
		"negative density":  spoiled(components.Material, components.MaterialData{Density: -1}),
		"NaN gravity scale": spoiled(components.GravityScale, nan),
		"infinite force":    spoiled(components.Force, geom.V(inf, 0)),
		"negative drag":     spoiled(components.Drag, -1),
		"negative cap":      spoiled(components.MaxSpeed, -1),
		"unknown axis":      spoiled(components.Lock, 4),
		"unknown direction": spoiled(components.OneWayPlatform, 16),
		"NaN conveyor":      spoiled(components.SurfaceVel, geom.V(nan, 0)),
		"inside-out frame":  spoiled(components.Frame, components.FrameData{Area: geom.R(1, 1, 0, 0)}),
		"negative rope":     spoiled(components.Joint, components.JointData{Kind: components.RopeJoint, Length: -1}),
	}, func(t *testing.T, bad spoiler) {
		each(t, []int{0, 1, 30}, func(t *testing.T, wait int) {
			s := newScene(t, sideOn)
			s.floor()
			var crates []body
			for x := range 10 {
				crates = append(crates, s.stack(16*float64(x), 2)...)
			}
			s.run(wait)
			victim := crates[9]
			mend := bad.spoil(victim)
			s.expectFaults = true
			s.run(20, func() { s.expectFault(victim.entity, bad.field) })
			s.expect(len(victim.contacts()) == 0, "it touches %+v", victim.contacts())

			mend()
			s.expectFaults = false
			s.run(20)
			for i, crate := range crates {
				s.nearVec("a crate", crate.pos(), geom.V(float64(i/2*16), floorY-8-float64(i%2*16)))
			}
			s.expect(victim.grounded(), "the mended crate is not grounded")
		})
	})
}

func TestAForgottenComponentIsReported(t *testing.T) {
	eachCase(t, map[string][]donburi.IComponentType{
		"Pos":      {components.Collider, components.Vel},
		"Collider": {components.Pos, components.Collider},
		"Tilemap":  {components.Pos, components.Tilemap},
	}, func(t *testing.T, types []donburi.IComponentType) {
		s := newScene(t, sideOn)
		entity := s.world.Create(types...)
		s.physics.Step()
		s.expectFault(entity, t.Name()[strings.LastIndex(t.Name(), "/")+1:])
		s.world.Remove(entity)
		s.run(1)
	})
}

func TestAMassOfZeroMeansAreaTimesDensity(t *testing.T) {
	s := newScene(t, sideOn)
	crate := s.dynamic(box, square(0, 0, 32)).weighing(0)
	s.run(1)
	s.near("the mass", crate.state().Mass, 4)
}

func TestBadImpulsesAndStepsAreRefused(t *testing.T) {
	s := newScene(t, topDown)
	crate := s.crate(0, 8)
	for method, call := range map[string]func(geom.Vec2){"Impulse": crate.impulse, "Displace": crate.displace} {
		for _, bad := range []geom.Vec2{geom.V(math.NaN(), 0), geom.V(0, math.Inf(1))} {
			call(bad)
			s.expectFault(crate.entity, method)
			s.physics.Step()
			s.expectFault(crate.entity, method) // still there when the game draws
			s.run(1)
		}
	}
	s.nearVec("the crate", crate.pos(), zero)
}

func TestReportsLastOneTickAndComeByID(t *testing.T) {
	s := newScene(t, topDown)
	older, newer := s.crate(0, 8), s.crate(50, 8)
	errEmpty := errors.New("it is empty")
	s.physics.AddSystem(plugin.Drive, "Engines", func(*ecs.ECS) {
		if s.physics.Tick() < 2 {
			s.physics.Report(newer.entity, "Fuel", errEmpty)
			s.physics.Report(older.entity, "Fuel", errEmpty)
		}
	})
	for range 2 {
		s.physics.Step()
		faults := s.physics.Faults()
		s.expect(len(faults) == 2 && faults[0].Entity == older.entity && errors.Is(faults[1].Reason, errEmpty), "the faults are %v", faults)
	}
	s.physics.Step()
	s.expect(len(s.physics.Faults()) == 0, "the faults are still %v", s.physics.Faults())
}

func TestCallsOnARemovedEntityDoNothing(t *testing.T) {
	s := newScene(t, topDown)
	old := s.crate(0, 8)
	id := old.id()
	s.run(1)
	old.Remove()
	heir := s.crate(0, 8)
	for range 2 {
		old.impulse(right)
		old.displace(right)
		s.physics.DropThrough(old.entity)
		s.physics.Wake(old.entity)
		s.physics.Changed(old.entity)
		_, isBody := s.physics.Body(old.entity)
		_, isKnown := s.physics.Entity(id)
		s.expect(!isBody && !isKnown && len(old.contacts()) == 0, "it is still known")
		s.run(1)
	}
	s.nearVec("the entity in its place", heir.pos(), zero)
}

func TestAnEndlessFallIsSetAsideAtTheEdgeOfTheRange(t *testing.T) {
	s := newScene(t, sideOn)
	s.fixed(box, square(100, 0, 16))
	faller := s.crate(0, 0)
	s.expectFaults = true
	if s.run(40_000); !testing.Short() {
		for range 960_000 {
			s.physics.Step()
		}
	}
	s.expectFault(faller.entity, "Pos")
	s.within("y", faller.pos().Y, 1<<27, 1e4)
}

func TestAHugeForceDoesNotBreakAWall(t *testing.T) {
	everyShape(t, topDown, func(s *scene, form shape) {
		s.tiles(100, -8, "#")
		crate := s.dynamic(form, square(0, 0, 16))
		crate.force(geom.V(1e20, 0))
		s.run(10, func() { s.nearVec("the crate", crate.pos(), geom.V(92, 0)) })
	})
}

func TestLevelChurnLeavesNothingBehind(t *testing.T) {
	s := newScene(t, sideOn)
	floor := s.floor()
	s.physics.AddSystem(plugin.AfterPhysics, "Shatter", func(*ecs.ECS) {
		for _, e := range s.physics.Events() {
			if e.Kind == plugin.ContactBegan && e.A.ID%3 == 0 {
				s.world.Remove(e.A.Entity)
			}
		}
	})
	churn := func(levels int) uint64 {
		for range levels {
			var bodies []body
			for i := range 200 {
				bodies = append(bodies, s.dynamic([]shape{box, round}[i%2], standing(float64(i%50*17), floorY-float64(i/50*20), 16, 16)))
			}
			s.run(30)
			for _, b := range bodies {
				s.world.Remove(b.entity)
			}
			s.run(1)
			for key, count := range s.open {
				s.expect(count == 0, "%+v never ended", key)
			}
			s.log, s.open = nil, map[meeting]int{}
			s.expect(len(floor.contacts()) == 0 && s.physics.Diagnostics().Bodies == 1, "there is left %+v", s.physics.Diagnostics())
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return memory.HeapAlloc
	}
	early, late := churn(10), churn(40)
	s.expect(late < early+64<<10, "the heap grew from %d to %d bytes", early, late)
}

func TestMisusePanicsWithAdvice(t *testing.T) {
	for advice, config := range map[string]plugin.Config{
		"TickRate is -1":      {TickRate: -1},
		"TickRate is 10001":   {TickRate: 10001},
		"Gravity":             {Gravity: geom.V(0, math.NaN())},
		"Min before Max":      {Bounds: geom.R(10, 10, 0, 0)},
		"needs Config.Bounds": {RemoveOutOfBounds: true},
		"MaxCatchUp is -1":    {MaxCatchUp: -1},
		"Workers is -1":       {Workers: -1},
	} {
		expectPanic(t, advice, func() { newScene(t, config) })
	}

	p, idle := newScene(t, topDown).physics, func(*ecs.ECS) {}
	expectPanic(t, "twice", func() { plugin.Add(p.ECS(), topDown) })
	expectPanic(t, "use one of the phases", func() { p.AddSystem(0, "Idle", idle) })
	expectPanic(t, "no function", func() { p.AddSystem(plugin.Input, "Nil", nil) })
	p.AddSystem(plugin.AfterPhysics, "Meddle", func(*ecs.ECS) {
		expectPanic(t, "Step was called during a tick", p.Step)
		expectPanic(t, "during a tick", func() { p.AddSystem(plugin.Input, "Idle", idle) })
	})
	p.Step()
}
