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

// paved fills a rectangle of whole tiles in one of the ways that a game might:
// with one box, one tilemap, or many of either, or one compound.
func paved(r *worldgen.Rand, area geom.Rect) []worldgen.Body {
	along, style := geom.V(1, 0), r.Int(0, 4)
	if area.Size().Y > area.Size().X {
		along = geom.V(0, 1)
	}
	var bodies []worldgen.Body
	var parts []components.ColliderData
	for left := area.Size().Dot(along); left > 0; {
		length := worldgen.Pick(r, tile*r.Whole(1, 4), r.Pixels(1, 40))
		switch style {
		case 0, 1:
			length = left
		case 2:
			length = tile * r.Whole(1, 4)
		}
		length = min(length, left)
		slab := geom.Rect{Min: area.Min, Max: area.Max.Sub(along.Scale(left - length))}
		area.Min, left = area.Min.Add(along.Scale(length)), left-length
		body := block(slab)
		parts = append(parts, body.Collider.Moved(body.Pos))
		if style == 1 || style == 2 {
			body = worldgen.Body{Pos: slab.Min, Tilemap: solid(int(slab.Size().X/tile), int(slab.Size().Y/tile))}
		}
		bodies = append(bodies, body)
	}
	if style == 4 {
		return []worldgen.Body{{Collider: components.Compound(parts...)}}
	}
	return bodies
}

// floor returns the rectangle under the origin, a tile thick and some tiles to either side.
func floor(down geom.Vec2, tiles float64) geom.Rect {
	return span(down.Perp().Scale(-tiles*tile), down.Perp().Scale(tiles*tile).Add(down.Scale(tile)))
}

// standing returns a dynamic body whose lowest point is at a height above the origin.
func standing(collider components.ColliderData, down geom.Vec2, height float64) worldgen.Body {
	return worldgen.Body{Kind: worldgen.Dynamic, Collider: collider, Pos: down.Scale(-height - reach(collider.Bounds(), down))}
}

func TestARestingBodySitsExactlyOnItsFloor(t *testing.T) {
	property{seeds: 300, keep: everything, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		down := anyAxis(r)
		s.Config.Gravity, s.Config.NoSleep = down.Scale(r.Float(500, 3000)), r.OneIn(2)
		collider := worldgen.Pick(r, r.Collider(2, 40), components.Box(r.Float(0.1, 40), r.Float(0.1, 40)))
		s.Add(standing(collider, down, r.Float(0, 100)).With(worldgen.Set(components.Mass, r.Float(0, 50))))
		s.Bodies[0].Vel = down.Scale(worldgen.Pick(r, 0, r.Float(0, 1e5)))
		s.Add(paved(r, floor(down, 4))...)
		return maybeBoosted(r, s)
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w, down := s.Build(), s.Config.Gravity.Unit()
		w.Run(60)
		for range 10 {
			w.Step()
			if gap := gapAlong(s, w, 0, 1, down); gap != 0 {
				return fmt.Errorf("tick %d: it is %v px above the floor", w.Tick(), gap)
			}
		}
		return nil
	}}.test(t)
}

func boundsNow(s worldgen.Scene, w *worldgen.World, i int) geom.Rect {
	if s.Bodies[i].Tilemap.Len() > 0 {
		return s.Bodies[i].Tilemap.Bounds().Add(w.Pos(i))
	}
	return s.Bodies[i].Collider.Bounds().Add(w.Pos(i))
}

// gapAlong returns the room between the bounds of an upper body and a lower one.
func gapAlong(s worldgen.Scene, w *worldgen.World, upper, lower int, down geom.Vec2) float64 {
	return -reach(boundsNow(s, w, lower), down.Neg()) - reach(boundsNow(s, w, upper), down)
}

func TestStackedBoxesSitExactlyOnEachOther(t *testing.T) {
	property{seeds: 150, keep: 1, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		down, height := anyAxis(r), 0.0
		s.Config.Gravity = down.Scale(900)
		s.Add(block(floor(down, 4)))
		for range r.Int(2, 10) {
			box := standing(r.Box(4, 30), down, height+r.Pixels(0, 8))
			s.Add(box.With(worldgen.Set(components.Mass, worldgen.Pick(r, 0, 0, 0, 0.1, 1000))))
			height = reach(box.Collider.Bounds().Add(box.Pos), down.Neg())
		}
		return maybeBoosted(r, s)
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w := s.Build()
		w.Run(90)
		for i := 1; i < len(s.Bodies); i++ {
			if gap := gapAlong(s, w, i, i-1, s.Config.Gravity.Unit()); gap != 0 {
				return fmt.Errorf("body %d is %v px above the one below", i, gap)
			}
		}
		return nil
	}}.test(t)
}

// leastGap returns the true distance between two of a scene's bodies, if it is under a pixel.
func leastGap(s worldgen.Scene, w *worldgen.World, i, j int) float64 {
	least, others := 1.0, s.Bodies[j].Pieces(w.Pos(j))
	for _, a := range s.Bodies[i].Pieces(w.Pos(i)) {
		least = min(least, gapTo(a.Convex, others))
	}
	return least
}

// gapTo returns the distance from a shape to some pieces, if it is under a pixel.
func gapTo(a reference.Convex, others []reference.Piece) float64 {
	least, around := 1.0, a.Bounds().Grow(1)
	for _, b := range others {
		if around.Touches(b.Bounds()) {
			least = min(least, reference.Distance(a, b.Convex))
		}
	}
	return least
}

func TestABodyRestsOnASlopeWithNoSkin(t *testing.T) {
	property{seeds: 200, keep: 2, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		const side = 10
		ramp := worldgen.Body{Pos: geom.V(side*tile/2, side*tile/2), Collider: components.Slope(side*tile, r.Pixels(8, side*tile), components.BottomRight)}
		if r.OneIn(2) {
			ramp = worldgen.Body{Tilemap: worldgen.Tiles(side, side, func(col, row int) components.Tile {
				return [...]components.Tile{{}, components.SlopeTile(components.BottomRight, 0, 1), components.SolidTile()}[min(max(col+row+2-side, 0), 2)]
			})}
		}
		s.Config.Gravity = geom.V(0, 900)
		s.Add(ramp.With(worldgen.Set(components.Material, components.MaterialData{Friction: 8})))
		s.Add(worldgen.Body{Kind: worldgen.Dynamic, Pos: geom.V(r.Pixels(60, 120), -30), Collider: r.Collider(4, 24)})
		return maybeBoosted(r, s)
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w := s.Build()
		w.Run(90)
		if gap := leastGap(s, w, 1, 0); exceeds(math.Abs(gap), exact.Touch) || !near(w.Vel(1), w.Vel(0), tolerance) {
			return fmt.Errorf("it is %v px from the slope, and slides at %v", gap, w.Vel(1).Sub(w.Vel(0)))
		}
		return nil
	}}.test(t)
}

// keepsCourse checks that the first body goes on as it began, relative to the second.
func keepsCourse(w *worldgen.World, ticks int) error {
	from, vel := w.Pos(0).Sub(w.Pos(1)), w.Vel(0).Sub(w.Vel(1))
	for range ticks {
		w.Step()
		want := from.Add(vel.Scale(float64(w.Tick()) * tick))
		if pos, now := w.Pos(0).Sub(w.Pos(1)), w.Vel(0).Sub(w.Vel(1)); !near(pos, want, exact.Touch) || !near(now, vel, 1e-6) {
			return fmt.Errorf("tick %d: it is %v off course, and its velocity is off by %v", w.Tick(), pos.Sub(want), now.Sub(vel))
		}
		for _, e := range w.Events() {
			if _, mine := e.For(w.Entries[0].Entity()); mine && exceeds(math.Abs(e.Normal.Dot(vel.Unit())), 1e-9) {
				return fmt.Errorf("tick %d: it met a surface across its way:%s", w.Tick(), brief(e))
			}
		}
	}
	return nil
}

func TestABodyFitsAGapOfItsOwnSize(t *testing.T) {
	property{seeds: 400, keep: 2, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		side, collider := anyAxis(r), r.Collider(4, 40)
		body := standing(collider, side, 0)
		body.Pos, body.Vel = body.Pos.Sub(side.Perp().Scale(8*tile)), side.Perp().Scale(worldgen.Pick(r, 480, 960, r.Float(300, 9000)))
		s.Add(body.With(frictionless(0)))
		width := collider.Bounds().Size().Dot(side.Mul(side))
		s.Add(paved(r, floor(side, 4))...)
		s.Add(paved(r, floor(side.Neg(), 4).Add(side.Scale(-width)))...)
		return maybeBoosted(r, s)
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error { return keepsCourse(s.Build(), 60) }}.test(t)
}
