package tiles

import (
	"math/bits"
	"sync/atomic"

	"github.com/ballast/ballast/internal/engine/shape"
)

// memos is what has been worked out for a map, or for the one that it was edited from. Most edits change
// none of it, which is quick to show. Each answer follows from the tiles alone, so a memo changes no result.
// Worlds on several goroutines may share a map, hence the atomics.
type memos struct {
	whole atomic.Pointer[memo[struct{}]] // the grids were in one piece
	hull  atomic.Pointer[memo[shape.Collider]]
	rooms atomic.Pointer[memo[*Rooms]]
}

type memo[T any] struct {
	grids []*Grid
	value T
}

func (m *memos) inherit(from *memos) {
	m.whole.Store(from.whole.Load())
	m.hull.Store(from.hull.Load())
	m.rooms.Store(from.rooms.Load())
}

// recall returns a memo's value if it holds for some grids: if the cells
// that have begun or ceased to block since then are harmless.
func recall[T any](slot *atomic.Pointer[memo[T]], grids []*Grid, harmless func(old *memo[T], flipped []Cell) bool) (value T, ok bool) {
	old := slot.Load()
	if old == nil {
		return value, false
	}
	if &old.grids[0] == &grids[0] {
		return old.value, true
	}
	flipped, ok := flips(old.grids, grids)
	ok = ok && harmless(old, flipped)
	if ok {
		slot.Store(&memo[T]{grids, old.value})
	}
	return old.value, ok
}

// mostFlips is how many changed cells are worth looking at one by one.
const mostFlips = 128

// Cell names a cell of a map.
type Cell struct{ Grid, Col, Row int32 }

// flips returns the cells that block in only one of two equally long lists of grids.
// It reports false if there are many, or if the grids differ in more than cells.
func flips(before, after []*Grid) (dst []Cell, ok bool) {
	ok = true
	for i, g := range after {
		if before[i].Size != g.Size || before[i].Bounds() != g.Bounds() {
			return nil, false
		}
		diffChunks(before[i], g, func(old, fresh *chunk, left, top int) {
			for y := range chunkSide {
				for differ := old.blocking[y] ^ fresh.blocking[y]; differ != 0 && ok; differ &= differ - 1 {
					ok = len(dst) < mostFlips
					if ok {
						dst = append(dst, Cell{int32(i), int32(left + bits.TrailingZeros16(differ)), int32(top + y)})
					}
				}
			}
		})
	}
	return dst, ok
}
