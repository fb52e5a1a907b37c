package promises_test

import (
	"fmt"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/worldgen"
	"github.com/ballast/ballast/internal/worldgen/reference"
)

const roomCols, roomRows = 12, 9

// interior is the inside of a room, from its origin.
func interior() geom.Rect { return geom.R(0, 0, roomCols*tile, roomRows*tile).Grow(-tile) }

// anyRoom returns a closed room of cluttered tiles, or of four walls that may be very thin.
func anyRoom(r *worldgen.Rand) worldgen.Body {
	if !r.OneIn(3) {
		return worldgen.Body{Tilemap: r.Room(roomCols, roomRows, r.SolidTile)}
	}
	in := interior()
	out := in.Grow(worldgen.Pick(r, 1.0/64, 1, tile))
	var walls []components.ColliderData
	for _, wall := range [...]geom.Rect{
		geom.R(out.Min.X, out.Min.Y, in.Min.X, out.Max.Y), geom.R(in.Max.X, out.Min.Y, out.Max.X, out.Max.Y),
		geom.R(in.Min.X, out.Min.Y, in.Max.X, in.Min.Y), geom.R(in.Min.X, in.Max.Y, in.Max.X, out.Max.Y),
	} {
		walls = append(walls, block(wall).Collider.Moved(wall.Center()))
	}
	return worldgen.Body{Collider: components.Compound(walls...)}
}

// riot returns a room full of bodies that are fast, heavy or pushed hard.
func riot(r *worldgen.Rand, room worldgen.Body) (s worldgen.Scene) {
	s.Config.Gravity = r.Vec(worldgen.Pick[int](r, 0, 900, 1e5))
	s.Add(room)
	r.Scatter(&s, r.Int(1, 12), interior(), func() worldgen.Body {
		return worldgen.Body{Kind: worldgen.Dynamic, Collider: r.Collider(1, 20), Vel: r.Vec(worldgen.Pick[int](r, 0, 600, 6e4, 1e6))}.With(
			worldgen.Set(components.Material, r.Material()),
			worldgen.Set(components.Mass, worldgen.Pick(r, 0, 0, 1e-3, 1e6)),
			worldgen.Set(components.Force, r.Vec(worldgen.Pick[int](r, 0, 0, 1e6))))
	})
	return s
}

// staysInside checks that no dynamic body leaves the first body, a room, or sinks into it.
func staysInside(s worldgen.Scene, _ *worldgen.Rand) error {
	w, walls := s.Build(), s.Bodies[0].Pieces(geom.Vec2{})
	for range 40 {
		w.Step()
		for i, body := range s.Bodies {
			if i == 0 || body.Kind != worldgen.Dynamic {
				continue
			}
			if err := inside(body.Pieces(w.Pos(i).Sub(w.Pos(0))), walls); err != nil {
				return fmt.Errorf("tick %d: body %d, at %v in the room: %w", w.Tick(), i, w.Pos(i).Sub(w.Pos(0)), err)
			}
		}
	}
	return nil
}

func inside(body, walls []reference.Piece) error {
	for _, piece := range body {
		if !interior().Contains(piece.Bounds().Center()) {
			return fmt.Errorf("its part %d is outside", piece.Index)
		}
		if gap := gapTo(piece.Convex, walls, geom.Vec2{}); gap < -tolerance {
			return fmt.Errorf("its part %d is %v px into a wall", piece.Index, -gap)
		}
	}
	return nil
}

func TestNothingLeavesAStaticRoom(t *testing.T) {
	property{seeds: 100, keep: 1, check: staysInside, scene: func(r *worldgen.Rand) worldgen.Scene {
		return riot(r, anyRoom(r))
	}}.test(t)
}

func TestNothingLeavesAKinematicRoom(t *testing.T) {
	property{seeds: 100, keep: 1, check: staysInside, scene: func(r *worldgen.Rand) worldgen.Scene {
		room := anyRoom(r)
		room.Kind, room.Vel = worldgen.Kinematic, r.Vec(worldgen.Pick[int](r, 100, 3000, 1e5))
		return riot(r, room)
	}}.test(t)
}

func TestNothingLeavesAShipThatCrashes(t *testing.T) {
	property{seeds: 100, keep: 1, check: staysInside, scene: func(r *worldgen.Rand) worldgen.Scene {
		ship := r.Ship(roomCols, roomRows, r.Vec(900))
		if ship.Vel = r.Vec(worldgen.Pick(r, 300, 6000)); r.OneIn(3) {
			ship.Settings = nil // a tilemap with no frame is as solid
		}
		s := riot(r, ship)
		s.Add(block(floor(geom.V(0, 1), 1000).Add(geom.V(0, 300))), block(floor(geom.V(1, 0), 1000).Add(geom.V(300, 0))))
		return s
	}}.test(t)
}

func TestStaticGeometryWinsACrush(t *testing.T) {
	property{seeds: 100, keep: 1, check: staysInside, scene: func(r *worldgen.Rand) worldgen.Scene {
		s := riot(r, anyRoom(r))
		for range r.Int(1, 3) {
			vel := r.Vec(worldgen.Pick(r, 300, 3000))
			s.Add(worldgen.Body{Kind: worldgen.Kinematic, Pos: r.Point(interior()).Sub(vel.Scale(0.3)), Vel: vel, Collider: r.Collider(30, 150)})
		}
		return s
	}}.test(t)
}
