package tiles_test

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/internal/test/worldgen/reference"
)

func seeds(usual uint64) uint64 {
	if testing.Short() {
		return usual / 10
	}
	return usual
}

type cell struct{ col, row int }

// model is a grid beside the plain map of what it should hold.
type model struct {
	*tiles.Grid
	filled map[cell]tiles.Tile
}

func build(t *testing.T, size float64, cols, rows int, filled map[cell]tiles.Tile) model {
	t.Helper()
	grid, err := tiles.NewGrid(size, cols, rows, func(col, row int) tiles.Tile { return filled[cell{col, row}] })
	if err != nil {
		t.Fatal(err)
	}
	return model{grid, filled}
}

func anyModel(t *testing.T, r *worldgen.Rand) model {
	t.Helper()
	cols, rows, filled := r.Int(1, 50), r.Int(1, 50), map[cell]tiles.Tile{}
	for range worldgen.Pick(r, 0, 3, 200) {
		filled[cell{r.Int(0, cols-1), r.Int(0, rows-1)}] = tiles.Tile(r.Tile())
	}
	return build(t, worldgen.Pick(r, 16, 1, 10.1), cols, rows, filled)
}

func (m model) edited(t *testing.T, r *worldgen.Rand) model {
	t.Helper()
	next := model{m.Grid, maps.Clone(m.filled)}
	for range r.Int(1, 20) {
		at := cell{r.Int(0, min(m.Cols-1, 20)), r.Int(0, min(m.Rows-1, 20))}
		next.filled[at] = worldgen.Pick(r, tiles.Tile{}, tiles.Tile(r.Tile()))
		var err error
		if next.Grid, err = next.With(at.col, at.row, next.filled[at]); err != nil {
			t.Fatal(err)
		}
	}
	return next
}

func (m model) asMap() tiles.Map { return tiles.NewMap([]*tiles.Grid{m.Grid}) }

func (m model) bounds(c cell) geom.Rect {
	return geom.Rect{Min: m.Corner(c.col, c.row), Max: m.Corner(c.col+1, c.row+1)}
}

func TestEditsLeaveOlderGridsAloneAndLeaveNoTrace(t *testing.T) {
	for seed := range seeds(30) {
		r := worldgen.NewRand(seed, 0)
		history := []model{anyModel(t, r)}
		for range 10 {
			history = append(history, worldgen.Pick(r, history...).edited(t, r))
		}
		for _, m := range history {
			for i := range (m.Cols + 2) * (m.Rows + 2) {
				if at := (cell{i%(m.Cols+2) - 1, i/(m.Cols+2) - 1}); m.Tile(at.col, at.row) != m.filled[at] {
					t.Fatalf("seed %d: %v holds the wrong tile", seed, at)
				}
			}
			fresh := build(t, m.Size, m.Cols, m.Rows, m.filled)
			sameUse := func(a, b tiles.Use) bool { return a.Tile == b.Tile && a.Count == b.Count }
			if m.asMap().Hash() != fresh.asMap().Hash() || !slices.EqualFunc(m.Uses(nil), fresh.Uses(nil), sameUse) {
				t.Fatalf("seed %d: an edited grid differs from one that was built with the same tiles", seed)
			}
		}
	}
}

func TestDiffAndHashFollowTheCellsThatChanged(t *testing.T) {
	for seed := range seeds(200) {
		r := worldgen.NewRand(seed, 0)
		before := anyModel(t, r)
		after := before.edited(t, r)
		var got, want []geom.Rect
		for at, tile := range after.filled {
			if tile != before.filled[at] {
				want = append(want, before.bounds(at))
			}
		}
		tiles.Diff(before.asMap(), after.asMap(), func(changed geom.Rect) { got = append(got, changed) })
		byPlace := func(a, b geom.Rect) int { return cmp.Or(cmp.Compare(a.Min.X, b.Min.X), cmp.Compare(a.Min.Y, b.Min.Y)) }
		slices.SortFunc(got, byPlace)
		slices.SortFunc(want, byPlace)
		if !slices.Equal(got, want) || (before.asMap().Hash() == after.asMap().Hash()) != (len(want) == 0) {
			t.Fatalf("seed %d: got %v, want %v, and a hash that changes with them", seed, got, want)
		}
	}
}

func outline(r geom.Rect) reference.Convex {
	return reference.Of(shape.Shape{Half: r.Size().Scale(0.5)}, r.Center())
}

func TestWalkVisitsTheFilledCellsOnItsPath(t *testing.T) {
	for seed := range seeds(300) {
		r := worldgen.NewRand(seed, 0)
		m := anyModel(t, r)
		m.Grid = m.Moved(r.Vec(100))
		box := geom.Rect{}.Grow(r.Pixels(0, 20)).Add(r.Point(m.Bounds().Grow(40)))
		d, limit := r.Vec(worldgen.Pick(r, 0, 50, 800, 1<<20)), worldgen.Pick(r, 1, r.Float(0, 1))
		visits := map[cell]int{}
		m.Walk(box, d, func(col, row int, _ *tiles.Kind) float64 { visits[cell{col, row}]++; return limit })
		for at := range m.filled {
			_, must := reference.Reaches(outline(box), outline(m.bounds(at)), d.Scale(limit), 0)
			_, may := reference.Reaches(outline(box), outline(m.bounds(at)), d, 4*exact.Touch)
			if count := visits[at]; count > 1 || must && count == 0 || !may && count == 1 {
				t.Fatalf("seed %d: %v moving by %v, up to %v, visited %v %d times", seed, box, d, limit, m.bounds(at), count)
			}
		}
	}
}

func TestATileHidesOnlyAFaceThatItCoversWholly(t *testing.T) {
	whole, lowerHalf := components.SolidTile(), components.BoxTile(geom.R(0, 0.5, 1, 1))
	for name, c := range map[string]struct {
		left, right components.Tile
		hidden      bool
	}{
		"two whole tiles":       {whole, whole, true},
		"a half beside a whole": {lowerHalf, whole, true},
		"a whole beside a half": {whole, lowerHalf, false},
		"the halves of a ramp":  {components.SlopeTile(components.BottomRight, 0, 0.5), components.SlopeTile(components.BottomRight, 0.5, 1), true},
		"the foot of a slope":   {whole, components.SlopeTile(components.BottomRight, 0, 1), false},
		"a gap between them":    {components.BoxTile(geom.R(0, 0, 0.5, 1)), whole, false},
		"a sensor":              {whole, whole.AsSensor(), false},
		"a one-way tile":        {whole, whole.OneWay(components.Up), false},
	} {
		m := build(t, 16, 2, 1, map[cell]tiles.Tile{{0, 0}: tiles.Tile(c.left), {1, 0}: tiles.Tile(c.right)})
		if got := m.Kind(1, 0).Covers(m.Kind(0, 0), shape.Right); got != c.hidden {
			t.Errorf("%s: the left tile's right face is hidden: %t", name, got)
		}
	}
}

func TestAGridBeyondItsLimitsIsRefused(t *testing.T) {
	distinct := func(col, _ int) tiles.Tile { return tiles.Tile(components.SolidTile().WithValue(int32(col))) }
	spilling := func(int, int) tiles.Tile { return tiles.Tile(components.BoxTile(geom.R(0, 0, 2, 1))) }
	for _, c := range []struct {
		size       float64
		cols, rows int
		at         func(col, row int) tiles.Tile
		want       string
	}{
		{16, 0, 1, nil, "0 by 1"},
		{16, tiles.MaxSide + 1, 1, nil, "out of range"},
		{1, tiles.MaxSide, tiles.MaxSide, nil, "out of range"},
		{math.NaN(), 1, 1, nil, "tile size"},
		{tiles.MinTile / 2, 1, 1, nil, "tile size"},
		{1 << 20, 100, 1, nil, "tile size"},
		{16, tiles.MaxKinds + 1, 1, distinct, "kinds of tile"},
		{16, 1, 1, spilling, "within its cell"},
	} {
		if _, err := tiles.NewGrid(c.size, c.cols, c.rows, c.at); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%d by %d tiles of %v px: got %v, want an error with %q", c.cols, c.rows, c.size, err, c.want)
		}
	}
}

func TestEditsReuseKindsThatNoCellHolds(t *testing.T) {
	grid := build(t, 16, 1, 1, nil).Grid
	for value := range int32(tiles.MaxKinds + 1) {
		var err error
		if grid, err = grid.With(0, 0, tiles.Tile(components.SolidTile().WithValue(value))); err != nil {
			t.Fatalf("edit %d: %v", value, err)
		}
	}
}
