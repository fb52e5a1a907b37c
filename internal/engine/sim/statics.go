package sim

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/broad"
)

// findNearStatics pairs the bodies on the roster with static ones. Either kind can
// be looked up among the other, with the same result, so it goes the cheaper way.
func (w *World) findNearStatics() {
	w.nearStatics = w.nearStatics[:0]
	found := func(slot Slot, static int32) {
		want(w.moverAt, int32(slot))
		w.nearStatics = append(w.nearStatics, broad.Pair{A: int32(slot), B: static})
	}
	if !w.staticsAreFew() {
		for _, slot := range w.roster.slots {
			w.index.trees[staticTree].Query(w.sweptBounds(slot), math.MaxUint64, func(static int32) { found(slot, static) })
		}
		return
	}
	w.eachStatic(func(static int32) {
		bounds := w.Bodies[static].Bounds()
		w.tracker.Query(broad.BoxOf(bounds), func(slot Slot) {
			if bounds.Touches(w.sweptBounds(slot)) {
				found(slot, static)
			}
		})
	})
}

// staticsAreFew reports whether looking each up in the tracker's grid is the cheaper way. A large one covers many cells.
func (w *World) staticsAreFew() bool {
	const perStatic, perDescent = 256, 32 // in the time that a cell takes
	count := w.index.trees[staticTree].Len()
	left := int64(len(w.roster.slots))*perDescent - int64(count)*perStatic
	if left > 0 {
		w.eachStatic(func(static int32) { left -= int64(w.tracker.QueryCost(broad.BoxOf(w.Bodies[static].Bounds()))) })
	}
	return left > 0
}

func (w *World) eachStatic(visit func(slot int32)) {
	w.index.trees[staticTree].Query(geom.Rect{}.Grow(math.MaxFloat32), math.MaxUint64, visit)
}
