package promises_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

func TestRemovingOverlapLaunchesNothing(t *testing.T) {
	property{seeds: 100, keep: 1, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		s.Add(anyRoom(r))
		for range r.Int(1, 12) {
			body := worldgen.Body{Kind: worldgen.Dynamic, Pos: r.Point(geom.R(0, 0, 64, 64)), Collider: r.Collider(4, 40)}
			s.Add(body.With(worldgen.Set(components.Material, r.Material())))
		}
		return maybeBoosted(r, s)
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w := s.Build()
		for range 30 {
			w.Step()
			for i, body := range s.Bodies {
				if !near(w.Vel(i), body.Vel, 1e-6) {
					return fmt.Errorf("tick %d: body %d gained %v px/s", w.Tick(), i, w.Vel(i).Sub(body.Vel))
				}
			}
		}
		return nil
	}}.test(t)
}

func TestAnElasticBodyKeepsItsSpeed(t *testing.T) {
	bounces := counter(t, "bounce")
	property{seeds: 200, keep: 2, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		s.Add(anyRoom(r))
		r.Scatter(&s, 1, interior(), func() worldgen.Body {
			return worldgen.Body{Kind: worldgen.Dynamic, Collider: r.Collider(2, 20), Vel: r.Vec(worldgen.Pick(r, 200, 2000))}.With(frictionless(1))
		})
		return maybeBoosted(r, s)
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w, last := s.Build(), len(s.Bodies)-1
		want := w.Vel(last).Sub(w.Vel(0)).Len()
		for range 120 {
			w.Step()
			*bounces += len(w.Events())
			if speed := w.Vel(last).Sub(w.Vel(0)).Len(); exceeds(math.Abs(speed-want), tolerance) {
				return fmt.Errorf("tick %d: at %v its speed went from %v to %v, after%s", w.Tick(), w.Pos(last).Sub(w.Pos(0)), want, speed, brief(w.Events()...))
			}
		}
		return nil
	}}.test(t)
}

// totals sums over the dynamic bodies. A stored velocity is the mean over the
// last tick, so the true one is half a tick's gravity ahead. All are NaN once
// a body is quarantined, or leaving it out would pass for a loss.
func totals(w *worldgen.World) (momentum geom.Vec2, energy, mass float64) {
	if nan := math.NaN(); len(w.Faults()) > 0 {
		return geom.V(nan, nan), nan, nan
	}
	gravity := w.Config().Gravity
	for _, entry := range w.Entries {
		if b, _ := w.Body(entry.Entity()); b.Dynamic {
			vel := b.Vel.Add(gravity.Scale(tick / 2))
			momentum, mass = momentum.Add(b.Vel.Scale(b.Mass)), mass+b.Mass
			energy += b.Mass*(vel.Dot(vel)/2-gravity.Dot(centerOf(entry, b))) + b.Inertia*b.Spin*b.Spin/2
		}
	}
	return momentum, energy, mass
}

// centerOf returns the point whose velocity is a body's Vel.
func centerOf(entry *donburi.Entry, b plugin.Body) geom.Vec2 {
	if entry.HasComponent(components.Angle) {
		return b.CenterOfMass
	}
	return b.Pos
}

// pileUp returns bodies in open space that all head for one place.
func pileUp(r *worldgen.Rand) (s worldgen.Scene) {
	r.Scatter(&s, r.Int(2, 12), geom.Rect{}.Grow(80), func() worldgen.Body {
		body := worldgen.Body{Kind: worldgen.Dynamic, Collider: r.Collider(4, 30)}
		if r.OneIn(10) {
			body = worldgen.Body{Kind: worldgen.Dynamic, Tilemap: solid(r.Int(1, 3), r.Int(1, 3))}
		}
		return body.With(worldgen.Set(components.Material, r.Material()))
	})
	return s.Map(func(b worldgen.Body) worldgen.Body { b.Vel = b.Pos.Scale(-r.Float(1, 8)); return b })
}

func TestCollisionsKeepMomentum(t *testing.T) {
	property{seeds: 200, scene: pileUp, check: keepsMomentum}.test(t)
}

func keepsMomentum(s worldgen.Scene, _ *worldgen.Rand) error {
	w := s.Build()
	w.Sync()
	want, _, mass := totals(w)
	w.Run(60)
	if momentum, _, _ := totals(w); !near(momentum, want, mass*tolerance) {
		return fmt.Errorf("momentum went from %v to %v", want, momentum)
	}
	return nil
}

func TestCollisionsMakeNoEnergy(t *testing.T) {
	property{seeds: soaked(200, 3000), scene: pileUp, check: makesNoEnergy}.test(t)
}

func TestDragAndLimitsMakeNoEnergy(t *testing.T) {
	property{seeds: 100, check: makesNoEnergy, scene: func(r *worldgen.Rand) worldgen.Scene {
		return pileUp(r).Map(func(b worldgen.Body) worldgen.Body {
			return b.With(frictionless(0), worldgen.Pick(r, worldgen.Set(components.Drag, r.Pixels(0, 200)),
				worldgen.Set(components.MaxSpeed, r.Pixels(0, 400)), worldgen.Set(components.Lock, components.Axes(r.Int(0, 3)))))
		})
	}}.test(t)
}

func makesNoEnergy(s worldgen.Scene, _ *worldgen.Rand) error {
	w := s.Build()
	w.Sync()
	_, start, _ := totals(w)
	for range 60 {
		w.Step()
		if _, energy, _ := totals(w); exceeds(energy, start*(1+1e-6)) {
			return fmt.Errorf("tick %d: energy rose from %v to %v", w.Tick(), start, energy)
		}
	}
	return nil
}

func TestBouncingUnderGravityMakesNoEnergy(t *testing.T) {
	property{seeds: 100, keep: 1, scene: calm, check: gainsNoHeight}.test(t)
}

func gainsNoHeight(s worldgen.Scene, _ *worldgen.Rand) error {
	w := s.Build()
	w.Sync()
	_, start, mass := totals(w)
	for range 300 {
		w.Step()
		// The unit is the height by which the gain would lift every body.
		if _, energy, _ := totals(w); exceeds((energy-start)/(mass*s.Config.Gravity.Len()), 1) {
			return fmt.Errorf("tick %d: energy rose by %v px of height", w.Tick(), (energy-start)/(mass*s.Config.Gravity.Len()))
		}
	}
	return nil
}

// topSpeed returns the most that a busy world can give one body in a second, with
// no collision: its first speed, all that the strongest gravity and its force can
// add, and all the energy of its springs.
func topSpeed(w *worldgen.World) (top float64) {
	const gravity = 900 * math.Sqrt2 // px/s², in a zone that pulls along a diagonal
	for _, entry := range w.Entries {
		b, _ := w.Body(entry.Entity())
		speed := b.Vel.Len()
		if b.Dynamic {
			speed += gravity*math.Abs(valueOr(entry, components.GravityScale, 1)) + valueOr(entry, components.Force, geom.Vec2{}).Len()/b.Mass
			speed += math.Sqrt(2 * springEnergy(w, w.ID(entry.Entity())) / b.Mass)
		}
		top = max(top, speed)
	}
	return top
}

// springEnergy sums k·x²/2 over the springs that end at a body.
func springEnergy(w *worldgen.World, id components.ID) (energy float64) {
	for _, entry := range w.Entries {
		j := valueOr(entry, components.Joint, components.JointData{})
		if j.Kind == components.SpringJoint && (j.A == id || j.B == id) && int(max(j.A, j.B)) <= len(w.Entries) {
			a, b := w.Pos(int(j.A)-1).Add(j.AnchorA), w.Pos(int(j.B)-1).Add(j.AnchorB)
			stretch := a.Sub(b).Len() - j.Length
			energy += j.Stiffness * stretch * stretch / 2
		}
	}
	return energy
}

// A body that meets a far heavier one head on, each at the top speed, leaves at three times that.
func TestNoMixOfFeaturesRunsAway(t *testing.T) {
	property{seeds: 30, scene: busy, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		s.Config.RemoveOutOfBounds = false
		w := s.Build()
		w.Sync()
		limit := 3 * topSpeed(w)
		for range 60 {
			w.Step()
			for i := range s.Bodies {
				if exceeds(w.Vel(i).Len(), limit) {
					return fmt.Errorf("tick %d: body %d moves at %v, and the limit is %v px/s", w.Tick(), i, w.Vel(i), limit)
				}
			}
		}
		return nil
	}}.test(t)
}

// The ship is open at one side, so that its crew, the cargo outside and the walls all meet.
func TestAShipWithCrewMakesNoEnergy(t *testing.T) {
	property{seeds: 100, keep: 2, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		ship := r.Ship(5, 4, geom.Vec2{})
		if ship.Pos, ship.Vel = geom.V(3*tile, 2*tile), r.Vec(300); r.OneIn(2) {
			ship.Tilemap = worldgen.Tiles(5, 4, func(col, row int) components.Tile {
				return [...]components.Tile{ship.Tilemap.Tile(col, row), {}}[col/4]
			})
		}
		s.Add(worldgen.Body{Tilemap: r.Room(roomCols, roomRows, nil)}, ship)
		r.Scatter(&s, r.Int(1, 8), interior(), func() worldgen.Body {
			return worldgen.Body{Kind: worldgen.Pick(r, worldgen.Dynamic, worldgen.Dynamic, worldgen.Static), Collider: r.Rounded(6, 24), Vel: r.Vec(200)}
		})
		return s
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w := s.Build()
		w.Sync()
		_, start, _ := totals(w)
		for range 120 {
			w.Step()
			if _, energy, _ := totals(w); exceeds(energy, start*1.01) {
				return fmt.Errorf("tick %d: energy rose from %v to %v", w.Tick(), start, energy)
			}
		}
		return nil
	}}.test(t)
}
