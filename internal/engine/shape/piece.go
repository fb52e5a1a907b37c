package shape

import (
	"iter"
	"slices"
	"unique"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// piece is a convex polygon or a segment that is part of an outline. It knows how
// the outline goes on from each of its vertices, which is why the joins have no ghosts.
type piece struct {
	convex unique.Handle[Convex]
	joins  unique.Handle[[MaxVertices]join]
}

// join is the outline at one vertex of a piece.
type join struct {
	neighbours [2]geom.Vec2 // unit vectors along the outline's two sides; zero at the end of a polyline
	concave    bool
	cut        bool // the face that starts here is inside the polygon
}

type pieceNode struct {
	center, half geom.Vec2 // of its bounds, from the outline's centre
	piece        piece
	next         unique.Handle[pieceNode]
}

func newPiece(vertices []geom.Vec2, joins [MaxVertices]join) pieceNode {
	c := Convex{Count: len(vertices)}
	copy(c.Vertices[:], vertices)
	center, half := centered(c.Core())
	c.findNormals()
	return pieceNode{center: center, half: half, piece: piece{unique.Make(c), unique.Make(joins)}}
}

func linked(nodes []pieceNode) (first unique.Handle[pieceNode]) {
	for _, node := range slices.Backward(nodes) {
		node.next = first
		first = unique.Make(node)
	}
	return first
}

func joinAt(before, corner, after geom.Vec2) join {
	return join{neighbours: [2]geom.Vec2{before.Sub(corner).Unit(), after.Sub(corner).Unit()}}
}

// segmentsOf returns the pieces of a polyline. If it ends where it starts, that is a join too.
func segmentsOf(points []geom.Vec2) []pieceNode {
	last := len(points) - 1
	before, after := points[0], points[last]
	if before == after {
		before, after = points[last-1], points[1]
	}
	padded := slices.Concat([]geom.Vec2{before}, points, []geom.Vec2{after})
	nodes := make([]pieceNode, last)
	for i := range nodes {
		p := padded[i : i+4]
		nodes[i] = newPiece(p[1:3], [MaxVertices]join{joinAt(p[0], p[1], p[2]), joinAt(p[1], p[2], p[3])})
	}
	return nodes
}

// polygonsOf returns the pieces of a polygon, given its convex loops.
func polygonsOf(corners []geom.Vec2, loops [][]int) []pieceNode {
	nodes, count := make([]pieceNode, len(loops)), len(corners)
	for i, loop := range loops {
		var vertices [MaxVertices]geom.Vec2
		var joins [MaxVertices]join
		for j, at := range loop {
			before, corner, after := corners[(at+count-1)%count], corners[at], corners[(at+1)%count]
			vertices[j], joins[j] = corner, joinAt(before, corner, after)
			joins[j].concave, joins[j].cut = turn(before, corner, after) < 0, loop[(j+1)%len(loop)] != (at+1)%count
		}
		nodes[i] = newPiece(vertices[:len(loop)], joins)
	}
	return nodes
}

// IsPiece reports whether s is a convex piece of an outline.
func (s *Shape) IsPiece() bool { return s.piece.convex != unique.Handle[Convex]{} }

// Hides reports whether s is a piece of an outline, and the way out of it along n leads into another piece.
func (s *Shape) Hides(n geom.Vec2) bool { return s.IsPiece() && s.piece.hides(s.rot.Unapply(n)) }

// hides judges a face by whether it is a cut. Any other normal belongs to a vertex,
// and is open only if that vertex is as far out along it as the outline goes there.
func (p *piece) hides(n geom.Vec2) bool {
	c, joins := p.convex.Value(), p.joins.Value()
	for i, face := range c.Faces() {
		if Parallel(face, n) {
			return joins[i].cut
		}
	}
	vertex, _ := c.Farthest(n)
	j := &joins[vertex]
	return j.concave || j.neighbours[0].Dot(n) > sameDirection || j.neighbours[1].Dot(n) > sameDirection
}

// fallsAway reports whether s is a segment of a polyline that bends away from a normal at the end which
// lies in a direction. That end is then a corner, as a convex polygon's is, and not a seam.
func (s *Shape) fallsAway(end, normal geom.Vec2) bool {
	if !s.IsPiece() {
		return false
	}
	c, n := s.piece.convex.Value(), s.rot.Unapply(normal)
	vertex, _ := c.Farthest(s.rot.Unapply(end))
	sides := s.piece.joins.Value()[vertex].neighbours
	return c.Count == 2 && min(sides[0].Dot(n), sides[1].Dot(n)) < -sameDirection && max(sides[0].Dot(n), sides[1].Dot(n)) <= sameDirection
}

// Pieces yields the convex parts that p collides as: those of its outline, or else p itself.
func (p Part) Pieces() iter.Seq[Part] {
	return func(yield func(Part) bool) { p.eachPiece(yield) }
}

func (p *Part) eachPiece(yield func(Part) bool) (finished bool) {
	if !p.Outline.Exists() {
		return yield(*p)
	}
	part := *p
	part.Outline, part.general = Outline{}, true
	for at := p.Outline.data.Value().pieces; at != (unique.Handle[pieceNode]{}); {
		node := at.Value()
		part.Half, part.piece, part.Offset = node.half, node.piece, exact.RoundVec(p.Offset.Add(p.rot.Apply(node.center)))
		if !yield(part) {
			return false
		}
		at = node.next
	}
	return true
}

// Pieces yields the convex parts that c collides as, in order.
func (c Collider) Pieces() iter.Seq[Part] {
	return func(yield func(Part) bool) {
		if c.IsPrimitive() {
			yield(Part{Shape: c.Primitive()})
			return
		}
		for part := range c.Parts() {
			if !part.eachPiece(yield) {
				return
			}
		}
	}
}
