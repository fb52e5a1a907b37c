package broad

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
)

// Gather finds what [Tree.Query] does, in batches, and is quicker in a large tree that is not in the cache.
//
// A descent waits for each node before it knows the next. This tests many nodes in a round, with
// no branch on what they hold, so the processor fetches them all at once.
type Gather struct {
	tree    *Tree
	area    geom.Rect
	layers  uint64
	pending [2 * stackDepth]Leaf // a stack of the nodes yet to be tested
	depth   int
}

// roundSize is about as many fetches as a core keeps in flight.
const roundSize = 24

// Start begins a search.
func (g *Gather) Start(t *Tree, area geom.Rect, layers uint64) {
	g.tree, g.area, g.layers = t, area, layers
	g.pending[0], g.depth = t.root, branchless.Count(t.root != 0)
}

// Fill puts more items in batch, and returns how many. The search is over when they do not fill it.
func (g *Gather) Fill(batch []int32) (count int) {
	nodes, depth := g.tree.nodes, g.depth
	anyLayer := branchless.Count(g.layers == math.MaxUint64)
	var kept [roundSize]Leaf
	for depth > 0 && count < len(batch) {
		// A crowded stack goes on by one node a round, and so grows by no more than the tree's height.
		size := max(min(depth, roundSize, len(batch)-count, stackDepth-depth), 1)
		depth -= size
		// The first loop stores only to places that it knows beforehand, or its loads would wait for each other.
		round := kept[:size]
		for i, at := range g.pending[depth : depth+size] {
			n := &nodes[at]
			round[i] = at * Leaf(branchless.Count(touches(&g.area, &n.bounds))&(anyLayer|branchless.Count(n.layers&g.layers != 0)))
		}
		for _, at := range round {
			n := &nodes[at] // the unused first node, if it is not wanted
			isBranch := branchless.Count(!n.isLeaf())
			g.pending[depth], g.pending[depth+1], batch[count] = n.children[0], n.children[1], n.item
			depth, count = depth+2*isBranch, count+branchless.Count(at != 0)-isBranch
		}
	}
	g.depth = depth
	return count
}
