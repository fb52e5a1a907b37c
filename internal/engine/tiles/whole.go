package tiles

import "math/bits"

// Whole reports whether m's blocking tiles are at most one group. After a few
// edits to a map that was whole, it looks only as far from them as it must.
func (m Map) Whole() bool {
	if m.list == nil {
		return true
	}
	grids := m.list.grids
	_, whole := recall(&m.list.memos.whole, grids, func(old *memo[struct{}], c Cell) bool { return isBypassed(old.grids, grids, c) })
	if !whole && len(m.Groups().Bounds) <= 1 {
		whole = true
		m.list.memos.whole.Store(&memo[struct{}]{grids: grids})
	}
	return whole
}

// isBypassed reports whether the tiles in and around the patch of changed cells that holds c are still joined. If that is so of
// every patch, any path between two tiles can go round the patches that it crossed, and a map that was whole still is.
func isBypassed(before, after []*Grid, c Cell) bool {
	g, col, row := after[c.Grid], int(c.Col), int(c.Row)
	for i := range after {
		bridges := false
		if i != int(c.Grid) {
			before[i].Beside(g.CellBounds(col, row), func(int, int) { bridges = true })
			after[i].Beside(g.CellBounds(col, row), func(int, int) { bridges = true })
		}
		if bridges {
			return false
		}
	}
	const widen = 3 // so that the smaller windows add little to the cost of the one that decides
	for reach := 1; ; reach = widen*reach + 1 {
		window := Span{max(col-reach, -1), max(row-reach, -1), min(col+reach, g.Cols) + 1, min(row+reach, g.Rows) + 1}
		if isBypassedWithin(window, before[c.Grid], g, col, row) {
			return true
		}
		if window == (Span{-1, -1, g.Cols + 1, g.Rows + 1}) {
			return false
		}
	}
}

func isBypassedWithin(window Span, before, after *Grid, col, row int) bool {
	var room [4][32]uint64
	cols, rows := window.Right-window.Left, window.Bottom-window.Top
	blocking, changed := newBitmap(cols, rows, room[0][:]), newBitmap(cols, rows, room[1][:])
	patch, joined := newBitmap(cols, rows, room[2][:]), newBitmap(cols, rows, room[3][:])
	blocking.addBlocking(after, window.Left, window.Top)
	changed.addBlocking(before, window.Left, window.Top)
	for i := range changed.words {
		changed.words[i] ^= blocking.words[i]
	}
	patch.flood(&changed, col-window.Left, row-window.Top)

	flooded, anchored := false, false
	for i, word := range patch.words {
		for ; word != 0; word &= word - 1 {
			x, y := i%patch.stride*64+bits.TrailingZeros64(word), i/patch.stride
			if x == 0 || y == 0 || x == cols-1 || y == rows-1 {
				return false // the patch may go on
			}
			for _, at := range [...][2]int{{x, y}, {x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}} {
				if !blocking.has(at[0], at[1]) {
					continue
				}
				if !flooded {
					joined.flood(&blocking, at[0], at[1])
				}
				if !joined.has(at[0], at[1]) {
					return false
				}
				flooded, anchored = true, anchored || !changed.has(at[0], at[1])
			}
		}
	}
	return anchored
}
