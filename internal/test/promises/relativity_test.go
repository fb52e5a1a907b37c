package promises_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

// told returns a tick's events without what may differ between worlds that agree.
func told(w *worldgen.World) []plugin.Event {
	events := slices.Clone(w.Events())
	for i := range events {
		events[i].A.Entity, events[i].B.Entity, events[i].Joint, events[i].Point = 0, 0, 0, geom.Vec2{}
		events[i].Points = [2]plugin.ContactPoint{}
	}
	return events
}

func TestAShiftedScenePlaysIdentically(t *testing.T) {
	property{seeds: 15, scene: busy, check: playsAlikeShifted}.test(t)
}

func playsAlikeShifted(s worldgen.Scene, r *worldgen.Rand) error {
	far := worldgen.Pick[int](r, 100, 1e6, 1e8)
	shift := geom.V(r.Whole(-far, far), r.Whole(-far, far))
	s.Config.Bounds, s.Config.RemoveOutOfBounds = geom.Rect{}, false
	here, there := s.Build(), s.Map(func(b worldgen.Body) worldgen.Body { b.Pos = b.Pos.Add(shift); return b }).Build()
	for range 120 {
		here.Step()
		there.Step()
		for i := range s.Bodies {
			if off := there.Pos(i).Sub(shift).Sub(here.Pos(i)); !off.IsZero() || here.Vel(i) != there.Vel(i) {
				return fmt.Errorf("tick %d, shifted by %v: body %d is off by %v, at %v for %v", here.Tick(), shift, i, off, there.Vel(i), here.Vel(i))
			}
			if here.Angle(i) != there.Angle(i) || here.Spin(i) != there.Spin(i) {
				return fmt.Errorf("tick %d, shifted by %v: body %d has %+v for %+v", here.Tick(), shift, i, motionOf(there, i), motionOf(here, i))
			}
		}
		if !slices.Equal(told(here), told(there)) {
			return fmt.Errorf("tick %d, shifted by %v: events%s\nbecame%s", here.Tick(), shift, brief(told(here)...), brief(told(there)...))
		}
	}
	return nil
}

// calm returns a room with a few slow bodies in it.
func calm(r *worldgen.Rand) (s worldgen.Scene) {
	s.Config.Gravity = anyAxis(r).Scale(900)
	s.Add(anyRoom(r))
	r.Scatter(&s, r.Int(1, 5), interior(), func() worldgen.Body {
		return worldgen.Body{Kind: worldgen.Dynamic, Collider: r.Collider(4, 24), Vel: r.Vec(200)}.With(worldgen.Set(components.Material, r.Material()))
	})
	return s
}

// drift returns the body that differs most between two worlds, measured from the first body, and by how much.
func drift(a, b *worldgen.World) (body int, most float64) {
	for i := range a.Entries {
		off := a.Pos(i).Sub(a.Pos(0)).Sub(b.Pos(i).Sub(b.Pos(0))).Len()
		off = max(off, math.Abs(a.Angle(i)-b.Angle(i))*tolerance/leeway)
		if exceeds(off, most) {
			body, most = i, off
		}
	}
	return body, most
}

// comparison compares scenes with variants of them, for some ticks each.
type comparison struct {
	ticks            int
	wanted, compared int // ticks, over all scenes
	asleep           int // the most bodies that slept in a scene and not in its variant
}

// newComparison fails the test if chaos ends so many scenes early that under half of the ticks are compared.
func newComparison(t *testing.T, ticks int) *comparison {
	t.Helper()
	c := &comparison{ticks: ticks}
	t.Cleanup(func() {
		if 2*c.compared < c.wanted && !t.Failed() {
			t.Errorf("only %d of %d ticks were compared", c.compared, c.wanted)
		}
	})
	return c
}

// agreesUnlessChaotic compares a scene with a variant for as long as it is not
// chaotic: while copies whose bodies are nudged by some error stay close to it.
func (c *comparison) agreesUnlessChaotic(s, variant worldgen.Scene, r *worldgen.Rand) error {
	const nudge = 1e-4 // px/s
	c.wanted += c.ticks
	plain, other := s.Build(), variant.Build()
	var copies [4]*worldgen.World
	for i := range copies {
		copies[i] = s.Map(func(b worldgen.Body) worldgen.Body {
			if b.Kind == worldgen.Dynamic {
				b.Vel = b.Vel.Add(geom.V(r.Float(-nudge, nudge), r.Float(-nudge, nudge)))
			}
			return b
		}).Build()
	}
	for range c.ticks {
		plain.Step()
		other.Step()
		for _, nudged := range copies {
			nudged.Step()
			if _, off := drift(plain, nudged); off > tolerance/10 {
				return nil
			}
		}
		c.compared++
		c.asleep = max(c.asleep, other.Diagnostics().Awake-plain.Diagnostics().Awake)
		if body, off := drift(plain, other); exceeds(off, tolerance) {
			return fmt.Errorf("tick %d: body %d, at %v, is off by %v px", plain.Tick(), body, plain.Pos(body), off)
		}
	}
	return nil
}

func TestAMovingSceneAgreesWithAStillOne(t *testing.T) {
	c := newComparison(t, 90)
	property{seeds: 100, keep: 1, scene: calm, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		vel := r.Vec(worldgen.Pick(r, 100, 3000))
		if err := c.agreesUnlessChaotic(s, boosted(s, vel), r); err != nil {
			return fmt.Errorf("moving at %v: %w", vel, err)
		}
		return nil
	}}.test(t)
}

func TestAFlyingShipAgreesWithAParkedOne(t *testing.T) {
	c := newComparison(t, 90)
	property{seeds: 100, keep: 1, scene: func(r *worldgen.Rand) worldgen.Scene {
		s := calm(r)
		s.Bodies[0].Kind = worldgen.Pick(r, worldgen.Kinematic, worldgen.Dynamic)
		s.Bodies[0] = s.Bodies[0].With(worldgen.Set(components.Frame, components.FrameData{Area: interior(), Gravity: s.Config.Gravity}))
		for i := 1; i < len(s.Bodies); i++ {
			s.Bodies[i] = s.Bodies[i].With(worldgen.Pick(r, worldgen.Set(components.Drag, r.Pixels(0, 4)),
				worldgen.Set(components.MaxSpeed, r.Pixels(0, 200)), worldgen.Set(components.Lock, components.Axes(r.Int(0, 2)))))
		}
		s.Config.Gravity = geom.Vec2{}
		return s
	}, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		vel := r.Vec(worldgen.Pick(r, 100, 3000))
		if err := c.agreesUnlessChaotic(s, boosted(s, vel), r); err != nil {
			return fmt.Errorf("flying at %v: %w", vel, err)
		}
		return nil
	}}.test(t)
}

func TestSleepChangesNoOutcome(t *testing.T) {
	c := newComparison(t, 180)
	property{seeds: 60, keep: 1, scene: calm, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		sleepless := s
		sleepless.Config.NoSleep = true
		return c.agreesUnlessChaotic(s, sleepless, r)
	}}.test(t)
	if c.asleep == 0 {
		t.Error("nothing slept, so the test shows nothing")
	}
}
