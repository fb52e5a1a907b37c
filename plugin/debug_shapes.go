package plugin

import (
	"cmp"
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// body outlines the parts of a body and those of its tiles that are in view.
func (s *sketch) body(w *body.Store, b *body.Body) {
	rot := w.Rot(b)
	if collider := b.FullCollider(); collider != (shape.Collider{}) {
		for part := range collider.Parts() {
			s.piece(b, rot, &part, geom.Vec2{}, 0)
		}
	}
	for _, grid := range b.Options().Tilemap.Grids() {
		grid.Walk(rot.Inverse().Bounds(s.view.Add(b.Pos.Neg())), geom.Vec2{}, func(col, row int, kind *tiles.Kind) float64 {
			if hidden := hiddenFaces(grid, col, row); hidden != shape.AllSides || !kind.IsBox() {
				s.piece(b, rot, &kind.Part, grid.Corner(col, row), hidden)
			}
			return 1
		})
	}
	if b.Has(body.HasSpin) {
		s.cross(b.Pos.Add(w.Center(b)), markSize/2.0, centerInk)
	}
}

// hiddenFaces returns the faces of a tile that are inside a wall, or inside a stretch of one sensor or platform.
func hiddenFaces(grid *tiles.Grid, col, row int) (hidden shape.Sides) {
	tile := grid.Kind(col, row)
	for side := shape.Up; side <= shape.Right; side <<= 1 {
		n := side.Normal()
		next := grid.Kind(col+int(n.X), row+int(n.Y))
		if next == nil {
			continue
		}
		runsOn := next == tile && !tile.OwnEvents && tile.IsBox() && tile.Blocks&side == 0 && math.Abs(tile.Half.Dot(n)) == grid.Size/2
		if runsOn || next.Covers(tile, side) && next.Layers == tile.Layers {
			hidden |= side
		}
	}
	return hidden
}

// piece outlines one part or tile, less its hidden faces. Its origin and its faces are in the axes of its body, which bodyRot turns.
func (s *sketch) piece(b *body.Body, bodyRot shape.Rot, part *shape.Part, origin geom.Vec2, hidden shape.Sides) {
	center, blocks, solid := b.Pos.Add(bodyRot.Apply(origin.Add(part.Offset))), cmp.Or(part.Blocks, b.Options().OneWay), inkOf(b, part)
	face := func(from, to, normal geom.Vec2) {
		side, ink := shape.SideOf(normal), solid
		if hidden&side != 0 && shape.IsAxis(normal) {
			return
		}
		if blocks != 0 && !part.Sensor {
			if ink = openFaceInk; blocks&side != 0 {
				ink = oneWayInk
			}
		}
		s.line(center.Add(bodyRot.Apply(from)), center.Add(bodyRot.Apply(to)), ink)
	}
	upright, rot := part.Upright()
	turned := func(from, to, normal geom.Vec2) { face(rot.Apply(from), rot.Apply(to), rot.Apply(normal)) }
	if b.Has(body.HasAngle) && !part.Outline.Exists() && part.IsDisc() {
		s.line(center, center.Add(bodyRot.Apply(geom.V(part.Radius, 0))), solid)
	}
	var room [4]geom.Vec2
	switch {
	case part.Outline.Exists():
		outlineFaces(part.Outline, turned)
	case part.Radius > 0:
		roundedFaces(upright.Core(room[:0]), part.Radius, turned)
	default:
		polygonFaces(upright.Core(room[:0]), turned)
	}
}

// outlineFaces visits the sides of a polygon, which runs clockwise, or the upper faces of a polyline.
func outlineFaces(outline shape.Outline, visit func(from, to, normal geom.Vec2)) {
	count := outline.Len()
	sides := count - 1
	if outline.Closed() {
		sides = count
	}
	for i := range sides {
		from, to := outline.Point(i), outline.Point((i+1)%count)
		normal := from.Sub(to).Perp().Unit()
		if !outline.Closed() && normal.Y > 0 {
			normal = normal.Neg()
		}
		visit(from, to, normal)
	}
}

func inkOf(b *body.Body, part *shape.Part) uint32 {
	switch {
	case part.FluidOr(b.Options().Fluid).Exists():
		return fluidInk
	case part.Sensor:
		return sensorInk
	case part.Proxy:
		return hullInk
	case b.Flags&body.Asleep != 0:
		return asleepInk
	case b.Kind == body.Dynamic:
		return dynamicInk
	case b.Kind == body.Kinematic:
		return kinematicInk
	}
	return staticInk
}

// polygonFaces visits the sides of a convex polygon that is wound either way.
func polygonFaces(vertices []geom.Vec2, visit func(from, to, normal geom.Vec2)) {
	for i, from := range vertices {
		to, inside := vertices[(i+1)%len(vertices)], vertices[(i+2)%len(vertices)]
		normal := to.Sub(from).Perp()
		if normal.Dot(inside.Sub(from)) > 0 {
			normal = normal.Neg()
		}
		visit(from, to, normal.Unit())
	}
}

// roundedFaces visits the sides and arcs of a box that is grown by a radius.
// The corners run clockwise from the top left.
func roundedFaces(corners []geom.Vec2, radius float64, visit func(from, to, normal geom.Vec2)) {
	// This many chords to a quarter keep within a third of a pixel of the arc, up to a radius of 1,024.
	chords := int(min(math.Ceil(math.Sqrt(radius)), 32)) + 1
	turn := math.Pi / 2 / float64(chords)
	cos, sin := geom.Cos(turn), geom.Sin(turn)
	start := geom.V(-1, 0)
	for i, corner := range corners {
		n, end := start, start.Perp()
		for chord := 1; chord <= chords; chord++ {
			next := n.Scale(cos).Add(n.Perp().Scale(sin))
			if chord == chords {
				next = end
			}
			visit(corner.Add(n.Scale(radius)), corner.Add(next.Scale(radius)), n.Add(next).Unit())
			n = next
		}
		visit(corner.Add(end.Scale(radius)), corners[(i+1)%len(corners)].Add(end.Scale(radius)), end)
		start = end
	}
}
