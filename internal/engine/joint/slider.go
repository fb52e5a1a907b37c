package joint

import "github.com/ballast/ballast/internal/engine/rigid"

// slider lets B travel along an axis n that turns with A. With d from A's anchor to B's, q = d·n, and θ B's angle less A's:
//
//	d·n⊥ = 0
//	θ = RestAngle
//	Min ≤ q ≤ Max, and q̇ = the motor's speed, if it has those
//	force = Stiffness·(Length − q) − Damping·q̇
func (b *builder) slider() {
	b.to.AxisTurns = true
	b.hold(firstKey, rigid.Across, 0)
	b.hold(secondKey, rigid.Angle, b.JointSettings.RestAngle)
	b.limit(rigid.Along)
	b.motor(rigid.Along, b.to.Offset.Dot(b.to.Axis))
	b.springTo(rigid.Along, b.Joint.Length)
}
