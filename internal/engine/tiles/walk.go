package tiles

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Walk calls visit for each filled cell that box touches as it moves by d. Both are measured from the body's origin.
//
// Cells come roughly in the order in which the box reaches them. visit returns the fraction of d that still matters, so
// that a cast ends soon after its first hit. The cost follows the band that is swept, not the band's bounds.
func (g *Grid) Walk(box geom.Rect, d geom.Vec2, visit func(col, row int, kind *Kind) float64) {
	box = box.Add(g.Offset.Neg())
	limit := 1.0
	row, lastRow, rowStep := g.cellRange(box.Min.Y, box.Max.Y, 0, d.Y, g.Rows)
	for ; (lastRow-row)*rowStep >= 0; row += rowStep {
		enter, leave := g.crossing(row, box.Min.Y, box.Max.Y, d.Y)
		if enter > limit {
			return
		}
		band := g.chunks[row>>chunkBits]
		col, lastCol, colStep := g.cellRange(box.Min.X, box.Max.X, float64(enter*d.X), float64(min(leave, limit)*d.X), g.Cols)
		for ; (lastCol-col)*colStep >= 0; col += colStep {
			c := band[col>>chunkBits]
			if c == nil {
				col = endOfChunk(col, colStep)
				continue
			}
			index := c.cells[inChunk(col, row)]
			if index == 0 {
				continue
			}
			if limit < 1 {
				if reached, _ := g.crossing(col, box.Min.X, box.Max.X, d.X); reached > limit {
					break
				}
			}
			limit = visit(col, row, g.palette[index-1])
		}
	}
}

func endOfChunk(col, step int) int {
	if step > 0 {
		return col | chunkMask
	}
	return col &^ chunkMask
}

// cellRange returns the cells, along one axis, that low..high touches between two
// displacements. If there are none, last comes before first.
func (g *Grid) cellRange(low, high, from, to float64, cells int) (first, last, step int) {
	least := exact.Floor((low+min(from, to)-exact.Touch)/g.Size, 0, cells)
	most := exact.Floor((high+max(from, to)+exact.Touch)/g.Size, -1, cells-1)
	if to < from {
		return most, least, -1
	}
	return least, most, 1
}

// crossing returns the part of a move by d during which low..high touches a cell.
func (g *Grid) crossing(cell int, low, high, d float64) (enter, leave float64) {
	if d == 0 {
		return 0, 1
	}
	start := float64(float64(cell) * g.Size)
	enter, leave = (start-exact.Touch-high)/d, (start+g.Size+exact.Touch-low)/d
	if d < 0 {
		enter, leave = leave, enter
	}
	return max(enter, 0), min(leave, 1)
}
