package promises_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
)

func TestRemovingOverlapSpinsNothing(t *testing.T) {
	property{seeds: 40, keep: 1, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		s.Add(anyRoom(r))
		for range worldgen.Pick(r, r.Int(1, 8), r.Int(1, 8), r.Int(1, 8), 30) {
			body := worldgen.Body{Kind: worldgen.Dynamic, Pos: r.Point(geom.R(0, 0, 64, 64)), Collider: r.General(4, 30)}
			s.Add(body.Turning(r.Angle(), 0).With(worldgen.Set(components.Material, r.Material())))
		}
		return maybeBoosted(r, s)
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w := s.Build()
		for range 15 {
			w.Step()
			for i, body := range s.Bodies {
				if !near(w.Vel(i), body.Vel, tolerance) || exceeds(math.Abs(w.Spin(i)), leeway) {
					return fmt.Errorf("tick %d: body %d gained %v px/s and %v rad/s", w.Tick(), i, w.Vel(i).Sub(body.Vel), w.Spin(i))
				}
			}
		}
		return nil
	}}.test(t)
}

// turningPileUp returns spinning bodies in open space that all head for one place.
func turningPileUp(r *worldgen.Rand) (s worldgen.Scene) {
	r.Scatter(&s, r.Int(2, 10), geom.Rect{}.Grow(80), func() worldgen.Body {
		body := worldgen.Body{Kind: worldgen.Dynamic, Collider: r.General(4, 30)}
		if r.OneIn(10) {
			body = worldgen.Body{Kind: worldgen.Dynamic, Tilemap: solid(r.Int(1, 3), r.Int(1, 3))}
		}
		return body.Turning(r.Angle(), r.Spin(20)).With(worldgen.Set(components.Material, r.Material()))
	})
	return s.Map(func(b worldgen.Body) worldgen.Body { b.Vel = b.Pos.Scale(-r.Float(1, 8)); return b })
}

func TestTurningCollisionsKeepMomentum(t *testing.T) {
	property{seeds: 100, scene: turningPileUp, check: keepsMomentum}.test(t)
}

func TestTurningCollisionsMakeNoEnergy(t *testing.T) {
	property{seeds: soaked(100, 3000), scene: turningPileUp, check: makesNoEnergy}.test(t)
}

func TestTumblingUnderGravityMakesNoEnergy(t *testing.T) {
	t.Run("few", property{seeds: 40, keep: 1, scene: calmTurning, check: gainsNoHeight}.test)
	t.Run("heap", property{seeds: 2, keep: everything, scene: heap, check: gainsNoHeight}.test)
}

func TestAngularDragAndRollingResistanceMakeNoEnergy(t *testing.T) {
	property{seeds: 50, check: makesNoEnergy, scene: func(r *worldgen.Rand) worldgen.Scene {
		return turningPileUp(r).Map(func(b worldgen.Body) worldgen.Body {
			return b.With(worldgen.Pick(r, worldgen.Set(components.AngularDrag, r.Pixels(0, 200)), worldgen.Set(components.RollingResistance, r.Float(0, 5)),
				worldgen.Set(components.Lock, components.Axes(r.Int(0, 3))), worldgen.Set(components.CenterOfMass, r.Vec(8))))
		})
	}}.test(t)
}

// angularMomentum sums m·c×v + I·ω about the origin. The terms may cancel, so it also sums the most that each could be.
func angularMomentum(w *worldgen.World) (sum, scale float64) {
	for _, entry := range w.Entries {
		b, _ := w.Body(entry.Entity())
		sum += b.Mass*centerOf(entry, b).Cross(b.Vel) + b.Inertia*b.Spin
		scale += b.Mass*centerOf(entry, b).Len()*b.Vel.Len() + b.Inertia*math.Abs(b.Spin)
	}
	return sum, scale
}

// It cannot be exact, since a body that is moved out of an overlap takes its momentum to another lever.
func TestTurningCollisionsKeepAngularMomentum(t *testing.T) {
	property{seeds: 100, scene: turningPileUp, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w := s.Build()
		w.Sync()
		want, scale := angularMomentum(w)
		w.Run(60)
		if got, _ := angularMomentum(w); exceeds(math.Abs(got-want), scale/100) {
			return fmt.Errorf("angular momentum went from %v to %v, which is %.2g of its scale", want, got, (got-want)/scale)
		}
		return nil
	}}.test(t)
}

func TestAnElasticTurningBodyKeepsItsEnergy(t *testing.T) {
	bounces := counter(t, "bounce")
	property{seeds: 100, keep: 2, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		s.Add(worldgen.Body{Tilemap: r.Room(roomCols, roomRows, nil)})
		r.Scatter(&s, 1, interior(), func() worldgen.Body {
			body := worldgen.Body{Kind: worldgen.Dynamic, Collider: r.General(4, 20), Vel: r.Vec(worldgen.Pick(r, 200, 2000))}
			return body.Turning(r.Angle(), r.Spin(20)).With(frictionless(1))
		})
		return s
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w := s.Build()
		w.Sync()
		_, want, _ := totals(w)
		for range 120 {
			w.Step()
			*bounces += len(w.Events())
			// That is 1% of its speed.
			if _, energy, _ := totals(w); exceeds(math.Abs(energy-want), want/50) {
				return fmt.Errorf("tick %d: its energy went from %v to %v, after%s", w.Tick(), want, energy, brief(w.Events()...))
			}
		}
		return nil
	}}.test(t)
}
