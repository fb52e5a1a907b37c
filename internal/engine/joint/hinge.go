package joint

import "github.com/ballast/ballast/internal/engine/rigid"

// hinge lets the bodies turn about one point. With d from A's anchor to B's, and θ B's angle less A's:
//
//	d = 0
//	Min ≤ θ ≤ Max, and θ̇ = the motor's speed, if it has those
//	torque = Stiffness·(RestAngle − θ) − Damping·θ̇
func (b *builder) hinge() {
	b.pin()
	b.limit(rigid.Angle)
	b.motor(rigid.Angle, b.to.Angle)
	b.springTo(rigid.Angle, b.JointSettings.RestAngle)
}
