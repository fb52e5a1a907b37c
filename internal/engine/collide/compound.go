// Package collide is the narrowphase: it finds where two bodies touch, overlap
// or first meet, given only their geometry and how they are placed.
package collide

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// Compound is all of a body's geometry, measured from its origin. Its convex parts,
// the pieces of its outlines and its tiles are its children.
type Compound struct {
	Parts    []shape.Part
	Grids    []*tiles.Grid
	Bounds   geom.Rect
	Layers   shape.Layers // of the children that have none of their own
	Blocks   shape.Sides  // likewise
	HasProxy bool

	// Set makes these from the parts that have outlines.
	pieces []shape.Part
	starts []int32     // of each part's pieces, and their end
	tree   []geom.Rect // of their bounds; a part's root is at twice its start
}

// SubShape names a child of a compound: a part, a piece of one, or a cell of a grid.
type SubShape struct {
	Value    int32
	Index    int16 // of the part or the grid
	Col, Row int16 // of a tile; in an outline, Col counts the pieces
	Tile     bool
	Sensor   bool
}

// SameSurface reports whether s and other are one part, or tiles of one grid that carry one value.
func (s *SubShape) SameSurface(other *SubShape) bool {
	return s.Value == other.Value && s.Index == other.Index && s.Tile == other.Tile && s.Sensor == other.Sensor
}

// Child is one convex shape of a compound.
type Child struct {
	*shape.Part
	Center   geom.Vec2
	SubShape SubShape
}

// Choice says which children a walk visits, beside the ordinary parts.
type Choice uint8

// A compound is its tiles, or to another tilemap the proxy parts that stand in for them.
const (
	Tiles Choice = iota
	Proxies
)

// Walk calls visit for each child whose bounds box touches as it moves by d.
// visit returns the fraction of d that still matters.
func (c *Compound) Walk(box geom.Rect, d geom.Vec2, choice Choice, visit func(Child) float64) {
	swept := exact.Swept(box, d).Grow(exact.Touch)
	for i := range c.Parts {
		switch part := &c.Parts[i]; {
		case part.Proxy && choice != Proxies:
		case part.Outline.Exists():
			c.walkOutline(i, box, d, visit)
		case !part.IsGeneral() && part.UprightBounds(part.Offset).Touches(swept), part.IsGeneral() && part.Bounds(part.Offset).Touches(swept):
			visit(Child{part, part.Offset, SubShape{Value: part.Value, Index: int16(i), Sensor: part.Sensor}})
		}
	}
	if choice == Proxies {
		return
	}
	for i, grid := range c.Grids {
		grid.Walk(box, d, func(col, row int, kind *tiles.Kind) float64 {
			return visit(Child{&kind.Part, grid.Corner(col, row).Add(kind.Offset), SubShape{kind.Value, int16(i), int16(col), int16(row), true, kind.Sensor}})
		})
	}
}

// Child returns the child that id names, unless it is gone.
func (c *Compound) Child(id SubShape) (Child, bool) {
	i, col, row := int(id.Index), int(id.Col), int(id.Row)
	switch {
	case !id.Tile && i < len(c.Parts) && c.Parts[i].Outline.Exists():
		if pieces := c.piecesOf(i); col < len(pieces) {
			return Child{&pieces[col], pieces[col].Offset, id}, true
		}
	case !id.Tile && i < len(c.Parts):
		return Child{&c.Parts[i], c.Parts[i].Offset, id}, true
	case id.Tile && i < len(c.Grids):
		if kind := c.Grids[i].Kind(col, row); kind != nil {
			return Child{&kind.Part, c.Grids[i].Corner(col, row).Add(kind.Offset), id}, true
		}
	}
	return Child{}, false
}

// Hides reports whether the way out of a child along n leads into a
// neighbouring tile that is solid to the given layers.
func (c *Compound) Hides(child *Child, n geom.Vec2, to shape.Layers) bool {
	if !child.SubShape.Tile || !shape.IsAxis(n) && child.IsIncline(n) {
		return false
	}
	grid, col, row := c.Grids[child.SubShape.Index], int(child.SubShape.Col), int(child.SubShape.Row)
	tile := grid.Kind(col, row)
	covers := func(side shape.Sides, col, row int) bool {
		next := grid.Kind(col, row)
		return next != nil && next.Covers(tile, side) && next.LayersOr(c.Layers).Meets(to)
	}
	x := n.X < 0 && covers(shape.Left, col-1, row) || n.X > 0 && covers(shape.Right, col+1, row)
	y := n.Y < 0 && covers(shape.Up, col, row-1) || n.Y > 0 && covers(shape.Down, col, row+1)
	if child.Slope != shape.NoCorner && !shape.IsAxis(n) {
		return x && y // the ends of an incline are real corners, whatever stands beside them
	}
	return x || y
}

// hidesTurned is Hides for a normal in other axes, in which c is turned by rot.
func (c *Compound) hidesTurned(child *Child, rot shape.Rot, n geom.Vec2, to shape.Layers) bool {
	n = shape.Straightened(rot.Unapply(n))
	return (child.Slope == shape.NoCorner || !shape.Parallel(n, child.InclineNormal())) && c.Hides(child, n, to)
}

// buried reports whether a child is a tile with no open face.
func (c *Compound) buried(child *Child, to shape.Layers) bool {
	for _, side := range shape.EachSide() {
		if !c.Hides(child, side.Normal(), to) {
			return false
		}
	}
	return true
}
