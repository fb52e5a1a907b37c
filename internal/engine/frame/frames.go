// Package frame puts bodies into reference frames, such as the inside of a ship, and keeps
// the momentum of a ship and its passengers. A ship is any dynamic body that carries a frame.
package frame

import (
	"cmp"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/step"
)

// Frames finds which body carries which.
type Frames struct {
	s *step.Step

	// Rebuilt when a frame changes, and on every tick while one can move.
	areas      []geom.Rect // of Store.Frames, in the world
	allAreas   geom.Rect
	grid       broad.Grid
	anyMovable bool

	placed []bool      // scratch: by root
	linked []body.Slot // scratch: the bodies that joints and mounts refer to
}

// New returns the stage.
func New(s *step.Step) *Frames { return &Frames{s: s} }

// ActivateLinked puts the bodies that a joint or a mount refers to in the awake set, even if they sleep.
func (f *Frames) ActivateLinked() {
	store := f.s.Store
	f.linked = f.linked[:0]
	activate := func(b *body.Body) {
		if !b.Movable() {
			return
		}
		f.linked = append(f.linked, b.Slot)
		if !b.Is(body.InAwakeSet) {
			b.Flags |= body.Linked
			store.UpdateProxy(b)
		}
	}
	for _, slot := range store.Mounts {
		activate(store.Find(store.Bodies[slot].Options().Mount))
	}
	f.s.JointEnds = buffer.Resize(f.s.JointEnds, len(store.Joints))
	for i, slot := range store.Joints {
		j, ends := &store.Bodies[slot].Options().Joint, &f.s.JointEnds[i]
		a, b := store.FindNear(j.A, ends.A), store.FindNear(j.B, ends.B)
		*ends = (step.JointEnds{A: a.Slot, B: b.Slot, Holds: j.Holds(a, b)})
		if ends.Holds {
			activate(a)
			activate(b)
		}
	}
}

// ClaimGeneral takes off the fast path each body that is linked, may be in a frame, or was in one on the last tick.
func (f *Frames) ClaimGeneral() {
	store := f.s.Store
	f.updateAreas()
	for _, slot := range f.linked {
		store.SolverIndex[slot] = step.NeedsGeneral
	}
	for _, slot := range store.AwakeSet() {
		if b := &store.Bodies[slot]; f.allAreas.Contains(b.Pos) || b.Is(body.UsedColdState) && store.Cold[slot].Frame != 0 {
			store.SolverIndex[slot] = step.NeedsGeneral
		}
	}
}

func (f *Frames) updateAreas() {
	store := f.s.Store
	if !store.FramesChanged && !f.anyMovable {
		return
	}
	store.FramesChanged, f.anyMovable, f.areas, f.allAreas = false, false, f.areas[:0], body.Nowhere()
	for _, slot := range store.Frames {
		b := &store.Bodies[slot]
		area := store.FrameArea(b)
		if b.Has(body.HasAngle) { // a passenger's Pos is rounded
			area = area.Grow(exact.Touch)
		}
		f.areas, f.allAreas, f.anyMovable = append(f.areas, area), f.allAreas.Union(area), f.anyMovable || b.Movable()
	}
	f.grid.BuildOf(f.areas)
}

// FindCarriers finds what each solver body is mounted on, and the frame that each dynamic one is in.
func (f *Frames) FindCarriers() {
	s, index := f.s, f.s.Store.SolverIndex
	clear(s.FrameData)
	for _, slot := range s.Store.Frames {
		if s.Bodies[slot].Movable() {
			s.SolverBodies[index[slot]].Flags |= step.CarriesFrame | step.Linked
		}
	}
	for _, slot := range s.Store.Mounts {
		if carrier := s.Store.MountOf(&s.Bodies[slot]); carrier != nil && carrier.Movable() {
			s.FrameData[index[slot]].Carrier = carrier.Slot
			for ; carrier != nil && carrier.Movable(); carrier = s.Store.MountOf(carrier) {
				s.SolverBodies[index[carrier.Slot]].Flags |= step.Linked | s.SolverBodies[index[slot]].Flags&step.CarriesFrame
			}
		}
	}
	for i := range s.SolverBodies {
		if sb := &s.SolverBodies[i]; sb.Flags&step.Dynamic != 0 && f.allAreas.Contains(s.Bodies[sb.Slot].Pos) {
			f.findFrame(sb, &s.FrameData[i])
		}
	}
}

func (f *Frames) findFrame(sb *step.SolverBody, data *step.FrameData) {
	s := f.s
	b := &s.Bodies[sb.Slot]
	f.grid.Query(broad.Between(b.Pos, b.Pos), func(i int32) {
		frame := &s.Bodies[s.Store.Frames[i]]
		stance := s.Store.Stance(frame)
		pos, angle := s.Store.PlaceOn(b, frame.ID, &stance)
		// A moving frame takes in no other, and a tilemap only if it holds all of it.
		fits := !frame.Movable() || sb.Flags&step.CarriesFrame == 0 && (!b.HasTiles() || frame.FrameHoldsAll(b.Compound.BoundsAt(shape.RotOf(angle)).Add(pos)))
		if frame != b && frame.FrameHolds(pos) && fits && (data.Frame == 0 || wins(frame, &s.Bodies[data.Frame])) {
			data.Frame = frame.Slot
		}
	})
	if s.Bodies[data.Frame].Movable() {
		data.Carrier, sb.Flags = data.Frame, sb.Flags|step.Linked
	}
}

// wins reports whether a's frame counts where it overlaps b's: the higher priority, then the smaller, then the older.
func wins(a, b *body.Body) bool {
	first, second := &a.Options().Frame, &b.Options().Frame
	area := func(b *body.Body) float64 { return float64(b.FrameBounds().Size().X * b.FrameBounds().Size().Y) }
	return cmp.Or(cmp.Compare(second.Priority, first.Priority), cmp.Compare(area(a), area(b)), cmp.Compare(a.ID, b.ID)) < 0
}

// Attach gives each welded group its parent, loads the ships with their passengers, and makes velocities relative.
func (f *Frames) Attach() {
	s := f.s
	for i := int32(1); i < s.Count(); i++ {
		if carrier := s.FrameData[i].Carrier; carrier != 0 && s.SolverBodies[i].Root == i {
			f.setParent(i, s.SolverBodies[s.Store.SolverIndex[carrier]].Root)
		}
	}
	s.Turned = s.HasAngles && (s.AnyWelds || len(s.Store.Frames)+len(s.Store.Mounts) > 0)
	if s.Turned {
		f.place()
	}
	if len(s.Store.Frames) > 0 {
		f.loadShips()
	}
	for i := int32(1); i < s.Count(); i++ {
		sb := &s.SolverBodies[i]
		if s.Turned && sb.Flags&step.Turns != 0 && sb.Root == i {
			f.measureGroup(i)
		}
		if sb.Flags&step.Awake != 0 && sb.Flags&(step.Linked|step.Seated) != 0 {
			s.Vel[i] = f.relativeVel(i)
			s.FrameData[i].FreeVel = s.Vel[i].Sub(f.ownVelChange(i))
		}
	}
}

// setParent does so unless welds have made that a circle.
func (f *Frames) setParent(root, parent int32) {
	for at := parent; at != 0; at = f.s.SolverBodies[at].Parent {
		if at == root {
			return
		}
	}
	f.s.SolverBodies[root].Parent = parent
}

// shipOf returns the first dynamic root that carries a root, or 0.
func shipOf(s *step.Step, root int32) int32 {
	ship, _, _ := s.FirstDynamic(s.SolverBodies[root].Parent, 0)
	return ship
}

func (f *Frames) loadShips() {
	s := f.s
	for i := int32(1); i < s.Count(); i++ {
		root := s.SolverBodies[i].Root
		if s.SolverBodies[root].Flags&(step.Dynamic|step.Linked) != step.Dynamic|step.Linked || shipOf(s, root) == 0 {
			continue
		}
		// The load goes on the very body that carries it, for docking keeps each ship's momentum.
		carrier := s.Store.SolverIndex[s.FrameData[root].Carrier]
		for s.Body(carrier).Kind != body.Dynamic && s.FrameData[carrier].Carrier != 0 {
			carrier = s.Store.SolverIndex[s.FrameData[carrier].Carrier]
		}
		b := s.Body(i)
		s.FrameData[carrier].PassengerMass += b.Mass
		if s.SolverBodies[i].Flags&step.Seated != 0 {
			arm := s.Between(carrier, i)
			s.Placements[carrier].PassengerInertia += float64(b.Mass * arm.Dot(arm))
		}
	}
}

// carrierVel returns the world velocity of what carries a solver body, and how much of it the game has just added.
func (f *Frames) carrierVel(i int32) (vel, change geom.Vec2) {
	s := f.s
	for slot := s.FrameData[i].Carrier; slot != 0; slot = s.FrameData[i].Carrier {
		vel, change, i = vel.Add(s.Bodies[slot].Vel), change.Add(s.Store.Cold[slot].VelChange), s.Store.SolverIndex[slot]
	}
	return vel, change
}

// startVel returns a dynamic solver body's world velocity at the start of the tick. It shares the game's change to its carrier's.
func (f *Frames) startVel(i int32) geom.Vec2 {
	b := f.s.Body(i)
	_, change := f.carrierVel(i)
	return b.Vel.Add(b.WrittenAxes().Zero(change))
}

// ownVelChange returns how the game has just changed a passenger's velocity in its
// ship. That is taken for walking or jumping, which push the ship back.
func (f *Frames) ownVelChange(i int32) geom.Vec2 {
	s := f.s
	b, carrier := s.Body(i), s.FrameData[i].Carrier
	cold := &s.Store.Cold[b.Slot]
	if b.WrittenAxes() == 0 || carrier == 0 || cold.Frame != s.Bodies[carrier].ID {
		return geom.Vec2{}
	}
	if s.SolverBodies[i].Flags&step.Seated != 0 {
		return s.Placements[i].Vel.Sub(s.Store.Seat(b).Vel)
	}
	_, change := f.carrierVel(i)
	return (^b.WrittenAxes()).Zero(cold.VelChange.Sub(change))
}

// relativeVel returns a dynamic root's velocity in its parent, from the momentum of its welded group:
//
//	v = v₀ + Σ (vᵢ − v₀)·mᵢ/M − v(carrier)
func (f *Frames) relativeVel(root int32) geom.Vec2 {
	s := f.s
	mass, _ := s.UpdateMass(root, true)
	own := f.MemberVel(root)
	vel := own
	for i := s.SolverBodies[root].NextWelded; i != 0; i = s.SolverBodies[i].NextWelded {
		vel = vel.Add(f.MemberVel(i).Sub(own).Scale(s.LoadedMass(i) / mass))
	}
	if s.SolverBodies[root].Flags&step.Seated != 0 {
		return vel
	}
	carried, _ := f.carrierVel(root)
	return vel.Sub(carried)
}
