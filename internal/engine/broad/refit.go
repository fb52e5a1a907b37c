package broad

import "github.com/ballast/ballast/internal/base/branchless"

// Refit makes every branch fit again after moves, without changing the tree's shape.
//
// It goes by height, from the leaves up. Branches of one height do not depend on each
// other, so the processor fetches the children of many at once, as in a [Gather].
func (t *Tree) Refit() {
	for _, at := range t.branchesByHeight() {
		n := &t.nodes[at]
		a, b := &t.nodes[n.children[0]], &t.nodes[n.children[1]]
		n.bounds.Min.X, n.bounds.Min.Y = min(a.bounds.Min.X, b.bounds.Min.X), min(a.bounds.Min.Y, b.bounds.Min.Y)
		n.bounds.Max.X, n.bounds.Max.Y = max(a.bounds.Max.X, b.bounds.Max.X), max(a.bounds.Max.Y, b.bounds.Max.Y)
		n.layers = a.layers | b.layers
	}
}

// branchesByHeight is a counting sort. A free node counts as a leaf.
func (t *Tree) branchesByHeight() []Leaf {
	if len(t.order) < len(t.nodes) {
		t.order, t.heights = make([]Leaf, cap(t.nodes)), make([]uint8, cap(t.nodes))
	}
	heights := t.heights[:len(t.nodes)]
	for i := range heights {
		heights[i] = uint8(branchless.Pick(t.nodes[i].isLeaf(), 0, t.nodes[i].item))
	}
	var next [stackDepth]int32 // by height: first how many there are, and then where the next goes
	for _, height := range heights {
		next[height]++
	}
	leaves, total := next[0], int32(0)
	for height, count := range next {
		next[height], total = total, total+count
	}
	for i, height := range heights {
		t.order[next[height]] = Leaf(i)
		next[height]++
	}
	return t.order[leaves:total]
}
