// Package contact finds where the pairs touch, and turns each contact into a solver row.
//
// A contact is never guessed at. The velocity solve sees only what touches at the
// start of the tick; every other contact is found by a sweep, in package ccd.
package contact

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/step"
)

// Narrowphase measures one pair at a time. It is scratch, so each worker has its own.
type Narrowphase struct {
	Hit     shape.Hit       // of the last Sweep
	Contact collide.Contact // likewise

	s          *step.Step
	primitives [2]primitiveCompound
	found      []collide.Contact
	single     [1]collide.Contact // of two primitives: most of it stays zero

	manifolds []collide.Manifold
	lone      [1]collide.Manifold // of two lone shapes: likewise
	convexes  [2]shape.Convex
	noSurface shape.Part // a primitive's
}

// primitiveCompound lets a body that is one primitive take the general path.
type primitiveCompound struct {
	collide.Compound
	part [1]shape.Part
}

// NewNarrowphase returns one for the pairs of a Step.
func NewNarrowphase(s *step.Step) Narrowphase {
	return Narrowphase{s: s, found: make([]collide.Contact, 0, step.FewItems), manifolds: make([]collide.Manifold, 0, step.FewItems)}
}

func (c *primitiveCompound) of(b *body.Body) *collide.Compound {
	if b.Compound != nil {
		return &b.Compound.Compound
	}
	c.part[0].Shape = b.Collider.Primitive()
	c.Parts, c.Layers, c.Blocks, c.Bounds = c.part[:], b.Options().Layers, b.Options().OneWay, c.part[0].Bounds(geom.Vec2{})
	return &c.Compound
}

// Place returns a pair's geometry after its owner has moved by d relative to the other.
func (n *Narrowphase) Place(p *step.Pair, d geom.Vec2) collide.Pair {
	a, b := n.s.Body(p.A), &n.s.Bodies[p.Other]
	offset, rotA, rotB := n.s.Placed(p)
	return collide.Pair{
		A: n.primitives[0].of(a), B: n.primitives[1].of(b), Offset: offset.Add(d), RotA: rotA, RotB: rotB,
		OneWayA: n.s.SolverBodies[p.B].Rank == step.DynamicRank, OneWayB: true,
	}
}

// touching returns a pair's contacts after a relative delta. They last until the next call.
func (n *Narrowphase) touching(p *step.Pair, d geom.Vec2) []collide.Contact {
	if p.Flags&step.Primitives == 0 {
		placed := n.Place(p, d)
		n.found = placed.Touching(n.found[:0])
		return n.found
	}
	a, b := n.s.Body(p.A), &n.s.Bodies[p.Other]
	halfA, radiusA := a.Collider.PrimitiveSize()
	halfB, radiusB := b.Collider.PrimitiveSize()
	separation := shape.SeparateRounded(halfA.Add(halfB), radiusA+radiusB, a.Pos.Sub(b.Pos).Add(d))
	touching, marginal := collide.Classify(separation)
	if !touching {
		return nil
	}
	found := &n.single[0]
	found.Normal, found.Separation, found.Marginal = separation.Normal, separation.Dist, marginal
	return n.single[:]
}

// Sweep finds what a pair's owner first hits, as it moves by d from a relative delta of start.
func (n *Narrowphase) Sweep(p *step.Pair, start, d geom.Vec2) (found bool) {
	a, b := n.s.Body(p.A), &n.s.Bodies[p.Other]
	if p.Flags&step.Primitives == 0 {
		placed := n.Place(p, start)
		n.Hit, n.Contact, found = placed.Sweep(d, a.Flags&body.Dropping != 0 && start.IsZero())
		return found
	}
	var shapeA, shapeB shape.Shape
	shapeA.Half, shapeA.Radius = a.Collider.PrimitiveSize()
	shapeB.Half, shapeB.Radius = b.Collider.PrimitiveSize()
	offset := a.Pos.Sub(b.Pos).Add(start)
	if shape.Misses(shapeA.Half.Add(shapeB.Half), offset, d) {
		return false
	}
	n.Hit, found = shape.Sweep(&shapeA, &shapeB, offset, d, exact.Touch)
	n.Contact = collide.Contact{}
	n.Contact.Normal, n.Contact.Separation = n.Hit.Normal, n.Hit.Dist
	return found
}

// Describe fills a zero CachedContact with what the narrowphase found for a pair.
func Describe(s *step.Step, c *body.CachedContact, p *step.Pair, found *collide.Contact) {
	c.Other, c.Normal, c.Separation = s.Bodies[p.Other].ID, found.Normal, found.Separation
	if p.Flags&step.Primitives == 0 {
		c.Mine, c.Theirs, c.OneWay = found.A, found.B, found.OneWay
		c.OwnEvents = body.OwnEvents{Mine: found.A.Tile && found.PartA.OwnEvents, Theirs: found.B.Tile && found.PartB.OwnEvents}
	}
}

// appendContact appends a contact that does nothing until it has a row.
func appendContact(s *step.Step, dst []step.Contact, pair int32, found *collide.Contact) []step.Contact {
	p := &s.Pairs[pair]
	a, b := s.Body(p.A).Options(), s.Bodies[p.Other].Options()
	materialA, materialB, surfaceVel := &a.Material, &b.Material, b.SurfaceVel.Sub(a.SurfaceVel)
	if found.PartA != nil {
		surfaceVel = surfaceVel.Add(found.PartB.SurfaceVel).Sub(found.PartA.SurfaceVel)
		if found.PartA.OwnMaterial {
			materialA = &found.PartA.Material
		}
		if found.PartB.OwnMaterial {
			materialB = &found.PartB.Material
		}
	}
	if s.HasAngles && found.PartA != nil { // a conveyor turns with its body
		if runA, runB := a.SurfaceVel.Add(found.PartA.SurfaceVel), b.SurfaceVel.Add(found.PartB.SurfaceVel); !runA.IsZero() || !runB.IsZero() {
			if _, rotA, rotB := s.Placed(p); !rotA.IsUpright() || !rotB.IsUpright() {
				surfaceVel = rotB.Apply(runB).Sub(rotA.Apply(runA))
			}
		}
	}
	dst = append(dst, step.Contact{})
	c := &dst[len(dst)-1]
	Describe(s, &c.CachedContact, p, found)
	c.Pair = pair
	mix(c, materialA, materialB, surfaceVel)
	return dst
}

// mix sets what a contact takes from its two surfaces, of which B's runs past A's at surfaceVel:
//
//	friction = √(μA·μB), restitution = max(eA, eB)
func mix(c *step.Contact, a, b *shape.Material, surfaceVel geom.Vec2) {
	c.Friction, c.Restitution, c.TangentSpeed = a.Friction, a.Restitution, float64(surfaceVel.Y*c.Normal.X)-float64(surfaceVel.X*c.Normal.Y)
	if a != b && *a != *b {
		c.Friction, c.Restitution = math.Sqrt(a.Friction*b.Friction), max(a.Restitution, b.Restitution)
	}
}

func mixFriction(a, b float64) float64 {
	if a == b {
		return a
	}
	return math.Sqrt(a * b)
}

// persists reports whether a marginal contact holds, given the one that it would go
// on from. One on a flat face does not follow round a corner: the floor may go on.
func persists(before *body.CachedContact, marginal *collide.Contact) bool {
	flat := shape.IsAxis(before.Normal) || marginal.PartA != nil && (marginal.PartA.IsIncline(before.Normal.Neg()) || marginal.PartB.IsIncline(before.Normal))
	return marginal.Separation < -exact.Touch || !flat || before.Pushed && marginal.Normal == before.Normal
}
