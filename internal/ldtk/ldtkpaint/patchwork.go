package ldtkpaint

import (
	"image"
	"image/draw"
	"iter"
	"math"
	"slices"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/patch"
)

// patchwork paints a body that was split, welded or grown. All its art goes into one sheet in the body's own
// axes, so that no seam can open between patches.
type patchwork struct{ parts []*part }

func patchworkSheet(tilemap components.TilemapData, patches []components.Patch, find func(components.ID) *Source) Sheet {
	w := &patchwork{}
	sheet := Sheet{Bounds: Pixels(tilemap.Bounds()), paint: w.paint}
	for _, each := range patches {
		i := slices.IndexFunc(w.parts, func(p *part) bool { return patch.Alike(p.Patch, each) })
		if i < 0 {
			move := patch.MoveOf(each)
			i, w.parts = len(w.parts), append(w.parts, &part{Patch: each, source: find(each.Source), toBody: move, toSource: move.Inverse(), whole: w})
		}
		area := Pixels(w.parts[i].toBody.Rect(each.Area))
		w.parts[i].areas, sheet.Bounds = append(w.parts[i].areas, area), sheet.Bounds.Union(area)
	}
	for i := range tilemap.Len() { // a tileset looks at the cells around
		sheet.Reach = max(sheet.Reach, floor(tilemap.Grid(i).TileSize())+1)
	}
	for _, p := range w.parts {
		for _, s := range p.source.sheets {
			sheet.Reach = max(sheet.Reach, s.Reach)
		}
	}
	return sheet
}

// owner returns the part whose art shows the tile at a point of one of the body's grids.
func (w *patchwork) owner(grid int, at geom.Vec2, tile components.Tile) *part {
	if len(w.parts) == 1 {
		return w.parts[0]
	}
	var owner *part
	best := math.Inf(-1)
	for _, p := range w.parts {
		if claim := p.claim(grid, at, tile); claim > best {
			owner, best = p, claim
		}
	}
	return owner
}

// paint puts each part's art within its areas. Where they overlap, the art of a tile goes over what another part
// has in that cell, such as a back wall.
func (w *patchwork) paint(dst *image.RGBA, now cells) {
	fronts := map[*part][]image.Rectangle{}
	for i := range now.tilemap.Len() {
		grid := now.tilemap.Grid(i)
		for cell, tile := range tilesIn(grid, rect(dst.Rect)) {
			area := cellRect(grid, cell)
			owner := w.owner(i, area.Center(), tile)
			fronts[owner] = append(fronts[owner], Pixels(area))
		}
	}

	var tops []*image.RGBA
	for _, p := range w.parts {
		var bounds image.Rectangle
		for _, area := range slices.Concat(p.areas, fronts[p]) {
			bounds = bounds.Union(area.Intersect(dst.Rect))
		}
		if bounds.Empty() {
			continue
		}
		// A pixel is taken out of the art as it is used, so none is laid twice.
		art, top := p.art(bounds, now.tilemap), image.NewRGBA(bounds)
		for _, area := range fronts[p] {
			move(top, art, area)
		}
		for _, area := range p.areas {
			move(dst, art, area)
		}
		tops = append(tops, top)
	}
	for _, top := range tops {
		draw.Draw(dst, top.Rect, top, top.Rect.Min, draw.Over)
	}
}

// move lays an area of src over dst, and clears it in src.
func move(dst, src *image.RGBA, area image.Rectangle) {
	draw.Draw(dst, area, src, area.Min, draw.Over)
	draw.Draw(src, area, image.Transparent, image.Point{}, draw.Src)
}

// art paints what the part's source has for an area of the body, in the body's axes.
func (p *part) art(area image.Rectangle, tilemap components.TilemapData) *image.RGBA {
	picture := image.NewRGBA(Pixels(p.toSource.Rect(rect(area))))
	p.source.paint(picture, cells{tilemap: tilemap, part: p})
	for range p.Turns & 3 {
		picture = quarterTurned(picture)
	}
	picture.Rect = picture.Rect.Add(area.Min.Sub(picture.Rect.Min))
	return picture
}

// quarterTurned returns a picture turned clockwise, with its corner at the origin.
func quarterTurned(src *image.RGBA) *image.RGBA {
	dst := image.NewRGBA(image.Rect(0, 0, src.Rect.Dy(), src.Rect.Dx()))
	for y := range dst.Rect.Dy() {
		for x := range dst.Rect.Dx() {
			dst.SetRGBA(x, y, src.RGBAAt(src.Rect.Min.X+y, src.Rect.Max.Y-1-x))
		}
	}
	return dst
}

// tilesIn yields the cells of a grid that touch an area and are not empty.
func tilesIn(grid components.Grid, area geom.Rect) iter.Seq2[image.Point, components.Tile] {
	return func(yield func(image.Point, components.Tile) bool) {
		if !grid.Bounds().Touches(area) {
			return
		}
		left, top, _ := grid.Cell(grid.Bounds().Clamp(area.Min))
		right, bottom, _ := grid.Cell(grid.Bounds().Clamp(area.Max))
		for cell := range squares(image.Rect(left, top, right+1, bottom+1), 1) {
			if tile := grid.Tile(cell.X, cell.Y); !tile.IsEmpty() && !yield(cell, tile) {
				return
			}
		}
	}
}
