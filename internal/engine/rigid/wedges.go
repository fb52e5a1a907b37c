package rigid

import "github.com/ballast/ballast/geom"

// A hard blow can drive a body between the two that a joint holds together, as one ragdoll's arm through another's
// elbow. It is then a wedge: it pushes them opposite ways, and no small move frees it. If its contacts had the last word,
// as others do, the joint would stay open for good. So where the two cannot both be met, those contacts keep the overlap.

const (
	// wedgeError, in px, is the error after a correction that shows its rows to conflict.
	wedgeError = 8 * jointSlop
	// wedgeCosine bounds that of the angle between a wedge's two pushes. Where two chains cross, one of them makes a right angle or more.
	wedgeCosine = 0.5
)

// easeWedges makes the contacts of each node that is wedged in a pin yield to it, and reports whether any has.
func (m *mechanism) easeWedges(dt float64) (eased bool) {
	contacts := m.system.rows[:m.joints[0].from]
	for i := range m.joints {
		j := &m.joints[i]
		if !j.pinned {
			continue
		}
		for k := range contacts {
			wedge, pushOnA := contacts[k].pushOn(j.a)
			for l := 0; wedge != Static && l < len(contacts); l++ {
				if other, pushOnB := contacts[l].pushOn(j.b); other == wedge && pushOnA.Dot(pushOnB) < wedgeCosine {
					first, second := m.ease(&contacts[k], j.Joint, dt), m.ease(&contacts[l], j.Joint, dt)
					eased = eased || first || second
				}
			}
		}
	}
	return eased
}

// ease lets a contact keep its overlap, and deepen it by as much as a joint is open. So it still stops a blow.
func (m *mechanism) ease(r *row, j *Joint, dt float64) bool {
	p := &m.solver.Contacts[r.source].Points[r.kind]
	least := min(-p.Separation, 0) - float64(p.Bias*dt) - j.Offset.Len()
	if least >= r.target+r.conceded-jointSlop {
		return false
	}
	r.target, r.conceded = least, 0
	return true
}

// pushOn returns the node that a contact's row sets against one, and the way that it pushes. That is Static if the row is not between two nodes, one of them this.
func (r *row) pushOn(node int32) (from int32, direction geom.Vec2) {
	switch node {
	case Static:
	case r.a:
		return r.b, r.onA.Linear
	case r.b:
		return r.a, r.onA.Linear.Neg()
	}
	return Static, geom.Vec2{}
}
