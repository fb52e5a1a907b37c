package collide

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// Set gives c a valid collider and some grids, of which there must be one or the other.
// It reuses c's memory, and leaves Layers and Blocks alone.
func (c *Compound) Set(collider shape.Collider, grids []*tiles.Grid) {
	c.Parts, c.Grids, c.HasProxy = c.Parts[:0], grids, false
	c.pieces, c.starts, c.tree = c.pieces[:0], c.starts[:0], c.tree[:0]
	if collider != (shape.Collider{}) {
		c.Parts = slices.AppendSeq(c.Parts, collider.Parts())
		c.Bounds = c.Parts[0].Extent()
	} else {
		c.Bounds = grids[0].Bounds()
	}
	for i := range c.Parts {
		part, start := &c.Parts[i], len(c.pieces)
		c.Bounds, c.HasProxy, c.starts = c.Bounds.Union(part.Extent()), c.HasProxy || part.Proxy, append(c.starts, int32(start))
		if part.Outline.Exists() {
			c.pieces = slices.AppendSeq(c.pieces, part.Pieces())
			c.growTree(c.pieces[start:])
			c.tree = append(c.tree, geom.Rect{})
		}
	}
	c.starts = append(c.starts, int32(len(c.pieces)))
	for _, grid := range grids {
		c.Bounds = c.Bounds.Union(grid.Bounds())
	}
}

// growTree appends the bounds of some pieces, then the tree of their first half, and then that
// of the rest: 2n − 1 nodes in all. Pieces that follow each other in an outline are near each other.
func (c *Compound) growTree(pieces []shape.Part) geom.Rect {
	node := len(c.tree)
	c.tree = append(c.tree, pieces[0].Bounds(pieces[0].Offset))
	if half := len(pieces) / 2; half > 0 {
		bounds := c.growTree(pieces[:half]).Union(c.growTree(pieces[half:]))
		c.tree[node] = bounds
	}
	return c.tree[node]
}

func (c *Compound) piecesOf(part int) []shape.Part { return c.pieces[c.starts[part]:c.starts[part+1]] }

// walkOutline is Walk for the pieces of one part.
func (c *Compound) walkOutline(part int, box geom.Rect, d geom.Vec2, visit func(Child) float64) {
	type branch struct{ node, first, count int }
	var store [16]branch // the tree of the longest outline is 15 deep
	pieces, box := c.piecesOf(part), box.Grow(exact.Touch)
	stack := append(store[:0], branch{2 * int(c.starts[part]), 0, len(pieces)})
	for len(stack) > 0 {
		b := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch half := b.count / 2; {
		case !inBand(c.tree[b.node], box, d):
		case half > 0:
			stack = append(stack, branch{b.node + 2*half, b.first + half, b.count - half}, branch{b.node + 1, b.first, half})
		default:
			piece := &pieces[b.first]
			visit(Child{piece, piece.Offset, SubShape{Value: piece.Value, Index: int16(part), Col: int16(b.first), Sensor: piece.Sensor}})
		}
	}
}

// inBand reports whether box touches bounds as it moves by d: they overlap on both axes, and across d.
func inBand(bounds, box geom.Rect, d geom.Vec2) bool {
	if !exact.Swept(box, d).Touches(bounds) {
		return false
	}
	width := bounds.Size().Add(box.Size()).Dot(geom.V(math.Abs(d.Y), math.Abs(d.X)))
	return 2*math.Abs(bounds.Center().Sub(box.Center()).Cross(d)) <= width
}

// Mass returns the mass of c's solid children, or else of its sensors. Proxies weigh nothing. uses is scratch.
func (c *Compound) Mass(body shape.Material, uses *[]tiles.Use) shape.Mass {
	var solids, sensors shape.Mass
	add := func(part *shape.Part, mass shape.Mass) {
		if part.Sensor {
			sensors = sensors.Add(mass)
		} else if !part.Proxy {
			solids = solids.Add(mass)
		}
	}
	for i := range c.Parts {
		add(&c.Parts[i], c.Parts[i].Mass(body))
	}
	for _, grid := range c.Grids {
		*uses = grid.Uses((*uses)[:0])
		for _, use := range *uses {
			add(&use.Part, grid.Mass(use, body))
		}
	}
	if solids.Mass > 0 {
		return solids
	}
	return sensors
}

// eachShape visits the parts of c and a box for each grid. An outline of many pieces comes as its box.
func (c *Compound) eachShape(visit func(s shape.Shape, center geom.Vec2)) {
	const manyPieces = 16
	for i := range c.Parts {
		parts := c.Parts[i : i+1]
		if parts[0].Outline.Exists() && len(c.piecesOf(i)) < manyPieces {
			parts = c.piecesOf(i)
		}
		for j := range parts {
			visit(parts[j].Shape, parts[j].Offset)
		}
	}
	for _, grid := range c.Grids {
		visit(boxOf(grid.Bounds()))
	}
}

func boxOf(r geom.Rect) (box shape.Shape, center geom.Vec2) {
	return shape.Shape{Half: r.Size().Scale(0.5)}, r.Center()
}

// TurnedBounds returns bounds that hold c when it is turned about its origin.
func (c *Compound) TurnedBounds(rot shape.Rot) geom.Rect {
	if rot.IsUpright() {
		return c.Bounds
	}
	bounds := geom.R(math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1))
	c.eachShape(func(s shape.Shape, center geom.Vec2) {
		turned := s.Turned(rot)
		bounds = bounds.Union(turned.Bounds(rot.Apply(center)))
	})
	return bounds
}

// Reach returns the radius of a circle about a point that holds c, and so holds it however it turns about that point.
func (c *Compound) Reach(point geom.Vec2) (reach float64) {
	c.eachShape(func(s shape.Shape, center geom.Vec2) { reach = max(reach, s.CoreReach(point.Sub(center))+s.Radius) })
	return reach
}

// isDisc reports whether c is the same at every angle.
func (c *Compound) isDisc() bool {
	return len(c.Parts) == 1 && len(c.Grids) == 0 && c.Parts[0].IsDisc() && c.Parts[0].Offset.IsZero() && c.Blocks|c.Parts[0].Blocks == 0
}
