package bridge_test

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/bridge"
	"github.com/ballast/ballast/plugin/rollback"
)

// scene is a chain: a spinning body, a sprite, another spinning body, and an upright one.
type scene struct {
	*plugin.Physics
	*bridge.Bridge
	bodies []*donburi.Entry
	sprite *donburi.Entry
}

func newScene() *scene {
	world := donburi.NewWorld()
	s := &scene{Physics: plugin.Add(ecs.NewECS(world), plugin.Config{Gravity: geom.V(0, 900)})}
	s.Bridge = bridge.Add(s.Physics)
	for i := range 2 {
		body := components.SpawnDynamic(world, geom.V(float64(100*i), 0), components.Box(16, 16), transform.Transform, components.Angle, components.Spin)
		components.Spin.SetValue(body, float64(3+i))
		s.bodies = append(s.bodies, body)
	}
	s.bodies = append(s.bodies, components.SpawnDynamic(world, geom.V(-100, 7), components.Box(16, 16), transform.Transform))
	s.sprite = components.Create(world, transform.Transform)
	transform.Transform.Get(s.sprite).LocalPosition, transform.Transform.Get(s.sprite).LocalRotation = bridge.ToDonburi(geom.V(3, 4)), 10
	transform.AppendChild(s.bodies[1], s.sprite, false)
	transform.AppendChild(s.sprite, s.bodies[0], false)
	transform.AppendChild(s.bodies[0], s.bodies[2], false)
	return s
}

func (s *scene) wantInStep(t *testing.T, when string) {
	t.Helper()
	for i, body := range s.bodies {
		if got, want := bridge.FromDonburi(transform.WorldPosition(body)), components.Pos.GetValue(body); got != want {
			t.Errorf("%s: body %d is drawn at %v, want %v", when, i, got, want)
		}
	}
	for i, body := range s.bodies[:2] {
		if got, want := transform.WorldRotation(body), components.Angle.GetValue(body)*180/math.Pi; math.Abs(got-want) > 1e-9 {
			t.Errorf("%s: body %d is drawn at %v degrees, want %v", when, i, got, want)
		}
	}
	if got, want := bridge.FromDonburi(transform.WorldPosition(s.sprite)), components.Pos.Get(s.bodies[1]).Add(geom.V(3, 4)); got != want {
		t.Errorf("%s: the sprite is drawn at %v, want %v", when, got, want)
	}
}

func TestTransformsFollowTheirBodies(t *testing.T) {
	s := newScene()
	history := rollback.New(s.Physics, rollback.Config{})
	s.AddSystem(plugin.AfterPhysics, "Teleport", func(*ecs.ECS) {
		s.wantInStep(t, "after the physics")
		components.Pos.Get(s.bodies[1]).X += 50
	})
	var saved []byte
	for range 6 {
		saved = history.Snapshot()
		s.Step()
		history.Save()
		s.wantInStep(t, "after a tick")
	}
	if err := history.Restore(2); err != nil {
		t.Fatal(err)
	}
	s.wantInStep(t, "after a restore")
	if err := history.Load(saved); err != nil {
		t.Fatal(err)
	}
	s.wantInStep(t, "after a load")
}

func TestInterpolateDrawsBetweenTicks(t *testing.T) {
	s := newScene()
	s.Step()
	s.Bridge.Interpolate(0.5)
	body := s.bodies[0]
	if got, want := bridge.FromDonburi(transform.WorldPosition(body)), geom.V(0, 0.125); got != want {
		t.Errorf("the body is drawn at %v, want %v", got, want)
	}
	if got, want := transform.WorldRotation(body), 3.0/120*180/math.Pi; math.Abs(got-want) > 1e-4 {
		t.Errorf("the body is drawn at %v degrees, want %v", got, want)
	}
}

func TestARegisteredTransformPassesTheSyncTest(t *testing.T) {
	s := newScene()
	rollback.Register(s.Physics, transform.Transform)
	s.AddSystem(plugin.AfterPhysics, "Teleport", func(*ecs.ECS) { components.Pos.Get(s.bodies[1]).X += 50 })
	history := rollback.New(s.Physics, rollback.Config{})
	test := rollback.NewSyncTest(history, 4, func(int) {})
	for range 10 {
		if err := test.Step(0); err != nil {
			t.Fatal(err)
		}
	}
	sum := s.Checksum()
	if err := history.Restore(s.Tick()); err != nil || s.Checksum() != sum {
		t.Errorf("a restore to the present changed the checksum (%v)", err)
	}
}

func TestASteadyGameWithHierarchiesDoesNotAllocate(t *testing.T) {
	s := newScene()
	history := rollback.New(s.Physics, rollback.Config{})
	frame := func() {
		for range 3 {
			s.Step()
			history.Save()
		}
		if err := history.Restore(s.Tick() - 2); err != nil {
			t.Fatal(err)
		}
	}
	for range 30 {
		frame()
	}
	if n := testing.AllocsPerRun(20, frame); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}
