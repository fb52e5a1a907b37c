package worldgen

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen/reference"
)

// Pieces returns b's convex pieces, were it at pos.
func (b Body) Pieces(pos geom.Vec2) []reference.Piece { return b.PiecesAt(pos, b.Angle()) }

// PiecesAt returns b's convex pieces, were it at pos and at an angle.
func (b Body) PiecesAt(pos geom.Vec2, angle float64) []reference.Piece {
	if angle == 0 {
		return reference.Pieces(b.Collider, b.Tilemap, pos)
	}
	pieces := reference.Pieces(b.Collider, b.Tilemap, geom.Vec2{})
	for i := range pieces {
		pieces[i].Convex = pieces[i].Turned(angle).Moved(pos)
	}
	return pieces
}

// Scatter adds up to count bodies to a scene, each at a place in an area where
// its bounds are clear of every piece that is already there.
func (r *Rand) Scatter(s *Scene, count int, area geom.Rect, next func() Body) {
	var taken []geom.Rect
	take := func(b Body) {
		for _, piece := range b.Pieces(b.Pos) {
			taken = append(taken, piece.Bounds())
		}
	}
	for _, body := range s.Bodies {
		take(body)
	}
	const attempts = 20
	for range count {
		body := next()
		for range attempts {
			body.Pos = r.Point(area)
			if !slices.ContainsFunc(taken, body.Bounds().Touches) {
				s.Add(body)
				take(body)
				break
			}
		}
	}
}
