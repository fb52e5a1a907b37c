package promises_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
)

// turningRiot returns a room full of bodies that are fast, heavy, or pushed and spun hard.
func turningRiot(r *worldgen.Rand, room worldgen.Body) (s worldgen.Scene) {
	s.Config.Gravity = r.Vec(worldgen.Pick[int](r, 0, 900, 1e5))
	s.Add(room)
	r.Scatter(&s, r.Int(1, 8), interior(), func() worldgen.Body {
		body := worldgen.Body{Kind: worldgen.Dynamic, Collider: r.General(2, 20), Vel: r.Vec(worldgen.Pick[int](r, 0, 600, 6e4, 1e6))}
		return mostlyTurning(r, body, worldgen.Pick(r, 10, 300, 1e4)).With(
			worldgen.Set(components.Material, r.Material()),
			worldgen.Set(components.Mass, worldgen.Pick(r, 0, 0, 1e-3, 1e6)),
			worldgen.Pick(r, worldgen.Set(components.Force, r.Vec(worldgen.Pick[int](r, 0, 1e6))), worldgen.Set(components.Torque, r.Spin(1e6))))
	})
	return s
}

func TestNothingThatTurnsLeavesAStaticRoom(t *testing.T) {
	property{seeds: 40, keep: 1, check: staysInside, scene: func(r *worldgen.Rand) worldgen.Scene {
		return maybeTurned(r, turningRiot(r, anyRoom(r)))
	}}.test(t)
}

func TestNothingThatTurnsLeavesAPolyline(t *testing.T) {
	property{seeds: 20, keep: 1, check: staysInside, scene: func(r *worldgen.Rand) worldgen.Scene {
		in := interior()
		loop := components.Polyline(in.Min, geom.V(in.Max.X, in.Min.Y), in.Max, geom.V(in.Min.X, in.Max.Y), in.Min)
		return maybeTurned(r, turningRiot(r, worldgen.Body{Collider: loop}))
	}}.test(t)
}

func TestNothingThatTurnsLeavesAKinematicRoom(t *testing.T) {
	property{seeds: 30, keep: 1, check: staysInside, scene: func(r *worldgen.Rand) worldgen.Scene {
		room := anyRoom(r)
		room.Kind, room.Vel = worldgen.Kinematic, r.Vec(worldgen.Pick[int](r, 100, 3000, 1e5))
		return maybeTurned(r, turningRiot(r, room))
	}}.test(t)
}

// The room is bare, since clutter that turned about an upright body would leave it no room.
func TestNothingLeavesASpinningRoom(t *testing.T) {
	property{seeds: 30, keep: 1, check: staysInside, scene: func(r *worldgen.Rand) worldgen.Scene {
		room := worldgen.Body{Kind: worldgen.Pick(r, worldgen.Kinematic, worldgen.Kinematic, worldgen.Dynamic), Tilemap: r.Room(roomCols, roomRows, nil)}
		return turningRiot(r, room.Turning(0, r.Spin(worldgen.Pick[float64](r, 3, 30))))
	}}.test(t)
}

func TestNothingThatTurnsLeavesAShipThatCrashes(t *testing.T) {
	property{seeds: 20, keep: 1, check: staysInside, scene: func(r *worldgen.Rand) worldgen.Scene {
		ship := r.Ship(roomCols, roomRows, r.Vec(900))
		ship.Vel = r.Vec(worldgen.Pick(r, 300, 6000))
		s := turningRiot(r, ship)
		s.Add(block(floor(geom.V(0, 1), 1000).Add(geom.V(0, 300))), block(floor(geom.V(1, 0), 1000).Add(geom.V(300, 0))))
		return s
	}}.test(t)
}

func TestStaticGeometryWinsACrushByAPaddle(t *testing.T) {
	property{seeds: 20, keep: 1, check: staysInside, scene: func(r *worldgen.Rand) worldgen.Scene {
		s := turningRiot(r, anyRoom(r))
		paddle := worldgen.Body{Kind: worldgen.Kinematic, Pos: r.Point(interior()), Collider: r.General(30, 150)}
		s.Add(paddle.Turning(r.Angle(), r.Spin(30)))
		return s
	}}.test(t)
}

func TestAHeapPressesNothingIntoItsRoom(t *testing.T) {
	property{seeds: 2, keep: 1, check: staysInside, scene: func(r *worldgen.Rand) worldgen.Scene {
		s := r.Heap(roomCols-2, roomRows-2)
		s.Config.Gravity = s.Config.Gravity.Scale(r.Float(1, 30))
		return s
	}}.test(t)
}

func TestNothingThatTurnsFallsThroughAOneWayFloor(t *testing.T) {
	property{seeds: 50, keep: 1, scene: func(r *worldgen.Rand) (s worldgen.Scene) {
		s.Config.Gravity = geom.V(0, worldgen.Pick(r, 900, 1e4))
		ledge := worldgen.Tiles(1000, 1, func(int, int) components.Tile { return components.SolidTile().OneWay(components.Up) })
		s.Add(worldgen.Pick(r, worldgen.Body{Pos: geom.V(-500*tile, 0), Tilemap: ledge}, block(geom.R(-1e4, 0, 1e4, 1)).With(worldgen.Tag(components.OneWayPlatform))))
		r.Scatter(&s, r.Int(1, 5), geom.R(-20, -200, 20, -40), func() worldgen.Body {
			body := worldgen.Body{Kind: worldgen.Dynamic, Collider: r.General(4, 20), Vel: geom.V(r.Pixels(-100, 100), worldgen.Pick(r, 0, r.Float(0, 2000)))}
			return mostlyTurning(r, body, 60).With(worldgen.Set(components.Material, r.Material()), worldgen.Set(components.Mass, worldgen.Pick(r, 0, 0, 1e3)))
		})
		return maybeTurned(r, s)
	}, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w, down := s.Build(), s.Config.Gravity.Unit()
		for range 60 {
			w.Step()
			for i := 1; i < len(s.Bodies); i++ {
				pastItsEnd := math.Abs(w.Pos(i).Cross(down)) >= 490*tile
				if depth := extent(piecesNow(s, w, i), down); exceeds(depth, mostSunk(s, i)) && !pastItsEnd {
					return fmt.Errorf("tick %d: body %d is %v px into the floor", w.Tick(), i, depth)
				}
			}
		}
		return nil
	}}.test(t)
}
