package body

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// Rooms is the setting of a frame that has the shape of its tilemap's rooms.
type Rooms struct{ Hatch float64 }

func (o *Options) hasRooms() bool {
	return o.Components&(HasFrame|HasRooms) == HasFrame|HasRooms && o.Tilemap.Grids() != nil
}

// frameBounds returns the rectangle that holds the frame. One of rooms needs no area of its own.
func (o *Options) frameBounds() geom.Rect {
	if o.hasRooms() && !hasArea(o.Frame.Area) {
		return o.Tilemap.Bounds()
	}
	return o.Frame.Area
}

func hasArea(r geom.Rect) bool { return r.Size().X > 0 && r.Size().Y > 0 }

// FrameBounds returns the rectangle that holds the body's frame, from its origin and in its axes.
func (d *Definition) FrameBounds() geom.Rect { return d.options.frameBounds }

// FrameHolds reports whether a point, from a present body's origin and in its axes, is in its frame.
func (b *Body) FrameHolds(local geom.Vec2) bool {
	return b.options.frameBounds.Contains(local) && (b.options.rooms == nil || b.options.rooms.Holds(local))
}

// FrameHoldsAll is FrameHolds for all of a rectangle.
func (b *Body) FrameHoldsAll(local geom.Rect) bool {
	return exact.Holds(b.options.frameBounds, local) && (b.options.rooms == nil || b.options.rooms.HoldsAll(local))
}

// fittedHull returns the boxes that follow the tiles, or the zero Collider.
func (o *Options) fittedHull() shape.Collider {
	if !o.FittedHull {
		return shape.Collider{}
	}
	return o.Tilemap.Hull()
}

// FullCollider returns a present body's collider, and after its parts those of any fitted hull.
func (d *Definition) FullCollider() shape.Collider {
	hull := d.options.fittedHull()
	switch {
	case hull == shape.Collider{}:
		return d.Collider
	case d.Collider == shape.Collider{}:
		return hull
	}
	return shape.NewCollider(slices.AppendSeq(slices.Collect(d.Collider.Parts()), hull.Parts())...)
}

// tiled is what follows from a present body's tiles.
type tiled struct {
	rooms  *tiles.Rooms
	hull   shape.Collider
	center geom.Vec2 // of mass, from the origin, in the world's axes
}

func (e *Editor) tiled(b *Body) tiled {
	return tiled{b.options.rooms, b.options.fittedHull(), e.Store.Center(b)}
}

// followTiles wakes what an edit of a present body's tiles affects at a distance, through its rooms or its hull.
func (e *Editor) followTiles(b *Body, before *tiled) {
	if rooms := b.options.rooms; rooms != nil && before.rooms != nil {
		rooms.Diff(before.rooms, func(cells geom.Rect) { e.addRegion(e.Store.Rot(b).Bounds(cells).Add(b.Pos)) })
	}
	if before.hull != b.options.fittedHull() {
		e.refitted = append(e.refitted, b.Slot)
	}
}

// recentring is a turning body whose centre of mass an edit of its tiles has moved.
type recentring struct {
	slot Slot
	by   geom.Vec2
}

func (e *Editor) noteRecentring(b *Body, before *tiled) {
	if b.Has(HasSpin) && b.Has(HasVel) && b.options.Mount == 0 {
		e.recentred = append(e.recentred, recentring{b.Slot, e.Store.Center(b).Sub(before.center)})
	}
}

// keepPointVels lets the tiles of those bodies go on as they were: Δv = ω × d. It adds them to those whose components must be written.
func (e *Editor) keepPointVels() {
	s := e.Store
	for _, r := range e.recentred {
		b, pose := &s.Bodies[r.slot], &s.Poses[r.slot]
		b.Vel = b.Vel.Add(r.by.Perp().Scale(pose.Spin))
		if pose.Seat.On != 0 {
			pose.Seat.Vel = pose.Seat.Vel.Add(s.Axes(b).Unapply(r.by.Perp()).Scale(pose.Seat.Spin))
		}
		if held := &s.Cold[r.slot].Held; b.Frozen() {
			held.Vel = held.Vel.Add(r.by.Perp().Scale(held.Spin))
			held.LocalVel = held.LocalVel.Add(s.Axes(b).Unapply(r.by.Perp()).Scale(held.LocalSpin))
		}
		e.carried = append(e.carried, r.slot)
	}
	e.recentred = e.recentred[:0]
}

// wakeAtHulls wakes the tilemaps that may have been resting on a hull that has changed. Nothing else meets one.
func (e *Editor) wakeAtHulls() {
	s := e.Store
	for _, refitted := range e.refitted {
		bounds := s.Bounds(&s.Bodies[refitted]).Grow(exact.Margin)
		consider := func(slot Slot) {
			if b := &s.Bodies[slot]; b.Asleep() && b.Present() && b.HasTiles() && s.Bounds(b).Touches(bounds) {
				e.toWake = append(e.toWake, slot)
			}
		}
		s.Index.Trees[SleeperTree].Query(bounds, math.MaxUint64, func(slot int32) { consider(Slot(slot)) })
		for _, slot := range s.AwakeSet() {
			consider(slot)
		}
	}
	e.wakeListed()
	e.refitted = e.refitted[:0]
}
