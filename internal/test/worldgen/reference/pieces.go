package reference

import (
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// Piece is a part or a tile, placed in the world.
type Piece struct {
	Convex
	Part            shape.Part // for its surface
	Index, Col, Row int
	Tile            bool
}

// Of returns a shape, centred on a point.
func Of(s shape.Shape, center geom.Vec2) Convex {
	if upright, rot := s.Upright(); !rot.IsUpright() {
		return Of(upright, geom.Vec2{}).Turned(geom.Atan2(rot.Sin, rot.Cos)).Moved(center)
	}
	if s.IsPiece() { // how an outline is split is the engine's choice
		return Convex{Vertices: s.Core(nil)}.Moved(center)
	}
	x, y := s.Half.X-s.Radius, s.Half.Y-s.Radius
	c := Convex{[]geom.Vec2{geom.V(-x, -y), geom.V(x, -y), geom.V(x, y), geom.V(-x, y)}, s.Radius}
	if s.Slope != shape.NoCorner {
		c.Vertices[0].Y = y - s.LowHeight // it now fills the bottom right
	}
	for i := range c.Vertices {
		if s.Slope == shape.BottomLeft || s.Slope == shape.TopLeft {
			c.Vertices[i].X *= -1
		}
		if s.Slope == shape.TopLeft || s.Slope == shape.TopRight {
			c.Vertices[i].Y *= -1
		}
	}
	return c.Moved(center)
}

// Pieces lists the convex parts of a body at pos, less its hull, and then its tiles by grid, row and column.
func Pieces(collider components.ColliderData, tilemap components.TilemapData, pos geom.Vec2) []Piece {
	var pieces []Piece
	index := 0
	for part := range shape.Collider(collider).Parts() {
		for piece := range part.Pieces() {
			if !part.Proxy && !part.Half.IsZero() {
				pieces = append(pieces, Piece{Convex: Of(piece.Shape, pos.Add(piece.Offset)), Part: part, Index: index})
			}
		}
		index++
	}
	for i := range tilemap.Len() {
		pieces = appendTiles(pieces, tilemap.Grid(i), i, pos)
	}
	return pieces
}

func appendTiles(pieces []Piece, grid components.Grid, index int, pos geom.Vec2) []Piece {
	cols, rows := grid.Size()
	for row := range rows {
		for col := range cols {
			tile := grid.Tile(col, row)
			if tile.IsEmpty() {
				continue
			}
			part := tiles.Tile(tile).Part()
			c := Of(part.Shape, part.Offset.Add(geom.V(float64(col), float64(row))))
			for i, v := range c.Vertices {
				c.Vertices[i] = v.Scale(grid.TileSize()).Add(grid.Bounds().Min).Add(pos)
			}
			pieces = append(pieces, Piece{c, part, index, col, row, true})
		}
	}
	return pieces
}
