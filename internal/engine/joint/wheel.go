package joint

import "github.com/ballast/ballast/internal/engine/rigid"

// wheel is a suspension along an axis n that turns with A. With d from A's anchor to B's, q = d·n, and θ B's angle less A's:
//
//	d·n⊥ = 0
//	Min ≤ q ≤ Max, and θ̇ = the motor's speed, if it has those
//	force = Stiffness·(Length − q) − Damping·q̇
func (b *builder) wheel() {
	b.to.AxisTurns = true
	b.hold(firstKey, rigid.Across, 0)
	b.limit(rigid.Along)
	b.motor(rigid.Angle, b.to.Angle)
	b.springTo(rigid.Along, b.Joint.Length)
}
