// Package collide is the narrowphase: it finds where two bodies touch, overlap
// or first meet, given only their geometry and how they are placed.
package collide

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// Compound is all of a body's geometry, measured from its origin.
type Compound struct {
	Parts    []shape.Part
	Grids    []*tiles.Grid
	Bounds   geom.Rect
	Layers   shape.Layers // of the pieces that have none of their own
	Blocks   shape.Sides  // likewise
	HasProxy bool
}

// SubShape names a piece of a figure: a part, or a cell of a grid.
type SubShape struct {
	Value    int32
	Index    int16 // of the part or the grid
	Col, Row int16
	Tile     bool
	Sensor   bool
}

// SameSurface reports whether f and g are one part, or tiles of one grid that carry one value.
func (f *SubShape) SameSurface(g *SubShape) bool {
	return f.Value == g.Value && f.Index == g.Index && f.Tile == g.Tile && f.Sensor == g.Sensor
}

// Child is one convex shape of a figure.
type Child struct {
	*shape.Part
	Center   geom.Vec2
	SubShape SubShape
}

// Choice says which pieces a walk visits, beside the ordinary parts.
type Choice uint8

// The choices.
const (
	Tiles Choice = iota
	Proxies
)

// Walk calls visit for each piece whose bounds box touches as it moves by d.
// visit returns the fraction of d that still matters.
func (f *Compound) Walk(box geom.Rect, d geom.Vec2, choice Choice, visit func(Child) float64) {
	swept := exact.Swept(box, d).Grow(exact.Touch)
	for i := range f.Parts {
		if part := &f.Parts[i]; (!part.Proxy || choice == Proxies) && part.Bounds(part.Offset).Touches(swept) {
			visit(Child{part, part.Offset, SubShape{Value: part.Value, Index: int16(i), Sensor: part.Sensor}})
		}
	}
	if choice == Proxies {
		return
	}
	for i, grid := range f.Grids {
		grid.Walk(box, d, func(col, row int, kind *tiles.Kind) float64 {
			return visit(Child{&kind.Part, grid.Corner(col, row).Add(kind.Offset), SubShape{kind.Value, int16(i), int16(col), int16(row), true, kind.Sensor}})
		})
	}
}

// Child returns the piece that a feature names, unless it is gone.
func (f *Compound) Child(feature SubShape) (Child, bool) {
	i, col, row := int(feature.Index), int(feature.Col), int(feature.Row)
	switch {
	case !feature.Tile && i < len(f.Parts):
		return Child{&f.Parts[i], f.Parts[i].Offset, feature}, true
	case feature.Tile && i < len(f.Grids):
		if kind := f.Grids[i].Kind(col, row); kind != nil {
			return Child{&kind.Part, f.Grids[i].Corner(col, row).Add(kind.Offset), feature}, true
		}
	}
	return Child{}, false
}

// Hides reports whether the way out of a piece along n leads into a
// neighbouring tile that is solid to the given layers.
func (f *Compound) Hides(p *Child, n geom.Vec2, to shape.Layers) bool {
	if !p.SubShape.Tile || !shape.IsAxis(n) && p.IsIncline(n) {
		return false
	}
	grid, col, row := f.Grids[p.SubShape.Index], int(p.SubShape.Col), int(p.SubShape.Row)
	tile := grid.Kind(col, row)
	covers := func(side shape.Sides, col, row int) bool {
		next := grid.Kind(col, row)
		return next != nil && next.Covers(tile, side) && next.LayersOr(f.Layers).Meets(to)
	}
	x := n.X < 0 && covers(shape.Left, col-1, row) || n.X > 0 && covers(shape.Right, col+1, row)
	y := n.Y < 0 && covers(shape.Up, col, row-1) || n.Y > 0 && covers(shape.Down, col, row+1)
	if p.Slope != shape.NoCorner && !shape.IsAxis(n) {
		return x && y // the ends of an incline are real corners, whatever stands beside them
	}
	return x || y
}

// buried reports whether a piece is a tile with no open face.
func (f *Compound) buried(p *Child, to shape.Layers) bool {
	for side := shape.Up; side <= shape.Right; side <<= 1 {
		if !f.Hides(p, side.Normal(), to) {
			return false
		}
	}
	return true
}
