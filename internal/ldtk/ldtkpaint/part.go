package ldtkpaint

import (
	"image"
	"math"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/patch"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// part is all the patches of a body that came from one source and lie the same way.
type part struct {
	components.Patch // the first of them
	source           *Source
	toBody, toSource patch.Move
	areas            []image.Rectangle // in the body
	whole            *patchwork
}

// tile returns what the body has in a cell of the source, as the source would have it. Another part's tile is not there.
func (p *part) tile(tilemap components.TilemapData, grid int, cell image.Point) components.Tile {
	if grid < 0 || grid >= len(p.Grids) {
		return components.Tile{}
	}
	at := p.toBody.Point(cellRect(p.source.original.Grid(grid), cell).Center())
	tile := tileAt(tilemap.Grid(p.Grids[grid]), at)
	if tile.IsEmpty() || p.whole.owner(p.Grids[grid], at, tile) != p {
		return components.Tile{}
	}
	return p.source.recognise(turned(tile, -p.Turns), p.source.original.Grid(grid).Tile(cell.X, cell.Y))
}

// claim says how surely a tile of the body's is this part's: it lies within the part, and the source had such a tile
// there, or at least some tile. One that was built outside every part goes to the nearest.
func (p *part) claim(grid int, at geom.Vec2, tile components.Tile) float64 {
	distance := math.Inf(1)
	for _, area := range p.areas {
		distance = min(distance, rect(area).Clamp(at).Sub(at).Len())
	}
	if distance > 0 {
		return -distance
	}
	claim := 0.0
	for i, inBody := range p.Grids {
		switch had := tileAt(p.source.original.Grid(i), p.toSource.Point(at)); {
		case inBody != grid || had.IsEmpty():
		case bare(turned(had, p.Turns)) == bare(tile):
			return 2
		default:
			claim = 1
		}
	}
	return claim
}

// turned leaves a tile as it is if it cannot lie that way.
func turned(tile components.Tile, quarters int) components.Tile {
	if result, err := tiles.Tile(tile).Turned(quarters); err == nil {
		return components.Tile(result)
	}
	return tile
}

func tileAt(grid components.Grid, point geom.Vec2) components.Tile {
	col, row, ok := grid.Cell(point)
	if !ok {
		return components.Tile{}
	}
	return grid.Tile(col, row)
}

func cellRect(grid components.Grid, cell image.Point) geom.Rect {
	size := grid.TileSize()
	return geom.R(0, 0, size, size).Add(grid.Bounds().Min.Add(vec(cell).Scale(size)))
}

func rect(r image.Rectangle) geom.Rect { return geom.Rect{Min: vec(r.Min), Max: vec(r.Max)} }
