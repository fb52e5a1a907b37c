// Package broad finds the rectangles that touch: Tracker, on a Grid, for those that
// move on every tick, and Tree for those that mostly stay put. All report exactly the
// touching ones, in an order that callers must not rely on.
package broad

import (
	"math"
	"math/bits"
	"slices"

	"github.com/ballast/ballast/geom"
)

// Pair holds the indexes of two rectangles that touch.
type Pair struct{ A, B int32 }

// Grid is rebuilt from scratch by a counting sort.
//
// Rectangles of like size share a level, whose cells are as large as its
// largest. So each is filed under just one cell, that of its top-left corner,
// and whatever touches it is filed in the cells next to that.
type Grid struct {
	rects  []geom.Rect
	levels []level
	class  []uint8  // of each rectangle
	keys   []uint32 // of each rectangle
}

// level hashes cell (x, y) to y·stride + x. Empty space costs nothing, and
// since a row of cells is a run of keys, it is a run of entries too.
type level struct {
	cell, perCell float64
	stride, mask  uint32
	count         int
	starts        []int32 // where each key's entries begin
	entries       []entry
}

type entry struct {
	geom.Rect
	index int32
	key   uint32
}

const (
	classes = 40      // a class for each power of two, from 1 px up
	absent  = classes // the class of Nowhere
	origin  = 1 << 31 // px: added so that every coordinate is positive
)

// Nowhere returns a rectangle that touches nothing.
func Nowhere() geom.Rect {
	return geom.R(math.MaxFloat64, math.MaxFloat64, -math.MaxFloat64, -math.MaxFloat64)
}

// Build files rects, and keeps the slice. Coordinates must be within 2³⁰.
func (g *Grid) Build(rects []geom.Rect) {
	if g.rects = rects; len(rects) == 0 {
		g.levels = g.levels[:0]
		return
	}
	g.class = slices.Grow(g.class[:0], len(rects))[:len(rects)]
	g.keys = slices.Grow(g.keys[:0], len(rects))[:len(rects)]
	levelOf := g.chooseLevels()
	for i := range rects {
		if class := g.class[i]; class != absent {
			l := &g.levels[levelOf[class]]
			key := (l.cellOf(rects[i].Min.Y)*l.stride + l.cellOf(rects[i].Min.X)) & l.mask
			g.keys[i] = key
			l.starts[key]++
		}
	}
	for i := range g.levels {
		sum := int32(0)
		for key, count := range g.levels[i].starts {
			sum += count
			g.levels[i].starts[key] = sum
		}
	}
	for i := range rects {
		if class := g.class[i]; class != absent {
			l, key := &g.levels[levelOf[class]], g.keys[i]
			l.starts[key]--
			e := &l.entries[l.starts[key]]
			e.Rect, e.index, e.key = rects[i], int32(i), key
		}
	}
}

// chooseLevels sorts the rectangles into classes of size, and those into levels.
func (g *Grid) chooseLevels() (levelOf [classes]uint8) {
	var count [classes]int
	var largest [classes]float64
	for i := range g.rects {
		r := &g.rects[i]
		if r.Max.X < r.Min.X {
			g.class[i] = absent
			continue
		}
		// Positive floats order as their bits do, and integers compare with no branch.
		size := max(math.Float64bits(r.Max.X-r.Min.X), math.Float64bits(r.Max.Y-r.Min.Y), math.Float64bits(1))
		class := size>>52 - 1023
		g.class[i] = uint8(class)
		count[class]++
		if size := math.Float64frombits(size); size > largest[class] {
			largest[class] = size
		}
	}
	g.levels = g.levels[:0]
	first := 0
	for class, n := range count {
		if n == 0 {
			continue
		}
		if last := len(g.levels) - 1; last < 0 || !g.levels[last].admits(n, class-first) {
			g.levels = slices.Grow(g.levels, 1)[:last+2]
			g.levels[last+1].count, first = 0, class
		}
		l := &g.levels[len(g.levels)-1]
		l.count, l.cell = l.count+n, largest[class]
		levelOf[class] = uint8(len(g.levels) - 1)
	}
	for i := range g.levels {
		g.levels[i].reset()
	}
	return levelOf
}

// admits reports whether n rectangles, some classes larger than the level's
// smallest, are worth the larger cells that they force on it.
func (l *level) admits(n, classesUp int) bool {
	return l.count <= 16 || classesUp == 1 && n >= l.count/8
}

func (l *level) reset() {
	size := 1 << max(bits.Len(uint(2*l.count)), 5) // with fewer, two cells could each be below the other
	l.perCell = 0.999 / l.cell                     // rounding must not put neighbours two cells apart
	l.mask = uint32(size - 1)
	l.stride = uint32(uint64(size)*382/1000) | 1 // the golden section spreads rows most evenly
	l.starts = slices.Grow(l.starts[:0], size+1)[:size+1]
	clear(l.starts)
	l.entries = slices.Grow(l.entries[:0], l.count)[:l.count]
}

func (l *level) cellOf(x float64) uint32 { return uint32(int64(float64((x + origin) * l.perCell))) }

// run returns the entries of n keys in a row. They are two slices if the keys wrap.
func (l *level) run(key, n uint32) (head, tail []entry) {
	key &= l.mask
	if end := key + n; end > l.mask+1 {
		return l.entries[l.starts[key]:], l.entries[:l.starts[end&l.mask]]
	}
	return l.entries[l.starts[key]:l.starts[key+n]], nil
}

// Pairs appends each touching pair once. The work comes in shares, which may
// run at the same time; together shares 0 to of-1 find every pair.
func (g *Grid) Pairs(dst []Pair, share, of int) []Pair {
	for i := range g.levels {
		l := &g.levels[i]
		from, to := l.count*share/of, l.count*(share+1)/of
		dst = l.pairs(dst, from, to)
		for smaller := range i {
			for j := from; j < to; j++ {
				e := &l.entries[j]
				g.levels[smaller].query(e.Rect, func(other int32) { dst = append(dst, Pair{e.index, other}) })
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
		for j, end := i+1, int(starts[e.key+2]); j < end; j++ {
			if touches(&e.Rect, &entries[j].Rect) {
				dst = append(dst, Pair{e.index, entries[j].index})
			}
		}
		for j, end := int(starts[below]), int(starts[below+3]); j < end; j++ {
			if touches(&e.Rect, &entries[j].Rect) {
				dst = append(dst, Pair{e.index, entries[j].index})
			}
		}
	}
	return dst
}

func (l *level) wrappedPairs(dst []Pair, i int) []Pair {
	e := &l.entries[i]
	beside, wrapped := l.run(e.key, 2)
	below, wrappedBelow := l.run(e.key+l.stride-1, 3)
	for _, run := range [...][]entry{beside[i+1-int(l.starts[e.key]):], wrapped, below, wrappedBelow} {
		for j := range run {
			if touches(&e.Rect, &run[j].Rect) {
				dst = append(dst, Pair{e.index, run[j].index})
			}
		}
	}
	return dst
}

// touches is Rect.Touches with one branch, for the four would be mispredicted.
// Two equal numbers differ by +0, so a sign bit means that they are apart.
func touches(a, b *geom.Rect) bool { return apart(a, b) == 0 }

func apart(a, b *geom.Rect) uint64 {
	return (math.Float64bits(b.Max.X-a.Min.X) | math.Float64bits(a.Max.X-b.Min.X) |
		math.Float64bits(b.Max.Y-a.Min.Y) | math.Float64bits(a.Max.Y-b.Min.Y)) >> 63
}

// Query calls visit once for each rectangle that touches r.
func (g *Grid) Query(r geom.Rect, visit func(index int32)) {
	if r.Max.X < r.Min.X {
		return
	}
	for i := range g.levels {
		g.levels[i].query(r, visit)
	}
}

func (l *level) query(r geom.Rect, visit func(index int32)) {
	left, top := l.cellOf(r.Min.X-l.cell), l.cellOf(r.Min.Y-l.cell)
	cols, rows := l.cellOf(r.Max.X)-left+1, l.cellOf(r.Max.Y)-top+1
	if uint64(rows)*uint64(cols+8) > uint64(l.mask) {
		for i := range l.entries {
			if touches(&r, &l.entries[i].Rect) {
				visit(l.entries[i].index)
			}
		}
		return
	}
	for row := top; row != top+rows; row++ {
		head, tail := l.run(row*l.stride+left, cols)
		for _, run := range [...][]entry{head, tail} {
			for i := range run {
				// Two rows can share keys, so each answers only for its own.
				if e := &run[i]; touches(&r, &e.Rect) && l.cellOf(e.Min.Y) == row {
					visit(e.index)
				}
			}
		}
	}
}
