package body

import "github.com/ballast/ballast/geom"

// teleport is a body that the game has placed or turned. A new one was nowhere before.
type teleport struct {
	id     ID
	moved  bool
	before Stance
}

// carryPassengers moves what is in or mounted on a teleported body, unless it was teleported itself.
func (e *Editor) carryPassengers() {
	s := e.Store
	if e.placed == nil {
		e.placed = map[ID]teleport{}
	}
	clear(e.placed)
	for _, t := range e.teleports {
		e.placed[t.id] = t
	}
	// Each pass reaches one link further down a chain: a ship, a frame on it, the crew, what the crew holds.
	for count := -1; count != len(e.carried); {
		count = len(e.carried)
		for _, slot := range s.AwakeSet() {
			b := &s.Bodies[slot]
			parent := s.MountOf(b)
			if b.Kind == Dynamic && b.Flags&Linked != 0 {
				parent = s.FrameOf(b)
			}
			if parent == nil || !b.Movable() || b.Kind == Dynamic && (!parent.Movable() || s.Base(parent) == b) {
				continue
			}
			if _, placed := e.placed[b.ID]; !placed && e.placed[parent.ID].moved {
				e.placed[b.ID], e.carried = teleport{b.ID, true, s.Stance(b)}, append(e.carried, slot)
				e.carry(b, parent, e.placed[parent.ID].before)
			}
		}
	}
}

// carry keeps a body in its place on a parent that stood elsewhere before.
func (e *Editor) carry(b, parent *Body, before Stance) {
	s := e.Store
	pos, angle := s.PlaceOn(b, parent.ID, &before)
	seat, now := s.Seat(b), s.Stance(parent)
	in := Input{now.ToWorld(pos), s.ShownVel(b), now.Angle + angle, s.ShownSpin(b), b.Collider, b.options.Options}
	if !b.Has(HasAngle) {
		in.Angle = 0
	}
	e.Set(b.Slot, &in)
	if !b.Present() || !s.IsTurned(parent) {
		return
	}
	if seat.On != parent.ID {
		seat = Seat{On: parent.ID}
		if b.Kind == Dynamic {
			seat.Vel, seat.Spin = b.Vel.Sub(s.WorldVel(parent)).Add(s.Cold[parent.Slot].VelChange), s.Rotation(b).Spin
		}
	}
	seat.Pos, seat.Angle = pos, angle
	s.SetPosed(b, true)
	s.Sit(b, &seat)
	vel, spin := b.Vel, s.Poses[b.Slot].Spin
	wroteSpin := b.Has(HasSpin) && spin != seat.CarrierSpin+seat.Spin
	s.FollowSeat(b, parent)
	if b.WrittenAxes() != 0 { // what the game has written stands
		b.Vel = vel
	}
	if wroteSpin {
		s.Poses[b.Slot].Spin = spin
	}
	s.UpdateProxy(b)
}

// extent returns the bounds of a body, of its frame and of its attractor.
func (e *Editor) extent(b *Body) geom.Rect {
	extent := e.Store.Bounds(b)
	if b.Has(HasFrame) && b.Kind != Inactive {
		extent = extent.Union(e.Store.FrameArea(b))
	}
	if b.Attracts() && b.Kind != Inactive {
		extent = extent.Union(AttractorBounds(&e.Store.Table, b))
	}
	return extent
}
