package events

import (
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/step"
)

// senseAsleep records an owner that sleeps on while a sensor moves over it. Only its sensor overlaps can change.
func (r *Recorder) senseAsleep(sb *step.SolverBody) {
	s := r.s
	for i := range r.old {
		// What it overlaps and has no pair with is either asleep too, or out of its reach in a crowd.
		if c := &r.old[i]; !c.Sensor() || !r.hasSensorPair(sb, c.Other) && s.Store.Find(c.Other).Asleep() {
			r.goesOn[i], r.kept = true, append(r.kept, *c)
		}
	}
	for at := sb.FirstPair; at != 0; at = s.Pairs[at-1].Next {
		if p := &s.Pairs[at-1]; p.Flags&step.Sensors != 0 {
			r.pairStart = len(r.kept)
			r.sense(p)
		}
	}
}

func (r *Recorder) hasSensorPair(sb *step.SolverBody, other body.ID) bool {
	for at := sb.FirstPair; at != 0; at = r.s.Pairs[at-1].Next {
		if p := &r.s.Pairs[at-1]; p.Flags&step.Sensors != 0 && r.s.Bodies[p.Other].ID == other {
			return true
		}
	}
	return false
}
