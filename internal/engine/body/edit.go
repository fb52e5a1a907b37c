package body

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// Input is all that a game says about a body.
type Input struct {
	Pos, Vel    geom.Vec2
	Angle, Spin float64
	Collider    shape.Collider
	Options
}

// Editor applies the game's writes to a Store. What they do to other bodies waits
// for Commit, so that their order does not matter. Its own fields are scratch.
type Editor struct {
	Store *Store

	regions   []geom.Rect // whose sleepers must wake
	jointEnds []ID        // bodies whose joints or mounts have changed
	teleports []teleport
	placed    map[ID]teleport // the same, by id
	carried   []Slot
	recentred []recentring
	refitted  []Slot // whose hulls have followed their tiles
	toWake    []Slot
	grid      broad.Grid // of the regions
}

// OnGrid returns the place of a body whose Pos is pos.
func OnGrid(pos geom.Vec2) geom.Vec2 {
	if !exact.Within(pos, exact.MaxPos) {
		return pos
	}
	return exact.RoundVec(pos)
}

// Set replaces what the game says about a body.
func (e *Editor) Set(slot Slot, in *Input) {
	s := e.Store
	b, cold := &s.Bodies[slot], &s.Cold[slot]
	old, pos := b.options, OnGrid(in.Pos)
	rotation := s.Rotation(b)
	in.Posed = old.Posed && in.Components&HasAngle == 0 && in.Components&Placed != 0
	if in.Posed { // the game has no say in these
		in.Angle = rotation.Angle
	}
	if in.Components&HasSpin == 0 && (in.Posed || in.Components&HasAngle != 0 && rotation.Seat.On != 0) {
		in.Spin = rotation.Spin
	}
	turned, before := in.Angle != rotation.Angle, s.Stance(b)
	reshaped := pos != b.Pos || turned || in.Collider != b.Collider || in.seenByNeighbours() != old.seenByNeighbours()
	retiled, oldTiled, oldSpin := b.Kind != Inactive && in.Tilemap.Hash() != old.Tilemap.Hash(), tiled{}, rotation.Spin
	if retiled {
		oldTiled = e.tiled(b)
	}
	if retiled && !reshaped {
		e.wakeAroundTiles(b, in.Tilemap)
	}
	if reshaped && (old.Mount != 0 || in.Mount != 0) {
		e.jointEnds = append(e.jointEnds, old.Mount, in.Mount)
	}
	oldKind, oldVel, oldExtent, shift := b.Kind, b.Vel, e.extent(b), pos.Sub(b.Pos)
	wasFrozen, oldHeld := b.Frozen(), cold.Held
	oldJoint, oldSettings, jointWorked := old.Joint, old.JointSettings, s.JointWorks(slot)

	b.Pos, b.Vel, b.Flags, b.RestTicks = pos, in.Vel, b.Flags&^Asleep, 0
	s.Definitions.Assign(b, s.Definitions.Acquire(&in.Collider, &in.Options))
	rotation.Angle, rotation.Spin = in.Angle, in.Spin
	if turned || !shift.IsZero() || !b.Has(HasSpin) && rotation.Seat.On == 0 || !b.Has(HasAngle) {
		rotation.Delta = 0
	}
	if !b.Has(HasAngle) {
		rotation.Seat = Seat{}
	}
	s.setRotation(b, rotation)
	s.Reclassify(slot)
	e.hold(b, wasFrozen && b.Kind == oldKind, oldVel, oldSpin)
	if b.Kind != oldKind && s.Poses != nil {
		s.Sit(b, &Seat{})
		s.SetPosed(b, false)
	}

	switched := jointWorked != s.JointWorks(slot)
	if switched || in.Joint != oldJoint || in.JointSettings != oldSettings {
		e.jointEnds = append(e.jointEnds, oldJoint.A, oldJoint.B, in.Joint.A, in.Joint.B)
	}
	// A joint that is only adjusted, as a winch or a motor is on every tick, keeps its warm start.
	if switched || in.Joint.A != oldJoint.A || in.Joint.B != oldJoint.B || in.Joint.Kind != oldJoint.Kind {
		s.setJointState(slot, &JointState{})
	}
	if b.Kind != oldKind || reshaped {
		if oldKind != Inactive {
			e.wakeNeighbours(b.ID, oldExtent)
		}
		if b.Kind != Inactive {
			e.wakeNeighbours(b.ID, e.extent(b))
		}
	}
	switch {
	case b.Kind != oldKind: // it starts afresh, and inherits nothing
		b.Flags, s.Last[slot].Delta, cold.VelChange, cold.Frame = b.Flags|WroteVelX|WroteVelY, geom.Vec2{}, geom.Vec2{}, 0
		if oldKind == Inactive || turned || !shift.IsZero() {
			e.teleports = append(e.teleports, teleport{b.ID, oldKind != Inactive && b.Kind != Inactive, before})
		}
	case b.Kind != Inactive:
		e.recordVelChange(b, oldVel)
		if turned || !shift.IsZero() {
			s.Last[slot].Delta, e.teleports = geom.Vec2{}, append(e.teleports, teleport{b.ID, true, before})
		}
		if !shift.IsZero() && b.Vel != oldVel {
			cold.Frame = 0 // it has been put down anew, and did not push off from its ship
		}
		if retiled {
			e.followTiles(b, &oldTiled)
		}
		if retiled && !turned && b.Vel == oldVel && (in.Spin == oldSpin || wasFrozen && b.Frozen() && cold.Held == oldHeld) {
			e.noteRecentring(b, &oldTiled)
		}
	}
}

// JointWorks reports whether a body's entity has a joint that is valid, whole and not disabled.
func (s *Store) JointWorks(slot Slot) bool {
	_, found := slices.BinarySearchFunc(s.Joints, slot, func(a, b Slot) int { return s.CompareIDs(a, b) })
	return found
}

// SetVel is Set for a change to nothing but the velocity, which games make on every tick.
func (e *Editor) SetVel(slot Slot, vel geom.Vec2) {
	b := &e.Store.Bodies[slot]
	if !b.Movable() || b.Frozen() || !exact.Within(vel, exact.MaxSpeed) || !e.Store.Uses(VelOnlyEdits) {
		e.Set(slot, &Input{b.Pos, vel, e.Store.Rotation(b).Angle, e.Store.ShownSpin(b), b.Collider, b.options.Options})
		return
	}
	oldVel := b.Vel
	b.Vel = vel
	e.recordVelChange(b, oldVel)
	e.Store.Wake(slot)
}

func (e *Editor) recordVelChange(b *Body, old geom.Vec2) {
	if b.Vel.X != old.X {
		b.Flags |= WroteVelX
	}
	if b.Vel.Y != old.Y {
		b.Flags |= WroteVelY
	}
	if b.Vel != old && (b.Kind == Kinematic || b.Flags&Linked != 0 || b.Has(HasFrame)) {
		cold := &e.Store.Cold[b.Slot]
		cold.VelChange, b.Flags = cold.VelChange.Add(b.Vel.Sub(old)), b.Flags|HasPending
	}
}

// WakeAround wakes a body and those around it, at once.
func (e *Editor) WakeAround(slot Slot) {
	if b := &e.Store.Bodies[slot]; b.Present() {
		e.addRegion(e.extent(b))
		e.wakeRegions()
	}
}

func (e *Editor) wakeNeighbours(id ID, extent geom.Rect) {
	e.addRegion(extent)
	if len(e.Store.Joints) > 0 {
		e.jointEnds = append(e.jointEnds, id)
	}
}

func (e *Editor) wakeAroundTiles(b *Body, next tiles.Map) {
	tiles.Diff(b.options.Tilemap, next, func(cell geom.Rect) {
		if inRange(cell) {
			e.addRegion(e.Store.Rot(b).Bounds(cell).Add(b.Pos))
		}
	})
}

func (e *Editor) addRegion(region geom.Rect) {
	e.regions = append(e.regions, region.Grow(exact.Margin))
}

// Commit ends a batch of edits. It returns the bodies that it moved, because their parents were teleported, or gave another velocity.
func (e *Editor) Commit() (carried []Slot) {
	s := e.Store
	for _, slot := range s.removed {
		b := &s.Bodies[slot]
		if b.Kind != Inactive {
			e.wakeNeighbours(b.ID, e.extent(b))
		}
		e.jointEnds = append(e.jointEnds, b.options.Joint.A, b.options.Joint.B, b.options.Mount)
	}
	e.carried = e.carried[:0]
	if len(s.Frames)+len(s.Mounts) > 0 && slices.ContainsFunc(e.teleports, func(t teleport) bool { return t.moved }) {
		e.carryPassengers()
	}
	e.teleports = e.teleports[:0]
	e.wakeJointEnds()
	e.wakeRegions()
	e.wakeAtHulls()
	e.keepPointVels()
	return e.carried
}

// wakeJointEnds wakes the bodies whose joints, or whose partners in a joint, have changed.
func (e *Editor) wakeJointEnds() {
	s, changed := e.Store, slices.DeleteFunc(e.jointEnds, func(id ID) bool { return id == 0 })
	e.jointEnds = changed[:0]
	if len(changed) == 0 {
		return
	}
	slices.Sort(changed)
	among := func(id ID) bool { _, found := slices.BinarySearch(changed, id); return found }
	wake := func(id ID) {
		// Its neighbours too, for a weld can make it immovable, and then it would not wake them.
		if b := s.Find(id); b.Movable() && b.Kind == Dynamic {
			e.addRegion(e.extent(b))
			if b.Asleep() {
				s.Wake(b.Slot)
			}
		}
	}
	for _, id := range changed {
		wake(id)
	}
	for _, slot := range s.Joints {
		if j := &s.Bodies[slot].options.Joint; among(j.A) || among(j.B) {
			wake(j.A)
			wake(j.B)
		}
	}
}

func (e *Editor) wakeRegions() {
	if len(e.regions) == 0 {
		return
	}
	s := e.Store
	for _, region := range e.regions {
		s.Index.Trees[SleeperTree].Query(region, math.MaxUint64, func(slot int32) { e.toWake = append(e.toWake, Slot(slot)) })
		e.wakeListed() // or many regions in one place would each find the same sleepers
	}
	if s.awake.linkedSleepers > 0 { // which are not in that tree
		e.grid.BuildOf(e.regions)
		for _, slot := range s.AwakeSet() {
			b, sleeper := &s.Bodies[slot], &s.Bodies[slot]
			if b.options.Mount != 0 {
				sleeper = s.Base(b) // which may be standing on it
			}
			if sleeper.Is(LinkedSleeper) && b.Present() {
				bounds := e.Store.Bounds(b)
				e.grid.Query(broad.BoxOf(bounds), func(i int32) {
					if e.regions[i].Touches(bounds) {
						e.toWake = append(e.toWake, sleeper.Slot)
					}
				})
			}
		}
	}
	e.wakeListed()
	e.regions = e.regions[:0]
}

func (e *Editor) wakeListed() {
	for _, slot := range e.toWake {
		e.Store.Wake(slot)
	}
	e.toWake = e.toWake[:0]
}
