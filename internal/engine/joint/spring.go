package joint

import "github.com/ballast/ballast/internal/engine/body"

// ApplySprings gives the springs' impulses to their bodies. A spring is a force, and has no row.
// Each is limited as if it were alone, so many stiff ones on one body can still diverge.
// With n from A's anchor to B's, their distance d, and the effective mass m along n, it pulls by
//
//	J = (k·(d − Length) − c·(vA − vB)·n)·dt
//	k = min(Stiffness, m/(2·dt²))      a stiffer one would swing faster than the ticks, and gain energy
//	c = Damping/(1 + Damping·dt/m)     implicit: however strong, one alone only stops them
func (js *Joints) ApplySprings() {
	s := js.s
	for i := range s.Joints {
		j := &s.Joints[i]
		if j.Kind != body.SpringJoint {
			continue
		}
		spring, n := js.settings(j), direction(j)
		invMass := n.Mul(n).Dot(s.InvMass[j.NodeA].Add(s.InvMass[j.NodeB]))
		if invMass == 0 {
			continue
		}
		k, c := min(spring.Stiffness, 0.5/float64(s.DT*s.DT*invMass)), spring.Damping/(1+float64(spring.Damping*s.DT*invMass))
		j.Impulse = (float64(k*(j.Offset.Len()-spring.Length)) - float64(c*s.Relative(s.Vel, &j.Relation).Dot(n))) * s.DT
	}
	// All are found before any is applied, so that their order does not matter.
	for i := range s.Joints {
		if j := &s.Joints[i]; j.Impulse != 0 {
			impulse := direction(j).Scale(j.Impulse)
			s.Vel[j.NodeA] = s.Vel[j.NodeA].Add(impulse.Mul(s.InvMass[j.NodeA]))
			s.Vel[j.NodeB] = s.Vel[j.NodeB].Sub(impulse.Mul(s.InvMass[j.NodeB]))
			js.recoil.Record(&j.Relation, impulse)
		}
	}
}
