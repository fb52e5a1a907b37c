package tiles

import "slices"

// Whole reports whether m's blocking tiles are at most one group. After a few
// edits to a map that was whole, it looks only as far from them as it must.
func (m Map) Whole() bool {
	if m.list == nil {
		return true
	}
	grids := m.list.grids
	_, whole := recall(&m.list.memos.whole, grids, func(old *memo[struct{}], flipped []Cell) bool { return staysWhole(old.grids, grids, flipped) })
	if !whole && len(m.Groups().Bounds) <= 1 {
		whole = true
		m.list.memos.whole.Store(&memo[struct{}]{grids: grids})
	}
	return whole
}

// staysWhole reports whether it is plain that some changes leave a whole map so: if each patch of new
// tiles touches an old one, and the tiles around each hole are still joined. Any path can then go round the holes.
func staysWhole(before, after []*Grid, flipped []Cell) bool {
	if slices.ContainsFunc(flipped, func(c Cell) bool { return bridges(before, c) || bridges(after, c) }) {
		return false
	}
	for len(flipped) > 0 {
		first := flipped[0]
		g, size := after[first.Grid], 1
		added := first.blocksIn(g)
		for i := 0; i < size; i++ { // the patch is gathered at the front
			for j := size; j < len(flipped); j++ {
				if flipped[j].isBeside(flipped[i]) && flipped[j].blocksIn(g) == added {
					flipped[size], flipped[j] = flipped[j], flipped[size]
					size++
				}
			}
		}
		var room [8]face
		if added && len(facesAround(room[:0], before[first.Grid], flipped[:size])) == 0 || !added && !onOneOutline(g, facesAround(room[:0], g, flipped[:size])) {
			return false
		}
		flipped = flipped[size:]
	}
	return true
}

func (c Cell) blocksIn(g *Grid) bool { return g.Blocks(int(c.Col), int(c.Row)) }

func (c Cell) isBeside(other Cell) bool {
	x, y := int(c.Col-other.Col), int(c.Row-other.Row)
	return c.Grid == other.Grid && max(x, -x)+max(y, -y) == 1
}

// bridges reports whether a cell touches a tile of another grid.
func bridges(grids []*Grid, c Cell) (found bool) {
	for i, g := range grids {
		if i != int(c.Grid) {
			g.Beside(grids[c.Grid].CellBounds(int(c.Col), int(c.Row)), func(int, int) { found = true })
		}
	}
	return found
}

// face is a side of a blocking cell that looks on an open one, which is a step of (x, y) away.
type face struct{ col, row, x, y int }

// facesAround appends the faces that look on a patch of open cells.
func facesAround(dst []face, g *Grid, patch []Cell) []face {
	for _, c := range patch {
		for _, step := range [...][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			if f := (face{int(c.Col) - step[0], int(c.Row) - step[1], step[0], step[1]}); g.Blocks(f.col, f.row) {
				dst = append(dst, f)
			}
		}
	}
	return dst
}

// next returns the face that follows f along the outline of its group: clockwise if way is 1, and otherwise -1.
func (f face) next(g *Grid, way int) face {
	x, y := -f.y*way, f.x*way
	switch {
	case !g.Blocks(f.col+x, f.row+y):
		return face{f.col, f.row, x, y}
	case !g.Blocks(f.col+x+f.x, f.row+y+f.y):
		return face{f.col + x, f.row + y, f.x, f.y}
	}
	return face{f.col + x + f.x, f.row + y + f.y, -x, -y}
}

// onOneOutline reports whether the faces around a hole are all of one group. It follows the wall from the
// first, both ways at once, so it goes round the rooms beside the hole before it goes round the ship.
func onOneOutline(g *Grid, faces []face) bool {
	if len(faces) == 0 {
		return true
	}
	left, ahead, behind := len(faces)-1, faces[0], faces[0]
	for left > 0 {
		ahead = ahead.next(g, 1)
		if ahead == behind {
			return false
		}
		if slices.Contains(faces, ahead) {
			left--
		}
		behind = behind.next(g, -1)
		if ahead == behind {
			break
		}
		if slices.Contains(faces, behind) {
			left--
		}
	}
	return left == 0
}
