package promises_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/internal/test/worldgen"
)

// badSettings returns a bad value for each field that has a range, and one of each sort if it has a sign too.
func badSettings(r *worldgen.Rand) []worldgen.Setting {
	wild := worldgen.Pick(r, math.NaN(), math.Inf(1), math.Inf(-1), 1e300, -1e300)
	vec := worldgen.Pick(r, geom.V(wild, 1), geom.V(1, wild))
	settings := []worldgen.Setting{
		worldgen.Set(components.Pos, vec),
		worldgen.Set(components.Pos, geom.V(1<<27+1, 0)),
		worldgen.Set(components.Vel, vec),
		worldgen.Set(components.Collider, components.Box(8, 8).Moved(vec)),
		worldgen.Set(components.Tilemap, components.NewTilemap(solid(2, 2).Grid(0).Moved(vec))),
		worldgen.Set(components.GravityScale, wild),
		worldgen.Set(components.Force, vec),
		worldgen.Set(components.Lock, 4),
		worldgen.Set(components.OneWayPlatform, 16),
		worldgen.Set(components.SurfaceVel, vec),
		worldgen.Set(components.Frame, components.FrameData{Gravity: vec}),
		worldgen.Set(components.Frame, components.FrameData{Area: geom.Rect{Max: vec}}),
		worldgen.Set(components.Joint, components.JointData{AnchorB: vec}),
	}
	for _, size := range [...]float64{wild, -1, 0} {
		settings = append(settings, worldgen.Set(components.Collider, worldgen.Pick(r, components.Box(size, 8), components.Circle(size),
			components.Compound(components.Box(8, 8), components.Slope(8, size, components.TopLeft)))))
	}
	for _, x := range [...]float64{wild, -1} {
		settings = append(settings,
			worldgen.Set(components.Material, components.MaterialData{Friction: x}),
			worldgen.Set(components.Material, components.MaterialData{Restitution: x}),
			worldgen.Set(components.Material, components.MaterialData{Density: x}),
			worldgen.Set(components.Mass, x),
			worldgen.Set(components.Drag, x),
			worldgen.Set(components.MaxSpeed, x),
			worldgen.Set(components.Joint, components.JointData{Length: x}),
		)
	}
	return settings
}

func TestABadValueStaysPutUntilItIsMended(t *testing.T) {
	for i := range badSettings(worldgen.NewRand(0, 0)) {
		property{seeds: 2, stream: i, keep: everything, scene: busy, check: func(s worldgen.Scene, r *worldgen.Rand) error {
			return staysPut(s, r, badSettings(r)[i])
		}}.test(t)
	}
}

// staysPut gives one body a bad value. The others must go on, to the bit, as they
// do in a twin world where the body is merely disabled.
func staysPut(s worldgen.Scene, r *worldgen.Rand, bad worldgen.Setting) error {
	s.Config.RemoveOutOfBounds = false
	poisoned, twin := s.Build(), s.Build()
	victim := r.Int(0, len(s.Bodies)-1)
	if err := identical(poisoned, twin, r.Int(0, 20), -1); err != nil {
		return err
	}
	entry, healthy := poisoned.Entries[victim], twin.Entries[victim]
	bad.Apply(entry, worldgen.Way(r.Int(0, 2)))
	store.Add(healthy, components.Disabled)
	before := fmt.Sprint(motionOf(poisoned, victim))
	if err := identical(poisoned, twin, 10, victim); err != nil {
		return fmt.Errorf("body %d with %v: %w", victim, bad, err)
	}
	if faults := poisoned.Faults(); len(faults) != 1 || faults[0].Entity != entry.Entity() || faults[0].Field != bad.Type.Name() {
		return fmt.Errorf("body %d with %v is reported as %v", victim, bad, faults)
	}
	if after := fmt.Sprint(motionOf(poisoned, victim)); after != before {
		return fmt.Errorf("body %d with %v went from %s to %s", victim, bad, before, after)
	}

	if store.Remove(healthy, components.Disabled); healthy.HasComponent(bad.Type) {
		valueIn(entry, bad.Type).Set(valueIn(healthy, bad.Type))
	} else {
		store.Remove(entry, bad.Type)
	}
	if err := identical(poisoned, twin, 10, -1); err != nil {
		return fmt.Errorf("body %d, mended of %v: %w", victim, bad, err)
	}
	if faults := poisoned.Faults(); len(faults) > 0 {
		return fmt.Errorf("body %d, mended of %v, leaves %v", victim, bad, faults)
	}
	return nil
}

func valueIn(entry *donburi.Entry, component donburi.IComponentType) reflect.Value {
	return reflect.NewAt(component.Typ(), entry.Component(component)).Elem()
}

// identical steps two worlds, whose events and bodies must be the same but for one body.
func identical(a, b *worldgen.World, ticks, except int) error {
	for range ticks {
		a.Step()
		b.Step()
		for i := range a.Entries {
			if i != except && motionOf(a, i) != motionOf(b, i) {
				return fmt.Errorf("tick %d: body %d has %+v, not %+v", a.Tick(), i, motionOf(a, i), motionOf(b, i))
			}
		}
		if !slices.Equal(told(a), told(b)) {
			return fmt.Errorf("tick %d: the events are%s\nnot%s", a.Tick(), brief(a.Events()...), brief(b.Events()...))
		}
		for _, e := range a.Events() {
			if !finite(e.Point, e.Normal) {
				return fmt.Errorf("tick %d: %+v", a.Tick(), e)
			}
		}
	}
	return nil
}

func anyExtremeSetting(r *worldgen.Rand) worldgen.Setting {
	sign := geom.V(worldgen.Pick(r, -1.0, 0, 1), worldgen.Pick(r, -1.0, 0, 1))
	return worldgen.Pick(r,
		worldgen.Set(components.Pos, sign.Scale(1<<27)),
		worldgen.Set(components.Vel, sign.Scale(worldgen.Pick(r, 1<<26, 1e-300))),
		worldgen.Set(components.Collider, worldgen.Pick(r, components.Box(1<<27, 1.0/256), components.Circle(1.0/512), components.Circle(1<<26))),
		worldgen.Set(components.Material, components.MaterialData{Friction: 1e24, Restitution: 1, Density: worldgen.Pick(r, 1e15, 1e-300)}),
		worldgen.Set(components.Mass, worldgen.Pick(r, 1e-15, 1e15)),
		worldgen.Set(components.GravityScale, sign.X*1e24),
		worldgen.Set(components.Force, sign.Scale(1e24)),
		worldgen.Set(components.Drag, 1e24),
		worldgen.Set(components.MaxSpeed, 1e-300),
		worldgen.Set(components.SurfaceVel, sign.Scale(1<<26)),
		worldgen.Set(components.Frame, components.FrameData{Area: geom.Rect{}.Grow(1 << 27), Gravity: sign.Scale(1e24)}),
		worldgen.Set(components.Joint, components.JointData{
			A: components.ID(r.Int(1, 24)), B: components.ID(r.Int(1, 24)), Kind: components.JointKind(r.Int(1, 4)),
			AnchorA: sign.Scale(1 << 27), Length: worldgen.Pick[float64](r, 0, 1<<27), Stiffness: 1e24, Damping: worldgen.Pick(r, 0, 1e24),
		}),
	)
}

func TestValuesAtTheirLimitsStayFinite(t *testing.T) {
	property{seeds: 40, scene: func(r *worldgen.Rand) worldgen.Scene {
		return busy(r).Map(func(b worldgen.Body) worldgen.Body {
			for r.OneIn(3) {
				b = b.With(anyExtremeSetting(r))
			}
			return b
		})
	}, check: staysFinite}.test(t)
}

func staysFinite(s worldgen.Scene, _ *worldgen.Rand) error {
	s.Config.RemoveOutOfBounds = false
	w := s.Build()
	for range 20 {
		w.Step()
		for i := range s.Bodies {
			if !finite(w.Pos(i), w.Vel(i), geom.V(w.Angle(i), w.Spin(i))) {
				return fmt.Errorf("tick %d: body %d has %+v", w.Tick(), i, motionOf(w, i))
			}
		}
	}
	return nil
}

func TestTwinsInOnePlacePartUpAndDown(t *testing.T) {
	property{seeds: 100, keep: 2, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		side := r.Pixels(2, 40)
		body := worldgen.Body{Kind: worldgen.Dynamic, Pos: r.Vec(1e6), Collider: components.RoundedBox(side, side, side*worldgen.Pick(r, 0, 0.25, 0.5))}
		s.Add(body, body)
		return s
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w, side := s.Build(), s.Bodies[0].Collider.Bounds().Size().Y
		w.Run(30)
		if apart := w.Pos(0).Sub(w.Pos(1)); !near(apart, geom.V(0, side), slack) {
			return fmt.Errorf("the older is %v from the newer, not %v px below it", apart, side)
		}
		return nil
	}}.test(t)
}
