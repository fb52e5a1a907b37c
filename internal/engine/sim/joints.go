package sim

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/solver"
)

// bond is a joint whose two bodies are present.
type bond struct {
	link
	slot    Slot
	kind    JointKind
	merged  bool      // a fixed joint that made one group of two
	rows    [2]int32  // one that pulls and one that pushes, each plus one
	reach   geom.Vec2 // from A's anchor to B's
	impulse float64   // over the tick, pulling the two together
}

func (w *World) joint(b *bond) *Joint { return &w.Bodies[b.slot].options.Joint }

func (w *World) findBonds() {
	for _, slot := range w.joints {
		j := &w.Bodies[slot].options.Joint
		a, b := &w.Bodies[w.Find(j.A)], &w.Bodies[w.Find(j.B)]
		if !a.Present() || !b.Present() || a == b {
			continue
		}
		made := bond{link: link{a: w.moverOf(a), b: w.moverOf(b)}, slot: slot, kind: j.Kind}
		made.reach = b.Pos.Sub(a.Pos).Add(j.AnchorB).Sub(j.AnchorA)
		for _, m := range [...]int32{made.a, made.b} {
			if m != 0 {
				w.movers[m].flags |= linked | held
			}
		}
		made.merged = j.Kind == FixedJoint && w.merge(w.movers[made.a].root, w.movers[made.b].root)
		w.bonds = append(w.bonds, made)
	}
}

// merge makes one group of two roots, unless neither can be moved. The new
// root is the one that cannot, or else one that carries a frame, or else the older.
func (w *World) merge(root, other int32) bool {
	order := func(m int32) moverFlags { return w.movers[m].flags&free<<2 | ^w.movers[m].flags&host>>2 }
	if root == other || w.movers[root].flags&free == 0 && w.movers[other].flags&free == 0 {
		return false
	}
	if order(other) < order(root) || order(other) == order(root) && other < root {
		root, other = other, root
	}
	last := other
	for m := other; m != 0; m = w.movers[m].fellow {
		mv := &w.movers[m]
		w.invMass[m] = geom.Vec2{}
		mv.root, mv.flags, last = root, mv.flags&^(free|awake), m
		if w.movers[root].flags&free == 0 {
			mv.rank = kinematicRank
		}
	}
	if root != 0 {
		w.movers[root].flags |= w.movers[other].flags & nudged
		w.movers[last].fellow, w.movers[root].fellow = w.movers[root].fellow, other
	}
	return true
}

// direction returns the way in which a bond pulls its first body: down, if the anchors coincide.
func (b *bond) direction() geom.Vec2 {
	if n := b.reach.Unit(); !n.IsZero() {
		return n
	}
	return geom.V(0, 1)
}

// pullSprings finishes the bonds' links, and applies the springs' impulses.
func (w *World) pullSprings() {
	for i := range w.bonds {
		b := &w.bonds[i]
		if w.relate(&b.link); b.kind != SpringJoint {
			continue
		}
		j, n := w.joint(b), b.direction()
		give := n.Mul(n).Dot(w.invMass[b.nodeA].Add(w.invMass[b.nodeB]))
		if give == 0 {
			continue
		}
		// A stiffer spring would swing faster than the ticks, and gain energy.
		stiffness := min(j.Stiffness, 0.5/float64(w.dt*w.dt*give))
		damping := j.Damping / (1 + float64(j.Damping*w.dt*give)) // however strong, it only stops them
		b.impulse = (float64(stiffness*(b.reach.Len()-j.Length)) - float64(damping*w.relative(w.vel, &b.link).Dot(n))) * w.dt
	}
	for i := range w.bonds {
		if b := &w.bonds[i]; b.impulse != 0 {
			impulse := b.direction().Scale(b.impulse)
			w.vel[b.nodeA] = w.vel[b.nodeA].Add(impulse.Mul(w.invMass[b.nodeA]))
			w.vel[b.nodeB] = w.vel[b.nodeB].Sub(impulse.Mul(w.invMass[b.nodeB]))
			w.credit(&b.link, impulse)
		}
	}
}

// addBondRows gives each rope a row, and each rod two that face each other.
func (w *World) addBondRows() {
	for i := range w.bonds {
		if b := &w.bonds[i]; b.kind == RopeJoint || b.kind == DistanceJoint {
			w.ties[b.nodeA].tethers++
			w.ties[b.nodeB].tethers++
			w.ties[solver.Static].tethers = 0
		}
	}
	for i := range w.bonds {
		b := &w.bonds[i]
		if b.kind != RopeJoint && b.kind != DistanceJoint || b.nodeA == b.nodeB {
			continue
		}
		tension := w.Extras[b.slot].Tension
		b.rows[0] = w.addRow(&b.link, b.direction(), jointAnchor, bondSource(i)) + 1
		w.solver.Rows[b.rows[0]-1].NormalImpulse = max(tension, 0)
		if b.kind == DistanceJoint {
			b.rows[1] = w.addRow(&b.link, b.direction().Neg(), jointAnchor, bondSource(i)) + 1
			w.solver.Rows[b.rows[1]-1].NormalImpulse = max(-tension, 0)
		}
		w.aimBondVelocity(b)
	}
}

// closing returns how far a bond's anchors must close along its direction, to
// be length apart after moving by d across it. Swinging along that chord, and
// not along the tangent, loses no energy.
func (b *bond) closing(d geom.Vec2, length float64) float64 {
	across := d.Dot(b.direction().Perp())
	return b.reach.Len() - math.Sqrt(max(float64(length*length)-float64(across*across), 0))
}

// allowed returns the length that a bond aims for, if it may mend its error by at most mend.
func (w *World) allowed(b *bond, mend float64) float64 {
	length, now := w.joint(b).Length, b.reach.Len()
	if b.kind == DistanceJoint {
		length = min(length, now+mend)
	}
	return max(length, now-mend)
}

func (w *World) aimBondVelocity(b *bond) {
	swing := w.relative(w.vel, &b.link).Scale(w.dt)
	if w.ties[b.nodeA].tethers > 1 || w.ties[b.nodeB].tethers > 1 {
		// In a taut chain every link could close only at a huge speed sideways. And high
		// tension makes a chain zigzag ever more, unless each link resists by as much as it turns.
		across := b.direction().Perp()
		turn := min(math.Abs(swing.Dot(across))/max(b.reach.Len(), exact.MinSize), 1)
		for i, row := range b.rows {
			if row != 0 {
				r := &w.solver.Rows[row-1]
				r.Friction, r.TangentSpeed = turn, float64(w.bias(w.vel, &b.link).Dot(across)*float64(2*i-1))
			}
		}
		swing = geom.Vec2{}
	}
	closing := b.closing(swing, w.allowed(b, 0))
	w.aimBond(b, closing/w.dt-w.bias(w.vel, &b.link).Dot(b.direction()))
}

func (w *World) aimBondMove(b *bond) {
	closing := b.closing(w.relative(w.move, &b.link), w.allowed(b, float64(exact.DepenetrationSpeed*w.dt)))
	if math.Abs(closing) < exact.Noise {
		closing = 0
	}
	w.aimBond(b, closing-w.bias(w.move, &b.link).Dot(b.direction()))
}

func (w *World) aimBond(b *bond, target float64) {
	w.solver.Rows[b.rows[0]-1].Target = target
	if b.rows[1] != 0 {
		w.solver.Rows[b.rows[1]-1].Target = -target
	}
}

// takeBondImpulse adds what a row has just done to its bond's total.
func (w *World) takeBondImpulse(b *bond, row int32, r *solver.Row) {
	impulse := r.NormalImpulse
	if row+1 == b.rows[1] {
		impulse = -impulse
	}
	b.impulse += impulse
	w.creditRow(&b.link, b.direction().Scale(impulse))
}

// breakBonds breaks the joints that carried more than they can.
func (w *World) breakBonds() {
	w.loadFixedBonds()
	for i := range w.bonds {
		b := &w.bonds[i]
		if limit := w.joint(b).BreakForce; limit > 0 && math.Abs(b.impulse) > float64(limit*w.dt) {
			w.motion.broken = append(w.motion.broken, b.slot)
		}
	}
}

// loadFixedBonds finds the impulse through each fixed joint. A body at the tip
// of a group got all that it lacked through its one joint; that is then a load
// on the next body in.
func (w *World) loadFixedBonds() {
	for i := range w.bonds {
		if b := &w.bonds[i]; b.merged {
			for _, m := range [...]int32{b.a, b.b} {
				w.ties[m].bonds, w.ties[m].bondSum = w.ties[m].bonds+1, w.ties[m].bondSum^int32(i)
			}
		}
	}
	for i := range w.bonds {
		for _, m := range [...]int32{w.bonds[i].a, w.bonds[i].b} {
			for w.ties[m].bonds == 1 && w.movers[m].root != m {
				m = w.peel(m)
			}
		}
	}
}

func (w *World) peel(tip int32) (next int32) {
	t := &w.ties[tip]
	b := &w.bonds[t.bondSum]
	next = b.a ^ b.b ^ tip
	var impulse geom.Vec2
	if !w.body(tip).asleep() {
		gained := w.total(w.vel, tip).Sub(w.ownVel(tip)).Sub(w.gravity(tip).Scale(w.dt))
		impulse = gained.Scale(w.weight(tip)).Sub(w.outsidePush(tip)).Sub(t.strain)
	}
	b.impulse, t.bonds = impulse.Len(), 0
	n := &w.ties[next]
	n.strain, n.bonds, n.bondSum = n.strain.Sub(impulse), n.bonds-1, n.bondSum^t.bondSum
	return next
}
