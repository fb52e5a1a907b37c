package ldtk

import (
	"image"
	"slices"

	"github.com/ballast/ballast/geom"
)

const (
	maxHullBoxes = 8
	maxHullBands = 256 // merging takes the square of this
)

// coveringBoxes covers the blocking tiles with a few boxes. It slices the ship into level bands or into
// upright ones, whichever fits closer, so a bay stays open whichever way it faces.
func (c *Collision) coveringBoxes() []geom.Rect {
	runs := c.blockingRuns()
	if len(runs) == 0 {
		return nil
	}
	step := c.smallestCell()
	best := mergeBands(bands(runs, step))
	if upright := transposed(mergeBands(bands(transposed(runs), step))); area(upright...) < area(best...) {
		best = upright
	}
	boxes := make([]geom.Rect, len(best))
	for i, box := range best {
		boxes[i] = geom.Rect{Min: vec(box.Min), Max: vec(box.Max)}
	}
	return boxes
}

// blockingRuns returns each unbroken row of blocking cells, in pixels.
func (c *Collision) blockingRuns() []image.Rectangle {
	var runs []image.Rectangle
	for i, layer := range c.Layers {
		grid := c.Tilemap.Grid(i)
		for row := range layer.Rows {
			for column := 0; column < layer.Columns; column++ {
				first := column
				for blocks(grid.Tile(column, row)) {
					column++
				}
				if size := layer.GridSize; column > first {
					runs = append(runs, image.Rect(first*size, row*size, column*size, (row+1)*size).Add(layer.Offset))
				}
			}
		}
	}
	return runs
}

func (c *Collision) smallestCell() int {
	size := maxGridSize
	for _, layer := range c.Layers {
		size = min(size, layer.GridSize)
	}
	return size
}

// bands slices rects at multiples of step from their top, and returns the bounds of each slice that is not empty.
func bands(rects []image.Rectangle, step int) []image.Rectangle {
	var all image.Rectangle
	for _, r := range rects {
		all = all.Union(r)
	}
	step *= 1 + all.Dy()/(step*maxHullBands)
	bounds := make([]image.Rectangle, all.Dy()/step+1)
	for _, r := range rects {
		for i := (r.Min.Y - all.Min.Y) / step; all.Min.Y+i*step < r.Max.Y; i++ {
			top := all.Min.Y + i*step
			bounds[i] = bounds[i].Union(r.Intersect(image.Rect(all.Min.X, top, all.Max.X, top+step)))
		}
	}
	return slices.DeleteFunc(bounds, image.Rectangle.Empty)
}

// mergeBands joins the two neighbours that waste least area, until few are left and no join is free.
func mergeBands(bands []image.Rectangle) []image.Rectangle {
	waste := func(i int) int64 { return area(bands[i].Union(bands[i+1])) - area(bands[i], bands[i+1]) }
	for len(bands) > 1 {
		best := 0
		for i := range len(bands) - 1 {
			if waste(i) < waste(best) {
				best = i
			}
		}
		if len(bands) <= maxHullBoxes && waste(best) > 0 {
			break
		}
		bands = slices.Replace(bands, best, best+2, bands[best].Union(bands[best+1]))
	}
	return bands
}

func transposed(rects []image.Rectangle) []image.Rectangle {
	result := make([]image.Rectangle, len(rects))
	for i, r := range rects {
		result[i] = image.Rect(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X)
	}
	return result
}

func area(rects ...image.Rectangle) int64 {
	var sum int64
	for _, r := range rects {
		sum += int64(r.Dx()) * int64(r.Dy())
	}
	return sum
}
