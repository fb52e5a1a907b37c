package plugin

import "github.com/ballast/ballast/internal/engine/body"

func (s *sketch) joints(w *body.Store) {
	for _, slot := range w.Joints {
		joint := &w.Bodies[slot].Options().Joint
		if a, b := w.Find(joint.A), w.Find(joint.B); a.Present() && b.Present() {
			from, to := a.Pos.Add(joint.AnchorA), b.Pos.Add(joint.AnchorB)
			s.line(from, to, jointInk)
			s.cross(from, markSize/2.0, jointInk)
			s.cross(to, markSize/2.0, jointInk)
		}
	}
}
