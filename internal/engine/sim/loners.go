package sim

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Most bodies of a large, thinly filled world touch nothing on most ticks. Such
// a loner needs no mover: one pass gives the broadphase its box, and another
// moves it. So the movers are few, and what the solver reads of them stays in the cache.
//
// Only a common body can be a loner. It becomes a mover when it turns out to
// need one, and a mover with no pair ends the tick exactly as a loner would.

// What World.moverAt holds for a body on the roster that has no mover.
const (
	alone   = -1 - iota // nor needs one, so far
	wanted              // it gets one after the broadphase
	unusual             // it gets one before, since its bounds depend on that
)

// lonerSpeed, in px/s, keeps a loner's box within broad.Extent.
const lonerSpeed = exact.MaxSpeed / 2

// fallen returns a common body's velocity over the tick.
func (b *Body) fallen(fall geom.Vec2) geom.Vec2 { return b.Vel.Add(fall.Scale(b.options.GravityScale)) }

// sweptAlong returns the ends, on one axis, of a body's padded bounds over a move.
func sweptAlong(pos, half, move float64) (low, high float64) {
	move = float64(0.5 * move)
	middle, reach := pos+move, half+exact.Margin+math.Abs(move)
	return middle - reach, middle + reach
}

// sweptBounds returns the bounds over the tick of any body on the roster.
func (w *World) sweptBounds(slot Slot) (r geom.Rect) {
	if m := w.moverAt[slot]; m > 0 && int(m) < len(w.bounds) {
		return w.bounds[m]
	}
	b := &w.Bodies[slot]
	half, _ := b.Collider.PrimitiveSize()
	move := exact.RoundVec(b.fallen(w.fall).Scale(w.dt))
	r.Min.X, r.Max.X = sweptAlong(b.Pos.X, half.X, move.X)
	r.Min.Y, r.Max.Y = sweptAlong(b.Pos.Y, half.Y, move.Y)
	return r
}

type survey World

// Do gives each common body its box, and says of every body whether it needs a mover.
//
// Like the other loops over all bodies it makes no call, not even to append.
// Go keeps nothing in registers across one, however rare, which doubles the work.
func (w *survey) Do(share, of int) {
	from, to := parallel.Split(len(w.roster.slots), share, of)
	bodies, fall, dt, found := w.Bodies, w.fall, w.dt, &w.workers[share].anyUnusual
	boxes, moverAt := w.tracker.Boxes[:len(bodies)], w.moverAt[:len(bodies)]
	drowsy := 2 * exact.RestSpeed * exact.RestSpeed // squared
	if *found = false; w.Config.NoSleep {
		drowsy = -1
	}
	for _, slot := range w.roster.slots[from:to] {
		b := &bodies[slot]
		if b.is(coasting) {
			moverAt[slot] = alone
			continue
		}
		vel := b.fallen(fall)
		if !b.is(common) || b.Flags&(Asleep|Gone|Nudged|Linked|Outside) != 0 || !exact.WellWithin(vel, lonerSpeed) {
			moverAt[slot], *found = unusual, true
			continue
		}
		half, _ := b.Collider.PrimitiveSize()
		left, right := sweptAlong(b.Pos.X, half.X, exact.Round(float64(vel.X*dt)))
		top, bottom := sweptAlong(b.Pos.Y, half.Y, exact.Round(float64(vel.Y*dt)))
		box := broad.Between(geom.V(left, top), geom.V(right, bottom))
		if boxes[slot] = box; vel.Dot(vel) > drowsy && b.Rest == 0 && w.field.Holds(box) {
			moverAt[slot] = alone + (wanted-alone)*int32(branchless.Count(b.is(hasTouches)))
		} else {
			moverAt[slot] = wanted
		}
	}
}

// coastBatch is how many bodies coast at a time, so that the others among them are still in the nearest cache.
const coastBatch = 128

// coast moves the bodies that are coasting, and boxes them for the next tick. It returns the
// others, and those that the checksum's journal lacks, each of the latter negated.
//
// A loner starts to coast when a tick leaves its velocity as it was, and stops
// when anything is noted of it, or pushes it. Until then every tick is the same to it.
//
//go:noinline
func (w *World) coast(room, slots []Slot) []Slot {
	bodies, dt, field, found := w.Bodies, w.dt, w.field, 0
	boxes := w.tracker.Boxes[:len(bodies)]
	for _, slot := range slots {
		b := &bodies[slot]
		if !b.is(coasting) {
			room[found], found = slot, found+1
			continue
		}
		half, _ := b.Collider.PrimitiveSize()
		move := exact.RoundVec(b.Vel.Scale(dt))
		pos := b.Pos.Add(move)
		left, right := sweptAlong(pos.X, half.X, move.X)
		top, bottom := sweptAlong(pos.Y, half.Y, move.Y)
		box := broad.Between(geom.V(left, top), geom.V(right, bottom))
		if b.Pos, boxes[slot] = pos, box; !field.Holds(box) {
			b.marks &^= coasting
		}
		if !b.is(1 << ChecksumJournal) {
			room[found], found = -slot, found+1
		}
	}
	return room[:found]
}

// coastOne is coast for a body that the checksum's journal lists.
func (w *World) coastOne(b *Body) { w.coast(nil, []Slot{b.slot}) }

// mayBeInZone is false for a body that is in no frame, and was in none on the last tick.
func (w *World) mayBeInZone(b *Body) bool {
	return w.zones.all.Contains(b.Pos) || b.is(hasCarried) && w.Extras[b.slot].Zone != 0
}

// want asks for a mover for a body on the roster, unless it has one.
func want(moverAt []int32, slot int32) {
	at := moverAt[slot]
	if at == alone {
		at = wanted
	}
	moverAt[slot] = at
}

// enlistWanted gives the wanted bodies their movers, and lists all movers in the order of ids.
func (w *World) enlistWanted() {
	w.order = notAlone(resized(w.order, len(w.roster.slots)), w.roster.slots, w.moverAt)
	next := int32(len(w.movers))
	w.setMovers(len(w.order) + 1)
	order, movers, moverAt := w.order, w.movers, w.moverAt
	for i, slot := range order {
		if order[i] = moverAt[slot]; order[i] == wanted {
			order[i], moverAt[slot], movers[next].slot = next, next, Slot(slot)
			next++
		}
	}
	w.share(len(w.movers)-len(w.bounds), (*gatherCommon)(w))
}

//go:noinline
func notAlone(room []int32, slots []Slot, moverAt []int32) []int32 {
	count := 0
	for _, slot := range slots {
		// Each is written, and kept only if it counts: a branch here could not be predicted.
		room[count] = int32(slot)
		count += branchless.Count(moverAt[slot] != alone)
	}
	return room[:count]
}

type gatherCommon World

func (w *gatherCommon) Do(share, of int) {
	first := len(w.bounds)
	from, to := parallel.Split(len(w.movers)-first, share, of)
	(*World)(w).gatherCommon(first+from, first+to)
}

// enlistLate gives a loner a mover in the middle of the tick.
func (w *World) enlistLate(slot Slot) {
	m := len(w.movers)
	w.setMovers(m + 1)
	w.moverAt[slot], w.movers[m].slot = int32(m), slot
	w.gatherCommon(m, m+1)
	w.solver.AddNode()
}

// gatherCommon does for some movers, whose slots are set, what Integrate and Bounds did for the unusual ones.
//
// Here and in the other hot loops, structs are filled field by field: Go builds
// a literal on the stack and then copies it, which stalls the processor.
func (w *World) gatherCommon(from, to int) {
	movers, bodies, fall, dt := w.movers[from:to], w.Bodies, w.fall, w.dt
	vels, moves, invMasses := w.vel[from:to], w.move[from:to], w.invMass[from:to]
	for i := range movers {
		mv := &movers[i]
		b := &bodies[mv.slot]
		vel := b.fallen(fall)
		vels[i], moves[i], invMasses[i] = vel, exact.RoundVec(vel.Scale(dt)), geom.V(1/b.mass, 1/b.mass)
		*mv = mover{}
		mv.id, mv.slot, mv.root, mv.rank = b.ID, b.slot, int32(from+i), plainRank
		mv.flags = free | awake | falls | bare | touched*moverFlags(branchless.Count(b.is(hasTouches))) | wasCoasting*moverFlags(branchless.Count(b.is(coasting)))
	}
	if w.tied {
		clear(w.ties[from:to])
	}
}
