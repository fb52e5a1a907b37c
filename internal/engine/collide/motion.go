package collide

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Motion is how a pair moves as the time runs from 0 to 1. Each body turns at a
// steady rate about its centre of mass, and those centres move in straight lines.
type Motion struct {
	Move             geom.Vec2 // of A's centre of mass, less B's
	CenterA, CenterB geom.Vec2 // of mass, from each body's origin and in its axes
	TurnA, TurnB     float64   // rad
}

func (m *Motion) turns() bool { return m.TurnA != 0 || m.TurnB != 0 }

func (m *Motion) swapped() Motion {
	return Motion{m.Move.Neg(), m.CenterB, m.CenterA, m.TurnB, m.TurnA}
}

func (p *Pair) swapped() Pair {
	return Pair{A: p.B, B: p.A, Offset: p.Offset.Neg(), RotA: p.RotB, RotB: p.RotA, Slop: p.Slop, OneWayA: p.OneWayB, OneWayB: p.OneWayA}
}

// After returns the pair as it is at a time of a motion.
func (p *Pair) After(m *Motion, time float64) Pair {
	moved := *p
	moved.Offset = p.Offset.Add(m.Move.Scale(time))
	if turn := float64(m.TurnA * time); turn != 0 {
		moved.RotA = shape.RotOf(turn).Mul(p.RotA)
		moved.Offset = moved.Offset.Add(p.RotA.Apply(m.CenterA).Sub(moved.RotA.Apply(m.CenterA)))
	}
	if turn := float64(m.TurnB * time); turn != 0 {
		moved.RotB = shape.RotOf(turn).Mul(p.RotB)
		moved.Offset = moved.Offset.Sub(p.RotB.Apply(m.CenterB).Sub(moved.RotB.Apply(m.CenterB)))
	}
	return moved
}

// withoutIdleSpin returns m less the turn of a circle about its own centre, which moves nothing.
func (p *Pair) withoutIdleSpin(m Motion) Motion {
	if p.A.isDisc() && m.CenterA.IsZero() {
		m.TurnA = 0
	}
	if p.B.isDisc() && m.CenterB.IsZero() {
		m.TurnB = 0
	}
	return m
}

func (p *Pair) upright() bool { return p.RotA.IsUpright() && p.RotB.IsUpright() }

// local returns the pair in the axes of one of its bodies, a tilemap if there is one, and those axes.
// Two bodies at one angle are both upright there, and so is a circle with anything.
func (p *Pair) local() (local Pair, axes shape.Rot) {
	local = *p
	if p.A.isDisc() {
		local.RotA = p.RotB
	} else if p.B.isDisc() {
		local.RotB = p.RotA
	}
	axes = local.RotB
	if len(p.A.Grids) > 0 && len(p.B.Grids) == 0 {
		axes = local.RotA
	}
	local.Offset = exact.RoundVec(axes.Unapply(p.Offset))
	local.RotA, local.RotB = axes.Inverse().Mul(local.RotA), axes.Inverse().Mul(local.RotB)
	return local, axes
}

// centerOffset returns A's centre of mass, from B's.
func (p *Pair) centerOffset(m *Motion) geom.Vec2 {
	return p.Offset.Add(p.RotA.Apply(m.CenterA)).Sub(p.RotB.Apply(m.CenterB))
}

// swing bounds the acceleration of A's centre of mass in B's turning axes, given how far
// apart the two centres are: the centrifugal ω²·r and the Coriolis 2·ω·v.
func (m *Motion) swing(apart float64) float64 {
	speed := m.Move.Len()
	return float64(m.TurnB*m.TurnB*(apart+speed)) + float64(2*math.Abs(m.TurnB)*speed)
}

// pathInB returns a box and a move, in B's axes, that hold a shape of A all through a motion.
//
// The box follows the chord of the shape's path. A path whose acceleration is under a strays from
// its chord by a/8 at most; and one that keeps within r of some point, by 2r.
func (p *Pair) pathInB(m *Motion, s shape.Shape, center geom.Vec2) (box geom.Rect, d geom.Vec2) {
	placed := func(p *Pair) geom.Vec2 { return p.RotB.Unapply(p.RotA.Apply(center).Add(p.Offset)) }
	from, turned := placed(p), s.Turned(p.RotB.Inverse().Mul(p.RotA))
	box = turned.Bounds(from)
	if !m.turns() {
		return box, p.RotB.Unapply(m.Move)
	}
	end, turn, apart := p.After(m, 1), math.Abs(m.TurnA-m.TurnB), p.centerOffset(m).Len()
	stray := min(float64(m.swing(apart)/8), float64(2*(apart+m.Move.Len()))) +
		float64(center.Sub(m.CenterA).Len()*min(float64(turn*turn/8), 2))
	// Its own turning moves a vertex by the arc at most, and never out of its circle.
	reach := s.CoreReach(geom.Vec2{})
	box, circle := box.Grow(float64(reach*turn)), geom.Rect{Min: from, Max: from}.Grow(reach+s.Radius)
	return geom.Rect{Min: circle.Clamp(box.Min), Max: circle.Clamp(box.Max)}.Grow(stray), placed(&end).Sub(from)
}

// Clearance returns a distance, or 0, that all of B keeps from a circle which holds A. Its centre is from A's origin.
func (p *Pair) Clearance(center geom.Vec2, radius float64) float64 {
	if len(p.B.Grids) > 0 {
		return 0
	}
	at, least := p.RotB.Unapply(p.Offset.Add(center)), float64(exact.MaxSize*exact.MaxSize)
	for i := range p.B.Parts {
		part := &p.B.Parts[i]
		outside := at.Sub(part.Bounds(part.Offset).Clamp(at))
		least = min(least, outside.Dot(outside))
	}
	return max(math.Sqrt(least)-radius, 0)
}
