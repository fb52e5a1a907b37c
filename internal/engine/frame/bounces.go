package frame

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/step"
)

// A passenger's bounce moves the hull and what the hull holds. A loose passenger, which has had no impulse but
// bounces, must not share that recoil: it would be sped up at a distance, and an elastic cargo would gain energy.

// RecordBounce notes that an impulse on a relation's A, which has been recorded, was a bounce.
func (r *Recoil) RecordBounce(rel *step.Relation, impulse geom.Vec2) {
	record := func(node int32, impulse geom.Vec2) {
		if ship := shipOf(r.s, node); ship != 0 && ship == rel.Common {
			r.s.FrameData[node].Bounce, r.anyBounce = r.s.FrameData[node].Bounce.Add(impulse), true
		}
	}
	record(rel.NodeA, impulse)
	record(rel.NodeB, impulse.Neg())
}

// looseCargo is the sums over a ship's loose passengers, each of which has a mass m and has had an impulse p.
type looseCargo struct {
	impulse geom.Vec2 // J = −Σp, on the hull
	mass    float64
	work    float64 // Σp²/m
	closing float64 // −Σp·u, where u is its velocity in the ship without p
}

// settleBounces redoes what payBack has made of the bounces. They were solved against an immovable hull. One of mass H,
// with all that it holds, gives way, so only a share α of them is needed: that which makes or loses no more energy than they did.
//
//	α = Σ(p²/m) / (Σ(p²/m) + J²/H),   Δv(hull) = α·J/H,   Δv(loose passenger) = α·p/m
func (r *Recoil) settleBounces() {
	s := r.s
	r.cargoes, r.anyBounce = step.BySolverBody(s, r.cargoes), false
	clear(r.cargoes)
	r.eachLoose(func(i, ship int32, mass float64) {
		c, p := &r.cargoes[ship], s.FrameData[i].Bounce
		c.impulse, c.mass, c.work = c.impulse.Sub(s.AxesOf(ship).Unapply(s.AxesOf(i).Apply(p))), c.mass+mass, c.work+p.Dot(p)/mass
		c.closing += p.Dot(p)/mass - p.Dot(s.Vel[i])
	})
	r.eachLoose(func(i, ship int32, mass float64) {
		if r.cargoes[ship].work > 0 {
			share, hull, _ := r.hullRecoil(ship)
			s.Vel[i] = s.Vel[i].Sub(s.FrameData[i].Bounce.Scale((1 - share) / mass)).Sub(s.AxesOf(i).Unapply(s.AxesOf(ship).Apply(hull)))
		}
	})
	for ship := range s.Count() {
		if r.cargoes[ship].work > 0 {
			_, hull, paid := r.hullRecoil(ship)
			s.Vel[ship] = s.Vel[ship].Add(hull.Sub(paid))
		}
	}
}

// hullRecoil returns α, the hull's change of velocity, and what payBack has given it instead.
func (r *Recoil) hullRecoil(ship int32) (share float64, hull, paid geom.Vec2) {
	c := &r.cargoes[ship]
	total, lock := r.s.UpdateMass(ship, true)
	impulse, held := lock.Zero(c.impulse), max(total-c.mass, r.s.Body(ship).Mass)
	share = c.work / (c.work + impulse.Dot(impulse)/held)
	// They were also solved against the hull as it moved before its own impacts. If those have taken it away from the
	// cargo, less is needed still: or a light hull between heavy cargo and a wall would treble its speed on every tick.
	if escape := impulse.Dot(r.s.FrameData[ship].ImpactVel); escape > 0 && c.closing+escape > 0 {
		share = float64(share * (max(c.closing, 0) / (c.closing + escape)))
	}
	return share, impulse.Scale(share / held), impulse.Scale(1 / total)
}

func (r *Recoil) eachLoose(visit func(i, ship int32, mass float64)) {
	s := r.s
	for i := range s.Count() {
		sb, data := &s.SolverBodies[i], &s.FrameData[i]
		if sb.Flags&(step.Awake|step.Linked) != step.Awake|step.Linked || data.NetImpulse != data.Bounce || sb.NextWelded != 0 {
			continue
		}
		if ship := shipOf(s, i); ship != 0 {
			if mass, lock := s.UpdateMass(i, true); lock == 0 {
				visit(i, ship, mass)
			}
		}
	}
}
