package frame

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/step"
)

// A turned ship moves as it was commanded to, plus the reaction to its passengers' motion within it. That reaction
// depends only on where they are and how they move now, so it is gone when they stop: no walk can spin the ship up.
// Each tick adds the reaction at its end, and takes away that at its start.

// cargo is the sums over a ship's passengers at one moment, in the world's axes. Each has
// a mass m, an inertia I and a place r from the ship's pivot, and moves at u and spins at ω within the ship.
type cargo struct {
	mass, inertia   float64   // Σm, and Σ(I + m·r²)
	moment          geom.Vec2 // Σm·r
	momentum        geom.Vec2 // Σm·u
	angularMomentum float64   // Σ(I·ω + m·r × u)
}

func (c *cargo) add(mass, inertia float64, r, u geom.Vec2, spin float64) {
	c.mass, c.inertia, c.moment = c.mass+mass, c.inertia+inertia+float64(mass*r.Dot(r)), c.moment.Add(r.Scale(mass))
	c.momentum, c.angularMomentum = c.momentum.Add(u.Scale(mass)), c.angularMomentum+float64(inertia*spin)+float64(mass*r.Cross(u))
}

// reaction returns the motion of a hull's pivot that cancels the cargo's momentum. Hull and cargo together have a mass M, a centre c and an inertia I about that:
//
//	ω = −(L − c × p)/I,   v = −p/M − ω × c
func (c *cargo) reaction(hullMass, hullInertia float64) (vel geom.Vec2, spin float64) {
	mass, center, inertia := c.withHull(hullMass, hullInertia)
	if hullInertia > 0 {
		spin = -(c.angularMomentum - center.Cross(c.momentum)) / inertia
	}
	return c.momentum.Scale(-1 / mass).Sub(center.Perp().Scale(spin)), spin
}

// withHull returns M, c and I.
func (c *cargo) withHull(hullMass, hullInertia float64) (mass float64, center geom.Vec2, inertia float64) {
	mass = hullMass + c.mass
	center = c.moment.Scale(1 / mass)
	return mass, center, hullInertia + c.inertia - float64(mass*center.Dot(center))
}

// lever is how an external impulse, of size λ along n on a passenger at r, turns its ship once that has been paid back:
//
//	ω = λ·((r − c) × n)/I,   v = −ω × c
type lever struct {
	ship            int32 // 0 if it turns none
	arm, invInertia float64
	center          geom.Vec2
}

func (l lever) invMass() float64 { return float64(float64(l.arm*l.arm) * l.invInertia) }

// leverOn returns the lever of an impulse on a node, if what yields to it is a ship that is free to turn.
func (r *Recoil) leverOn(e *externalImpulse, yielding, node int32) lever {
	s := r.s
	if yielding == 0 || yielding == node || s.SolverBodies[node].Flags&step.Seated == 0 || s.Placements[yielding].Inertia == 0 {
		return lever{}
	}
	hullMass, _ := s.GroupMass(yielding, false)
	_, center, inertia := r.ships[yielding].start.withHull(hullMass, s.Placements[yielding].Inertia)
	return lever{yielding, s.Between(yielding, node).Sub(center).Cross(s.Axes(&e.Relation).Apply(e.direction)), 1 / inertia, center}
}

func (r *Recoil) turnBy(l lever, impulse float64) {
	if l.ship == 0 {
		return
	}
	s, spin := r.s, float64(float64(impulse*l.arm)*l.invInertia)
	_, lock := s.GroupMass(l.ship, false)
	s.Angular[l.ship].Spin += spin
	s.Vel[l.ship] = s.Vel[l.ship].Sub(lock.Zero(s.AxesOf(l.ship).Unapply(l.center.Perp().Scale(spin))))
}

// turnedShip is what payBackTurned adds up for one.
type turnedShip struct {
	start, end cargo
	turn       shape.Rot // over the tick
	travel     geom.Vec2 // Σm·(FreeVel·dt − Δx)
	anyAwake   bool
}

// payBackTurned is payBack for all the passengers that have seats.
func (r *Recoil) payBackTurned() {
	s := r.s
	r.ships = step.BySolverBody(s, r.ships)
	for i := range r.ships {
		r.ships[i].anyAwake = false
	}
	r.eachSeated(func(i, ship int32) {
		if sum := &r.ships[ship]; !sum.anyAwake && s.SolverBodies[i].Flags&step.Awake != 0 {
			_, turn := s.WorldDelta(ship)
			*sum = turnedShip{turn: shape.RotOf(turn), anyAwake: true}
		}
	})
	r.eachSeated(func(i, ship int32) {
		sum, at, free := &r.ships[ship], &s.Placements[i], s.FrameData[i].FreeVel
		if !sum.anyAwake {
			return
		}
		mass, _ := s.GroupMass(i, true)
		arm := s.Between(ship, i)
		sum.start.add(mass, at.Inertia, arm, at.Axes.Apply(free), at.FreeSpin)
		sum.end.add(mass, at.Inertia, sum.turn.Apply(arm.Add(at.Axes.Apply(s.Delta[i]))), sum.turn.Apply(at.Axes.Apply(s.Vel[i])), s.Angular[i].Spin)
		sum.travel = sum.travel.Add(at.Axes.Apply(free.Scale(s.DT).Sub(s.Delta[i])).Scale(mass))
	})
	for ship := range s.Count() {
		if r.ships[ship].anyAwake {
			r.payShip(ship, &r.ships[ship])
		}
	}
}

func (r *Recoil) payShip(ship int32, sum *turnedShip) {
	s, at := r.s, &r.s.Placements[ship]
	s.UpdateMass(ship, true) // for relieveCrushes
	mass, lock := s.GroupMass(ship, false)
	velBefore, spinBefore := sum.start.reaction(mass, at.Inertia)
	velAfter, spinAfter := sum.end.reaction(mass, at.Inertia)
	vel, spin := lock.Zero(at.Axes.Unapply(velAfter.Sub(velBefore))), spinAfter-spinBefore
	travel := exact.RoundVec(lock.Zero(at.Axes.Unapply(sum.travel.Scale(1 / (mass + sum.end.mass)))))
	if exact.Within(vel, exact.Settled) && exact.Within(travel, exact.Noise) && math.Abs(spin) <= exact.Settled {
		return
	}
	s.Vel[ship], s.Angular[ship].Spin, r.deferred = s.Vel[ship].Add(vel), s.Angular[ship].Spin+spin, append(r.deferred, deferredDisplacement{ship, travel})
	if s.SolverBodies[ship].Flags&step.Awake == 0 {
		r.wakeGroup(ship)
	}
}

// throwSeated leaves the passengers that have seats the motion in the world that they had before their ship's impacts.
func (r *Recoil) throwSeated() {
	s := r.s
	r.eachSeated(func(i, ship int32) {
		at, hull := &s.Placements[i], &s.Placements[ship]
		if s.FrameData[ship].ImpactVel.IsZero() && hull.ImpactSpin == 0 {
			return
		}
		_, turn := s.WorldDelta(ship)
		change := shape.RotOf(turn).Unapply(hull.Axes.Apply(s.FrameData[ship].ImpactVel))
		change = at.Axes.Unapply(change.Add(s.Between(ship, i).Add(at.Axes.Apply(s.Delta[i])).Perp().Scale(hull.ImpactSpin)))
		if exact.Within(change, exact.Still) {
			return
		}
		s.Vel[i] = s.Vel[i].Sub(change)
		if at.Inertia > 0 {
			s.Angular[i].Spin -= hull.ImpactSpin
		}
		r.wakeGroup(i)
	})
}

// eachSeated visits the dynamic roots that have seats in a dynamic ship.
func (r *Recoil) eachSeated(visit func(i, ship int32)) {
	for i := range r.s.Count() {
		if r.s.SolverBodies[i].Flags&(step.Dynamic|step.Seated) == step.Dynamic|step.Seated {
			if ship := shipOf(r.s, i); ship != 0 {
				visit(i, ship)
			}
		}
	}
}
