package sim

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// Disturb wakes a body and those around it.
func (w *World) Disturb(slot Slot) {
	if b := &w.Bodies[slot]; b.Present() {
		w.disturb(b.extent())
		w.wakeRegions()
	}
}

// extent returns the bounds of a body and of its frame.
func (b *Body) extent() geom.Rect {
	if b.has(HasFrame) {
		return b.Bounds().Union(b.options.Frame.Area.Add(b.Pos))
	}
	return b.Bounds()
}

func (w *World) disturbAround(id ID, extent geom.Rect) {
	w.disturb(extent)
	if len(w.joints) > 0 {
		w.edits.joined = append(w.edits.joined, id)
	}
}

func (w *World) disturbTiles(b *Body, next tiles.Map) {
	tiles.Diff(b.options.Tilemap, next, func(cell geom.Rect) {
		if inRange(cell) {
			w.disturb(cell.Add(b.Pos))
		}
	})
}

func (w *World) disturb(region geom.Rect) {
	w.edits.regions = append(w.edits.regions, region.Grow(exact.Margin))
}

// Commit ends a batch of edits. It returns the bodies that it moved, because
// what carries them was teleported.
func (w *World) Commit() (carried []Slot) {
	e := &w.edits
	for _, slot := range w.gone {
		b := &w.Bodies[slot]
		if b.Kind != Inert {
			w.disturbAround(b.ID, b.extent())
		}
		e.joined = append(e.joined, b.options.Joint.A, b.options.Joint.B, b.options.Mount)
	}
	e.carried = e.carried[:0]
	if len(w.frames)+len(w.mounts) > 0 && slices.ContainsFunc(e.teleports, func(t teleport) bool { return !t.shift.IsZero() }) {
		w.carryPassengers()
	}
	e.teleports = e.teleports[:0]
	w.wakeJoined()
	w.wakeRegions()
	return e.carried
}

// carryPassengers moves what is in or mounted on a teleported body, unless it was teleported itself.
func (w *World) carryPassengers() {
	e := &w.edits
	if clear(e.shifts); e.shifts == nil {
		e.shifts = map[ID]geom.Vec2{}
	}
	for _, t := range e.teleports {
		e.shifts[t.id] = t.shift
	}
	// Each pass reaches one link further down a chain: ship, zone, crew, what the crew holds.
	for count := -1; count != len(e.carried); {
		count = len(e.carried)
		for _, slot := range w.Roster() {
			b := &w.Bodies[slot]
			carrier := w.MountOf(b)
			if b.Kind == Dynamic && b.Flags&Linked != 0 {
				carrier = w.ZoneOf(slot)
			}
			if carrier == nil || !b.movable() || b.Kind == Dynamic && !carrier.movable() {
				continue
			}
			if _, placed := e.shifts[b.ID]; !placed && !e.shifts[carrier.ID].IsZero() {
				e.shifts[b.ID], e.carried = e.shifts[carrier.ID], append(e.carried, slot)
				w.Set(slot, &Def{b.Pos.Add(e.shifts[b.ID]), b.Vel, b.Collider, b.options.Options})
			}
		}
	}
}

// wakeJoined wakes the bodies whose joints, or whose partners in a joint, have changed.
func (w *World) wakeJoined() {
	e := &w.edits
	changed := e.joined[:0]
	for _, id := range e.joined {
		if id != 0 {
			changed = append(changed, id)
		}
	}
	e.joined = changed[:0]
	if len(changed) == 0 {
		return
	}
	slices.Sort(changed)
	among := func(id ID) bool { _, found := slices.BinarySearch(changed, id); return found }
	wake := func(id ID) {
		// Its neighbours too, for a weld can make it immovable, and then it would not wake them.
		if b := &w.Bodies[w.Find(id)]; b.movable() && b.Kind == Dynamic {
			w.disturb(b.extent())
			if b.asleep() {
				w.Wake(w.Find(id))
			}
		}
	}
	for _, id := range changed {
		wake(id)
	}
	for _, slot := range w.joints {
		if j := &w.Bodies[slot].options.Joint; among(j.A) || among(j.B) {
			wake(j.A)
			wake(j.B)
		}
	}
}

func (w *World) wakeRegions() {
	e := &w.edits
	if len(e.regions) == 0 {
		return
	}
	w.woken = w.woken[:0]
	for _, region := range e.regions {
		w.index.trees[sleeperTree].Query(region, math.MaxUint64, func(slot int32) { w.woken = append(w.woken, Slot(slot)) })
	}
	if w.roster.dozing > 0 {
		e.grid.BuildOf(e.regions)
		for _, slot := range w.Roster() {
			b, sleeper := &w.Bodies[slot], slot
			if b.options.Mount != 0 {
				sleeper = w.Find(b.options.Mount) // which may be standing on it
			}
			if w.Bodies[sleeper].is(dozing) && b.Present() {
				bounds := b.Bounds()
				e.grid.Query(broad.BoxOf(bounds), func(i int32) {
					if e.regions[i].Touches(bounds) {
						w.woken = append(w.woken, sleeper)
					}
				})
			}
		}
	}
	for _, slot := range w.woken {
		w.Wake(slot)
	}
	e.regions = e.regions[:0]
}
