package promises_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/internal/test/worldgen"
)

func turningOptions() []donburi.IComponentType {
	return []donburi.IComponentType{components.Torque, components.AngularDrag, components.Inertia, components.CenterOfMass, components.RollingResistance}
}

// turningDormitory returns a floor with boxes that may turn, each alone or on a shelf.
func turningDormitory(r *worldgen.Rand) (s worldgen.Scene) {
	down := geom.V(0, 1)
	s.Config.Gravity = down.Scale(900)
	s.Add(worldgen.Body{Pos: geom.V(-roomCols*tile/2, 0), Tilemap: solid(roomCols, 1)})
	box := standing(r.Box(8, 24), down, 0).Turning(0, 0)
	if r.OneIn(2) {
		shelf := standing(components.Box(40, 8), down, 0).Turning(0, 0)
		shelf.Kind = worldgen.Pick(r, worldgen.Static, worldgen.Kinematic, worldgen.Dynamic)
		s.Add(shelf)
		box.Pos.Y -= 8
	}
	s.Add(box)
	return s
}

func anyTurningChange(r *worldgen.Rand, s worldgen.Scene) change {
	setting := worldgen.Pick(r, r.TurningOption(), worldgen.Set(components.Torque, r.Float(-1e5, 1e5)), worldgen.Set(components.CenterOfMass, r.Vec(30)),
		worldgen.Set(components.Angle, r.Float(-0.5, 0.5)), worldgen.Set(components.Spin, r.Spin(10)))
	return change{r.Int(1, len(s.Bodies)-1), setting, r.OneIn(8)}
}

func TestATurningWriteWakesWhatItAffects(t *testing.T) {
	property{seeds: 200, keep: everything, scene: turningDormitory, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		asleep := s.Build()
		asleep.Run(40)
		if awake := asleep.Diagnostics().Awake; awake > 0 {
			return fmt.Errorf("%d bodies never fell asleep", awake)
		}
		s.Config.NoSleep = true
		awake, c := s.Build(), anyTurningChange(r, s)
		awake.Run(40)
		c.apply(asleep, worldgen.Way(r.Int(0, 2)))
		c.apply(awake, worldgen.BySetValue)
		if err := agree(asleep, awake, 5); err != nil {
			return fmt.Errorf("%v: %w", c, err)
		}
		return nil
	}}.test(t)
}

func TestWritingBackAnglesAndSpinsWakesNothing(t *testing.T) {
	property{seeds: 20, keep: everything, scene: turningDormitory, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		angle := r.Angle()
		s.Config.Gravity = s.Config.Gravity.Rotate(angle)
		w := turned(s, angle).Build()
		w.Run(60)
		for _, entry := range w.Entries {
			writeBack(entry, worldgen.Way(r.Int(0, 2)))
		}
		w.Step()
		if awake := w.Diagnostics().Awake; awake > 0 {
			return fmt.Errorf("turned by %v, %d bodies are awake", angle, awake)
		}
		return nil
	}}.test(t)
}

func TestATurningWriteIsAsGoodAsBeingBuiltSo(t *testing.T) {
	property{seeds: 100, keep: 1, scene: calmTurning, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		written, built := s.Build(), s.Build()
		written.Sync()
		for i := 1; i < len(s.Bodies); i++ {
			for range r.Int(1, 3) {
				c := anyTurningChange(r, s)
				c.body = i
				c.apply(written, worldgen.Way(r.Int(0, 2)))
				written.Sync()
				c.apply(built, worldgen.BySetValue)
			}
		}
		return identical(written, built, 20, -1)
	}}.test(t)
}

func TestAnUnsetTurningOptionIsAsGoodAsNone(t *testing.T) {
	for i, component := range turningOptions() {
		property{seeds: 2, stream: i, scene: busyTurning, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
			s.Config.RemoveOutOfBounds = false
			padded := s.Build()
			for _, entry := range padded.Entries {
				store.Add(entry, component)
			}
			if err := identical(padded, s.Build(), 40, -1); err != nil {
				return fmt.Errorf("with %s unset: %w", component.Name(), err)
			}
			return nil
		}}.test(t)
	}
}

func badTurningSettings(r *worldgen.Rand) []worldgen.Setting {
	wild := worldgen.Pick(r, math.NaN(), math.Inf(1), math.Inf(-1), 1e300, -1e300)
	vec := worldgen.Pick(r, geom.V(wild, 1), geom.V(1, wild))
	settings := []worldgen.Setting{
		worldgen.Set(components.Angle, wild), worldgen.Set(components.Angle, 2e15),
		worldgen.Set(components.Spin, wild), worldgen.Set(components.Spin, -1<<26-1),
		worldgen.Set(components.Torque, wild), worldgen.Set(components.CenterOfMass, vec),
		worldgen.Set(components.Collider, components.Box(8, 4).Turned(worldgen.Pick(r, math.NaN(), math.Inf(1)))),
		worldgen.Set(components.Collider, components.Polygon(geom.V(0, 0), geom.V(8, 0), vec)),
		worldgen.Set(components.Collider, components.Polyline(geom.V(0, 0), vec)),
	}
	for _, x := range [...]float64{wild, -1} {
		settings = append(settings, worldgen.Set(components.AngularDrag, x), worldgen.Set(components.Inertia, x), worldgen.Set(components.RollingResistance, x))
	}
	return settings
}

func TestABadTurningValueStaysPutUntilItIsMended(t *testing.T) {
	// With no Angle, a bad Spin would be wrong twice over.
	angled := func(r *worldgen.Rand) worldgen.Scene {
		return busyTurning(r).Map(func(b worldgen.Body) worldgen.Body { return b.With(worldgen.Set(components.Angle, b.Angle())) })
	}
	for i := range badTurningSettings(worldgen.NewRand(0, 0)) {
		property{seeds: 2, stream: i, keep: everything, scene: angled, check: func(s worldgen.Scene, r *worldgen.Rand) error {
			return staysPut(s, r, badTurningSettings(r)[i])
		}}.test(t)
	}
}

func TestTurningValuesAtTheirLimitsStayFinite(t *testing.T) {
	property{seeds: 20, check: staysFinite, scene: func(r *worldgen.Rand) worldgen.Scene {
		return busyTurning(r).Map(func(b worldgen.Body) worldgen.Body {
			for sign := worldgen.Pick(r, -1.0, 1); r.OneIn(4); {
				b = b.With(worldgen.Pick(r, anyExtremeSetting(r), worldgen.Set(components.Angle, sign*1e15),
					worldgen.Set(components.Spin, sign*worldgen.Pick(r, 1<<26, 1e-300)), worldgen.Set(components.Torque, sign*1e24),
					worldgen.Set(components.AngularDrag, 1e24), worldgen.Set(components.Inertia, worldgen.Pick(r, 1e-300, 1e-15, 1e24)),
					worldgen.Set(components.CenterOfMass, geom.V(sign*(1<<27), 0)), worldgen.Set(components.RollingResistance, 1e24)))
			}
			return b
		})
	}}.test(t)
}

func TestEveryBeginningOfATurningBodyHasOneEnd(t *testing.T) {
	property{seeds: 8, keep: 1, scene: busyTurning, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		w, open := newTurningEdited(s, anySeed(r)), ledger{}
		err := w.run(150, func() error { return errors.Join(open.record(w.Events()), allFinite(w)) })
		if err != nil {
			return err
		}
		return open.closes(w)
	}}.test(t)
}
