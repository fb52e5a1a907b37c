package promises_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/internal/test/worldgen/reference"
)

func TestASlidingBodyFeelsNoSeams(t *testing.T) {
	property{seeds: 400, keep: everything, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		down := anyAxis(r)
		s.Config.Gravity = down.Scale(worldgen.Pick(r, 900, 900, 50, 1e5))
		body := standing(r.Collider(2, 40), down, 0)
		body.Vel = down.Perp().Scale(worldgen.Pick(r, 120, -240, r.Float(0.1, 5), r.Float(-500, -5)))
		s.Add(body.With(frictionless(0)))
		s.Add(paved(r, floor(down, 20))...)
		return maybeBoosted(r, s)
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error { return keepsCourse(s.Build(), 30) }}.test(t)
}

func TestALandingBodyFeelsNoSeams(t *testing.T) {
	landings := counter(t, "landing")
	property{seeds: 400, keep: everything, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		down := anyAxis(r)
		s.Config.Gravity = down.Scale(900)
		body := standing(r.Collider(2, 40), down, r.Pixels(0, 30))
		body.Vel = down.Perp().Scale(r.Pixels(-500, 500)).Add(down.Scale(r.Pixels(0, 2000)))
		s.Add(body.With(frictionless(worldgen.Pick(r, 0, 0.5, 1))))
		s.Add(paved(r, floor(down, 20))...)
		return maybeBoosted(r, s)
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w, along := s.Build(), s.Config.Gravity.Unit().Perp()
		for range 30 {
			w.Step()
			*landings += len(w.Events())
			if exceeds(math.Abs(w.Vel(0).Sub(s.Bodies[0].Vel).Dot(along)), 1e-6) {
				return fmt.Errorf("tick %d: at %v its velocity became %v", w.Tick(), w.Pos(0), w.Vel(0))
			}
		}
		return nil
	}}.test(t)
}

// A body that has been put slightly into a floor reaches the sides of its tiles, which must be no faces.
func TestASunkenBodyFeelsNoSeams(t *testing.T) {
	property{seeds: 200, keep: everything, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		down := anyAxis(r)
		s.Config.Gravity = down.Scale(900)
		body := standing(r.Rounded(4, 40), down, -r.Float(0.01, 2))
		body.Pos, body.Vel = body.Pos.Add(down.Perp().Scale(r.Pixels(0, tile))), down.Perp().Scale(r.Pixels(-2000, 2000))
		area := floor(down, 20)
		tiles := worldgen.Tiles(int(area.Size().X/tile), int(area.Size().Y/tile), func(int, int) components.Tile {
			return components.SolidTile().WithValue(int32(r.Int(0, 1))) // tiles that differ are not merged into a run
		})
		s.Add(body.With(frictionless(0)), worldgen.Body{Pos: area.Min, Tilemap: tiles})
		return maybeBoosted(r, s)
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		const ticks = 5
		w, body, along := s.Build(), s.Bodies[0], s.Config.Gravity.Unit().Perp()
		w.Run(ticks)
		if off := w.Pos(0).Sub(body.Pos).Sub(body.Vel.Scale(ticks * tick)).Dot(along); exceeds(math.Abs(off), exact.Touch) {
			return fmt.Errorf("it is %v px off course, with the velocity %v", off, w.Vel(0))
		}
		return nil
	}}.test(t)
}

// Each obstacle is set down beside the line of flight, a hair's breadth from the body's path.
func TestANearMissDeflectsNothing(t *testing.T) {
	const ticks = 20
	property{seeds: 400, keep: 2, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		flier := worldgen.Body{Kind: worldgen.Dynamic, Collider: r.Collider(2, 30), Vel: r.Vec(worldgen.Pick(r, 200, 2000, 50000)).Add(geom.V(0, 0.5))}
		s.Add(flier)
		for _, side := range [...]geom.Vec2{flier.Vel.Unit().Perp(), flier.Vel.Unit().Perp().Neg()} {
			obstacle := worldgen.Body{Kind: worldgen.Pick(r, worldgen.Static, worldgen.Kinematic, worldgen.Dynamic), Collider: r.Collider(2, 60)}
			if r.OneIn(3) {
				obstacle = worldgen.Body{Kind: obstacle.Kind, Tilemap: r.Room(3, 3, r.SolidTile)}
			}
			obstacle.Pos = flier.Vel.Scale(r.Float(0, ticks*tick))
			gap := math.Inf(1)
			for _, a := range obstacle.Pieces(obstacle.Pos) {
				for _, b := range flier.Pieces(flier.Pos) {
					gap = min(gap, reference.GapAlong(a.Convex, b.Convex, side))
				}
			}
			obstacle.Pos = obstacle.Pos.Add(side.Scale(worldgen.Pick(r, 0.001, 0.01, 0.1, 1) - gap))
			s.Add(obstacle)
		}
		return maybeBoosted(r, s)
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w := s.Build()
		for range ticks {
			if w.Step(); len(w.Events()) > 0 || w.Vel(0) != s.Bodies[0].Vel {
				return fmt.Errorf("tick %d: its velocity is %v after%s", w.Tick(), w.Vel(0), brief(w.Events()...))
			}
		}
		return nil
	}}.test(t)
}
