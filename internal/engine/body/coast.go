package body

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
)

// SweptInterval returns the ends, on one axis, of a primitive's padded bounds over a tick.
func SweptInterval(pos, half, delta float64) (low, high float64) {
	delta = float64(0.5 * delta)
	middle, reach := pos+delta, half+exact.Margin+math.Abs(delta)
	return middle - reach, middle + reach
}

// Coast moves by one tick those of some bodies that are at constant velocity, and sweeps their boxes
// over the next. It returns the other bodies, and, negated, those that the caller must still MarkMoved.
// They are written into room, since an append would be a call. That may be nil if it would stay empty.
//
// A contact-free body gets the mark ConstantVel when a tick leaves its velocity as it was, and
// loses it when it is marked dirty or gets a constraint. Until then every tick is the same to it.
//
//go:noinline
func (s *Store) Coast(room, slots []Slot) []Slot {
	bodies, dt, inBounds, count := s.Bodies, s.DT, s.InBounds, 0
	boxes := s.SweptBoxes[:len(bodies)]
	for _, slot := range slots {
		b := &bodies[slot]
		if !b.Is(ConstantVel) {
			room[count], count = slot, count+1
			continue
		}
		half, _ := b.Collider.PrimitiveSize()
		delta := exact.RoundVec(b.Vel.Scale(dt))
		pos := b.Pos.Add(delta)
		left, right := SweptInterval(pos.X, half.X, delta.X)
		top, bottom := SweptInterval(pos.Y, half.Y, delta.Y)
		box := broad.Between(geom.V(left, top), geom.V(right, bottom))
		b.Pos, boxes[slot] = pos, box
		if !inBounds.Holds(box) {
			b.Marks &^= ConstantVel
		}
		if !b.Is(DirtyForChecksum) {
			room[count], count = -slot, count+1
		}
	}
	return room[:count]
}
