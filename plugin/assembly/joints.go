package assembly

import (
	"cmp"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
)

// moveJoints moves each end of a joint from one body to the piece that its anchor is on. That piece's Angle is less than the body's by turn.
func (y yard) moveJoints(from body.ID, to func(anchor geom.Vec2) (body.ID, Placement), turn float64) {
	old := components.ID(from)
	for _, entity := range where(y, components.Joint, func(j *components.JointData) bool { return j.A == old || j.B == old }) {
		j := get(y, entity, components.Joint)
		move := func(end *components.ID, anchor *geom.Vec2, other components.ID) Placement {
			place := *anchor
			// A fixed joint's anchors need not be set, for it holds its bodies as they are. It is then where the other body is.
			if b, partner := y.Store.Find(from), y.Store.Find(body.ID(other)); j.Kind == components.FixedJoint && place.IsZero() && partner.Present() {
				stance := y.Store.Stance(b)
				place = stance.ToLocal(y.Store.Bounds(partner).Center())
			}
			id, piece := to(place)
			if *end = components.ID(id); place == *anchor {
				*anchor = piece.Point(place)
			}
			return piece
		}
		if j.A == old {
			y.turnAxis(entity, j.Kind, move(&j.A, &j.AnchorA, j.B))
			y.shiftAngles(entity, &j, turn)
		}
		if j.B == old {
			move(&j.B, &j.AnchorB, j.A)
			y.shiftAngles(entity, &j, -turn)
		}
		set(y, entity, components.Joint, j)
	}
}

// turnAxis keeps a joint's direction of travel, which is in the axes of its first body.
func (y yard) turnAxis(entity donburi.Entity, kind components.JointKind, piece Placement) {
	usual := map[components.JointKind]geom.Vec2{components.SliderJoint: geom.V(1, 0), components.WheelJoint: geom.V(0, 1)}[kind]
	if !usual.IsZero() && piece.Turns != 0 {
		set(y, entity, components.JointAxis, piece.turned(cmp.Or(get(y, entity, components.JointAxis), usual)))
	}
}

// shiftAngles follows a change of a joint's angle that has moved nothing.
func (y yard) shiftAngles(entity donburi.Entity, j *components.JointData, by float64) {
	if by == 0 {
		return
	}
	hinge := j.Kind == components.HingeJoint
	if j.Kind == components.SliderJoint || hinge && (j.Stiffness != 0 || y.has(entity, components.RestAngle)) {
		set(y, entity, components.RestAngle, get(y, entity, components.RestAngle)+by)
	}
	if limit := get(y, entity, components.JointLimit); hinge && y.has(entity, components.JointLimit) {
		set(y, entity, components.JointLimit, components.JointLimitData{Min: limit.Min + by, Max: limit.Max + by})
	}
	if motor := get(y, entity, components.Motor); (hinge || j.Kind == components.WheelJoint) && y.has(entity, components.Motor) {
		motor.Target += by
		set(y, entity, components.Motor, motor)
	}
}

// removeJoints ends the joints between two bodies. An entity that is nothing but a joint to the physics goes with it.
func (y yard) removeJoints(a, b components.ID) {
	for _, entity := range where(y, components.Joint, func(j *components.JointData) bool { return j.A == a && j.B == b || j.A == b && j.B == a }) {
		switch {
		case !y.Entities.Valid(entity):
		case y.Body(entity).Has(body.Placed):
			y.strip(entity, components.Joint)
		default:
			y.Entities.Remove(entity)
		}
	}
}

// rescueJoint gives an entity of its own to the joint on one that is about to be removed.
func (y yard) rescueJoint(from donburi.Entity) {
	if !y.has(from, components.Joint) {
		return
	}
	to := components.Create(y.Entities, components.Joint).Entity()
	copyIfThere(y, from, to, components.Joint)
	copyIfThere(y, from, to, components.JointLimit)
	copyIfThere(y, from, to, components.Motor)
	copyIfThere(y, from, to, components.JointAxis)
	copyIfThere(y, from, to, components.RestAngle)
	copyIfThere(y, from, to, components.JointCollision)
}

func copyIfThere[T any](y yard, from, to donburi.Entity, component *donburi.ComponentType[T]) {
	if y.has(from, component) {
		set(y, to, component, get(y, from, component))
	}
}
