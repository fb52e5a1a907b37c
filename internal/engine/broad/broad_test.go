package broad_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/test/worldgen"
)

// crowd makes rectangles of one mix of sizes, spread over one area.
type crowd struct {
	*worldgen.Rand
	area  geom.Rect
	sizes []float64
}

func newCrowd(seed uint64) crowd {
	r := worldgen.NewRand(seed, 0)
	center := r.Vec(worldgen.Pick(r, 0, 1000, 1<<27))
	return crowd{r, geom.Rect{Min: center, Max: center}.Grow(worldgen.Pick[float64](r, 20, 100, 1000, 1e6)), worldgen.Pick(r,
		[]float64{16}, []float64{8, 16, 32}, []float64{0, 1.0 / 256, 1}, []float64{4, 4, 4, 4, 4, 4, 4, 300},
		[]float64{1.0 / 256, 1, 16, 1e3, 1e5, 1 << 27})}
}

// rect is often square and on a lattice, so that many only just touch.
func (c crowd) rect() geom.Rect {
	corner, side := c.Point(c.area), worldgen.Pick(c.Rand, c.sizes...)
	size := geom.V(c.Float(0, side), c.Float(0, side))
	if c.OneIn(2) {
		corner, size = geom.V(8*math.Ceil(corner.X/8)+0, 8*math.Ceil(corner.Y/8)+0), geom.V(side, side)
	}
	return geom.Rect{Min: corner, Max: corner.Add(size)}
}

func (c crowd) rects() []geom.Rect {
	rects := make([]geom.Rect, c.Int(0, worldgen.Pick(c.Rand, 8, 40, 300)))
	for i := range rects {
		if rects[i] = c.rect(); c.OneIn(20) {
			rects[i] = geom.R(1, 1, 0, 0) // nowhere
		}
	}
	return rects
}

func seeds() uint64 {
	if testing.Short() {
		return 100
	}
	return 1000
}

func TestBoxesTouchAndHoldAsTheirRectanglesDoToAQuarterPixel(t *testing.T) {
	for seed := range seeds() {
		c := newCrowd(seed)
		for range 50 {
			a, b := c.rect(), c.rect()
			if c.OneIn(2) {
				a = a.Union(b.Add(c.Vec(1)))
			}
			boxA, boxB := broad.BoxOf(a), broad.BoxOf(b)
			holds := func(r geom.Rect) bool { return r.Contains(b.Min) && r.Contains(b.Max) }
			inRange := geom.Rect{}.Grow(broad.Extent).Contains(a.Max) && geom.Rect{}.Grow(broad.Extent).Contains(b.Max)
			if a.Touches(b) && !boxA.Touches(boxB) || holds(a) && !boxA.Holds(boxB) ||
				inRange && (boxA.Touches(boxB) && !a.Grow(0.25).Touches(b) || boxA.Holds(boxB) && !holds(a.Grow(0.25))) {
				t.Fatalf("seed %d: %v and %v: touches %t, holds %t", seed, a, b, boxA.Touches(boxB), boxA.Holds(boxB))
			}
			if boxA.Touches(broad.Nowhere()) || !boxA.Holds(broad.Nowhere()) || broad.Nowhere().Holds(boxA) {
				t.Fatalf("seed %d: %v has to do with nowhere", seed, a)
			}
		}
	}
}

func TestTrackerFindsEachTouchingPairOnceWhateverItRemembers(t *testing.T) {
	for seed := range seeds() / 25 {
		c := newCrowd(seed)
		rects, speed := c.rects(), worldgen.Pick[float64](c.Rand, 0, 0.1, 1, 20)
		var tracker broad.Tracker[int32]
		boxes := make([]broad.Box, len(rects))
		for tick := range 40 {
			var items []int32
			for i := range rects {
				if rects[i] = rects[i].Add(geom.V(c.Float(-speed, speed), c.Float(-speed, speed))); c.OneIn(200) {
					rects[i] = c.rect()
				}
				if boxes[i] = broad.Nowhere(); !c.OneIn(100) {
					boxes[i], items = broad.BoxOf(rects[i]), append(items, int32(i))
				}
			}
			got := inOrder(tracker.Update(nil, boxes, items, func(int32) float64 { return speed }, nil))
			for _, item := range tracker.Dense() {
				boxes[item] = broad.Nowhere()
			}
			if want := touchingPairs(boxes); !slices.Equal(got, want) {
				t.Fatalf("seed %d, tick %d: got %d pairs, want %d", seed, tick, len(got), len(want))
			}
			probe, found := broad.BoxOf(c.rect().Grow(30)), []int32{}
			tracker.Query(probe, func(i int32) { found = append(found, i) })
			slices.Sort(found)
			if want := slices.DeleteFunc(items, func(i int32) bool { return !probe.Touches(boxes[i]) }); !slices.Equal(found, want) {
				t.Fatalf("seed %d, tick %d: a query found %v, want %v", seed, tick, found, want)
			}
		}
	}
}

func touchingPairs(boxes []broad.Box) (pairs []broad.Pair) {
	for i := range boxes {
		for j := i + 1; j < len(boxes); j++ {
			if boxes[i].Touches(boxes[j]) {
				pairs = append(pairs, broad.Pair{A: int32(i), B: int32(j)})
			}
		}
	}
	return pairs
}

func inOrder(pairs []broad.Pair) []broad.Pair {
	for i, p := range pairs {
		pairs[i] = broad.Pair{A: min(p.A, p.B), B: max(p.A, p.B)}
	}
	slices.SortFunc(pairs, func(a, b broad.Pair) int { return cmp.Or(cmp.Compare(a.A, b.A), cmp.Compare(a.B, b.B)) })
	return pairs
}

func TestGridFindsEachTouchingPairOnce(t *testing.T) {
	var grid broad.Grid // reused, as in a world
	for seed := range seeds() {
		c := newCrowd(seed)
		rects := c.rects()
		var boxes []broad.Box
		for _, rect := range rects {
			boxes = append(boxes, broad.BoxOf(rect))
		}
		var got []broad.Pair
		grid.BuildOf(rects)
		shares := c.Int(1, 5)
		for share := range shares {
			got = grid.Pairs(got, share, shares)
		}
		if want := touchingPairs(boxes); !slices.Equal(inOrder(got), want) {
			t.Fatalf("seed %d, %d rectangles: got %d pairs, want %d", seed, len(rects), len(got), len(want))
		}
	}
}

func TestGridQueryVisitsEachTouchingRectangleOnce(t *testing.T) {
	var grid broad.Grid
	for seed := range seeds() {
		c := newCrowd(seed)
		rects := c.rects()
		grid.BuildOf(rects)
		for range 20 {
			probe := c.rect().Grow(worldgen.Pick[float64](c.Rand, 0, 0, 40, 1e4, 1<<28))
			var want, got []int32
			for i, rect := range rects {
				if broad.BoxOf(probe).Touches(broad.BoxOf(rect)) {
					want = append(want, int32(i))
				}
			}
			grid.Query(broad.BoxOf(probe), func(i int32) { got = append(got, i) })
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Fatalf("seed %d, around %v: got %v, want %v", seed, probe, got, want)
			}
		}
	}
}

type item struct {
	geom.Rect
	layers uint64
	leaf   broad.Leaf // zero once it is removed
}

// churned returns a tree that has been through edits of every kind, and what it should hold.
func (c crowd) churned() (*broad.Tree, []item) {
	var tree broad.Tree
	var items []item
	for range c.Int(0, worldgen.Pick(c.Rand, 8, 400)) {
		next := item{Rect: c.rect(), layers: 1 << c.Int(0, 3)}
		i := c.Int(0, 2*len(items))
		switch {
		case i >= len(items) || items[i].leaf == 0:
			next.leaf = tree.Insert(next.Rect, next.layers, int32(len(items)))
			items = append(items, next)
		case c.OneIn(2):
			tree.Remove(items[i].leaf)
			items[i] = item{}
		default:
			next.leaf = items[i].leaf
			items[i] = next
			tree.Move(next.leaf, next.Rect, next.layers)
			if tree.Refit(); c.OneIn(2) {
				tree.Reinsert(next.leaf)
			}
		}
	}
	return &tree, items
}

// compareSearches holds a search of trees against a test of each rectangle.
func compareSearches(t *testing.T, search func(c crowd, tree *broad.Tree, layers uint64, visit func(int32)) (wanted func(geom.Rect) bool)) {
	t.Helper()
	for seed := range seeds() {
		c := newCrowd(seed)
		tree, items := c.churned()
		for range 10 {
			var want, got []int32
			layers := uint64(c.Int(1, 15))
			wanted := search(c, tree, layers, func(i int32) { got = append(got, i) })
			for i, item := range items {
				if item.layers&layers != 0 && wanted(item.Rect) {
					want = append(want, int32(i))
				}
			}
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Fatalf("seed %d: got %v, want %v", seed, got, want)
			}
		}
	}
}

func TestTreeQueryVisitsJustWhatTouchesOnItsLayers(t *testing.T) {
	compareSearches(t, func(c crowd, tree *broad.Tree, layers uint64, visit func(int32)) func(geom.Rect) bool {
		probe := c.rect().Grow(worldgen.Pick[float64](c.Rand, 0, 40, 1e4))
		tree.Query(probe, layers, visit)
		return probe.Touches
	})
}

func TestTreeNearestVisitsJustWhatIsInReachOnItsLayers(t *testing.T) {
	compareSearches(t, func(c crowd, tree *broad.Tree, layers uint64, visit func(int32)) func(geom.Rect) bool {
		point, within := c.Point(c.area), c.Float(0, c.area.Size().X)
		tree.Nearest(point, layers, within, func(i int32) float64 { visit(i); return within })
		return func(r geom.Rect) bool { return r.Clamp(point).Sub(point).Len() <= within }
	})
}

func TestTreeCastVisitsJustWhatIsOnItsPathAndLayers(t *testing.T) {
	compareSearches(t, func(c crowd, tree *broad.Tree, layers uint64, visit func(int32)) func(geom.Rect) bool {
		// Off the lattice, as the engine's padded boxes are, so that no answer hangs on rounding.
		box, d := c.rect().Grow(c.Float(0.01, 0.02)).Add(geom.V(c.Float(0, 0.005), 0)), c.Vec(int(c.area.Size().X))
		tree.Cast(box, d, layers, 1, func(i int32) float64 { visit(i); return 1 })
		return func(r geom.Rect) bool {
			across := d.Perp()
			room := r.Size().Add(box.Size()).Dot(geom.V(math.Abs(across.X), math.Abs(across.Y))) / 2
			return box.Union(box.Add(d)).Touches(r) && math.Abs(r.Center().Sub(box.Center()).Dot(across)) <= room
		}
	})
}

func TestTreeNearestPrunesAsItsLimitShrinks(t *testing.T) {
	const side = 100
	var tree broad.Tree
	cell := func(i int32) geom.Rect {
		return geom.R(0, 0, 8, 8).Add(geom.V(float64(i%side), float64(i/side)).Scale(16))
	}
	for i := range int32(side * side) {
		tree.Insert(cell(i), 1, i)
	}
	r := worldgen.NewRand(1, 0)
	for range 100 {
		point, best, visits := r.Point(geom.R(0, 0, 15*side, 15*side)), math.MaxFloat64, 0
		got := tree.Nearest(point, 1, best, func(i int32) float64 {
			best, visits = min(best, cell(i).Clamp(point).Sub(point).Len()), visits+1
			return best
		})
		if got > 4*math.Sqrt2 || visits > side/2 {
			t.Fatalf("from %v it found one %v px away, after %d visits among %d", point, got, visits, tree.Len())
		}
	}
}
