package rigid

import (
	"unsafe"

	"github.com/ballast/ballast/geom"
)

// SoftContact is a contact in the form that the substeps take. The solver makes one of each Contact in a soft island.
// A caller can spare it that, for a contact between two nodes that has no bias, bounce or rolling resistance: see AddSoft.
//
// A lever is the cross product of a point's arm and a row's direction. The kernels move each part as four numbers at once.
type SoftContact struct {
	Axis          struct{ NormalX, NormalY, LeverA, LeverB float32 } // the levers are friction's
	First, Second SoftPoint                                          // a lone point stands in for the second too
	Surface       struct{ Friction, rolling, tangentBias, spinBias float32 }

	// These two are its Warm, which the solve brings up to date. HasSecond is 0 or 1.
	Impulse SoftRows
	Memory  struct{ FirstMean, SecondMean, Age, HasSecond float32 }

	Total SoftRows // the solve sets it: what it applied along each row but the last
	Key   int32    // the caller's
	_     [3]int32 // so that it fills two cache lines
}

// SoftPoint is a point of a SoftContact. Its bias is its rate if no velocity changes.
type SoftPoint struct{ LeverA, LeverB, Separation, bias float32 }

// SoftRows is an impulse over a tick for each row of a SoftContact.
type SoftRows struct{ First, Second, Tangent, Rolling float32 }

// contactWords is to a SoftContact what nodeWords is to a softNode.
const contactWords = uint32(unsafe.Sizeof(SoftContact{}) / 8)

// AddSoft puts one of Solver.Soft between two nodes, of which neither is Static. Their island then
// takes substeps, even if it could be solved exactly: Node.Wide says whether it will need them again.
func (s *Solver) AddSoft(index, a, b int32) {
	s.given = append(s.given, edge{})
	e := &s.given[len(s.given)-1]
	e.a, e.b, e.contact = a, b, index
}

// Set gives a point its levers along a normal, from its two arms.
func (p *SoftPoint) Set(normal, armA, armB geom.Vec2, separation float64) {
	p.LeverA, p.LeverB, p.Separation = float32(lever(armA, normal)), float32(lever(armB, normal)), float32(separation)
}

// SetAxis sets the normal, and friction's levers from the arms of the deeper point.
func (c *SoftContact) SetAxis(normal, armA, armB geom.Vec2) {
	to := &c.Axis
	to.NormalX, to.NormalY, to.LeverA, to.LeverB = float32(normal.X), float32(normal.Y), float32(armA.Dot(normal)), float32(armB.Dot(normal))
}

func (c *SoftContact) normal() geom.Vec2 {
	return geom.V(float64(c.Axis.NormalX), float64(c.Axis.NormalY))
}

// turning returns what two nodes' spins or turns add to a row.
func turning(a, b float64, leverA, leverB float32) float64 {
	return float64(a*float64(leverA)) - float64(b*float64(leverB))
}

// SeparationAfter returns the least separation, to first order, once A has moved by d relative to B and each has turned.
func (c *SoftContact) SeparationAfter(d geom.Vec2, turnA, turnB float64) float64 {
	first := float64(c.First.Separation) + turning(turnA, turnB, c.First.LeverA, c.First.LeverB)
	second := float64(c.Second.Separation) + turning(turnA, turnB, c.Second.LeverA, c.Second.LeverB)
	return min(first, second) + d.Dot(c.normal())
}

// setBiases completes a contact that the caller made, given its nodes' first velocities.
func (c *SoftContact) setBiases(a, b *Motion) {
	n, u := c.normal(), a.Linear.Sub(b.Linear)
	c.First.bias = float32(u.Dot(n) + turning(a.Angular, b.Angular, c.First.LeverA, c.First.LeverB))
	c.Second.bias = float32(u.Dot(n) + turning(a.Angular, b.Angular, c.Second.LeverA, c.Second.LeverB))
	c.Surface.tangentBias = float32(u.Dot(n.Perp()) + turning(a.Angular, b.Angular, c.Axis.LeverA, c.Axis.LeverB))
	c.Surface.spinBias, c.Surface.rolling = float32(a.Angular-b.Angular), leastRolling
}

// set makes c of a Contact, given its nodes' first velocities. Each bias is summed before it is
// rounded, since its terms all but cancel on a fast platform.
func (c *SoftContact) set(from *Contact, a, b *Motion) {
	n, w, first, last := from.Normal, &from.Warm, &from.Points[0], &from.Points[from.Count-1]
	c.First.Set(n, first.ArmA, first.ArmB, first.Separation)
	c.Second.Set(n, last.ArmA, last.ArmB, last.Separation)
	c.First.bias, c.Second.bias = float32(from.rate(first, a, b)+first.Bias), float32(from.rate(last, a, b)+last.Bias)

	leverA, leverB := from.tangentLevers()
	sliding := a.Linear.Sub(b.Linear).Dot(n.Perp()) + (float64(a.Angular*leverA) - float64(b.Angular*leverB))
	c.Axis.NormalX, c.Axis.NormalY, c.Axis.LeverA, c.Axis.LeverB = float32(n.X), float32(n.Y), float32(leverA), float32(leverB)
	c.Surface.Friction, c.Surface.rolling = float32(from.Friction), greater(float32(from.Rolling), leastRolling)
	c.Surface.tangentBias, c.Surface.spinBias = float32(sliding+from.TangentBias), float32(a.Angular-b.Angular+from.SpinBias)

	c.Impulse = SoftRows{float32(w.Points[0].Impulse), float32(w.Points[1].Impulse), float32(w.Tangent), float32(w.Rolling)}
	m := &c.Memory
	m.FirstMean, m.SecondMean, m.Age, m.HasSecond = float32(w.Points[0].Mean), float32(w.Points[1].Mean), float32(w.Age), float32(from.Count-1)
}

// get takes the results back to the Contact.
func (c *SoftContact) get(to *Contact) {
	w := &to.Warm
	w.Points[0] = WarmPoint{float64(c.Impulse.First), float64(c.Memory.FirstMean)}
	w.Points[1] = WarmPoint{float64(c.Impulse.Second), float64(c.Memory.SecondMean)}
	w.Tangent, w.Rolling, w.Age = float64(c.Impulse.Tangent), float64(c.Impulse.Rolling), int32(c.Memory.Age)
	to.Points[0].Applied += float64(c.Total.First)
	to.Points[1].Applied += float64(c.Total.Second)
	to.TangentApplied += float64(c.Total.Tangent)
}

// describe gives a Contact the geometry and the friction of one that the caller made.
func (c *SoftContact) describe(to *Contact) {
	n := c.normal()
	arm := func(along, lever float32) geom.Vec2 {
		return n.Scale(float64(along)).Sub(n.Perp().Scale(float64(lever)))
	}
	to.Count, to.Normal, to.Friction = 1+int32(c.Memory.HasSecond), n, float64(c.Surface.Friction)
	for i, p := range [...]SoftPoint{c.First, c.Second} {
		to.Points[i] = Point{ArmA: arm(c.Axis.LeverA, p.LeverA), ArmB: arm(c.Axis.LeverB, p.LeverB), Separation: float64(p.Separation)}
	}
}

// needsSeparating reports whether a contact is young, or has an overlap that its springs, with no load, would never open.
func (c *SoftContact) needsSeparating(slop float32) bool {
	deepest := -idleSlops * slop
	return c.Memory.Age < oldAge || (c.First.Separation < deepest || c.Second.Separation < deepest) && c.Impulse.First+c.Impulse.Second == 0
}
