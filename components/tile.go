package components

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// Tile is a kind of tile: a shape within a cell, and its surface. Lengths are
// fractions of the cell, so a Tile fits any grid. The zero Tile is empty.
//
// It is a value: methods return a changed copy, and == compares contents.
// Changing an empty tile leaves it empty.
type Tile tiles.Tile

// SolidTile returns a tile that fills its cell.
func SolidTile() Tile { return BoxTile(geom.R(0, 0, 1, 1)) }

// BoxTile returns a tile that fills a part of its cell. The lower half is
// geom.R(0, 0.5, 1, 1).
func BoxTile(part geom.Rect) Tile {
	return Tile(tiles.NewTile(shape.Part{
		Shape:  shape.Shape{Half: part.Size().Scale(0.5)},
		Offset: part.Center(),
	}))
}

// SlopeTile returns a slope that fills the given corner. It is high thick on
// that corner's side and low thick on the other, measured from the floor or
// the ceiling. A 1:1 slope is (0, 1); a 1:2 slope is (0, 0.5) beside (0.5, 1).
func SlopeTile(solid Corner, low, high float64) Tile {
	corner := slopeCorner(solid)
	bounds := geom.R(0, 1-high, 1, 1)
	if corner.Sign().Y < 0 {
		bounds = geom.R(0, 0, 1, high)
	}
	return BoxTile(bounds).edited(func(p shape.Part) shape.Part { p.Slope, p.LowHeight = corner, low; return p })
}

func (t Tile) part() shape.Part { return tiles.Tile(t).Part() }

func (t Tile) edited(edit func(shape.Part) shape.Part) Tile {
	if t.IsEmpty() {
		return t
	}
	return Tile(tiles.NewTile(edit(t.part())))
}

// OneWay returns t blocking on the given faces only, as [OneWayPlatform] does.
func (t Tile) OneWay(faces Direction) Tile {
	return t.edited(func(p shape.Part) shape.Part { p.Blocks = faces.blocking(); return p })
}

// blocking makes a part that blocks on every face an ordinary one.
func (d Direction) blocking() shape.Sides {
	if shape.Sides(d) == shape.AllSides {
		return 0
	}
	return shape.Sides(d)
}

// AsSensor returns t reporting overlaps and blocking nothing: water, a ladder, spikes.
func (t Tile) AsSensor() Tile {
	return t.edited(func(p shape.Part) shape.Part { p.Sensor = true; return p })
}

// AsFluid returns t as a sensor that is full of a fluid. The zero FluidData goes back to the body's [Fluid].
func (t Tile) AsFluid(fluid FluidData) Tile {
	return t.edited(func(p shape.Part) shape.Part { p.Sensor, p.Fluid = true, shape.Fluid(fluid); return p })
}

// WithOwnEvents returns t with events and contacts for each cell, as a coin or a breakable block needs.
// Otherwise the tiles of a grid that carry one value are one surface, with one event for all.
func (t Tile) WithOwnEvents() Tile {
	return t.edited(func(p shape.Part) shape.Part { p.OwnEvents = true; return p })
}

// WithMaterial returns t with its own material.
func (t Tile) WithMaterial(material MaterialData) Tile {
	return t.edited(func(p shape.Part) shape.Part {
		p.Material, p.OwnMaterial = shape.Material(material), true
		return p
	})
}

// WithLayers returns t with its own layers. The zero LayersData goes back to the body's.
func (t Tile) WithLayers(layers LayersData) Tile {
	return t.edited(func(p shape.Part) shape.Part { p.Layers = shape.Layers(layers); return p })
}

// WithSurfaceVel returns t as a conveyor whose surface moves at vel, in px/s.
func (t Tile) WithSurfaceVel(vel geom.Vec2) Tile {
	return t.edited(func(p shape.Part) shape.Part { p.SurfaceVel = vel; return p })
}

// WithValue returns t carrying a value for the game, which contacts, events
// and queries report.
func (t Tile) WithValue(value int32) Tile {
	return t.edited(func(p shape.Part) shape.Part { p.Value = value; return p })
}

// Flipped returns t mirrored left to right if x is set, and top to bottom if y
// is. Its shape, its blocking faces, its surface velocity and its flow all follow.
func (t Tile) Flipped(x, y bool) Tile {
	return t.edited(func(p shape.Part) shape.Part {
		if x {
			p.Offset.X, p.SurfaceVel.X, p.Fluid.Flow.X = 1-p.Offset.X, 0-p.SurfaceVel.X, 0-p.Fluid.Flow.X
		}
		if y {
			p.Offset.Y, p.SurfaceVel.Y, p.Fluid.Flow.Y = 1-p.Offset.Y, 0-p.SurfaceVel.Y, 0-p.Fluid.Flow.Y
		}
		p.Slope, p.Blocks = p.Slope.Mirrored(x, y), p.Blocks.Mirrored(x, y)
		return p
	})
}

// IsEmpty reports whether t is the zero Tile.
func (t Tile) IsEmpty() bool { return t == Tile{} }

// IsSensor reports whether t blocks nothing and reports overlaps.
func (t Tile) IsSensor() bool { return t.part().Sensor }

// Fluid returns t's fluid, which is zero unless it has one of its own.
func (t Tile) Fluid() FluidData { return FluidData(t.part().Fluid) }

// OneWayFaces returns the faces on which a one-way tile blocks, or 0 for any other tile.
func (t Tile) OneWayFaces() Direction { return Direction(t.part().Blocks) }

// Value returns the value that t carries for the game.
func (t Tile) Value() int32 { return t.part().Value }

// Outline returns the corners of t's shape in order, in a cell from (0, 0) to (1, 1).
func (t Tile) Outline() []geom.Vec2 {
	if t.IsEmpty() {
		return nil
	}
	part := t.part()
	corners := part.Core(nil)
	for i := range corners {
		corners[i] = corners[i].Add(part.Offset)
	}
	return corners
}
