package rigid

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

var (
	Substeps   = 8
	Stiffness  = 0.94
	PushShare  = 0.0375
	PushSpeed  = 48.0
	MeanShare  = 1.0 / 60
	Preload    = 0.98
	MaxPreload = 0.125
)
var _ = exact.Touch

// substepper solves all the soft islands together, which gives each the result that it would have alone.
type substepper struct {
	contacts []int32
	colours  colouring
	batches  []batch
	nodes    []softNode
	start    []Motion // by node: its velocity before the tick's forces
	warm     []Motion // by node: the sum of its warm-started impulses
	pass     pass
}

func (t *substepper) solve(s *Solver, dt float64) {
	if len(t.contacts) == 0 {
		return
	}
	step := dt / float64(Substeps)
	t.pack(s, step)
	t.pass = pass{
		step: spread(step), perStep: spread(1 / step),
		stiffness: spread(Stiffness), pushRate: spread(PushShare / step), minusPushSpeed: spread(-PushSpeed),
	}
	k := fastestKernels()
	if s.Portable {
		k = portableKernels()
	}
	for i := range Substeps {
		if i > 0 {
			k.extrapolate(t.nodes, &t.pass)
		}
		t.pass.time = spread(float64(i) * step)
		k.push(t.batches, t.nodes, &t.pass)
		k.integrate(t.nodes, &t.pass)
		k.relax(t.batches, t.nodes, &t.pass)
	}
	t.unpack(s, dt)
}

func (t *substepper) pack(s *Solver, step float64) {
	t.batches = resized(t.batches, t.colours.assign(s, t.contacts))
	for _, last := range t.colours.partial {
		t.batches[last] = batch{}
	}
	t.nodes, t.start, t.warm = zeroed(t.nodes, len(s.Nodes)), resized(t.start, len(s.Nodes)), zeroed(t.warm, len(s.Nodes))
	for i := range s.Nodes {
		t.start[i] = s.Nodes[i].Velocity.sub(s.Nodes[i].Gain)
	}
	for i, contact := range t.contacts {
		place := t.colours.places[i]
		t.packContact(s, &s.Contacts[contact], &t.batches[place/batchSize], place%batchSize, step)
	}
	s.Nodes[Static].Soft = false
	for i := range s.Nodes {
		if n := &s.Nodes[i]; n.Soft {
			first := n.Gain.add(t.warm[i].mul(n.InvMass)).scale(1 / float64(Substeps))
			t.nodes[i].velocity = [4]float32{float32(first.Linear.X), float32(first.Linear.Y), float32(first.Angular)}
		}
	}
}

func (t *substepper) packContact(s *Solver, c *Contact, e *batch, lane uint32, step float64) {
	lane %= batchSize
	share := 1 / float64(Substeps)
	a, b := &s.Nodes[c.A], &s.Nodes[c.B]
	a.Soft, b.Soft, c.soft = true, true, true
	n, tangent := c.Normal, c.Normal.Perp()
	e.a[lane], e.b[lane], e.normalX[lane], e.normalY[lane] = c.A, c.B, float32(n.X), float32(n.Y)
	e.invMassAX[lane], e.invMassAY[lane], e.invInertiaA[lane] = float32(a.InvMass.Linear.X), float32(a.InvMass.Linear.Y), float32(a.InvMass.Angular)
	e.invMassBX[lane], e.invMassBY[lane], e.invInertiaB[lane] = float32(b.InvMass.Linear.X), float32(b.InvMass.Linear.Y), float32(b.InvMass.Angular)

	invMass, u := a.InvMass.Linear.Add(b.InvMass.Linear), t.start[c.A].Linear.Sub(t.start[c.B].Linear)
	spinA, spinB := t.start[c.A].Angular, t.start[c.B].Angular
	var load, torqueA, torqueB float64
	type packed struct{ leverA, leverB, mass, bias, impulse, separation float32 }
	var points [2]packed
	for i := range c.Count {
		p, w := &c.Points[i], &c.Warm.Points[i]
		leverA, leverB := lever(p.ArmA, n), lever(p.ArmB, n)
		inverse := n.Mul(n).Dot(invMass) + (float64(leverA*leverA*a.InvMass.Angular) + float64(leverB*leverB*b.InvMass.Angular))
		if inverse == 0 {
			*w = WarmPoint{}
		}
		compliance := (1 - Stiffness) / Stiffness / PushShare * step * share * inverse
		preload := clamp(Preload*compliance*(w.Impulse-w.Surge), 0, MaxPreload)
		points[i] = packed{float32(leverA), float32(leverB), float32(reciprocal(inverse)),
			float32(u.Dot(n) + float64(spinA*leverA) - float64(spinB*leverB) + p.Bias), float32(w.Impulse * share), float32(p.Separation - preload)}
		load, torqueA, torqueB = load+w.Impulse, torqueA+float64(w.Impulse*leverA), torqueB+float64(w.Impulse*leverB)
	}
	p := &points[0]
	e.firstLeverA[lane], e.firstLeverB[lane], e.firstMass[lane], e.firstBias[lane], e.firstImpulse[lane], e.firstSeparation[lane], e.firstTotal[lane] = p.leverA, p.leverB, p.mass, p.bias, p.impulse, p.separation, 0
	p = &points[1]
	e.secondLeverA[lane], e.secondLeverB[lane], e.secondMass[lane], e.secondBias[lane], e.secondImpulse[lane], e.secondSeparation[lane], e.secondTotal[lane] = p.leverA, p.leverB, p.mass, p.bias, p.impulse, p.separation, 0

	leverA, leverB := c.tangentLevers()
	e.tangentLeverA[lane], e.tangentLeverB[lane] = float32(leverA), float32(leverB)
	e.tangentMass[lane] = float32(reciprocal(tangent.Mul(tangent).Dot(invMass) + float64(leverA*leverA*a.InvMass.Angular) + float64(leverB*leverB*b.InvMass.Angular)))
	e.tangentBias[lane] = float32(u.Dot(tangent) + float64(spinA*leverA) - float64(spinB*leverB) + c.TangentBias)
	e.tangentImpulse[lane], e.tangentLimit[lane], e.tangentTotal[lane] = float32(c.Warm.Tangent*share), float32(c.Friction), 0
	e.rollingMass[lane], e.rollingBias[lane] = float32(reciprocal(a.InvMass.Angular+b.InvMass.Angular)), float32(spinA-spinB+c.SpinBias)
	e.rollingImpulse[lane], e.rollingLimit[lane] = float32(c.Warm.Rolling*share), float32(c.Rolling)

	impulse := n.Scale(load).Add(tangent.Scale(c.Warm.Tangent))
	t.warm[c.A] = t.warm[c.A].add(Motion{impulse, torqueA + float64(c.Warm.Tangent*leverA) + c.Warm.Rolling})
	t.warm[c.B] = t.warm[c.B].sub(Motion{impulse, torqueB + float64(c.Warm.Tangent*leverB) + c.Warm.Rolling})
}

func (t *substepper) unpack(s *Solver, dt float64) {
	n := float64(Substeps)
	for i, contact := range t.contacts {
		c, place := &s.Contacts[contact], t.colours.places[i]
		e, lane := &t.batches[place/batchSize], place%batchSize
		c.Warm.Points[0].update(float64(e.firstImpulse[lane]) * n)
		c.Warm.Points[1].update(float64(e.secondImpulse[lane]) * n)
		c.Warm.Tangent, c.Warm.Rolling = float64(e.tangentImpulse[lane])*n, float64(e.rollingImpulse[lane])*n
		c.Points[0].Applied += float64(e.firstTotal[lane])
		c.Points[1].Applied += float64(e.secondTotal[lane])
		c.TangentApplied += float64(e.tangentTotal[lane])
	}
	for i := range s.Nodes {
		if n := &s.Nodes[i]; n.Soft {
			n.Velocity, n.Move = t.start[i].add(motionOf(&t.nodes[i].velocity)), t.start[i].scale(dt).add(motionOf(&t.nodes[i].move))
		}
	}
}

func (w *WarmPoint) update(impulse float64) {
	w.Impulse, w.Surge = impulse, float64((impulse-(w.Impulse-w.Surge))*(1-MeanShare))
	_ = math.Abs
}

func motionOf(v *[4]float32) Motion {
	return Motion{geom.V(float64(v[0]), float64(v[1])), float64(v[2])}
}
