package collide

import (
	"cmp"
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/manifold"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Impact is where a pair that moves and turns would first go too deep. Its Contact is as at Time.
type Impact struct {
	Contact
	Point geom.Vec2 // from B's origin
	Time  float64   // when that point touches
	Limit float64   // when it is as deep as is allowed: no sooner than Time, and above 0

	// Stalled says that the search ran out of steps, as it may at hundreds of radians
	// a tick. The motion is safe up to Time, where the two need not touch.
	Stalled bool
}

const (
	maxAdvances = 512 // steps of conservative advancement for one pair of children
	maxRetreats = 6   // Newton steps from too deep back to the touch
)

// TimeOfImpact returns the first solid surface that the pair goes more than depth into during a motion.
// A path that goes no deeper is no hit, so a pair that rests in touch can still be swept for another
// corner that swings in. Two children that start deeper may not go deeper still. A pair that is
// dropping ignores the one-way surfaces that it starts on.
func (p *Pair) TimeOfImpact(motion *Motion, depth float64, dropping bool) (first Impact, found bool) {
	m, limit := p.withoutIdleSpin(*motion), 1.0
	depth = max(depth, exact.Touch)
	p.childPairs(&m, 0, false, func(a, b Child) float64 {
		if p.childrenMiss(&m, &a, &b, depth) {
			return limit
		}
		t := track{pair: *p, motion: m, a: a, b: b}
		if impact, ok := t.impact(depth, limit, dropping); ok && (!found || impact.Limit < limit) {
			first, found, limit = impact, true, impact.Limit
		}
		return limit
	})
	return first, found
}

// childrenMiss is a quick test of whether two children go no more than some depth into each other.
func (p *Pair) childrenMiss(m *Motion, a, b *Child, depth float64) bool {
	var convexA, convexB shape.Convex
	convexA.Set(&a.Shape)
	convexB.Set(&b.Shape)
	rotation := func(r shape.Rot) manifold.Rotation { return manifold.Rotation(r.Mul(shape.Rot{})) } // which is never the zero Rot
	f := Flight{
		A:     Flier{Lone{&convexA, rotation(p.RotA)}, a.Center.Sub(m.CenterA), m.TurnA},
		B:     Flier{Lone{&convexB, rotation(p.RotB)}, b.Center.Sub(m.CenterB), m.TurnB},
		Apart: p.centerOffset(m), Move: m.Move,
	}
	return f.Misses(-depth)
}

// SensingAlong is Sensing for a pair that may turn as it moves.
func (p *Pair) SensingAlong(dst []Contact, motion *Motion) []Contact {
	m := p.withoutIdleSpin(*motion)
	if !m.turns() {
		return p.Sensing(dst, m.Move)
	}
	for i := range dst {
		dst[i].Marginal = true
	}
	p.childPairs(&m, 0, true, func(a, b Child) float64 {
		t := track{pair: *p, motion: m, a: a, b: b}
		var s sample
		t.sample(&s, 1)
		c := s.contact(geom.Vec2{}, 0)
		c.OneWay, c.Marginal = false, s.gap.Dist >= -exact.Touch
		if c.Marginal {
			t.sample(&s, 0)
			t.advance(&s, exact.Touch, 1)
		}
		if s.gap.Dist < -exact.Touch {
			dst = merge(dst, 0, &c)
		}
		return 1
	})
	return dst
}

// track is two children through a motion.
type track struct {
	pair   Pair
	motion Motion
	a, b   Child
}

// sample is a track at one time.
type sample struct {
	childPair
	pair Pair
	time float64
	gap  shape.Separation
}

func (t *track) sample(s *sample, time float64) {
	s.time, s.pair = time, t.pair.After(&t.motion, time)
	s.pair.place(&s.childPair, &t.a, &t.b)
	s.gap = shape.Separate(&s.shapeA, &s.shapeB, s.offset)
}

func (t *track) impact(depth, limit float64, dropping bool) (Impact, bool) {
	var s sample
	t.sample(&s, 0)
	start := s.gap.Dist
	if s.blocks != 0 && (start < -cmp.Or(t.pair.OneWayDepth, depth) || dropping && start <= depth) {
		return Impact{}, false
	}
	allowed := max(depth, exact.Touch-start)
	if !t.advance(&s, allowed, limit) {
		return Impact{}, false
	}
	impact := Impact{Limit: s.time, Stalled: s.gap.Dist >= -allowed}
	if !impact.Stalled {
		if s.pair.hidden(&s.childPair, s.gap.Normal) && !t.uncover(&s, depth) && (!t.pair.Strict || s.blocks != 0) || s.passes(s.gap.Normal) {
			return Impact{}, false
		}
		t.retreat(&s)
	}
	impact.Contact, impact.Time = s.contact(s.gap.Normal, s.gap.Dist), s.time
	impact.Point, _ = t.closing(&s)
	return impact, true
}

// advance moves s on, by steps that cannot pass through anything, until it is
// deeper than allowed or has run out of steps. It reports false if it gets past limit first.
func (t *track) advance(s *sample, allowed, limit float64) bool {
	for range maxAdvances {
		if s.gap.Dist < -allowed {
			break
		}
		time := s.time + t.safeStep(s, allowed+exact.Touch) // aiming a little deeper ends the search
		if time > limit {
			return false
		}
		t.sample(s, time)
	}
	return true
}

// safeStep returns a time for which the two cannot be deeper than allowed. They are
// no deeper than they overlap along any one axis; it tries the normal as fixed to each body in turn.
func (t *track) safeStep(s *sample, allowed float64) float64 {
	var a, b shape.Convex
	a.Set(&s.shapeA)
	b.Set(&s.shapeB)
	n, apart := s.gap.Normal, s.pair.centerOffset(&t.motion)
	_, reachA := a.Farthest(n.Neg())
	_, reachB := b.Farthest(n)
	centers, back := s.offset.Dot(n)+allowed, t.motion.swapped()
	armA, armB := s.pair.RotA.Apply(t.a.Center.Sub(back.CenterB)), s.pair.RotB.Apply(t.b.Center.Sub(back.CenterA))
	return max(
		t.motion.timeToPlane(&a, armA, apart, n, centers-reachB-a.Radius),
		back.timeToPlane(&b, armB, apart.Neg(), n.Neg(), centers-reachA-b.Radius))
}

// timeToPlane returns a time for which no vertex of a shape of A can reach a plane that is fixed to B.
// The shape's centre is height above the plane, and at arm from A's centre of mass, which is apart from B's.
// Seen from B, a vertex at r from A's centre of mass has
//
//	velocity = Move − ωB·apart⊥ + (ωA − ωB)·r⊥,   |acceleration| ≤ swing + (ωA − ωB)²·|r|
func (m *Motion) timeToPlane(c *shape.Convex, arm, apart, n geom.Vec2, height float64) float64 {
	turn, swing := m.TurnA-m.TurnB, m.swing(apart.Len())
	drift := m.Move.Dot(n) - float64(m.TurnB*apart.Cross(n))
	least, reach := math.Inf(1), 0.0
	for _, v := range c.Core() {
		r := arm.Add(v)
		length := r.Len()
		reach = max(reach, length)
		least = min(least, timeToFall(height+v.Dot(n), drift+float64(turn*r.Cross(n)), swing+float64(turn*turn*length)))
	}
	// However fast it spins, it stays within a circle about its centre of mass.
	return max(least, timeToFall(height-arm.Dot(n)-reach, drift, swing))
}

// timeToFall solves height + rise·t − pull·t²/2 = 0, each way in the form that does not cancel.
func timeToFall(height, rise, pull float64) float64 {
	if height <= 0 {
		return 0
	}
	root := math.Sqrt(float64(rise*rise) + float64(2*pull*height))
	switch {
	case rise < 0:
		return 2 * height / (root - rise)
	case pull == 0:
		return math.Inf(1)
	}
	return (rise + root) / pull
}

// closing returns the point of contact, from B's origin, and how fast the two near each other there.
func (t *track) closing(s *sample) (point geom.Vec2, speed float64) {
	m, n := &t.motion, s.gap.Normal
	point = s.pair.RotB.Apply(t.b.Center).Add(shape.ContactPoint(&s.shapeA, &s.shapeB, s.offset, n))
	armB := point.Sub(s.pair.RotB.Apply(m.CenterB))
	armA := armB.Sub(s.pair.centerOffset(m))
	return point, float64(m.TurnB*armB.Cross(n)) - float64(m.TurnA*armA.Cross(n)) - m.Move.Dot(n)
}

// uncover judges a sample that is too deep along a hidden normal. If a tip has gone in at a seam, it takes the
// normal of the open face. It reports false if the two are only sliding, or were deep in the rock already.
func (t *track) uncover(s *sample, depth float64) bool {
	open, ok := s.openGap()
	if !ok {
		return false
	}
	var start sample
	t.sample(&start, 0)
	before, _ := start.openGap()
	fromOutside := before.Dist >= -depth
	throughFace := open.Dist >= -2*depth || s.tipIsIn(open, 2*depth)
	switch {
	case throughFace && (fromOutside || open.Dist >= -shape.MaxSunk):
		s.gap = open
	case !fromOutside:
		return false
	}
	_, speed := t.closing(s)
	return speed > exact.Touch
}

// tipIsIn reports whether the point that is deepest behind a face of one child has gone in by that face: both it and
// its foot on the face are within reach of the child. Beside a round corner a point is far behind a face that it never met.
func (m *childPair) tipIsIn(face shape.Separation, reach float64) bool {
	var b shape.Convex
	b.Set(&m.shapeB)
	child, n, tip := &m.shapeB, face.Normal, m.offset.Add(m.shapeA.Support(face.Normal.Neg()))
	if !b.HasFace(n) {
		child, n, tip = &m.shapeA, n.Neg(), m.shapeB.Support(n).Sub(m.offset)
	}
	foot := tip.Sub(n.Scale(face.Dist))
	return shape.Distance(child, tip).Dist <= reach && shape.Distance(child, foot).Dist <= reach
}

func (s *sample) openGap() (shape.Separation, bool) { return s.pair.openGap(&s.childPair) }

// retreat takes a sample that is too deep back to when its point touched, by Newton's method.
// It stops where the contact is no longer the same one, as when another corner is the deeper.
func (t *track) retreat(s *sample) {
	limit := s.time
	_, speed := t.closing(s)
	for range maxRetreats {
		if speed <= 0 || math.Abs(s.gap.Dist) <= exact.Noise {
			return
		}
		var next sample
		t.sample(&next, min(max(s.time+s.gap.Dist/speed, 0), limit))
		if next.pair.hidden(&next.childPair, next.gap.Normal) && next.gap.Dist <= exact.Touch {
			next.gap, _ = next.openGap()
		}
		_, nextSpeed := t.closing(&next)
		sameContact := !next.pair.hidden(&next.childPair, next.gap.Normal) && next.gap.Normal.Dot(s.gap.Normal) > exact.SameNormal && 2*nextSpeed > speed
		if !sameContact || math.Abs(next.gap.Dist) >= math.Abs(s.gap.Dist) {
			return
		}
		*s, speed = next, nextSpeed
	}
}
