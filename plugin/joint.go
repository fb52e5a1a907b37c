package plugin

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/geom"
)

// Joint is what the simulation knows of a joint, as of the last tick or [Physics.Sync].
type Joint struct {
	PointA, PointB geom.Vec2 // the anchors, in the world
	Angle          float64   // B's less A's
	Travel         float64   // of B's anchor from A's: along the axis of a slider or a wheel, and else straight

	// What it did to B, as a mean over the last full tick that it was awake, with its limit, motor and spring. A took the opposite.
	Force  geom.Vec2 // in the world
	Torque float64   // about B's anchor
}

// Joint describes the joint on an entity. It gives the zero Joint and false for one that holds nothing: it is
// broken, or it or one of its bodies is gone, disabled, set aside or yet to be read.
func (p *Physics) Joint(entity donburi.Entity) (Joint, bool) {
	store, owner := p.world.Store, p.world.Body(entity)
	a, b, holds := store.JointEnds(&owner.Options().Joint)
	if !holds || !store.JointWorks(owner.Slot) {
		return Joint{}, false
	}
	pose, state := store.JointPose(owner.Options(), a, b), store.JointState(owner.Slot)
	return Joint{
		PointA: a.Pos.Add(pose.AnchorA), PointB: b.Pos.Add(pose.AnchorB), Angle: pose.Angle, Travel: pose.Travel(),
		Force: state.Force, Torque: state.Torque,
	}, true
}
