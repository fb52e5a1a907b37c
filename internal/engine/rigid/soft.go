package rigid

import (
	"sync/atomic"

	"github.com/ballast/ballast/internal/engine/exact"
)

// A soft island takes several substeps a tick, each of two Gauss-Seidel passes: push, in which contacts
// are damped springs, and relax, in which they are rigid. Unlike more iterations of one step, that brings a heap to rest.
//
// Springs overlap. So while a contact is young, its spring is lengthened by the overlap that its mean load
// would cause, and passes over the moves alone open what a blow has left. Both stop when it
// is old, since a heap that goes on being corrected goes on creeping. The passes are in kernelgen/kernels.go.
const (
	// firmness is the share of a rigid contact's impulse that a spring gives, and pushShare the share
	// of an overlap that it opens in a substep. Together they set its stiffness and its damping.
	firmness  = 0.97
	pushShare = 0.03
	// oldAge is the Age at which corrections stop, and meanShare how far a mean moves towards the load in each unit of Age.
	oldAge    = 240
	meanShare = 0.025
	// preloadShare of the sag is made up for. With all of it, a loaded contact would be on the point of opening.
	preloadShare = 0.98
	// mostGrowth is by how many times a spring may be pressed further than its last load would press it.
	mostGrowth = 4
	// mostPreload, in px, keeps a spring that has lost its load within the margin in which contacts last.
	mostPreload = 1.0 / 8
	// idleSlops is how many times its slop an old contact may overlap while it bears no load.
	idleSlops = 4
	// leastRolling, in px, is a slight rolling resistance. Without it one capsule could rock for ever, and keep a heap awake.
	leastRolling = 1.0 / 32
	// leastIndependence is the least 1 - k₁₂²/(k₁₁·k₂₂) at which float32 can solve two rigid points together.
	leastIndependence = 1e-3
)

// quality is how much work a soft island gets.
type quality struct {
	substeps    int
	separations int     // passes over the moves
	slop        float32 // px: the overlap that they leave to the springs
	ageing      int32   // a tick. A mean must follow its load slowly beside the pile's bounce, or it would feed it
}

// An island of up to fineContacts can afford twice the substeps, which makes its springs four times as stiff.
const fineContacts = 2048

func fine() quality   { return quality{substeps: 16, separations: 8, slop: 1.0 / 64, ageing: 4} }
func coarse() quality { return quality{substeps: 8, separations: 4, slop: 1.0 / 4, ageing: 1} }

// Pace is how a tick stands to a full one, for which the constants above are. The zero Pace is a full tick.
type Pace struct {
	Length     float64 // in full ticks
	WholeTicks int32   // how many full ticks end in it
	LastDT     float64 // s: the length of the tick before
}

// springs returns the firmness and the pushShare of a tick. In a short one they are those of the same springs, which sag by
//
//	(1 − firmness)/firmness · h²/pushShare · force/mass
//
// Stiffer ones would throw a heap apart, since it still has the overlaps of the softer.
func (p Pace) springs() (firm, share float64) {
	return firmness * p.Length / (float64(firmness*p.Length) + (1 - firmness)), float64(pushShare * p.Length)
}

// substepper solves all the soft islands of one quality together, which gives each the result that it would have alone.
type substepper struct {
	quality
	pace   Pace
	dt     float64
	solver *Solver

	number  []int32 // by the solver's node; zero unless it is a member
	members []int32 // by number: the solver's node. The first is Static
	nodes   []softNode
	start   []Motion // by number: its velocity before the tick's forces

	contacts  []edge      // those of Solver.Contacts
	edges     []edge      // those of Solver.Soft, between numbers
	given     int         // how many of the edges the caller gave. The rest stand for the contacts
	converted int         // where in Solver.Soft those begin
	young     atomic.Bool // some contact needs separating
	locked    atomic.Bool // some node that may turn is locked along an axis
	turns     atomic.Bool // some node may turn, or some contact has two points

	joints  softJoints
	colours colouring
	batches []batch
	passes  passes
}

func (t *substepper) solve(dt float64) {
	if len(t.members) == 1 {
		return
	}
	s := t.solver
	t.dt = dt
	t.pack()
	t.joints.pack(s, t, dt)
	step, k, w := dt/float64(t.substeps), kernelsFor(s.Instructions), &t.passes
	if !t.turns.Load() {
		k.push, k.relax, k.separate = k.pushUpright, k.relaxUpright, k.separateUpright
	}
	p := t.beginPasses(step)
	overContacts := func(kernel batchKernel) { w.overColours(kernel, t.batches, t.colours.ends) }

	overContacts(k.prepare)
	t.joints.prepare(&k, t.nodes, p)
	for i := range t.substeps {
		if i > 0 {
			w.overNodes(k.extrapolate)
		}
		p.time = spread(float64(i) * step)
		overContacts(k.push)
		t.joints.push(&k, t.nodes, p, float64(float64(i)*step), step)
		w.overNodes(k.integrate)
		p.reverse() // passes that all ran one way would lean a pile to one side
		t.joints.relax(&k, t.nodes, p)
		overContacts(k.relax)
	}
	p.time, p.mostOpening = spread(dt), spread(exact.DepenetrationSpeed*dt/float64(t.separations))
	for i := 0; t.young.Load() && i < t.separations; i++ {
		overContacts(k.separate)
		p.reverse()
	}
	overContacts(k.finish)
	t.unpack()
	t.joints.unpack(s, t.substeps)
}

func (t *substepper) beginPasses(step float64) *pass {
	p := t.passes.pass
	if p == nil {
		p = new(pass) // by itself, so that its lanes are aligned
	}
	firm, share := firmness, pushShare
	if t.pace.Length < 1 {
		firm, share = t.pace.springs()
	}
	*p = pass{
		one: spread(1), step: spread(step), perStep: spread(1 / step),
		softness: spread(1 - firm), pushRate: spread(share / step), minusPushSpeed: spread(-exact.DepenetrationSpeed),
		compliance:  spread(preloadShare * (1 - firm) / firm / share * step),
		mostPreload: spread(mostPreload), leastIndependence: spread(leastIndependence),
		share: spread(1 / float64(t.substeps)), substeps: spread(float64(t.substeps)),
		ageing: spread(float64(t.ageing * t.pace.WholeTicks)), oldAge: spread(oldAge), meanRate: spread(meanShare * float64(t.ageing) * t.pace.Length),
	}
	p.minusMostCompliance = spread(-mostGrowth * float64(p.compliance[0]) / preloadShare)
	t.passes = passes{pool: t.solver.Pool, contacts: t.solver.Soft, nodes: t.nodes, pass: p}
	return p
}
