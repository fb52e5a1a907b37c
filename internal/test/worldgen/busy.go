package worldgen

import (
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// The size of a busy world's level, in tiles, and its number of entities.
const (
	levelCols, levelRows = 28, 18
	population           = 24
)

func playingField() geom.Rect {
	return geom.R(0, 0, levelCols*TileSize, levelRows*TileSize).Grow(-2 * TileSize)
}

// Busy returns a scene with every feature: a cluttered level, which is its
// first body, a crewed ship, and bodies of all kinds, some of them overlapping.
// What leaves the level is removed.
func Busy(seed uint64) Scene {
	r := NewRand(seed, 0)
	s := Scene{Config: plugin.Config{
		Gravity: Pick(r, geom.V(0, 900), geom.V(0, 900), geom.V(-300, 400), geom.Vec2{}),
		Bounds:  playingField().Grow(8 * TileSize), RemoveOutOfBounds: true,
	}}
	s.Add(Body{Tilemap: r.Room(levelCols, levelRows, r.Tile)})
	s.Add(r.crewedShip(2)...)
	for len(s.Bodies) < population {
		s.Add(r.anyBody(func() components.ID { return components.ID(r.Int(1, len(s.Bodies))) }))
	}
	return s
}

// Ship returns a closed dynamic room that is a frame of reference.
func (r *Rand) Ship(cols, rows int, gravity geom.Vec2) Body {
	room := r.Room(cols, rows, nil)
	return Body{Kind: Dynamic, Tilemap: room}.With(Set(components.Frame, components.FrameData{Area: room.Bounds(), Gravity: gravity}))
}

// crewedShip returns a ship that will get the given id, a terminal mounted on it, and its crew.
func (r *Rand) crewedShip(id components.ID) []Body {
	ship := r.Ship(r.Int(4, 6), r.Int(4, 5), Pick(r, geom.V(0, 900), geom.Vec2{}))
	ship.Kind, ship.Vel = Pick(r, Dynamic, Dynamic, Kinematic), r.Vec(40)
	ship.Pos = r.Point(geom.Rect{Min: playingField().Min, Max: playingField().Center()})
	if r.OneIn(2) {
		size := ship.Tilemap.Bounds().Size()
		ship.Collider = components.Box(size.X, size.Y).Moved(size.Scale(0.5)).AsHull()
	}
	inside := ship.Bounds().Center()
	return []Body{
		ship,
		Body{Pos: inside, Collider: r.Box(4, 12).AsSensor()}.With(Set(components.Mount, id)),
		{Kind: Dynamic, Pos: inside.Add(r.Vec(8)), Vel: ship.Vel, Collider: r.Rounded(6, 12)},
		{Kind: Dynamic, Pos: inside.Add(r.Vec(8)), Vel: ship.Vel, Collider: r.Collider(6, 12)},
	}
}

// anyBody returns a body of any kind, which may be joined to or mounted on others.
func (r *Rand) anyBody(other func() components.ID) Body {
	b := Body{Kind: Pick(r, Dynamic, Dynamic, Dynamic, Dynamic, Kinematic, Static), Pos: r.Point(playingField()), Collider: r.Collider(4, 28)}
	b.Vel = r.Vec(Pick(r, 0, 100, 400, 5000))
	if b.Kind == Kinematic {
		b.Vel = r.Vec(60)
	}
	switch r.Int(0, 15) {
	case 0:
		b.Collider = b.Collider.AsSensor()
	case 1:
		b.Collider = components.Compound(b.Collider, r.Rounded(16, 40).AsSensor().WithValue(9))
	case 2:
		b = b.With(r.Zone())
	case 3:
		b.Vel = r.Vec(20)
		b = b.With(Set(components.Mount, other()))
	case 4, 5:
		b = b.With(r.Joint(other(), other()))
	case 6:
		b = b.With(Tag(components.PrevPos), Tag(components.Aabb), Tag(components.Rollback))
	}
	for len(b.Settings) < mostOptions && r.OneIn(3) {
		b = b.With(r.Option())
	}
	return b
}
