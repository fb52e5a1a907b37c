package joint

import (
	"cmp"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/rigid"
)

// pull draws B's anchor to A's, given B's velocity relative to A. With d from A's anchor to B's:
//
//	force = −Stiffness·d − Damping·ḋ, but no longer than MaxForce
//
// That is a spring along each of two axes. The first is the way that the force is expected to act, and has first call on MaxForce.
func (b *builder) pull(velocity geom.Vec2) {
	j := &b.Joint
	if j.Stiffness == 0 && j.Damping == 0 {
		return
	}
	expected := b.to.Offset.Scale(j.Stiffness).Add(velocity.Scale(j.Damping))
	b.to.Axis = cmp.Or(expected.Unit(), geom.V(0, 1))
	along := func(key uint8, q rigid.Coordinate) *rigid.Constraint {
		c := b.add(key, q, rigid.Spring)
		c.Stiffness, c.Damping, c.MaxForce = j.Stiffness, j.Damping, cmp.Or(b.JointSettings.Motor.MaxForce, rigid.Unbounded)
		return c
	}
	along(firstKey, rigid.Along)
	along(secondKey, rigid.Across).SharesLimit = true
}
