package render

import (
	"errors"
	"fmt"
	"image"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/ldtk/ldtkpaint"
)

// Tileset is art for tilemaps that were made in code. Give it to a [Scene].
type Tileset struct{ art ldtkpaint.Tileset }

// NewTileset cuts a picture into squares of tileSize pixels, numbered from 0 along its rows.
//
// pick chooses the square for each tile that is not empty, which is scaled to the cell. A negative number draws
// nothing, and one past the last square draws the tile's plain shape. It is asked again when a tile or one of the
// eight around it is edited, and should depend on nothing else that changes. A nil pick takes the tile's Value.
func NewTileset(picture image.Image, tileSize int, pick func(Cell) int) (*Tileset, error) {
	if picture == nil {
		return nil, errors.New("ballast: a tileset needs a picture")
	}
	if size := picture.Bounds().Size(); tileSize < 1 || tileSize > min(size.X, size.Y) {
		return nil, fmt.Errorf("ballast: a picture of %d by %d pixels holds no tiles of size %d", size.X, size.Y, tileSize)
	}
	if pick == nil {
		pick = func(c Cell) int { return int(c.Tile.Value()) }
	}
	return &Tileset{ldtkpaint.Tileset{Image: picture, TileSize: tileSize, Pick: func(c ldtkpaint.Cell) int {
		return pick(Cell{Tile: c.Tile, Grid: c.Grid, Col: c.Col, Row: c.Row, at: c})
	}}}, nil
}

// source returns the art of a body with these tiles. That of a nil tileset is plain shapes.
func (t *Tileset) source(original components.TilemapData) *ldtkpaint.Source {
	if t == nil {
		t = &Tileset{}
	}
	return ldtkpaint.TilesetSource(&t.art, original)
}

// Cell is a tile whose art is being chosen. All of it is in the axes of the body that first had the cell, so art
// stays as it was when a ship is split, welded or grown.
type Cell struct {
	Tile     components.Tile
	Grid     int // which of the tilemap's
	Col, Row int // counted from that body's Pos

	at ldtkpaint.Cell
}

// Beside returns one of the eight tiles around the cell, for art with edges. Each step is -1, 0 or 1.
func (c Cell) Beside(right, down int) components.Tile {
	if max(right, -right, down, -down) > 1 {
		panic(fmt.Sprintf("ballast: Beside(%d, %d): an edit redraws only the cells next to it, so each step must be -1, 0 or 1", right, down))
	}
	return c.at.Beside(right, down)
}
