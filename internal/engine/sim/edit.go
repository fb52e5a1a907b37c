package sim

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Def is all that a game says about a body.
type Def struct {
	Pos, Vel geom.Vec2
	Collider shape.Collider
	Options
}

// edits collects what a batch of edits does to other bodies. Commit applies it
// all at once, so that the order of the edits does not matter.
type edits struct {
	regions   []geom.Rect // whose sleepers must wake
	joined    []ID        // bodies whose joints or mounts have changed
	teleports []teleport
	shifts    map[ID]geom.Vec2 // the same, by id
	carried   []Slot
	grid      broad.Grid
}

// OnGrid returns the place of a body whose Pos is pos.
func OnGrid(pos geom.Vec2) geom.Vec2 {
	if !exact.Within(pos, exact.MaxPos) {
		return pos
	}
	return exact.RoundVec(pos)
}

// Set replaces what the game says about a body. Call Commit after a batch of them.
func (w *World) Set(slot Slot, def *Def) {
	b := &w.Bodies[slot]
	old, pos, was := b.options, OnGrid(def.Pos), b.Kind
	reshaped := pos != b.Pos || def.Collider != b.Collider || def.surface() != old.surface()
	stood := b.extent()
	if was != Inert && !reshaped && def.Tilemap != old.Tilemap {
		w.disturbTiles(b, def.Tilemap)
	}
	joint, worked := old.Joint, w.jointWorks(slot)
	if old.Mount|def.Mount != 0 && reshaped {
		w.edits.joined = append(w.edits.joined, old.Mount, def.Mount)
	}
	shift, before := pos.Sub(b.Pos), b.Vel
	b.Pos, b.Vel = pos, def.Vel
	w.rebuild(b, w.builds.acquire(&def.Collider, &def.Options))
	b.Flags, b.Rest = b.Flags&^Asleep, 0
	w.file(slot)
	if def.Joint != joint || worked != w.jointWorks(slot) {
		w.edits.joined = append(w.edits.joined, joint.A, joint.B, def.Joint.A, def.Joint.B)
		w.Extras[slot].Tension = 0
	}
	if b.Kind != was || reshaped {
		if was != Inert {
			w.disturbAround(b.ID, stood)
		}
		if b.Kind != Inert {
			w.disturbAround(b.ID, b.extent())
		}
	}
	switch e := &w.Extras[slot]; {
	case b.Kind != was:
		b.Flags, w.trails[slot].moved, e.Thrust, e.Zone = b.Flags|WroteX|WroteY, geom.Vec2{}, geom.Vec2{}, 0
		if was == Inert || !shift.IsZero() {
			w.edits.teleports = append(w.edits.teleports, teleport{id: b.ID})
		}
	case b.Kind != Inert:
		w.noteVel(slot, before)
		if !shift.IsZero() {
			if w.trails[slot].moved = (geom.Vec2{}); b.Vel != before {
				e.Zone = 0 // it has been put down anew, and did not push off from its ship
			}
			w.edits.teleports = append(w.edits.teleports, teleport{b.ID, shift})
		}
	}
}

func (w *World) jointWorks(slot Slot) bool {
	_, found := slices.BinarySearchFunc(w.joints, slot, w.byID)
	return found
}

// SetVel is Set for a change to nothing but the velocity, which games make on every tick.
func (w *World) SetVel(slot Slot, vel geom.Vec2) {
	b := &w.Bodies[slot]
	if !b.movable() || !exact.Within(vel, exact.MaxSpeed) {
		w.Set(slot, &Def{b.Pos, vel, b.Collider, b.options.Options})
		return
	}
	before := b.Vel
	b.Vel = vel
	w.noteVel(slot, before)
	w.Wake(slot)
}

func (w *World) noteVel(slot Slot, before geom.Vec2) {
	b := &w.Bodies[slot]
	if b.Vel == before {
		return
	}
	if b.Vel.X != before.X {
		b.Flags |= WroteX
	}
	if b.Vel.Y != before.Y {
		b.Flags |= WroteY
	}
	if b.Kind == Kinematic || b.Flags&Linked != 0 || b.has(HasFrame) {
		e := &w.Extras[slot]
		e.Thrust, b.Flags = e.Thrust.Add(b.Vel.Sub(before)), b.Flags|Nudged
	}
}

// teleport is a body that the game has placed. A new one has no shift.
type teleport struct {
	id    ID
	shift geom.Vec2
}

// Remove takes a body out. It keeps its slot until the next tick has ended its contacts.
func (w *World) Remove(slot Slot) {
	w.Bodies[slot].Flags |= Gone
	w.gone = append(w.gone, slot)
	w.file(slot)
}

// Push adds to a body's impulse and step for the next tick.
func (w *World) Push(slot Slot, impulse, step geom.Vec2) {
	if impulse.IsZero() && step.IsZero() {
		return
	}
	e := &w.Extras[slot]
	e.Impulse, e.Step = e.Impulse.Add(impulse), e.Step.Add(step)
	w.Bodies[slot].Flags |= Nudged
	w.Wake(slot)
}

// Drop lets a body through the one-way surfaces that it touches, on the next tick.
func (w *World) Drop(slot Slot) {
	w.Bodies[slot].Flags |= Dropping
	w.Wake(slot)
}

// Wake wakes a body, and starts its time at rest again.
func (w *World) Wake(slot Slot) {
	b := &w.Bodies[slot]
	b.Rest = 0
	if b.asleep() || !b.is(listed) && b.Flags&(Nudged|Dropping) != 0 {
		b.Flags &^= Asleep
		w.place(slot)
	}
	w.note(slot)
}
