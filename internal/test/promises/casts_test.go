package promises_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/test/worldgen/reference"
	"github.com/ballast/ballast/plugin"
)

// checkCast wants a hit to be a true touch, and the way there to go into nothing that blocks.
func checkCast(hit plugin.Hit, ok bool, parts []reference.Piece, move geom.Vec2, visible pieces) error {
	if !finite(hit.Point, hit.Normal, geom.V(hit.Distance, 0)) {
		return fmt.Errorf("got %+v", hit)
	}
	touched := 0
	for _, piece := range visible {
		if gap := gapTo(piece.Convex, parts); (piece.joined || parts[0].Part.Outline.Exists()) && gap <= 0 {
			if touched++; gap < 0 || touched > 1 {
				return nil // from inside a tile, an outline or a seam, its neighbours have no faces
			}
		}
	}
	if ok {
		move = move.Unit().Scale(hit.Distance)
		if err := checkTouch(hit, parts, move, visible.find(hit.Piece)); err != nil {
			return fmt.Errorf("got %+v: %w", hit, err)
		}
	}
	for _, piece := range visible {
		for _, part := range parts {
			if mustStop(part, parts, move, &piece) {
				return fmt.Errorf("it went into %s, and got %+v", named(piece.name), hit)
			}
		}
	}
	return nil
}

func checkTouch(hit plugin.Hit, parts []reference.Piece, travel geom.Vec2, piece pieces) error {
	switch {
	case piece == nil:
		return errors.New("the filter should have passed over it")
	case hit.Normal.Dot(travel) > 0:
		return errors.New("it faces away")
	case piece[0].oneWay != 0 && !slices.ContainsFunc(piece[0].faces(), func(n geom.Vec2) bool { return n.Dot(hit.Normal) > 0.7 }):
		return errors.New("it does not block that way")
	case !slices.ContainsFunc(parts, func(part reference.Piece) bool {
		there := part.Moved(travel)
		return slices.ContainsFunc(piece, func(p placed) bool {
			return math.Abs(reference.GapAlong(there, p.Convex, hit.Normal)) <= slack && reference.Distance(there, p.Convex) <= slack
		})
	}):
		return errors.New("they do not touch there, along that normal")
	case piece.distance(reference.Point(hit.Point)) > tolerance:
		return errors.New("the point is not on it")
	}
	return nil
}

// faces returns the normals along which a one-way piece blocks.
func (p *placed) faces() (normals []geom.Vec2) {
	for i, direction := range [...]components.Direction{components.Up, components.Down, components.Left, components.Right} {
		if p.oneWay&direction != 0 {
			normals = append(normals, [...]geom.Vec2{{Y: -1}, {Y: 1}, {X: -1}, {X: 1}}[i].Rotate(p.angle))
		}
	}
	return normals
}

// mustStop is sure of a one-way piece only when the flat of one face comes squarely onto the other's.
// Of an outline only the leading part counts, since that may have gone in by an open side.
func mustStop(part reference.Piece, parts []reference.Piece, move geom.Vec2, piece *placed) bool {
	if _, enters := reference.Reaches(part.Convex, piece.Convex, move, -slack); !enters || reference.Distance(part.Convex, piece.Convex) < 0 {
		return false
	}
	return piece.oneWay == 0 || slices.ContainsFunc(piece.faces(), func(n geom.Vec2) bool {
		gap, closing := reference.GapAlong(part.Convex, piece.Convex, n), -move.Dot(n)
		ahead := func(other reference.Piece) bool { return reference.GapAlong(other.Convex, piece.Convex, n) < gap }
		if gap < 0 || gap >= closing || part.Part.Outline.Exists() && slices.ContainsFunc(parts, ahead) {
			return false
		}
		there, margin := part.Moved(move.Scale(gap/closing)), -part.Radius-piece.Radius-tolerance
		return reference.Distance(there, piece.Convex) <= exact.Noise &&
			reference.GapAlong(there, piece.Convex, n.Perp()) < margin && reference.GapAlong(there, piece.Convex, n.Perp().Neg()) < margin
	})
}

func TestRayCastMatchesBruteForce(t *testing.T) {
	testQuery(t, func(physics *plugin.Physics, p probe, visible pieces) error {
		hit, ok := physics.RayCast(p.pos, p.move, p.filter)
		if want := p.pos.Add(p.move.Unit().Scale(hit.Distance)); ok && !near(hit.Point, want, exact.Noise) {
			return fmt.Errorf("got %+v, which is not at %v", hit, want)
		}
		return checkCast(hit, ok, []reference.Piece{{Convex: reference.Point(p.pos)}}, p.move, visible)
	})
}

func TestShapeCastMatchesBruteForce(t *testing.T) {
	testQuery(t, func(physics *plugin.Physics, p probe, visible pieces) error {
		hit, ok := physics.ShapeCast(p.collider, p.pos, p.move, p.filter)
		return checkCast(hit, ok, p.parts(), p.move, visible)
	})
}
