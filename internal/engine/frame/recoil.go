package frame

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/engine/step"
)

// Recoil keeps the momentum of ships and their passengers.
//
// A ship is immovable to its passengers, and their velocities are relative to it: so they share
// whatever changes the ship's velocity, with no work at all. Two things then keep momentum.
// Whatever the ship did to a passenger is paid back at the end of the tick, to ship and passengers
// together. And an impact moves the hull alone, so its change is taken back out of the passengers.
type Recoil struct {
	s        *step.Step
	ships    []turnedShip // by solver body
	struck   []int32      // the ships in the impact solve
	external []externalImpulse
	deferred []deferredDisplacement

	anyBounce bool         // of a passenger off its ship, in this tick
	cargoes   []looseCargo // by solver body
}

// externalImpulse is one between a passenger and something outside its ship.
type externalImpulse struct {
	step.Relation
	direction    geom.Vec2
	size         float64
	takenBack    float64
	partingSpeed float64 // along it, as the solver wanted
}

// deferredDisplacement is one that a ship makes on the next tick.
type deferredDisplacement struct {
	ship int32
	by   geom.Vec2
}

// NewRecoil returns the stage.
func NewRecoil(s *step.Step) *Recoil { return &Recoil{s: s} }

// Reserve makes room for a load, in a world that has ships.
func (r *Recoil) Reserve(room step.Load) {
	if ships := len(r.s.Store.Frames); ships > 0 {
		buffer.Reserve(ships, &r.struck)
		buffer.Reserve(room.Events+step.FewItems, &r.external)
		buffer.Reserve(room.Contacts+step.FewItems, &r.deferred)
	}
}

// Record notes an impulse on a relation's A, and its opposite on B.
func (r *Recoil) Record(rel *step.Relation, impulse geom.Vec2) {
	s := r.s
	record := func(i, node int32, impulse geom.Vec2) {
		s.FrameData[i].NetImpulse = s.FrameData[i].NetImpulse.Add(s.ToAxesOf(i, rel, impulse))
		if r.outermost(rel, node) != node {
			// It came from outside the ship, so the ship owes nothing for it.
			s.FrameData[node].FreeVel = s.FrameData[node].FreeVel.Add(s.ToAxesOf(node, rel, impulse).Mul(freeInvMass(s, node)))
		}
	}
	record(rel.A, rel.NodeA, impulse)
	record(rel.B, rel.NodeB, impulse.Neg())
}

// freeInvMass returns the inverse mass that a passenger would have without its ship. What a fluid adds belongs to the ship
// whose pool it is. So does a freeze, or a lock in a turned ship: a blow that it withstands must reach the ship.
func freeInvMass(s *step.Step, node int32) geom.Vec2 {
	flags := s.SolverBodies[node].Flags
	if flags&(step.InField|step.Frozen|step.Seated) == 0 {
		return s.InvMass[node]
	}
	mass, lock := s.GroupMass(node, true)
	if flags&(step.Frozen|step.Seated) != 0 {
		lock = 0
	}
	return lock.Zero(geom.V(1/mass, 1/mass))
}

// RecordMoment notes, for the loads on welds, the moment of an impulse on a relation's A and of a couple
// besides, and their opposites on B. It acts at a point. That and B's origin are from A's, and all is in the world's axes.
func (r *Recoil) RecordMoment(rel *step.Relation, impulse geom.Vec2, couple float64, point, originB geom.Vec2) {
	r.s.FrameData[rel.A].NetMoment += point.Cross(impulse) + couple
	r.s.FrameData[rel.B].NetMoment -= point.Sub(originB).Cross(impulse) + couple
}

// RecordSolved is Record for an impulse that the solver chose.
func (r *Recoil) RecordSolved(rel *step.Relation, impulse geom.Vec2) {
	r.Record(rel, impulse)
	if !impulse.IsZero() && (r.outermost(rel, rel.NodeA) != rel.NodeA || r.outermost(rel, rel.NodeB) != rel.NodeB) {
		r.external = append(r.external, externalImpulse{Relation: *rel, direction: impulse.Unit(), size: impulse.Len()})
	}
}

// outermost returns the ship that carries one of a relation's nodes and not the other, or else the node.
func (r *Recoil) outermost(rel *step.Relation, node int32) int32 {
	if ship := shipOf(r.s, node); ship != 0 && r.s.CommonParent(rel.Common, ship) != ship {
		return ship
	}
	return node
}

// BeginImpacts takes the passengers' mass off the ships among some nodes, for an impact moves the hull alone.
func (r *Recoil) BeginImpacts(nodes []int32) {
	for _, node := range nodes {
		if r.s.SolverBodies[node].Flags&step.CarriesFrame != 0 && !slices.Contains(r.struck, node) {
			r.s.UpdateMass(node, false)
			if r.s.SolverBodies[node].Flags&step.Turns != 0 && r.s.Placements[node].Inertia > 0 {
				r.s.Angular[node].InvInertia, r.s.Placements[node].ImpactSpin = 1/r.s.Placements[node].Inertia, r.s.Angular[node].Spin
			}
			r.s.FrameData[node].ImpactVel, r.struck = r.s.Vel[node], append(r.struck, node)
		}
	}
}

// EndImpacts notes how those ships' velocities have changed since.
func (r *Recoil) EndImpacts() {
	for _, ship := range r.struck {
		r.s.FrameData[ship].ImpactVel = r.s.Vel[ship].Sub(r.s.FrameData[ship].ImpactVel)
		if r.s.SolverBodies[ship].Flags&step.Turns != 0 {
			r.s.Placements[ship].ImpactSpin = r.s.Angular[ship].Spin - r.s.Placements[ship].ImpactSpin
		}
	}
	r.struck = r.struck[:0]
}

// Apply pays each ship back for what it did to its passengers, and leaves them the velocity that they had before its impacts.
func (r *Recoil) Apply() {
	s := r.s
	for i := range r.external {
		e := &r.external[i]
		e.partingSpeed = max(s.Relative(s.Vel, &e.Relation).Dot(e.direction), 0)
	}
	if s.Turned {
		r.payBackTurned()
		r.throwSeated()
	}
	for i := int32(1); i < s.Count(); i++ {
		if s.SolverBodies[i].Flags&(step.Dynamic|step.Linked|step.Seated) != step.Dynamic|step.Linked {
			continue
		}
		ship := shipOf(s, i)
		if ship == 0 {
			continue
		}
		if s.SolverBodies[i].Flags&step.Awake != 0 {
			r.payBack(i, ship)
		}
		if change := s.FrameData[ship].ImpactVel; !exact.Within(change, exact.Still) {
			s.Vel[i] = s.Vel[i].Sub(change)
			r.wakeGroup(i)
		}
	}
	if r.anyBounce {
		r.settleBounces()
	}
	r.relieveCrushes()
	r.external = r.external[:0]
}

// payBack gives a ship of loaded mass M the momentum that it took from a passenger of mass m.
// That comes late, so the ship also makes up the travel, and the centre of mass stays on course:
//
//	Δv(ship) = (m/M)·(FreeVel − v)
//	Δx(ship) = (m/M)·(FreeVel·dt − Δx)
func (r *Recoil) payBack(passenger, ship int32) {
	s := r.s
	mass, _ := s.UpdateMass(passenger, true)
	total, lock := s.UpdateMass(ship, true)
	free := s.FrameData[passenger].FreeVel
	recoil := lock.Zero(free.Sub(s.Vel[passenger]).Scale(mass / total))
	travel := exact.RoundVec(lock.Zero(free.Scale(s.DT).Sub(s.Delta[passenger]).Scale(mass / total)))
	if exact.Within(recoil, exact.Settled) && exact.Within(travel, exact.Noise) {
		return
	}
	s.Vel[ship], r.deferred = s.Vel[ship].Add(recoil), append(r.deferred, deferredDisplacement{ship, travel})
	if s.SolverBodies[ship].Flags&step.Awake == 0 {
		r.wakeGroup(ship)
	}
}

func (r *Recoil) wakeGroup(root int32) {
	for i := root; i != 0; i = r.s.SolverBodies[i].NextWelded {
		r.s.Store.Wake(r.s.SolverBodies[i].Slot)
	}
}

// relieveCrushes takes back what was too much of each external impulse. The solver took the
// hull for immovable, so it may have pushed without end on a passenger that is crushed
// against it. Now that the ship has recoiled, that shows as parting too fast.
func (r *Recoil) relieveCrushes() {
	const iterations = 16
	// The iterations would not undo a crush's impulses, which can be vast. So those start from nothing, and grow as far as they must.
	for i := range r.external {
		e := &r.external[i]
		if a, b, invMass := r.ends(e); float64(e.size*invMass) > crushSpeed {
			r.takeBack(e, a, b, e.size)
		}
	}
	for range iterations {
		for i := range r.external {
			r.relieve(&r.external[i])
		}
	}
	for i := range r.external {
		e := &r.external[i]
		back := e.direction.Scale(float64(e.takenBack * r.s.DT))
		undo := func(node int32, by geom.Vec2) {
			if ship := r.outermost(&e.Relation, node); ship != node && e.takenBack > 0 {
				r.deferred = append(r.deferred, deferredDisplacement{ship, exact.RoundVec(step.Capped(r.s.ToAxesOf(ship, &e.Relation, by).Mul(r.s.InvMass[ship])))})
			}
		}
		undo(e.NodeA, back.Neg())
		undo(e.NodeB, back)
	}
}

// relieve is one Gauss-Seidel step on the impulse that is taken back:
//
//	λ = clamp(λ + (parting speed − wanted)·m, 0, size), where m is the effective mass
func (r *Recoil) relieve(e *externalImpulse) {
	s := r.s
	a, b, invMass := r.ends(e)
	excess := s.Relative(s.Vel, &e.Relation).Dot(e.direction) - e.partingSpeed
	if invMass == 0 || excess <= exact.Still && e.takenBack == 0 {
		return
	}
	r.takeBack(e, a, b, min(max(e.takenBack+excess/invMass, 0), e.size))
}

// crushSpeed, in px/s, is the change of speed above which an external impulse may be that of a crush.
const crushSpeed = 1000

// ends returns the two nodes that give way when an impulse is taken back, and their inverse mass along it.
func (r *Recoil) ends(e *externalImpulse) (a, b int32, invMass float64) {
	a, b = r.yielding(e, e.NodeA, e.direction), r.yielding(e, e.NodeB, e.direction.Neg())
	invMass = e.direction.Mul(e.direction).Dot(r.s.InvMass[a].Add(r.s.InvMass[b]))
	return a, b, invMass + r.leverOn(e, a, e.NodeA).invMass() + r.leverOn(e, b, e.NodeB).invMass()
}

func (r *Recoil) takeBack(e *externalImpulse, a, b int32, taken float64) {
	s := r.s
	change := e.direction.Scale(taken - e.takenBack)
	r.turnBy(r.leverOn(e, a, e.NodeA), e.takenBack-taken)
	r.turnBy(r.leverOn(e, b, e.NodeB), taken-e.takenBack)
	onA, onB := s.ToAxesOf(a, &e.Relation, change), s.ToAxesOf(b, &e.Relation, change)
	s.Vel[a], s.Vel[b], e.takenBack = s.Vel[a].Sub(onA.Mul(s.InvMass[a])), s.Vel[b].Add(onB.Mul(s.InvMass[b])), taken
}

// yielding returns what gives way when a push on a node is taken back: its ship,
// or the node, or nothing if the node was only passing on a push from behind.
func (r *Recoil) yielding(e *externalImpulse, node int32, push geom.Vec2) int32 {
	outer := r.outermost(&e.Relation, node)
	if outer == node && node != solver.Static {
		// Whatever held it, it cannot give back a crush's worth of speed that it never had.
		if alone := float64(e.size * push.Mul(push).Dot(r.s.InvMass[node])); alone > crushSpeed && alone > 2*r.s.Vel[node].Sub(r.s.Body(node).Vel).Len() {
			return solver.Static
		}
		r.s.Solver.Neighbours(node, func(row, _ int32, onOther geom.Vec2) {
			if c := r.s.ContactOf(row); c != nil && c.Pushed && onOther.Dot(push) > exact.Aligned {
				outer = solver.Static
			}
		})
	}
	return outer
}

// DisplaceShips asks for the travel that the ships must make up. It follows the advance, which clears all that is pending.
func (r *Recoil) DisplaceShips() {
	for _, d := range r.deferred {
		r.s.Store.Push(r.s.SolverBodies[d.ship].Slot, geom.Vec2{}, r.s.AxesOf(d.ship).Apply(d.by))
	}
	r.deferred = r.deferred[:0]
}
