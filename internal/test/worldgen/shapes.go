package worldgen

import (
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// TileSize is the side of a generated tile, in px.
const TileSize = 16

// Box returns a box with sides from least to most.
func (r *Rand) Box(least, most int) components.ColliderData {
	return components.Box(r.Pixels(least, most), r.Pixels(least, most))
}

// Rounded returns a box, a circle, a capsule or a rounded box.
func (r *Rand) Rounded(least, most int) components.ColliderData {
	w, h := r.Pixels(least, most), r.Pixels(least, most)
	return Pick(r, components.Box(w, h), components.Box(w, h), components.Circle(w/2),
		components.Capsule(w, h), components.RoundedBox(w, h, min(w, h)/4))
}

// Convex returns any one shape, slopes included.
func (r *Rand) Convex(least, most int) components.ColliderData {
	if r.OneIn(6) {
		return components.Slope(r.Pixels(least, most), r.Pixels(least, most), r.corner())
	}
	return r.Rounded(least, most)
}

// Collider returns one shape, or a compound whose parts all hold the body's origin within their bounds.
func (r *Rand) Collider(least, most int) components.ColliderData {
	collider := r.Convex(least, most)
	for value := int32(1); value < 4 && r.OneIn(4); value++ {
		collider = components.Compound(collider, r.Convex(least, most).Moved(r.Vec(least/2)).WithValue(value))
	}
	return collider
}

func (r *Rand) corner() components.Corner {
	return Pick(r, components.BottomLeft, components.BottomRight, components.TopLeft, components.TopRight)
}

func (r *Rand) direction() components.Direction {
	return Pick(r, components.Up, components.Up, components.Down, components.Left, components.Right, components.Up|components.Left)
}

// Material returns any material.
func (r *Rand) Material() components.MaterialData {
	return Pick(r, components.Wood(), components.Ice(), components.Rubber(), components.Stone(), components.Steel(),
		components.MaterialData{}, components.MaterialData{Restitution: 1})
}

// Layers returns a choice among three layers.
func (r *Rand) Layers() components.LayersData {
	return components.LayersData{Member: uint64(r.Int(1, 7)), Mask: Pick(r, components.AllLayers, uint64(r.Int(1, 7)))}
}

// SolidTile returns a tile that blocks from every side: whole, partial or a slope.
func (r *Rand) SolidTile() components.Tile {
	corner := r.corner()
	return Pick(r, components.SolidTile(), components.SolidTile(), components.SolidTile(),
		components.BoxTile(Pick(r, geom.R(0, 0.5, 1, 1), geom.R(0, 0, 0.5, 1), geom.R(0.25, 0.25, 0.75, 0.75))),
		components.SlopeTile(corner, 0, 1), components.SlopeTile(corner, 0, 0.5), components.SlopeTile(corner, 0.5, 1))
}

// Tile returns any tile that is not empty.
func (r *Rand) Tile() components.Tile {
	tile := r.SolidTile()
	return Pick(r, tile, tile, tile, tile.OneWay(r.direction()), components.SolidTile().OneWay(components.Up),
		tile.AsSensor().WithValue(7), tile.WithMaterial(r.Material()), tile.WithLayers(r.Layers()),
		tile.WithSurfaceVel(r.Vec(60)).WithValue(3))
}

// Room returns a tilemap with a solid border. One cell in eight within it comes from clutter, unless that is nil.
func (r *Rand) Room(cols, rows int, clutter func() components.Tile) components.TilemapData {
	return Tiles(cols, rows, func(col, row int) components.Tile {
		switch {
		case col == 0 || row == 0 || col == cols-1 || row == rows-1:
			return components.SolidTile()
		case clutter != nil && r.OneIn(8):
			return clutter()
		}
		return components.Tile{}
	})
}

// Tiles returns a tilemap of one grid, which must be valid.
func Tiles(cols, rows int, at func(col, row int) components.Tile) components.TilemapData {
	return components.NewTilemap(Must(components.NewGrid(TileSize, cols, rows, at)))
}

// Must returns a part of a built-in world, which is known to be valid.
func Must[T any](value T, err error) T {
	if err != nil {
		panic("worldgen: a built-in world is invalid: " + err.Error())
	}
	return value
}
