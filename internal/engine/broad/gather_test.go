package broad_test

import (
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/test/worldgen"
)

func gatherAll(tree *broad.Tree, area geom.Rect, layers uint64, batchSize int, visit func(int32)) {
	var gather broad.Gather
	gather.Start(tree, area, layers)
	for batch := make([]int32, batchSize); len(batch) == batchSize; {
		batch = batch[:gather.Fill(batch)]
		for _, item := range batch {
			visit(item)
		}
	}
}

func TestAGatherFindsJustWhatTouchesOnItsLayers(t *testing.T) {
	compareSearches(t, func(c crowd, tree *broad.Tree, layers uint64, visit func(int32)) func(geom.Rect) bool {
		probe := c.rect().Grow(worldgen.Pick[float64](c.Rand, 0, 40, 1e4))
		gatherAll(tree, probe, layers, c.Int(1, 70), visit)
		return probe.Touches
	})
}

func TestAGatherOutgrowsItsRing(t *testing.T) {
	var tree broad.Tree
	var visits [5000]int
	for i := range visits {
		tree.Insert(geom.R(0, 0, 8, 8).Add(geom.V(float64(i), 0)), 1, int32(i))
	}
	gatherAll(&tree, geom.R(0, 0, 1e4, 1), 1, 64, func(i int32) { visits[i]++ })
	for i, count := range visits {
		if count != 1 {
			t.Fatalf("item %d was found %d times", i, count)
		}
	}
}
