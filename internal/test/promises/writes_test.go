package promises_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

// dormitory returns towers of boxes at rest, on a tiled floor or on shelves above it.
func dormitory(r *worldgen.Rand) (s worldgen.Scene) {
	down := geom.V(0, 1)
	s.Config.Gravity = down.Scale(900)
	s.Add(worldgen.Body{Tilemap: solid(roomCols, 1)})
	for _, x := range [...]float64{40, 96, 152} {
		height := 0.0
		for level := range r.Int(1, 3) {
			body := standing(r.Box(8, 24), down, height)
			if body.Pos.X = x; level == 0 {
				body.Kind = worldgen.Pick(r, worldgen.Static, worldgen.Kinematic, worldgen.Dynamic)
			}
			s.Add(body)
			height += body.Collider.Bounds().Size().Y
		}
	}
	return s
}

// change is a write to one of a scene's bodies, or the removal of a component.
type change struct {
	body    int
	setting worldgen.Setting
	remove  bool
}

func (c change) String() string {
	return fmt.Sprintf("body %d, %v, removed: %t", c.body, c.setting, c.remove)
}

func anyChange(r *worldgen.Rand, s worldgen.Scene) change {
	body := r.Int(0, len(s.Bodies)-1)
	holed := worldgen.Tiles(roomCols, 1, func(int, int) components.Tile { return worldgen.Pick(r, components.Tile{}, components.SolidTile()) })
	if body == 0 {
		return change{0, worldgen.Pick(r, worldgen.Set(components.Tilemap, holed), worldgen.Set(components.Pos, r.Vec(8)), r.Option()), false}
	}
	return change{body, worldgen.Pick(r,
		r.Option(), r.Option(), r.Option(), r.Zone(),
		r.Joint(components.ID(r.Int(1, len(s.Bodies))), components.ID(r.Int(1, len(s.Bodies)))),
		worldgen.Set(components.Pos, s.Bodies[body].Pos.Add(r.Vec(40))), worldgen.Set(components.Vel, r.Vec(200)),
		worldgen.Set(components.Collider, r.Collider(4, 30)), worldgen.Tag(components.Disabled), worldgen.Tag(components.Kinematic),
	), r.OneIn(4)}
}

func (c change) apply(w *worldgen.World, way worldgen.Way) {
	if entry := w.Entries[c.body]; !c.remove {
		c.setting.Apply(entry, way)
	} else if entry.HasComponent(c.setting.Type) {
		store.Remove(entry, c.setting.Type)
	}
}

// settled returns a world that has had time to fall asleep.
func settled(s worldgen.Scene) *worldgen.World {
	w := s.Build()
	w.Run(20)
	return w
}

func agree(a, b *worldgen.World, ticks int) error {
	for range ticks {
		a.Step()
		b.Step()
		for i, entry := range a.Entries {
			if entry.HasComponent(components.Pos) && !near(a.Pos(i), b.Pos(i), tolerance) {
				return fmt.Errorf("tick %d: body %d is at %v, not %v", a.Tick(), i, a.Pos(i), b.Pos(i))
			}
			if exceeds(math.Abs(a.Angle(i)-b.Angle(i)), leeway) {
				return fmt.Errorf("tick %d: body %d has the angle %v, not %v", a.Tick(), i, a.Angle(i), b.Angle(i))
			}
		}
	}
	return nil
}

// agreeAwake compares a world that has sleepers with a twin that never sleeps.
//
// A body that the solver, not its own velocity, drives into a sleeper is only
// blocked in that tick, and the two collide on the next. So it stops when a
// body that has met something else strikes a sleeper, which must then respond.
func agreeAwake(asleep, awake *worldgen.World) error {
	met := map[components.ID]int{}
	for id := range awake.Entries {
		met[components.ID(id+1)] = 1
	}
	for range 10 {
		asleep.Sync()
		var sleepers []donburi.Entity
		for _, entry := range asleep.Entries {
			if b, _ := asleep.Body(entry.Entity()); b.Asleep {
				sleepers = append(sleepers, entry.Entity())
			}
		}
		err := agree(asleep, awake, 1)
		for _, e := range awake.Events() {
			if e.Kind == plugin.ContactBegan {
				met[e.A.ID]++
				met[e.B.ID]++
			}
		}
		for _, sleeper := range sleepers {
			if slices.ContainsFunc(awake.Events(), func(e plugin.Event) bool {
				e, mine := e.For(sleeper)
				return mine && e.Kind == plugin.ContactBegan && met[e.B.ID] > 1
			}) {
				asleep.Step()
				b, _ := asleep.Body(sleeper)
				if twin, _ := awake.Body(sleeper); b.Asleep && !near(b.Pos, twin.Pos, tolerance) {
					return fmt.Errorf("tick %d: id %d was struck, and sleeps on", asleep.Tick(), asleep.ID(sleeper))
				}
				return nil
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func TestAWriteWakesWhatItAffects(t *testing.T) {
	property{seeds: 500, keep: everything, scene: dormitory, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		asleep := settled(s)
		if awake := asleep.Diagnostics().Awake; awake > 0 {
			return fmt.Errorf("%d bodies never fell asleep", awake)
		}
		s.Config.NoSleep = true
		awake, c := settled(s), anyChange(r, s)
		c.apply(asleep, worldgen.Way(r.Int(0, 2)))
		c.apply(awake, worldgen.BySetValue)
		if err := agreeAwake(asleep, awake); err != nil {
			return fmt.Errorf("%v: %w", c, err)
		}
		return nil
	}}.test(t)
}

// A lone body has no history that matters, so a world that was written to must play like one that was built that way.
func TestAWriteTakesEffectOnTheNextTick(t *testing.T) {
	property{seeds: 500, keep: everything, scene: func(r *worldgen.Rand) worldgen.Scene {
		s := dormitory(r)
		s.Bodies = s.Bodies[:2]
		s.Bodies[1].Kind = worldgen.Dynamic
		return s
	}, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		changes := []change{anyChange(r, s), anyChange(r, s), anyChange(r, s)}
		if i := slices.IndexFunc(changes, func(c change) bool { return c.setting.Type == components.OneWayPlatform }); i >= 0 {
			changes = changes[i : i+1] // a one-way surface does remember who came from above
		}
		written, built := settled(s), s.Build()
		for _, c := range changes {
			c.apply(written, worldgen.Way(r.Int(0, 2)))
			c.apply(built, worldgen.BySetValue)
		}
		if err := agree(written, built, 10); err != nil {
			return fmt.Errorf("%v: %w", changes, err)
		}
		return nil
	}}.test(t)
}

// Adding a component moves an entity to another table, which is easy to see. This writes to one that it has.
func TestOverwritingAValueReplacesIt(t *testing.T) {
	property{seeds: 200, keep: 1, scene: calm, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		old, now := r.Option(), r.Option()
		for old.Type != now.Type {
			old = r.Option()
		}
		with := func(setting worldgen.Setting) *worldgen.World {
			return s.Map(func(b worldgen.Body) worldgen.Body { return b.With(setting) }).Build()
		}
		written := with(old)
		written.Sync()
		for _, entry := range written.Entries {
			now.Apply(entry, worldgen.Way(r.Int(0, 2)))
		}
		if err := agree(written, with(now), 30); err != nil {
			return fmt.Errorf("%v over %v: %w", now, old, err)
		}
		return nil
	}}.test(t)
}

func TestRemovingAComponentUndoesIt(t *testing.T) {
	property{seeds: 200, keep: 1, scene: calm, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		stripped, plain := s.Build(), s.Build()
		for _, entry := range stripped.Entries {
			setting := worldgen.Pick(r, r.Option(), r.Option(), r.Zone(), worldgen.Tag(components.Disabled), worldgen.Tag(components.Kinematic))
			if !entry.HasComponent(setting.Type) {
				setting.Apply(entry, worldgen.BySetValue)
				stripped.Sync()
				store.Remove(entry, setting.Type)
			}
		}
		return agree(stripped, plain, 30)
	}}.test(t)
}

func TestAnUnsetComponentIsAsGoodAsNone(t *testing.T) {
	optional := []donburi.IComponentType{
		components.Mass, components.GravityScale, components.Force, components.Drag, components.MaxSpeed, components.Lock,
		components.Material, components.Layers, components.SurfaceVel, components.Frame, components.Mount, components.Joint,
	}
	for i, component := range optional {
		property{seeds: 2, stream: i, scene: busy, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
			s.Config.RemoveOutOfBounds = false
			padded := s.Build()
			for _, entry := range padded.Entries {
				store.Add(entry, component)
			}
			if err := identical(padded, s.Build(), 60, -1); err != nil {
				return fmt.Errorf("with %s unset: %w", component.Name(), err)
			}
			return nil
		}}.test(t)
	}
}

func TestSleepersAnswerAVisitorAsIfAwake(t *testing.T) {
	property{seeds: 300, keep: everything, scene: dormitory, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		asleep := settled(s)
		s.Config.NoSleep = true
		awake, vel := settled(s), r.Vec(worldgen.Pick(r, 300, 3000))
		visitor := worldgen.Body{Kind: worldgen.Pick(r, worldgen.Kinematic, worldgen.Dynamic), Collider: r.Collider(4, 20), Vel: vel}
		visitor.Pos = worldgen.Pick(r, s.Bodies...).Pos.Sub(vel.Scale(0.1))
		if r.OneIn(4) {
			visitor = visitor.With(r.Zone())
		}
		visitor.Spawn(asleep.ECS().World)
		visitor.Spawn(awake.ECS().World)
		if err := agreeAwake(asleep, awake); err != nil {
			return fmt.Errorf("%w, after this came: %v", err, worldgen.Scene{Bodies: []worldgen.Body{visitor}})
		}
		return nil
	}}.test(t)
}
