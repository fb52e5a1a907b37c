package collide

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Classify says whether a separation is a contact at all, and whether it is Marginal.
func Classify(gap shape.Separation) (touching, marginal bool) {
	if gap.Dist <= exact.Touch && !gap.Corner {
		return true, false
	}
	marginal = gap.Dist <= exact.BreakingThreshold && !shape.IsAxis(gap.Normal)
	return marginal, marginal
}

// Touching appends the contacts between the solid children of the pair.
func (p *Pair) Touching(dst []Contact) []Contact {
	if p.upright() {
		return p.touching(dst)
	}
	local, axes := p.local()
	first := len(dst)
	dst = local.touching(dst)
	for i := first; i < len(dst); i++ {
		dst[i].Normal = axes.Apply(dst[i].Normal)
	}
	return dst
}

func (p *Pair) touching(dst []Contact) []Contact {
	first := len(dst)
	var embedded childPair // in tiles or pieces whose way out leads into others
	p.childPairs(&Motion{}, exact.BreakingThreshold, false, func(a, b Child) float64 {
		var m childPair
		p.prepare(&m, &a, &b)
		gap := shape.Separate(&m.shapeA, &m.shapeB, m.offset)
		touching, marginal := Classify(gap)
		inside := gap.Dist < -exact.Touch
		switch {
		case !touching || m.passes(gap.Normal):
		case p.hidden(&m, gap.Normal):
			if inside && m.blocks == 0 && embedded.a.Part == nil {
				embedded = m
			}
		default:
			c := m.contact(gap.Normal, gap.Dist)
			c.Marginal = marginal || inside && c.OneWay
			dst = merge(dst, first, &c)
		}
		return 1
	})
	if embedded.a.Part == nil || slices.ContainsFunc(dst[first:], func(c Contact) bool { return c.leadsOut() }) {
		return dst
	}
	if embedded.general() {
		if gap, ok := p.openGap(&embedded); ok && gap.Dist >= -shape.MaxSunk { // only a tip in a seam
			c := embedded.contact(gap.Normal, gap.Dist)
			return merge(dst, first, &c)
		}
	}
	for _, c := range p.wayOut(&embedded) {
		dst = merge(dst, first, &c)
	}
	return dst
}

// wayOut returns the contacts of a compound that is embedded in another. It is held
// from both sides on its way out, or it would gather speed in the rock.
func (p *Pair) wayOut(embedded *childPair) [3]Contact {
	normal, gap := p.depenetration()
	across := geom.Vec2{}.Add(normal.Perp())
	return [...]Contact{embedded.contact(normal, gap), embedded.contact(across, 0), embedded.contact(geom.Vec2{}.Sub(across), 0)}
}

// maxDepenetrationSteps bounds the search for a way out of solid tiles.
const maxDepenetrationSteps = 64

// depenetration returns the shortest straight way out for a compound that is deep among
// solid tiles: up, down, left or right, and the earliest of those in a tie.
func (p *Pair) depenetration() (normal geom.Vec2, gap float64) {
	for _, side := range shape.EachSide() {
		if depth := p.depthAlong(side.Normal()); side == shape.Up || depth < -gap {
			normal, gap = side.Normal(), -depth
		}
	}
	return normal, gap
}

func (p *Pair) depthAlong(n geom.Vec2) (depth float64) {
	moved := *p
	for range maxDepenetrationSteps {
		step := 0.0
		moved.childPairs(&Motion{}, 0, false, func(a, b Child) float64 {
			var m childPair
			moved.place(&m, &a, &b)
			if m.blocks == 0 && shape.Separate(&m.shapeA, &m.shapeB, m.offset).Dist < -exact.Touch {
				step = max(step, shape.Clearance(&m.shapeA, &m.shapeB, m.offset, n))
			}
			return 1
		})
		if step == 0 {
			break
		}
		depth += step
		moved.Offset = p.Offset.Add(n.Scale(depth))
	}
	return depth
}

// Sensing appends the overlaps in which a sensor takes part after A has moved by d. Those that held only on the way
// there are Marginal. dst may hold those of the earlier legs of a path, which are all Marginal from now on.
func (p *Pair) Sensing(dst []Contact, d geom.Vec2) []Contact {
	if p.upright() {
		return p.sensing(dst, d)
	}
	local, axes := p.local()
	return local.sensing(dst, axes.Unapply(d))
}

func (p *Pair) sensing(dst []Contact, d geom.Vec2) []Contact {
	for i := range dst {
		dst[i].Marginal = true
	}
	p.childPairs(&Motion{Move: d}, 0, true, func(a, b Child) float64 {
		var m childPair
		p.place(&m, &a, &b)
		m.offset, m.blocks = m.offset.Add(d), 0
		inside := func(offset geom.Vec2) bool { return shape.Separate(&m.shapeA, &m.shapeB, offset).Dist < -exact.Touch }
		c := m.contact(geom.Vec2{}, 0)
		c.Marginal = !inside(m.offset)
		if c.Marginal {
			start := m.offset.Sub(d)
			hit, ok := shape.Sweep(&m.shapeA, &m.shapeB, start, d, exact.Touch)
			if (!ok || hit.Horizon() == 1) && (d.IsZero() || !inside(start)) {
				return 1
			}
		}
		dst = merge(dst, 0, &c)
		return 1
	})
	return dst
}

// Sweep returns the first solid surface that A runs into as it moves by d. The contact's Separation is measured at the
// start. A compound that is dropping ignores the one-way surfaces that it starts on.
func (p *Pair) Sweep(d geom.Vec2, dropping bool) (hit shape.Hit, contact Contact, found bool) {
	if p.upright() {
		found = p.sweep(&hit, &contact, d, dropping)
		return hit, contact, found
	}
	local, axes := p.local()
	found = local.sweep(&hit, &contact, axes.Unapply(d), dropping)
	hit.Normal, hit.Other, contact.Normal = axes.Apply(hit.Normal), axes.Apply(hit.Other), axes.Apply(contact.Normal)
	return hit, contact, found
}

func (p *Pair) sweep(hit *shape.Hit, contact *Contact, d geom.Vec2, dropping bool) (found bool) {
	limit, graze := 1.0, max(p.Slop, exact.Touch)
	p.childPairs(&Motion{Move: d}, 0, false, func(a, b Child) float64 {
		var m childPair
		p.prepare(&m, &a, &b)
		var h shape.Hit
		var ok bool
		if m.general() {
			h, ok = shape.SweepOpen(&m.shapeA, &m.shapeB, m.offset, d, graze, func(n geom.Vec2) bool { return p.hidden(&m, n) })
		} else {
			h, ok = shape.Sweep(&m.shapeA, &m.shapeB, m.offset, d, graze)
		}
		if !ok || found && !h.Before(hit) {
			return limit
		}
		if !h.Other.IsZero() && m.blocks == 0 && p.hidden(&m, h.Normal) {
			h.TakeOther()
		}
		if !shape.IsAxis(h.Normal) && m.blocks == 0 && p.hidden(&m, h.Normal) {
			p.ontoFace(&m, &h, d)
		}
		if m.passes(h.Normal) || dropping && m.blocks != 0 && h.Dist <= graze || p.hidden(&m, h.Normal) {
			return limit
		}
		*hit, *contact, found, limit = h, m.contact(h.Normal, h.Dist), true, h.Horizon()
		return limit
	})
	return found
}

// ontoFace turns a hit on a corner where tiles join into one on the flat face
// that runs past it. A sharp tip can find such a corner and only graze the tiles beside it.
func (p *Pair) ontoFace(m *childPair, h *shape.Hit, d geom.Vec2) {
	for _, n := range [...]geom.Vec2{geom.V(0, h.Normal.Y).Unit(), geom.V(h.Normal.X, 0).Unit()} {
		dist, closing := m.offset.Dot(n)-m.shapeA.Half.Add(m.shapeB.Half).Dot(n.Mul(n)), -d.Dot(n)
		if dist >= -exact.Touch && closing > 0 && !p.hidden(m, n) {
			h.Normal, h.Dist, h.Time = n, dist, min(max(dist, 0)/closing, 1)
			return
		}
	}
}
