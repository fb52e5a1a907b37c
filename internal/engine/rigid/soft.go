package rigid

import "github.com/ballast/ballast/internal/engine/exact"

// A soft island takes several substeps a tick, each of two Gauss-Seidel passes: push, in which contacts
// are damped springs, and relax, in which they are rigid. Unlike more iterations of one step, that
// brings a heap to rest. Springs sag, so each is lengthened by the overlap that its mean load
// would cause. The mean stops following the load when the contact is a few seconds old, since
// a heap whose springs go on changing goes on creeping. The passes are in kernelgen/kernels.go.
const (
	substeps = 8
	// firmness is the share of a rigid contact's impulse that a spring gives, and pushShare the share
	// of an overlap that it opens in a substep. Together they set its stiffness and its damping.
	firmness  = 0.97
	pushShare = 0.03
	// meanShare is how far a mean moves towards the load in a tick. It must be slow beside a tall pile's bounce.
	meanShare = 0.025
	// adaptingTicks is the age at which a mean stops moving.
	adaptingTicks = 240
	// preloadShare of the sag is made up for. With all of it, a loaded contact would be on the point of opening.
	preloadShare = 0.98
	// mostPreload, in px, keeps a spring that has lost its load within the margin in which contacts last.
	mostPreload = 1.0 / 8
	// leastRolling, in px, is a slight rolling resistance. Without it one capsule could rock for ever, and keep a heap awake.
	leastRolling = 1.0 / 32
	// leastIndependence is the least 1 - k₁₂²/(k₁₁·k₂₂) at which float32 can solve two rigid points together.
	leastIndependence = 1e-3
)

// substepper solves all the soft islands together, which gives each the result that it would have alone.
type substepper struct {
	edges   []edge
	colours colouring
	batches []batch
	nodes   []softNode
	start   []Motion // by node: its velocity before the tick's forces
	pass    pass
}

func (t *substepper) solve(s *Solver, dt float64) {
	if len(t.edges) == 0 {
		return
	}
	t.pack(s)
	step, p := dt/substeps, &t.pass
	*p = pass{
		one: spread(1), step: spread(step), perStep: spread(1 / step), direction: 1,
		softness: spread(1 - firmness), pushRate: spread(pushShare / step), minusPushSpeed: spread(-exact.DepenetrationSpeed),
		compliance:  spread(preloadShare * (1 - firmness) / firmness / pushShare * step),
		mostPreload: spread(mostPreload), leastIndependence: spread(leastIndependence),
	}
	k := fastestKernels()
	if s.Portable {
		k = portableKernels()
	}
	k.prepare(t.batches, t.nodes, p)
	for i := range substeps {
		if i > 0 {
			k.extrapolate(t.nodes, p)
		}
		p.time = spread(float64(i) * step)
		k.push(t.batches, t.nodes, p)
		k.integrate(t.nodes, p)
		p.reverse(len(t.batches)) // passes that all ran one way would lean a pile to one side
		k.relax(t.batches, t.nodes, p)
	}
	t.unpack(s, dt)
}

func (t *substepper) pack(s *Solver) {
	t.batches = resized(t.batches, t.colours.assign(t.edges, len(s.Nodes)))
	for _, i := range t.colours.partial {
		t.batches[i] = batch{}
	}
	t.nodes, t.start = zeroed(t.nodes, len(s.Nodes)), resized(t.start, len(s.Nodes))
	for i := range s.Nodes {
		n := &s.Nodes[i]
		t.start[i] = n.Velocity.sub(n.Gain)
		if n.Soft {
			t.nodes[i].velocity.set(n.Gain.scale(1.0 / substeps))
			t.nodes[i].invMass.set(n.InvMass)
		}
	}
	for i, e := range t.edges {
		c, place := &s.Contacts[e.contact], t.colours.places[i]
		t.batches[place/batchSize].set(place%batchSize, c, &t.start[e.a], &t.start[e.b])
	}
}

// set puts a contact in a lane, given its nodes' first velocities.
func (e *batch) set(lane uint32, c *Contact, a, b *Motion) {
	lane %= batchSize // which spares every check of bounds
	const share = 1.0 / substeps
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
	e.rollingLimit[lane] = greater(float32(c.Rolling), leastRolling)
}

func (t *substepper) unpack(s *Solver, dt float64) {
	for i, edge := range t.edges {
		c, place := &s.Contacts[edge.contact], t.colours.places[i]
		e, lane := &t.batches[place/batchSize], place%batchSize
		w := &c.Warm
		w.Points[0].Impulse, w.Points[1].Impulse = overTick(e.firstImpulse[lane]), overTick(e.secondImpulse[lane])
		w.Tangent, w.Rolling = overTick(e.tangentImpulse[lane]), overTick(e.rollingImpulse[lane])
		if w.Age < adaptingTicks {
			w.Age++
			w.Points[0].adapt()
			w.Points[1].adapt()
		}
		c.Points[0].Applied += float64(e.firstTotal[lane])
		c.Points[1].Applied += float64(e.secondTotal[lane])
		c.TangentApplied += float64(e.tangentTotal[lane])
	}
	for i := range s.Nodes {
		if n := &s.Nodes[i]; n.Soft {
			n.Velocity, n.Move = t.start[i].add(t.nodes[i].velocity.get()), t.start[i].scale(dt).add(t.nodes[i].move.get())
		}
	}
}

func overTick(impulse float32) float64 { return float64(float64(impulse) * substeps) }

func (w *WarmPoint) adapt() { w.Mean += float64(meanShare * (w.Impulse - w.Mean)) }
