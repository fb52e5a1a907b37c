package sim

import (
	"github.com/ballast/ballast/geom"
)

// addBackstop puts an unseen wall behind an unpushable body: a contact can stop
// it, but cannot drive it back. What it stands on is spared.
func (w *World) addBackstop(c *contact, node, other int32, push geom.Vec2) {
	if w.body(node).has(HasUnpushable) && !w.supports(node, push) {
		if !w.supports(other, push.Neg()) {
			c.friction = 0 // or it would be dragged along
		}
		row := w.addRow(&link{nodeA: node}, push.Neg(), backstopAnchor, backstopSource)
		w.backstops = append(w.backstops, row)
		w.aimBackstop(row, w.move)
	}
}

func (w *World) aimBackstop(row int32, v []geom.Vec2) {
	r := &w.solver.Rows[row]
	r.Target, r.NormalImpulse = min(v[r.A].Dot(r.Normal), 0), 0
}

// supports reports whether a push along a normal holds a node up against its gravity.
func (w *World) supports(node int32, normal geom.Vec2) bool {
	const steepest = 0.5 // the cosine of 60 degrees
	return normal.Dot(w.gravity(node).Unit()) < -steepest
}
