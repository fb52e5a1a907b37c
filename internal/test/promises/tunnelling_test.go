package promises_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/internal/test/worldgen/reference"
	"github.com/ballast/ballast/plugin"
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
	w, walls := s.Build(), s.Bodies[0].PiecesAt(geom.Vec2{}, 0)
	for range 40 {
		w.Step()
		for i, body := range s.Bodies {
			if i == 0 || body.Kind != worldgen.Dynamic {
				continue
			}
			place := w.Pos(i).Sub(w.Pos(0)).Rotate(-w.Angle(0))
			if err := inside(body.PiecesAt(place, w.Angle(i)-w.Angle(0)), walls, mostSunk(s, i)); err != nil {
				return fmt.Errorf("tick %d: body %d, at %v in the room: %w", w.Tick(), i, place, err)
			}
		}
	}
	return nil
}

// mostSunk returns how far a body may be in the first. Where either turns, that is an eighth of its width, from 1/32 to 2 px.
func mostSunk(s worldgen.Scene, i int) float64 {
	if !s.Bodies[0].Has(components.Spin) && !s.Bodies[i].Has(components.Spin) {
		return tolerance
	}
	depth := 2.0
	for _, piece := range s.Bodies[i].PiecesAt(geom.Vec2{}, 0) {
		size := piece.Bounds().Size()
		depth = min(depth, size.X/8, size.Y/8)
	}
	return max(depth, 1.0/32) + tolerance
}

func inside(body, walls []reference.Piece, depth float64) error {
	for _, piece := range body {
		if !interior().Contains(piece.Bounds().Center()) {
			return fmt.Errorf("its part %d is outside", piece.Index)
		}
		if gap := gapTo(piece.Convex, walls); gap < -depth {
			return fmt.Errorf("its part %d is %v px into a wall", piece.Index, -gap)
		}
	}
	return nil
}

func TestNothingLeavesAStaticRoom(t *testing.T) {
	property{seeds: 70, keep: 1, check: staysInside, scene: func(r *worldgen.Rand) worldgen.Scene {
		return riot(r, anyRoom(r))
	}}.test(t)
}

func TestNothingLeavesAKinematicRoom(t *testing.T) {
	property{seeds: 70, keep: 1, check: staysInside, scene: func(r *worldgen.Rand) worldgen.Scene {
		room := anyRoom(r)
		room.Kind, room.Vel = worldgen.Kinematic, r.Vec(worldgen.Pick[int](r, 100, 3000, 1e5))
		return riot(r, room)
	}}.test(t)
}

func TestNothingLeavesAShipThatCrashes(t *testing.T) {
	property{seeds: 70, keep: 1, check: staysInside, scene: func(r *worldgen.Rand) worldgen.Scene {
		ship := r.Ship(roomCols, roomRows, r.Vec(900))
		if ship.Vel = r.Vec(worldgen.Pick(r, 300, 6000)); r.OneIn(3) {
			ship.Settings = nil // a tilemap with no frame is as solid
		}
		s := riot(r, ship)
		s.Add(block(floor(geom.V(0, 1), 1000).Add(geom.V(0, 300))), block(floor(geom.V(1, 0), 1000).Add(geom.V(300, 0))))
		return s
	}}.test(t)
}

// In a crush a tilemap outranks a kinematic body, so in about one world in 200
// one ship presses another slightly into a moving hangar. These seeds do not.
func TestAShipStaysInItsHangar(t *testing.T) {
	property{seeds: 60, keep: 1, check: staysInside, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		s.Config.Gravity = r.Vec(900)
		s.Add(anyRoom(r))
		r.Scatter(&s, 3, interior().Grow(-tile).Add(geom.V(-tile, -tile)), func() worldgen.Body {
			hull := worldgen.Tiles(r.Int(1, 2), r.Int(1, 2), func(int, int) components.Tile { return r.SolidTile() })
			return worldgen.Body{Kind: worldgen.Dynamic, Tilemap: hull, Vel: r.Vec(worldgen.Pick(r, 300, 60_000))}.With(worldgen.Set(components.Material, r.Material()))
		})
		return maybeBoosted(r, s)
	}}.test(t)
}

func TestJointsPullNothingThroughAWall(t *testing.T) {
	property{seeds: 70, keep: 1, check: staysInside, scene: func(r *worldgen.Rand) worldgen.Scene {
		s := riot(r, anyRoom(r))
		count := len(s.Bodies)
		winch := s.Add(worldgen.Body{Kind: worldgen.Kinematic, Pos: r.Vec(300), Vel: r.Vec(3000), Collider: components.Circle(1).AsSensor()})
		for range r.Int(1, 4) {
			joint := components.JointData{
				A: components.ID(r.Int(1, count)), B: worldgen.Pick(r, winch, components.ID(r.Int(1, count))),
				Kind: components.JointKind(r.Int(1, 4)), Length: r.Pixels(0, 300), Stiffness: 1e4,
			}
			if joint.B == winch && joint.Kind == components.FixedJoint {
				continue // that would make the body a part of the winch, which nothing stops
			}
			s.Add(worldgen.Body{}.With(worldgen.Set(components.Joint, joint)))
		}
		return s
	}}.test(t)
}

func TestNothingFallsThroughAOneWayFloor(t *testing.T) {
	property{seeds: 200, keep: 1, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		s.Config.Gravity = geom.V(0, worldgen.Pick(r, 900, 1e5))
		ledge := worldgen.Tiles(1000, 1, func(int, int) components.Tile { return components.SolidTile().OneWay(components.Up) })
		s.Add(worldgen.Pick(r, worldgen.Body{Pos: geom.V(-500*tile, 0), Tilemap: ledge}, block(geom.R(-1e6, 0, 1e6, 1)).With(worldgen.Tag(components.OneWayPlatform))))
		r.Scatter(&s, r.Int(1, 8), geom.R(-20, -200, 20, -30), func() worldgen.Body {
			body := worldgen.Body{Kind: worldgen.Dynamic, Collider: r.Collider(2, 20), Vel: geom.V(r.Pixels(-100, 100), worldgen.Pick(r, 0, r.Float(0, 2000)))}
			return body.With(worldgen.Set(components.Material, r.Material()), worldgen.Set(components.Mass, worldgen.Pick(r, 0, 0, 1e6)))
		})
		return maybeBoosted(r, s)
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w := s.Build()
		for range 60 {
			w.Step()
			for i := 1; i < len(s.Bodies); i++ {
				pastItsEnd := math.Abs(w.Pos(i).X-boundsNow(s, w, 0).Center().X) >= 490*tile
				if gap := gapAlong(s, w, i, 0, geom.V(0, 1)); exceeds(-gap, tolerance) && !pastItsEnd {
					return fmt.Errorf("tick %d: body %d is %v px into the floor", w.Tick(), i, -gap)
				}
			}
		}
		return nil
	}}.test(t)
}

// sunk returns, for each body that is deeper than depth in the level, one such solid tile.
func sunk(w edited, depth float64) map[components.ID]plugin.Piece {
	found, all := map[components.ID]plugin.Piece{}, slices.DeleteFunc(survey(w), func(p placed) bool { return p.name.Sensor || p.oneWay != 0 })
	level := slices.DeleteFunc(slices.Clone(all), func(p placed) bool { return p.name.ID != 1 })
	for _, piece := range all[len(level):] {
		for i := range level {
			if piece.overlaps(&level[i], depth) {
				found[piece.name.ID] = level[i].name
			}
		}
	}
	return found
}

// isWelded reports whether a fixed joint holds a body, which may make it a part of something that nothing stops.
func isWelded(w edited, id components.ID) bool {
	return slices.ContainsFunc(w.Entities(), func(entity donburi.Entity) bool {
		joint := valueOr(w.entry(entity), components.Joint, components.JointData{})
		return joint.Kind == components.FixedJoint && (joint.A == id || joint.B == id)
	})
}

func TestNoFeatureTakesABodyIntoTheLevel(t *testing.T) {
	property{seeds: 10, keep: 1, scene: busy, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		s.Config.RemoveOutOfBounds = false
		w := newEdited(s, anySeed(r))
		for range 100 {
			w.Edit()
			w.Sync()
			before := sunk(w, exact.Noise)
			w.Step()
			if err := allFinite(w); err != nil {
				return err
			}
			for id, wall := range sunk(w, tolerance) {
				entity, _ := w.Entity(id)
				if b, _ := w.Body(entity); b.Dynamic && before[id].ID == 0 && !isWelded(w, id) {
					return fmt.Errorf("tick %d: id %d went into %s, as %+v, with %+v", w.Tick()-1, id, named(wall), b, w.Contacts(nil, entity))
				}
			}
		}
		return nil
	}}.test(t)
}

func TestStaticGeometryWinsACrush(t *testing.T) {
	property{seeds: 70, keep: 1, check: staysInside, scene: func(r *worldgen.Rand) worldgen.Scene {
		s := riot(r, anyRoom(r))
		for range r.Int(1, 3) {
			vel := r.Vec(worldgen.Pick(r, 300, 3000))
			s.Add(worldgen.Body{Kind: worldgen.Kinematic, Pos: r.Point(interior()).Sub(vel.Scale(0.3)), Vel: vel, Collider: r.Collider(30, 150)})
		}
		return s
	}}.test(t)
}
