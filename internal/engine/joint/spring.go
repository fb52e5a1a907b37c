package joint

import "github.com/ballast/ballast/internal/engine/rigid"

// spring pushes the anchors apart or pulls them together. With q their distance:
//
//	force = Stiffness·(Length − q) − Damping·q̇
//	Min ≤ q ≤ Max, and q̇ = the motor's speed, if it has those
func (b *builder) spring() {
	b.limit(rigid.Distance)
	b.motor(rigid.Distance, b.to.Offset.Len())
	b.springTo(rigid.Distance, b.Joint.Length)
}
