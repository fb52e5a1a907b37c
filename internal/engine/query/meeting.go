package query

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Meeting is two shapes that touch or overlap, or lately did. A contact is saved
// without its points, so they are found again from where the bodies now stand.
type Meeting struct {
	Store      *body.Store
	A, B       *body.Body
	SubA, SubB *collide.SubShape
	Normal     geom.Vec2 // from B to A; zero for a sensor

	in view // in which the shapes are placed, and Normal is, while they are measured
}

// Patch is the two ends of a flat contact, or the one point of any other. A sensor has none. A point beyond Count is zero.
type Patch struct {
	Points [2]Point
	Count  int
}

// Point is a point of a Patch, in the world.
type Point struct {
	Pos         geom.Vec2
	Vel, OwnVel geom.Vec2 // of B's surface there, and of A's
}

// placed is a convex shape in a view, turned as it is there.
type placed struct {
	shape.Shape
	center geom.Vec2
}

func (p *placed) setChild(origin geom.Vec2, rot shape.Rot, child *collide.Child) {
	p.Shape, p.center = child.Shape, origin.Add(rot.Apply(child.Center))
	if !rot.IsUpright() {
		p.Shape = child.Turned(rot)
	}
}

// find sets p to the shape that sub names, unless it is gone.
func (p *placed) find(store *body.Store, in view, b *body.Body, sub *collide.SubShape) bool {
	if b.Kind == body.Inactive {
		return false
	}
	origin, rot := in.place(store, b)
	if b.Compound == nil {
		p.Half, p.Radius = b.Collider.PrimitiveSize()
		p.center = origin
		return !sub.Tile
	}
	child, ok := b.Compound.Child(*sub)
	if ok {
		p.setChild(origin, rot, &child)
	}
	return ok
}

// boxes returns where the bounds of two bodies overlap, if they are plain boxes that meet along an axis. Most in a swarm are.
func (m *Meeting) boxes() (low, high geom.Vec2, ok bool) {
	if m.A.Compound != nil || m.B.Compound != nil || m.A.Kind == body.Inactive || m.B.Kind == body.Inactive {
		return low, high, false
	}
	halfA, radiusA := m.A.Collider.PrimitiveSize()
	halfB, radiusB := m.B.Collider.PrimitiveSize()
	low, high = commonPart(halfA, halfB, m.A.Pos.Sub(m.B.Pos))
	return low, high, radiusA+radiusB == 0 && shape.IsAxis(m.Normal) && !m.Normal.IsZero()
}

// commonPart returns the corners of what two boxes share, from b's centre. Along an axis on which they are apart, low is above high.
func commonPart(halfA, halfB, offset geom.Vec2) (low, high geom.Vec2) {
	low, high = offset.Sub(halfA), offset.Add(halfA)
	return geom.V(max(low.X, -halfB.X), max(low.Y, -halfB.Y)), geom.V(min(high.X, halfB.X), min(high.Y, halfB.Y))
}

// Middle returns the middle of where the shapes meet. If one is gone it is a point of the other, and if both are, the origin.
func (m *Meeting) Middle() geom.Vec2 {
	if low, high, ok := m.boxes(); ok {
		return m.B.Pos.Add(low.Add(high).Scale(0.5))
	}
	return m.measure(nil)
}

// Locate fills in the patch of two bodies that are present, and returns their Middle.
func (m *Meeting) Locate(patch *Patch) (middle geom.Vec2) {
	if m.Normal.IsZero() {
		*patch = Patch{}
		return m.Middle()
	}
	ends := extent{normal: m.Normal}
	if low, high, ok := m.boxes(); ok {
		middle = m.B.Pos.Add(low.Add(high).Scale(0.5))
		ends.setAround(middle, high.Sub(low))
	} else {
		middle = m.measure(&ends)
	}
	first, second := &patch.Points[0], &patch.Points[1]
	switch {
	case ends.isWide():
		patch.Count, first.Pos, second.Pos = 2, ends.low, ends.high
	case ends.found:
		patch.Count, first.Pos, *second = 1, ends.low, Point{}
	default:
		patch.Count, first.Pos, *second = 1, middle, Point{}
	}
	runA, runB := m.run(m.A, m.SubA), m.run(m.B, m.SubB)
	velA, velB := m.Store.PointVel(m.A, first.Pos).Add(runA), m.Store.PointVel(m.B, first.Pos).Add(runB)
	first.OwnVel, first.Vel = velA, velB
	if patch.Count == 2 {
		if m.A.Has(body.HasAngle) || m.B.Has(body.HasAngle) {
			velA, velB = m.Store.PointVel(m.A, second.Pos).Add(runA), m.Store.PointVel(m.B, second.Pos).Add(runB)
		}
		second.OwnVel, second.Vel = velA, velB
	}
	return middle
}

// run returns how fast a shape's surface runs as a conveyor, in the world's axes.
func (m *Meeting) run(b *body.Body, sub *collide.SubShape) geom.Vec2 {
	if b.Compound == nil {
		return b.Options().SurfaceVel
	}
	_, run := b.Surface(*sub)
	return m.Store.Rot(b).Apply(run)
}

// measure is Middle for any two shapes. It also finds the contact's ends, unless those are nil.
func (m *Meeting) measure(ends *extent) geom.Vec2 {
	ship := m.sharedCarrier()
	if ship == nil {
		return m.measureInView(ends)
	}
	inside := *m
	inside.in, inside.Normal = view{ship}, shape.Straightened(m.Store.Rot(ship).Unapply(m.Normal))
	own := extent{normal: inside.Normal}
	middle := inside.measureInView(&own)
	if ends != nil && own.found {
		ends.low, ends.high, ends.found = inside.in.pointInWorld(m.Store, own.low), inside.in.pointInWorld(m.Store, own.high), true
	}
	return inside.in.pointInWorld(m.Store, middle)
}

// sharedCarrier returns the turned ship whose passengers touch each other or itself, or nil. In its axes most such contacts are upright.
func (m *Meeting) sharedCarrier() *body.Body {
	if !m.A.Has(body.HasAngle) || !m.B.Has(body.HasAngle) || !m.A.Present() || !m.B.Present() || m.Normal.IsZero() {
		return nil
	}
	switch onA, onB := m.Store.Seat(m.A).On, m.Store.Seat(m.B).On; {
	case onA == m.B.ID:
		return m.B
	case onB == m.A.ID:
		return m.A
	case onA != 0 && onA == onB && m.Store.Find(onA).Present():
		return m.Store.Find(onA)
	}
	return nil
}

// isTurned reports whether a body may be at an angle in the view.
func (m *Meeting) isTurned(b *body.Body) bool {
	return b.Has(body.HasAngle) && b != m.in.from && (m.in.from == nil || b.Has(body.HasSpin) || m.Store.Seat(b).Angle != 0)
}

func (m *Meeting) measureInView(ends *extent) geom.Vec2 {
	var a, b placed
	okA, okB := a.find(m.Store, m.in, m.A, m.SubA), b.find(m.Store, m.in, m.B, m.SubB)
	if !okA || !okB {
		return a.center.Add(b.center)
	}
	general := a.IsGeneral() || b.IsGeneral() || m.isTurned(m.A) || m.isTurned(m.B)
	switch {
	case m.Normal.IsZero() && general:
		return sharedPoint(&a, &b)
	case m.Normal.IsZero():
		boxA, boxB := a.Bounds(a.center), b.Bounds(b.center)
		return geom.Rect{Min: boxB.Clamp(boxA.Min), Max: boxB.Clamp(boxA.Max)}.Center()
	case general:
		// The normal is from the start of the tick. On a face that has turned since, it would pick out a far corner.
		own := extent{normal: m.Normal}
		m.findEnds(&own, &a, &b)
		if ends != nil {
			*ends = own
		}
		if own.found {
			return own.low.Lerp(own.high, 0.5)
		}
	case ends != nil && (m.SubA.Tile || m.SubB.Tile || !a.IsDisc() && !b.IsDisc()): // a ball may have rolled on to the next tile
		m.findEnds(ends, &a, &b)
	}
	return b.center.Add(shape.ContactPoint(&a.Shape, &b.Shape, a.center.Sub(b.center), m.Normal))
}

// sharedPoint returns a point that is in both of two shapes, or if they are apart, one of b that is near a.
func sharedPoint(a, b *placed) geom.Vec2 {
	small, large := a, b
	if b.Half.Len() < a.Half.Len() {
		small, large = b, a
	}
	if large.nearest(small.center) == small.center {
		return small.center
	}
	offset := a.center.Sub(b.center)
	point := b.center.Add(shape.ContactPoint(&a.Shape, &b.Shape, offset, shape.Separate(&a.Shape, &b.Shape, offset).Normal))
	// That is in both if the overlap is shallow. Otherwise, projecting on to each in turn converges on what they share.
	const rounds = 16
	for range rounds {
		next := b.nearest(a.nearest(point))
		if next == point {
			break
		}
		point = next
	}
	return point
}

// nearest returns the point of p that is nearest to another.
func (p *placed) nearest(to geom.Vec2) geom.Vec2 {
	gap := shape.Distance(&p.Shape, to.Sub(p.center))
	return to.Sub(gap.Normal.Scale(max(gap.Dist, 0)))
}
