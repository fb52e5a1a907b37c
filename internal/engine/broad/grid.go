// Package broad finds the rectangles that touch: Tracker, on a Grid, for those that
// move on every tick, KDTree for those of them that lie too thick, and Tree for those that mostly stay put. All report exactly the
// touching ones, in an order that callers must not rely on.
package broad

import (
	"math/bits"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
)

// Pair holds the items of two boxes that touch.
type Pair struct{ A, B int32 }

// Grid is rebuilt from scratch by a counting sort: Reset, Add each box, and Build.
//
// Boxes of like size share a level, whose cells are as large as its largest.
// So each is filed under just one cell, that of its top-left corner, and
// whatever touches it is filed in the cells next to that.
type Grid struct {
	added   []entry // in which a key is first a class
	count   [classes]int
	largest [classes]uint32
	levels  []level
	starts  []int32 // of all levels
	entries []entry // likewise
	fullest int32   // the most entries under one key
}

// level hashes cell (x, y) to y·stride + x. Empty space costs nothing, and
// since a row of cells is a run of keys, it is a run of entries too.
type level struct {
	cell         uint32 // in quanta
	perCell      uint64 // 2³² over that, rounded down, so that neighbours are never two cells apart
	stride, mask uint32
	count        int
	starts       []int32 // where each key's entries begin
	entries      []entry
}

type entry struct {
	Box
	item int32
	key  uint32
}

// classes of size: one for each power of two.
const classes = 32

// Reset empties the grid.
func (g *Grid) Reset() {
	if len(g.added) > 0 {
		g.added, g.levels, g.count, g.largest = g.added[:0], g.levels[:0], [classes]int{}, [classes]uint32{}
		g.fullest = 0
	}
}

// Reserve empties the grid, and makes room for some boxes of a few sizes.
func (g *Grid) Reserve(n int) {
	g.Reset()
	g.added, g.entries, g.starts = slices.Grow(g.added, n), slices.Grow(g.entries[:0], n), slices.Grow(g.starts[:0], 4*n+64)
	g.levels = slices.Grow(g.levels, 2)
}

// Add lists a box that searches report as item.
func (g *Grid) Add(box Box, item int32) {
	if box.isNowhere() {
		return
	}
	width, height := box.size()
	size := max(width, height, 1/quantum)
	class := bits.Len32(size) % classes
	g.count[class]++
	g.largest[class] = max(g.largest[class], size)
	g.added = append(g.added, entry{})
	e := &g.added[len(g.added)-1]
	e.Box, e.item, e.key = box, item, uint32(class)
}

// Build files the boxes that were added.
func (g *Grid) Build() {
	if len(g.added) == 0 {
		return
	}
	levelOf := g.chooseLevels()
	for i := range g.added {
		e := &g.added[i]
		l := levelOf[e.key%classes]
		l.starts[l.keyOf(e.Box)]++
	}
	for i := range g.levels {
		sum, fullest, starts := int32(0), g.fullest, g.levels[i].starts
		for key, count := range starts {
			sum, fullest = sum+count, max(fullest, count)
			starts[key] = sum
		}
		g.fullest = fullest
	}
	for i := range g.added {
		e := &g.added[i]
		l := levelOf[e.key%classes]
		key := l.keyOf(e.Box)
		l.starts[key]--
		filed := &l.entries[l.starts[key]]
		filed.Box, filed.item, filed.key = e.Box, e.item, key
	}
}

// BuildOf files the boxes of some rectangles in place of all others, with their indexes as items.
func (g *Grid) BuildOf(rects []geom.Rect) {
	g.Reset()
	for i := range rects {
		g.Add(BoxOf(rects[i]), int32(i))
	}
	g.Build()
}

// chooseLevels sorts the classes of size into levels.
func (g *Grid) chooseLevels() (levelOf [classes]*level) {
	var index [classes]int
	first := 0
	for class, n := range g.count {
		if n == 0 {
			continue
		}
		if last := len(g.levels) - 1; last < 0 || !g.levels[last].admits(n, class-first) {
			g.levels = slices.Grow(g.levels, 1)[:last+2]
			g.levels[last+1].count, first = 0, class
		}
		index[class] = len(g.levels) - 1
		l := &g.levels[index[class]]
		l.count, l.cell = l.count+n, g.largest[class]
	}
	keys := 0
	for i := range g.levels {
		keys += g.levels[i].keys() + 1
	}
	g.starts, g.entries = slices.Grow(g.starts[:0], keys)[:keys], slices.Grow(g.entries[:0], len(g.added))[:len(g.added)]
	clear(g.starts)
	starts, entries := g.starts, g.entries
	for i := range g.levels {
		l := &g.levels[i]
		l.reset(starts, entries)
		starts, entries = starts[len(l.starts):], entries[len(l.entries):]
	}
	for class, i := range index {
		levelOf[class] = &g.levels[i]
	}
	return levelOf
}

// admits reports whether n boxes, some classes larger than the level's
// smallest, are worth the larger cells that they force on it.
func (l *level) admits(n, classesUp int) bool {
	return l.count <= 16 || classesUp == 1 && n >= l.count/8
}

// keys returns how many a level has. With under 32, two cells could each be below the other.
func (l *level) keys() int { return 1 << max(bits.Len(uint(2*l.count)), 5) }

// reset takes what a level needs from the front of two buffers.
func (l *level) reset(starts []int32, entries []entry) {
	keys := l.keys()
	l.perCell = 1 << 32 / uint64(l.cell)
	l.mask = uint32(keys - 1)
	l.stride = uint32(uint64(keys)*382/1000) | 1 // the golden section spreads rows most evenly
	l.starts, l.entries = starts[:keys+1], entries[:l.count]
}

func (l *level) cellOf(x uint32) uint32 { return uint32(uint64(x) * l.perCell >> 32) }

func (l *level) keyOf(b Box) uint32 {
	return (l.cellOf(uint32(b.min>>32))*l.stride + l.cellOf(uint32(b.min))) & l.mask
}

// run returns the entries of n keys in a row. They are two slices if the keys wrap.
func (l *level) run(key, n uint32) (head, tail []entry) {
	key &= l.mask
	if end := key + n; end > l.mask+1 {
		return l.entries[l.starts[key]:], l.entries[:l.starts[end&l.mask]]
	}
	return l.entries[l.starts[key]:l.starts[key+n]], nil
}

// Pairs appends each touching pair once. The work comes in chunks, which may
// run at the same time; together chunks 0 to of-1 find every pair.
func (g *Grid) Pairs(dst []Pair, chunk, of int) []Pair {
	for i := range g.levels {
		l := &g.levels[i]
		from, to := l.count*chunk/of, l.count*(chunk+1)/of
		dst = l.pairs(dst, from, to)
		for smaller := range i {
			for j := from; j < to; j++ {
				e := &l.entries[j]
				g.levels[smaller].query(e.Box, func(other *entry) { dst = append(dst, Pair{e.item, other.item}) })
			}
		}
	}
	return dst
}

// pairs looks forward only, to the next cell and the three below: the other
// neighbours look at this one.
func (l *level) pairs(dst []Pair, from, to int) []Pair {
	entries, starts := l.entries, l.starts
	for i := from; i < to; i++ {
		e := &entries[i]
		below := (e.key + l.stride - 1) & l.mask
		if e.key == l.mask || below+2 > l.mask {
			dst = l.wrappedPairs(dst, i)
			continue
		}
		// The two runs make one loop that writes every pair and keeps those that
		// touch. So it has one branch to mispredict, where it might have five.
		next, besideEnd := i+1, int(starts[e.key+2])
		gap := int(starts[below]) - besideEnd
		end := int(starts[below+3]) - gap
		found := len(dst)
		dst = slices.Grow(dst, end-next)[:found+end-next]
		for j := next; j < end; j++ {
			inSecondRun := (besideEnd - 1 - j) >> (bits.UintSize - 1) // all ones, or zero
			other := &entries[j+(gap&inSecondRun)]
			dst[found] = Pair{e.item, other.item}
			found += branchless.Count(e.Touches(other.Box))
		}
		dst = dst[:found]
	}
	return dst
}

func (l *level) wrappedPairs(dst []Pair, i int) []Pair {
	e := &l.entries[i]
	beside, wrapped := l.run(e.key, 2)
	below, wrappedBelow := l.run(e.key+l.stride-1, 3)
	for _, run := range [...][]entry{beside[i+1-int(l.starts[e.key]):], wrapped, below, wrappedBelow} {
		for j := range run {
			if e.Touches(run[j].Box) {
				dst = append(dst, Pair{e.item, run[j].item})
			}
		}
	}
	return dst
}

// Query calls visit once for each box that touches another.
func (g *Grid) Query(box Box, visit func(item int32)) {
	g.query(box, func(e *entry) { visit(e.item) })
}

func (g *Grid) query(box Box, visit func(*entry)) {
	if box.isNowhere() {
		return
	}
	for i := range g.levels {
		g.levels[i].query(box, visit)
	}
}

// cost returns about how many cells or entries a query looks at.
func (g *Grid) cost(box Box) (cost int) {
	for i := range g.levels {
		l := &g.levels[i]
		_, _, cols, rows := l.cellsNear(box)
		cost += int(min(cellsCost(cols, rows), uint64(l.mask)))
	}
	return cost
}

// cellsCost counts the start of each row as several cells.
func cellsCost(cols, rows uint32) uint64 { return uint64(rows) * uint64(cols+8) }

// cellsNear returns the cells in which whatever touches a box is filed.
func (l *level) cellsNear(box Box) (left, top, cols, rows uint32) {
	before := func(x uint32) uint32 { return l.cellOf(x - min(x, l.cell)) }
	left, top = before(uint32(box.min)), before(uint32(box.min>>32))
	end := box.max - guards
	return left, top, l.cellOf(uint32(end)) - left + 1, l.cellOf(uint32(end>>32)) - top + 1
}

func (l *level) query(box Box, visit func(*entry)) {
	left, top, cols, rows := l.cellsNear(box)
	if cellsCost(cols, rows) > uint64(l.mask) {
		for i := range l.entries {
			if box.Touches(l.entries[i].Box) {
				visit(&l.entries[i])
			}
		}
		return
	}
	for row := top; row != top+rows; row++ {
		for run, tail := l.run(row*l.stride+left, cols); ; run, tail = tail, nil {
			for i := range run {
				// Two rows can share keys, so each answers only for its own.
				if e := &run[i]; box.Touches(e.Box) && l.cellOf(uint32(e.min>>32)) == row {
					visit(e)
				}
			}
			if tail == nil {
				break
			}
		}
	}
}
