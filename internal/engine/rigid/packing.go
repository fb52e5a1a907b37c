package rigid

import (
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Packing copies soft islands into batches, and unpacking takes the results back.

func (t *substepper) reserve(contacts int) {
	if cap(t.batches) > 0 {
		buffer.Reserve(contacts/batchSize+overflow, &t.batches)
		buffer.Reserve(contacts, &t.colours.places)
		buffer.Reserve(overflow, &t.colours.partial)
	}
}

func (t *substepper) pack(s *Solver) {
	t.batches = resized(t.batches, t.colours.assign(t.edges, len(s.Nodes)))
	for _, i := range t.colours.partial {
		t.batches[i] = batch{}
	}
	share := 1 / float64(t.substeps)
	t.nodes, t.start, t.member = zeroed(t.nodes, len(s.Nodes)), resized(t.start, len(s.Nodes)), zeroed(t.member, len(s.Nodes))
	t.start[Static] = Motion{}
	for i := range s.Nodes {
		if t.colours.has(i) {
			t.addNode(s, i)
		}
	}
	t.young = false
	for i, e := range t.edges {
		c, place := &s.Contacts[e.contact], t.colours.places[i]
		slop := float32(exact.MaxSize)
		if c.needsSeparating(t.slop) {
			slop, t.young = float32(t.slop), true
		}
		t.batches[place/batchSize].set(place%batchSize, c, &t.start[e.a], &t.start[e.b], share, slop)
	}
}

func (t *substepper) addNode(s *Solver, i int) {
	if t.member[i] || i == Static {
		return
	}
	n := &s.Nodes[i]
	gain := Motion{n.Gain.Linear.Add(n.Steering), n.Gain.Angular}
	t.member[i], t.start[i] = true, n.Velocity.sub(gain)
	t.nodes[i].velocity.set(gain.scale(1 / float64(t.substeps)))
	t.nodes[i].invMass.set(n.InvMass)
}

// set puts a contact in a lane, given its nodes' first velocities and a substep's share of the tick.
func (e *batch) set(lane uint32, c *Contact, a, b *Motion, share float64, slop float32) {
	lane %= batchSize // which spares every check of bounds
	hasSecond := float64(c.Count - 1)
	n, u := c.Normal, a.Linear.Sub(b.Linear)
	turning := func(leverA, leverB float64) float64 { return float64(a.Angular*leverA) - float64(b.Angular*leverB) }
	e.a[lane], e.b[lane], e.normalX[lane], e.normalY[lane] = uint32(c.A)*nodeWords, uint32(c.B)*nodeWords, float32(n.X), float32(n.Y)

	p, w := &c.Points[0], &c.Warm.Points[0]
	leverA, leverB := lever(p.ArmA, n), lever(p.ArmB, n)
	e.firstLeverA[lane], e.firstLeverB[lane] = float32(leverA), float32(leverB)
	e.firstBias[lane], e.firstSeparation[lane] = float32(u.Dot(n)+turning(leverA, leverB)+p.Bias), float32(p.Separation)
	e.firstImpulse[lane], e.firstMean[lane] = float32(w.Impulse*share), float32(w.Mean*share)

	// A lone point stands in for the second too, which prepare gives no mass.
	p, w = &c.Points[c.Count-1], &c.Warm.Points[1]
	leverA, leverB = lever(p.ArmA, n), lever(p.ArmB, n)
	e.secondLeverA[lane], e.secondLeverB[lane], e.hasSecond[lane] = float32(leverA), float32(leverB), float32(hasSecond)
	e.secondBias[lane], e.secondSeparation[lane] = float32(u.Dot(n)+turning(leverA, leverB)+p.Bias), float32(p.Separation)
	e.secondImpulse[lane], e.secondMean[lane] = float32(w.Impulse*share), float32(w.Mean*share*hasSecond)

	leverA, leverB = c.tangentLevers()
	e.tangentLeverA[lane], e.tangentLeverB[lane] = float32(leverA), float32(leverB)
	e.tangentBias[lane] = float32(u.Dot(n.Perp()) + turning(leverA, leverB) + c.TangentBias)
	e.tangentImpulse[lane], e.tangentLimit[lane] = float32(c.Warm.Tangent*share), float32(c.Friction)

	e.rollingBias[lane], e.rollingImpulse[lane] = float32(a.Angular-b.Angular+c.SpinBias), float32(c.Warm.Rolling*share)
	e.slop[lane] = slop
	e.rollingLimit[lane] = greater(float32(c.Rolling), leastRolling)
}

func (t *substepper) unpack(s *Solver, dt float64) {
	rate := float64(meanShare * float64(t.ageing) * t.pace.Length)
	overTick := func(impulse float32) float64 { return float64(float64(impulse) * float64(t.substeps)) }
	for i, edge := range t.edges {
		c, place := &s.Contacts[edge.contact], t.colours.places[i]
		e, lane := &t.batches[place/batchSize], place%batchSize
		w := &c.Warm
		w.Points[0].Impulse, w.Points[1].Impulse = overTick(e.firstImpulse[lane]), overTick(e.secondImpulse[lane])
		w.Tangent, w.Rolling = overTick(e.tangentImpulse[lane]), overTick(e.rollingImpulse[lane])
		if w.Age < oldAge {
			w.Age = min(w.Age+t.ageing*t.pace.WholeTicks, oldAge)
			w.Points[0].adapt(rate)
			w.Points[1].adapt(rate)
		}
		c.Points[0].Applied += float64(e.firstTotal[lane])
		c.Points[1].Applied += float64(e.secondTotal[lane])
		c.TangentApplied += float64(e.tangentTotal[lane])
	}
	for i := range s.Nodes {
		if n := &s.Nodes[i]; t.member[i] {
			n.Velocity, n.Move = t.start[i].add(t.nodes[i].velocity.get()), t.start[i].scale(dt).add(t.nodes[i].move.get())
		}
	}
}

func (w *WarmPoint) adapt(rate float64) { w.Mean += float64(rate * (w.Impulse - w.Mean)) }

// needsSeparating reports whether a contact is young, or has an overlap that its springs, with no load, would never open.
func (c *Contact) needsSeparating(slop float64) bool {
	w, deepest := &c.Warm, -idleSlops*slop
	return w.Age < oldAge || (c.Points[0].Separation < deepest || c.Points[c.Count-1].Separation < deepest) && w.Points[0].Impulse+w.Points[1].Impulse == 0
}
