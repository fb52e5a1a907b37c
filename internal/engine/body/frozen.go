package body

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// A frozen body stays what it was, but is locked on both axes and against turning. So it keeps its contacts
// and its joints, and its ship still carries its mass. Its own Vel and Spin are how it really moves, with its frame.
// Its components show the motion that it will thaw with, so that a thaw is a plain write of those.

// Held is the motion that waits for a frozen body's thaw. It is zero for any other.
type Held struct {
	Vel  geom.Vec2 // as the components show them
	Spin float64

	// In a frame the same motion is kept relative to that, and in its axes. Vel and Spin then follow from it.
	In        ID // the frame; 0 for none, or until a tick has worked out the rest
	LocalVel  geom.Vec2
	LocalSpin float64
}

// Frozen reports whether the body could move, but for that option.
func (b *Body) Frozen() bool { return b.options.Frozen && b.Kind >= Kinematic }

// Locks returns the axes along which a dynamic body is held still in its frame.
func (o *Options) Locks() Axes {
	if o.Frozen {
		return AxisX | AxisY
	}
	return o.Lock
}

// ShownVel returns what a body's Vel component holds, unless the game has written it.
func (s *Table) ShownVel(b *Body) geom.Vec2 {
	if b.Frozen() {
		return s.Cold[b.Slot].Held.Vel
	}
	return b.Vel
}

// ShownSpin is ShownVel for the Spin component.
func (s *Table) ShownSpin(b *Body) float64 {
	switch {
	case b.Frozen() && b.Has(HasSpin):
		return s.Cold[b.Slot].Held.Spin
	case s.Poses != nil:
		return s.Poses[b.Slot].Spin
	}
	return 0
}

// hold follows a write to a body, which moved at some velocity and spin before. If it is frozen, what was written waits for the thaw.
func (e *Editor) hold(b *Body, wasFrozen bool, vel geom.Vec2, spin float64) {
	s := e.Store
	held := &s.Cold[b.Slot].Held
	if !b.Frozen() {
		*held = Held{}
		return
	}
	written := Held{Vel: b.Vel}
	if b.Has(HasSpin) {
		written.Spin = s.Poses[b.Slot].Spin
	}
	if written.Vel != held.Vel || written.Spin != held.Spin {
		*held, b.Marks = written, b.Marks|UsedColdState
	}
	switch {
	case b.Kind == Kinematic:
		vel, spin = geom.Vec2{}, 0
	case !wasFrozen:
		return // the next tick stops it in its frame
	}
	b.Vel = vel
	if b.Has(HasSpin) {
		s.Poses[b.Slot].Spin = spin
	}
}

func (h *Held) possible(o *Options) bool {
	return *h == Held{} || o.Frozen && exact.Within(h.Vel, exact.MaxSpeed) && math.Abs(h.Spin) <= exact.MaxSpin &&
		exact.Within(h.LocalVel, maxHiddenLength) && math.Abs(h.LocalSpin) <= maxHiddenLength
}
