package tiles

import (
	"cmp"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/hash"
)

// MaxGrids is the most grids that one map may have.
const MaxGrids = 256

// Map is an immutable list of grids that == compares in constant time.
type Map struct {
	list *gridList
}

type gridList struct {
	grids []*Grid
	hash  hash.Sum
	memos memos
}

// NewMap returns the map of grids, and keeps the slice.
func NewMap(grids []*Grid) Map {
	if len(grids) == 0 {
		return Map{}
	}
	h := hash.Seed
	for _, g := range grids {
		h = h.Vec(g.Offset).Float(g.Size).Uint(uint64(g.Cols)).Uint(uint64(g.Rows)).Uint(uint64(g.cells))
	}
	return Map{&gridList{grids: grids, hash: h}}
}

// WithGrid returns m with one of its grids replaced.
func (m Map) WithGrid(i int, grid *Grid) Map {
	grids := slices.Clone(m.Grids())
	grids[i] = grid
	edited := NewMap(grids)
	edited.list.memos.inherit(&m.list.memos)
	return edited
}

// Bounds returns the extent of all grids, from the body's origin.
func (m Map) Bounds() (bounds geom.Rect) {
	for i, g := range m.Grids() {
		if i == 0 {
			bounds = g.Bounds()
		}
		bounds = bounds.Union(g.Bounds())
	}
	return bounds
}

// Grids returns m's grids. The caller must not change the slice.
func (m Map) Grids() []*Grid {
	if m.list == nil {
		return nil
	}
	return m.list.grids
}

// Hash depends on what m holds, and not on the edits that led there.
func (m Map) Hash() hash.Sum {
	if m.list == nil {
		return 0
	}
	return m.list.hash
}

// Use is a kind of tile with the number of cells that hold it.
type Use struct {
	*Kind
	Count int32
	sums  *cellSums
}

// Uses appends the kinds in g, in an order that does not depend on past edits.
func (g *Grid) Uses(dst []Use) []Use {
	start := len(dst)
	for i, kind := range g.palette {
		if sums := &g.sums[i]; sums.count > 0 {
			dst = append(dst, Use{kind, int32(sums.count), sums})
		}
	}
	slices.SortFunc(dst[start:], func(a, b Use) int { return cmp.Compare(a.Hash, b.Hash) })
	return dst
}

// Diff calls changed with the bounds of each cell in which two maps differ, or
// of both whole grids where they differ in more than cells.
func Diff(before, after Map, changed func(geom.Rect)) {
	olds, news := before.Grids(), after.Grids()
	for i := range max(len(olds), len(news)) {
		if i < len(olds) && i < len(news) && olds[i].Size == news[i].Size && olds[i].Bounds() == news[i].Bounds() {
			diffCells(olds[i], news[i], changed)
			continue
		}
		if i < len(olds) {
			changed(olds[i].Bounds())
		}
		if i < len(news) {
			changed(news[i].Bounds())
		}
	}
}

func diffCells(before, after *Grid, changed func(geom.Rect)) {
	samePalette := slices.Equal(before.palette, after.palette)
	diffChunks(before, after, func(old, fresh *chunk, left, top int) {
		for y := range chunkSide {
			if samePalette && [chunkSide]uint16(old.cells[y*chunkSide:]) == [chunkSide]uint16(fresh.cells[y*chunkSide:]) {
				continue
			}
			for col, row := left, top+y; col < left+chunkSide; col++ {
				if a, b := before.Kind(col, row), after.Kind(col, row); a != b && (a == nil || b == nil || a.Hash != b.Hash) {
					changed(before.CellBounds(col, row))
				}
			}
		}
	})
}

// emptyChunk stands for one that was never filled. Nothing writes to it.
var emptyChunk chunk

// diffChunks visits the chunks that two grids of one size do not share, with the cell at their top left.
func diffChunks(before, after *Grid, visit func(old, fresh *chunk, left, top int)) {
	for y, band := range before.chunks {
		if &band[0] == &after.chunks[y][0] {
			continue
		}
		for x, old := range band {
			if fresh := after.chunks[y][x]; old != fresh {
				visit(cmp.Or(old, &emptyChunk), cmp.Or(fresh, &emptyChunk), x*chunkSide, y*chunkSide)
			}
		}
	}
}
