package rigid_test

import (
	"math"
	"slices"
	"time"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/manifold"
	"github.com/ballast/ballast/internal/engine/rigid"
)

const (
	dt     = 1.0 / 60
	margin = 1.0 / 4 // px: how far a contact may open and last, and a second point may be
)

// world is the least engine that can drive the solver. A body's node is its index, and body 0 is none.
type world struct {
	rigid.Solver
	bodies                         []body
	gravity                        geom.Vec2
	friction, restitution, rolling float64
	slippery                       int32 // a body with no friction

	sorted          []int32
	spans           []span
	keys            []int64
	pairs           []pair
	sources         []source // by contact
	changed         []bool
	solving, narrow time.Duration
}

// body has its centre of mass at its origin.
type body struct {
	shape         *manifold.Convex
	pos           geom.Vec2
	angle         float64
	vel, invMass  rigid.Motion
	mass, inertia float64
	reach, girth  float64 // of its core from its origin, and half its least width
	rotation      manifold.Rotation
	bounds        geom.Rect
	steering      geom.Vec2 // what the game has added to vel since the last tick
	touches       []touch
}

type span struct {
	geom.Rect
	body int32
}

type pair struct {
	a, b     int32
	touching bool
}

type source struct {
	pair
	ids [2]manifold.FeatureID
}

type touch struct {
	source
	count int32
	warm  rigid.Warm
}

func (w *world) node(i int32) int32 {
	if w.bodies[i].mass == 0 {
		return rigid.Static
	}
	return i
}

func turn(angle float64) manifold.Rotation {
	return manifold.Rotation{Cos: geom.Cos(angle), Sin: geom.Sin(angle)}
}

func (w *world) run(ticks int) {
	for range ticks {
		w.tick()
	}
}

func (w *world) tick() {
	w.Reset(len(w.bodies))
	for i := range w.bodies {
		if b, n := &w.bodies[i], &w.Nodes[i]; b.mass > 0 {
			n.Velocity, n.Gain.Linear, n.InvMass = b.vel, w.gravity.Scale(dt), b.invMass
			n.Velocity.Linear = n.Velocity.Linear.Add(n.Gain.Linear)
			n.Steering = b.steering
		}
	}
	w.findPairs()
	timed(&w.narrow, w.findContacts)
	timed(&w.solving, func() { w.SolveVelocities(dt) })
	w.solveMoves()
	w.measureAgain()
	timed(&w.solving, func() { w.SolveImpacts(dt) })
	w.advance()
}

func timed(total *time.Duration, do func()) {
	start := time.Now()
	do()
	*total += time.Since(start)
}

func (w *world) findPairs() {
	for i := len(w.sorted) + 1; i < len(w.bodies); i++ {
		w.sorted = append(w.sorted, int32(i))
	}
	for _, i := range w.sorted {
		b := &w.bodies[i]
		b.rotation = turn(b.angle)
		low, high := geom.V(math.Inf(1), math.Inf(1)), geom.V(math.Inf(-1), math.Inf(-1))
		for _, v := range b.shape.Vertices {
			v = b.rotation.Apply(v).Add(b.pos)
			low, high = geom.V(min(low.X, v.X), min(low.Y, v.Y)), geom.V(max(high.X, v.X), max(high.Y, v.Y))
		}
		pad := b.shape.Radius + margin + math.Abs(b.vel.Angular)*dt*b.reach
		b.bounds = exact.Swept(geom.Rect{Min: low.Sub(geom.V(pad, pad)), Max: high.Add(geom.V(pad, pad))}, b.vel.Linear.Scale(dt))
	}
	// Sweep and prune. The order changes little from tick to tick, so an insertion sort is quick.
	w.spans = w.spans[:0]
	for _, i := range w.sorted {
		w.spans = append(w.spans, span{w.bodies[i].bounds, i})
		for at := len(w.spans) - 1; at > 0 && w.spans[at].Min.X < w.spans[at-1].Min.X; at-- {
			w.spans[at], w.spans[at-1] = w.spans[at-1], w.spans[at]
		}
	}
	w.keys = w.keys[:0]
	for at, a := range w.spans {
		w.sorted[at] = a.body
		for j := at + 1; j < len(w.spans) && w.spans[j].Min.X <= a.Max.X; j++ {
			b := &w.spans[j]
			if b.Min.Y > a.Max.Y || a.Min.Y > b.Max.Y || w.node(a.body) == w.node(b.body) {
				continue
			}
			first, second := max(a.body, b.body), min(a.body, b.body)
			if w.node(first) == rigid.Static {
				first, second = second, first
			}
			w.keys = append(w.keys, int64(first)<<32|int64(second))
		}
	}
	slices.Sort(w.keys)
	w.pairs = w.pairs[:0]
	for _, key := range w.keys {
		w.pairs = append(w.pairs, pair{a: int32(key >> 32), b: int32(key)})
	}
}

// findContacts takes the pairs that touch, and those that did and are still within the margin.
func (w *world) findContacts() {
	w.sources = w.sources[:0]
	var m manifold.Manifold
	for i := range w.pairs {
		p := &w.pairs[i]
		a, b := &w.bodies[p.a], &w.bodies[p.b]
		offset := a.pos.Sub(b.pos)
		if !manifold.Collide(&m, a.shape, b.shape, manifold.Relative(offset, a.rotation, b.rotation), margin) || m.Corner {
			continue
		}
		var old *touch
		for j := range a.touches {
			if a.touches[j].b == p.b {
				old = &a.touches[j]
			}
		}
		if old == nil && m.Separation > exact.Touch {
			continue
		}
		c := w.addContact(p, &m, offset, b.rotation)
		if old == nil {
			continue
		}
		c.Warm.Tangent, c.Warm.Rolling, c.Warm.Age = old.warm.Tangent, old.warm.Rolling, old.warm.Age
		for j, point := range m.Points[:m.Count] {
			if k := slices.Index(old.ids[:old.count], point.ID); k >= 0 {
				c.Warm.Points[j] = old.warm.Points[k]
			} else if m.Count == int(old.count) {
				c.Warm.Points[j] = old.warm.Points[j]
			}
		}
	}
}

func (w *world) addContact(p *pair, m *manifold.Manifold, offset geom.Vec2, rotationB manifold.Rotation) *rigid.Contact {
	p.touching = true
	w.sources = append(w.sources, source{*p, [2]manifold.FeatureID{m.Points[0].ID, m.Points[1].ID}})
	c := w.Add(p.a, w.node(p.b))
	c.Normal, c.Count = rotationB.Apply(m.Normal), int32(m.Count)
	c.Friction, c.Restitution, c.Rolling = w.friction, w.restitution, w.rolling
	if p.b == w.slippery {
		c.Friction = 0
	}
	if w.restitution > 0 {
		c.MinBounce = w.gravity.Len() * dt
	}
	for i := range m.Count {
		point := &c.Points[i]
		point.ArmB, point.Separation = rotationB.Apply(m.Points[i].Position), m.Points[i].Separation
		point.ArmA = point.ArmB.Sub(offset)
		if c.B == rigid.Static {
			b := &w.bodies[p.b]
			surface := at(b.vel, point.ArmB)
			point.Bias, c.TangentBias, c.SpinBias = -surface.Dot(c.Normal), -surface.Dot(c.Normal.Perp()), -b.vel.Angular
		}
	}
	return c
}

// at returns the motion of the point at the end of an arm.
func at(m rigid.Motion, arm geom.Vec2) geom.Vec2 { return m.Linear.Add(arm.Perp().Scale(m.Angular)) }

func (w *world) move(i int32) rigid.Motion {
	if b := &w.bodies[i]; b.mass == 0 {
		return rigid.Motion{Linear: b.vel.Linear.Scale(dt), Angular: b.vel.Angular * dt}
	}
	return w.Nodes[i].Move
}

// opening returns how far the moves part a contact's point.
func (w *world) opening(c *rigid.Contact, p *rigid.Point) float64 {
	return at(w.Nodes[c.A].Move, p.ArmA).Sub(at(w.Nodes[c.B].Move, p.ArmB)).Dot(c.Normal) + p.Bias*dt
}

func (w *world) solveMoves() {
	const rounds = 8
	w.changed = slices.Grow(w.changed[:0], len(w.bodies))[:len(w.bodies)]
	for round := range rounds {
		clear(w.changed)
		timed(&w.solving, func() {
			for _, node := range w.SolveMoves(dt) {
				w.changed[node] = true
			}
		})
		before := len(w.Contacts)
		for i := range w.pairs {
			if p := &w.pairs[i]; !p.touching && round < rounds-1 && (round == 0 || w.changed[p.a] || w.changed[p.b]) {
				w.sweep(p)
			}
		}
		if len(w.Contacts) == before {
			return
		}
	}
}

// sweep adds the contact that a pair's moves bring about, by conservative advancement.
func (w *world) sweep(p *pair) {
	const graze = 1.0 / 512 // px: how deep a path may go and not hit
	a, b, moveA, moveB := &w.bodies[p.a], &w.bodies[p.b], w.move(p.a), w.move(p.b)
	shift := moveA.Linear.Sub(moveB.Linear)
	swing := math.Abs(moveA.Angular)*a.reach + math.Abs(moveB.Angular)*b.reach
	if w.Nodes[p.a].Soft && w.Nodes[p.b].Soft && shift.Len()+swing < min(a.girth, b.girth) {
		return // the next tick's springs mend so slight an overlap
	}
	var m manifold.Manifold
	for t, tries := 0.0, 0; t <= 1 && tries < 32; tries++ {
		offset, rotationB := a.pos.Sub(b.pos).Add(shift.Scale(t)), turn(b.angle+t*moveB.Angular)
		manifold.Collide(&m, a.shape, b.shape, manifold.Relative(offset, turn(a.angle+t*moveA.Angular), rotationB), margin)
		if m.Count > 0 && m.Separation <= -graze {
			if !m.Corner {
				c := w.addContact(p, &m, offset, rotationB)
				for i := range c.Count {
					c.Points[i].Separation -= t * w.opening(c, &c.Points[i])
				}
			}
			return
		}
		closing := swing - shift.Dot(rotationB.Apply(m.Normal))
		if closing <= 0 {
			return
		}
		t += (m.Separation + 2*graze) / closing
	}
}

func (w *world) measureAgain() {
	for i := range w.Contacts {
		c := &w.Contacts[i]
		for j := range c.Count {
			c.Points[j].Separation += w.opening(c, &c.Points[j])
		}
	}
}

func (w *world) advance() {
	for i := range int32(len(w.bodies)) {
		b, move := &w.bodies[i], w.move(i)
		b.pos, b.angle, b.touches = b.pos.Add(exact.RoundVec(move.Linear)), b.angle+move.Angular, b.touches[:0]
		if b.mass > 0 {
			b.vel = w.Nodes[i].Velocity
		}
	}
	for i, from := range w.sources {
		a := &w.bodies[from.a]
		a.touches = append(a.touches, touch{from, w.Contacts[i].Count, w.Contacts[i].Warm})
	}
}
