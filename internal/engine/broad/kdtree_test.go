package broad_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/shape"
)

// items are in the order of their ids, and many have one centre.
func (c crowd) items() (items []broad.Item) {
	for i := range c.Int(1, 120) {
		r := c.rect()
		item := broad.Item{Box: broad.BoxOf(r), Center: r.Center()}
		if i > 0 && c.OneIn(2) {
			item = items[c.Int(0, i-1)]
		}
		layers := shape.Layers{Member: uint64(c.Int(1, 3)), Mask: uint64(c.Int(0, 3))}
		item.Filter, item.ID, item.Index = broad.Filter{Layers: layers, Kind: uint8(c.Int(1, 2)), Want: uint8(c.Int(1, 3))}, uint64(i+1), int32(i)
		items = append(items, item)
	}
	return items
}

func TestKDTreeAnswersAsAScanDoes(t *testing.T) {
	var tree broad.KDTree
	for seed := range seeds() / 5 {
		items := newCrowd(seed).items()
		tree.Items = append(tree.Items[:0], items...)
		tree.Build()
		for _, from := range items {
			var got, want []int32
			for _, other := range items {
				if from.Touches(other.Box) && from.Meets(other.Filter) {
					want = append(want, other.Index)
				}
			}
			tree.Search(from.Box, &from.Filter, func(found *broad.Item) bool {
				got = append(got, found.Index)
				return true
			})
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Fatalf("seed %d: a search found %v, want %v", seed, got, want)
			}

			want = slices.DeleteFunc(want, func(i int32) bool { return i == from.Index })
			slices.SortStableFunc(want, func(a, b int32) int {
				toA, toB := items[a].Center.Sub(from.Center), items[b].Center.Sub(from.Center)
				return cmp.Or(cmp.Compare(toA.Dot(toA), toB.Dot(toB)), cmp.Compare(max(a-from.Index, from.Index-a), max(b-from.Index, from.Index-b)))
			})
			got, want = got[:0], want[:min(len(want), 5)]
			for _, found := range tree.Nearest(make([]broad.Neighbour, 5), from) {
				got = append(got, found.Index)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("seed %d: the nearest are %v, want %v", seed, got, want)
			}
		}
	}
}

func TestTrackerLeavesOutBoxesThatLieThick(t *testing.T) {
	const spread, stacked = 4000, 200 // so few that they come as boxes that have moved out
	var tracker broad.Tracker[int32]
	var boxes []broad.Box
	var items []int32
	for i := range int32(spread + stacked) {
		box := geom.R(0, 0, 8, 8).Add(geom.V(float64(32*min(i, spread)), 0))
		boxes, items = append(boxes, broad.BoxOf(box)), append(items, i)
		if i+1 == spread || i+1 == spread+stacked {
			if pairs := tracker.Update(nil, boxes, items, func(int32) float64 { return 0 }, nil); len(pairs) > 0 {
				t.Errorf("%d boxes make %d pairs, want none", len(boxes), len(pairs))
			}
		}
	}
	if dense := len(tracker.Dense()); dense < stacked || dense > stacked+4 { // others may share their key
		t.Errorf("%d boxes are dense, want about %d", dense, stacked)
	}
}
