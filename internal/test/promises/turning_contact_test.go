package promises_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/internal/test/worldgen/reference"
)

// piecesNow returns the pieces of a scene's i'th body, where it is now.
func piecesNow(s worldgen.Scene, w *worldgen.World, i int) []reference.Piece {
	return s.Bodies[i].PiecesAt(w.Pos(i), w.Angle(i))
}

// extent returns how far some pieces extend along a direction.
func extent(pieces []reference.Piece, along geom.Vec2) float64 {
	most := math.Inf(-1)
	for _, piece := range pieces {
		most = max(most, -reference.GapAlong(reference.Point(geom.Vec2{}), piece.Convex, along))
	}
	return most
}

// placedAbove returns a body with its lowest point at a height above the origin.
func placedAbove(b worldgen.Body, down geom.Vec2, height float64) worldgen.Body {
	b.Pos = down.Scale(-height - extent(b.Pieces(geom.Vec2{}), down))
	return b
}

// Rolling resistance and drag stop what is round, which would otherwise roll or rock for ever.
func TestATurningBodyComesToRestOnItsFloor(t *testing.T) {
	property{seeds: 100, keep: everything, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		down := anyAxis(r)
		s.Config.Gravity = down.Scale(r.Float(500, 3000))
		body := worldgen.Body{Kind: worldgen.Dynamic, Collider: r.General(4, 40), Vel: down.Scale(r.Float(0, 300))}.Turning(r.Angle(), r.Spin(5))
		s.Add(placedAbove(body, down, r.Float(0, 40)).With(worldgen.Set(components.Mass, r.Float(0, 50)),
			worldgen.Set(components.RollingResistance, 0.1), worldgen.Set(components.AngularDrag, 2)))
		s.Add(paved(r, floor(down, 30))...)
		return s
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w := s.Build()
		w.Run(600)
		if b, _ := w.Body(w.Entries[0].Entity()); !b.Asleep {
			return fmt.Errorf("after 10 s it is awake, with %+v", motionOf(w, 0))
		}
		if gap := -extent(piecesNow(s, w, 0), s.Config.Gravity.Unit()); exceeds(math.Abs(gap), tolerance) {
			return fmt.Errorf("it sleeps %v px above the floor", gap)
		}
		return nil
	}}.test(t)
}

// A slope of up to 0.4 rad is within the grip of wood, and tips no box that is wider than tall.
func TestATurningBoxRestsOnATurnedFloor(t *testing.T) {
	property{seeds: 60, keep: everything, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		angle := r.Float(-0.4, 0.4)
		s.Config.Gravity, s.Config.NoSleep = geom.V(0, 900), r.OneIn(2)
		box := standing(components.Box(r.Pixels(16, 40), r.Pixels(2, 16)), geom.V(0, 1), 0)
		s.Add(box.With(worldgen.Tag(components.Spin)))
		s.Add(paved(r, floor(geom.V(0, 1), 4))...)
		return turned(s, angle)
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w, start := s.Build(), s.Bodies[0]
		w.Run(120)
		if !near(w.Pos(0), start.Pos, tolerance) || exceeds(math.Abs(w.Angle(0)-start.Angle()), leeway) {
			return fmt.Errorf("it moved by %v, and turned by %v", w.Pos(0).Sub(start.Pos), w.Angle(0)-start.Angle())
		}
		return nil
	}}.test(t)
}

// turned returns s with its bodies turned about the origin, and its gravity as it was.
func turned(s worldgen.Scene, angle float64) worldgen.Scene {
	return s.Map(func(b worldgen.Body) worldgen.Body {
		b.Pos, b.Vel = b.Pos.Rotate(angle), b.Vel.Rotate(angle)
		return b.With(worldgen.Set(components.Angle, b.Angle()+angle))
	})
}

// maybeTurned turns one scene in three, gravity and all.
func maybeTurned(r *worldgen.Rand, s worldgen.Scene) worldgen.Scene {
	if !r.OneIn(3) {
		return s
	}
	angle := r.Angle()
	s.Config.Gravity = s.Config.Gravity.Rotate(angle)
	return turned(s, angle)
}

func TestARollingOrSlidingBodyFeelsNoSeams(t *testing.T) {
	property{seeds: 150, keep: everything, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		down, radius := anyAxis(r), r.Pixels(2, 20)
		s.Config.Gravity = down.Scale(worldgen.Pick(r, 900, 900, 50, 1e4))
		body := standing(components.Circle(radius), down, 0)
		vel := down.Perp().Scale(worldgen.Pick(r, 120, -240, r.Float(1, 5), r.Float(-500, -5)))
		body = body.Turning(r.Angle(), vel.Cross(down)/radius)
		if r.OneIn(2) {
			body = standing(r.Box(2, 40), down, 0).Turning(0, 0).With(frictionless(0))
		}
		body.Vel = vel
		s.Add(body)
		s.Add(paved(r, floor(down, 20))...)
		return maybeBoosted(r, maybeTurned(r, s))
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w := s.Build()
		start := motionOf(w, 0)
		for range 30 {
			w.Step()
			time := float64(w.Tick()) * tick
			if !near(w.Pos(0), start.Pos.Add(start.Vel.Scale(time)), tolerance) || exceeds(math.Abs(w.Angle(0)-start.Angle-start.Spin*time), leeway) {
				return fmt.Errorf("tick %d: it began with %+v, and has %+v", w.Tick(), start, motionOf(w, 0))
			}
		}
		return nil
	}}.test(t)
}

// With no friction a flat floor can push only along its normal, however the body tumbles.
func TestATumblingBodyFeelsNoSeams(t *testing.T) {
	landings := counter(t, "landing")
	property{seeds: 150, keep: everything, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		down := anyAxis(r)
		s.Config.Gravity = down.Scale(900)
		body := worldgen.Body{Kind: worldgen.Dynamic, Collider: r.General(4, 40)}.Turning(r.Angle(), r.Spin(30))
		body.Vel = down.Perp().Scale(r.Pixels(-500, 500)).Add(down.Scale(r.Pixels(0, 2000)))
		s.Add(placedAbove(body, down, r.Pixels(0, 30)).With(frictionless(worldgen.Pick(r, 0, 0.5, 1))))
		s.Add(paved(r, floor(down, 20))...)
		return maybeBoosted(r, maybeTurned(r, s))
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w, along := s.Build(), s.Config.Gravity.Unit().Perp()
		for range 30 {
			w.Step()
			*landings += len(w.Events())
			if exceeds(math.Abs(w.Vel(0).Sub(s.Bodies[0].Vel).Dot(along)), tolerance) {
				return fmt.Errorf("tick %d: it has %+v after%s", w.Tick(), motionOf(w, 0), brief(w.Events()...))
			}
		}
		return nil
	}}.test(t)
}

// Each obstacle is a hair's breadth from the strip that the body sweeps, which for one that spins is as wide as its circle.
func TestANearMissDeflectsNoTurningBody(t *testing.T) {
	const ticks = 20
	property{seeds: 200, keep: 2, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		flier := worldgen.Body{Kind: worldgen.Dynamic, Collider: r.General(4, 30), Vel: r.Vec(worldgen.Pick(r, 200, 2000, 50000)).Add(geom.V(0, 0.5))}
		spin := r.Spin(200)
		if spin != 0 {
			flier.Collider = r.Rounded(2, 30) // whose centre of mass is its origin
		}
		flier = flier.Turning(r.Angle(), spin)
		s.Add(flier)
		for _, side := range [...]geom.Vec2{flier.Vel.Unit().Perp(), flier.Vel.Unit().Perp().Neg()} {
			width := extent(flier.Pieces(flier.Pos), side)
			if spin != 0 {
				width = flier.Collider.Outline()[0].Len() + flier.Collider.Radius()
			}
			obstacle := worldgen.Body{Kind: worldgen.Pick(r, worldgen.Static, worldgen.Kinematic, worldgen.Dynamic), Collider: r.General(4, 60)}
			if r.OneIn(3) {
				obstacle = worldgen.Body{Kind: obstacle.Kind, Tilemap: r.Room(3, 3, r.SolidTile)}
			}
			obstacle = placedAbove(obstacle.Turning(r.Angle(), 0), side.Neg(), width+worldgen.Pick(r, 0.01, 0.1, 1))
			obstacle.Pos = obstacle.Pos.Add(flier.Vel.Scale(r.Float(0, ticks*tick)))
			s.Add(obstacle)
		}
		return maybeBoosted(r, s)
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w := s.Build()
		start := motionOf(w, 0)
		for range ticks {
			w.Step()
			if len(w.Events()) > 0 || w.Vel(0) != start.Vel || w.Spin(0) != start.Spin {
				return fmt.Errorf("tick %d: it has %+v after%s", w.Tick(), motionOf(w, 0), brief(w.Events()...))
			}
		}
		return nil
	}}.test(t)
}
