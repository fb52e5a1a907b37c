package assembly

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// momentum is that of some bodies together. It is measured from a place and a velocity near theirs, so that little cancels.
type momentum struct {
	pos, vel geom.Vec2

	mass    shape.Mass // as if they were one rigid body, with its centre from pos
	linear  geom.Vec2
	angular float64 // about pos
}

// measure adds some bodies to m, and those of some riders that are dynamic. A mount weighs nothing.
func (y yard) measure(m momentum, riders []rider, bodies ...*body.Body) momentum {
	s := y.Store
	for _, r := range riders {
		if b := s.Find(r.id); b.Present() && b.Kind == body.Dynamic {
			bodies = append(bodies, b)
		}
	}
	for _, b := range bodies {
		own := shape.Mass{Mass: b.Mass, Center: s.Center(b)}
		if b.HasTiles() && !b.Has(body.HasAngle) { // the engine has had no need of its centre
			weight, _ := weighed(b)
			own.Center = weight.Center
		}
		if b.Has(body.HasSpin) {
			own.Inertia = b.Compound.Inertia
		}
		own.Center = own.Center.Add(b.Pos.Sub(m.pos))
		linear := s.WorldVel(b).Sub(m.vel).Scale(b.Mass)
		m.mass, m.linear = m.mass.Add(own), m.linear.Add(linear)
		m.angular += own.Center.Cross(linear) + float64(own.Inertia*s.WorldSpin(b))
	}
	return m
}

// aboutCenter returns the angular momentum about the centre of mass.
func (m *momentum) aboutCenter() float64 { return m.angular - m.mass.Center.Cross(m.linear) }

// restore moves a ship and all aboard as one, so that they have an earlier centre of mass C and momentum. With r from C to the ship's own centre:
//
//	Δω = ΔL/I,   Δv = ΔP/M + Δω × r
func (y yard) restore(want momentum, ship *body.Body, riders []rider) {
	s := y.Store
	now := y.measure(momentum{pos: want.pos, vel: want.vel}, riders, ship)
	spin := 0.0
	if ship.Has(body.HasSpin) {
		spin = (want.aboutCenter() - now.aboutCenter()) / now.mass.Inertia
	}
	arm := ship.Pos.Sub(now.pos).Add(s.Center(ship)).Sub(now.mass.Center)
	vel := want.linear.Sub(now.linear).Scale(1 / now.mass.Mass).Add(arm.Perp().Scale(spin))
	y.Editor.SetMotion(ship, ship.Vel.Add(vel), s.Rotation(ship).Spin+spin)
	if shift := want.mass.Center.Sub(now.mass.Center); !exact.Within(shift, exact.Touch) {
		ship.Pos = ship.Pos.Add(exact.RoundVec(shift))
		s.UpdateProxy(ship)
		y.Editor.WakeAround(ship.Slot)
	}
	y.writeBack(ship)
	y.seat(riders)
}
