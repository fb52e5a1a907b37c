package broad

import "github.com/ballast/ballast/geom"

// Leaf is a rectangle's handle in a Tree. Zero is none.
type Leaf int32

// Tree is a balanced hierarchy of bounds. Each node knows the layers beneath
// it, so a search skips whole branches that hold nothing it wants.
// The zero Tree is empty.
type Tree struct {
	nodes      []node // the first is unused
	root, free Leaf
	leaves     int

	// Scratch of Refit.
	order   []Leaf
	heights []uint8
}

type node struct {
	bounds   geom.Rect
	layers   uint64
	parent   Leaf // or the next free node
	children [2]Leaf
	item     int32   // in a leaf; in a branch, its height
	_        [8]byte // so that a node is one cache line
}

func (n *node) isLeaf() bool { return n.children[0] == 0 }

func (n *node) height() int32 {
	if n.isLeaf() {
		return 0
	}
	return n.item
}

// Len returns the number of rectangles.
func (t *Tree) Len() int { return t.leaves }

// Insert adds a rectangle that searches report as item.
func (t *Tree) Insert(bounds geom.Rect, layers uint64, item int32) Leaf {
	leaf := t.allocate(node{bounds: bounds, layers: layers, item: item})
	t.leaves++
	t.attach(leaf)
	return leaf
}

// Remove takes a rectangle out.
func (t *Tree) Remove(leaf Leaf) {
	t.detach(leaf)
	t.release(leaf)
	t.leaves--
}

// Move changes a rectangle in place. Call Refit before anything else.
func (t *Tree) Move(leaf Leaf, bounds geom.Rect, layers uint64) {
	t.nodes[leaf].bounds, t.nodes[leaf].layers = bounds, layers
}

// Rename changes the item that a rectangle is reported as.
func (t *Tree) Rename(leaf Leaf, item int32) { t.nodes[leaf].item = item }

// Reinsert puts a rectangle that has moved far beside its new neighbours.
func (t *Tree) Reinsert(leaf Leaf) {
	t.detach(leaf)
	t.attach(leaf)
}

func (t *Tree) allocate(n node) Leaf {
	if at := t.free; at != 0 {
		t.free, t.nodes[at] = t.nodes[at].parent, n
		return at
	}
	if len(t.nodes) == 0 {
		t.nodes = append(t.nodes, node{})
	}
	t.nodes = append(t.nodes, n)
	return Leaf(len(t.nodes) - 1)
}

func (t *Tree) release(at Leaf) { t.nodes[at], t.free = node{parent: t.free}, at }

func (t *Tree) attach(leaf Leaf) {
	if t.root == 0 {
		t.root, t.nodes[leaf].parent = leaf, 0
		return
	}
	bounds, sibling := t.nodes[leaf].bounds, t.root
	for !t.nodes[sibling].isLeaf() {
		children := t.nodes[sibling].children
		sibling = children[0]
		if t.cost(children[1], &bounds) < t.cost(children[0], &bounds) {
			sibling = children[1]
		}
	}
	branch := t.allocate(node{})
	t.replace(sibling, branch)
	t.adopt(branch, sibling, leaf)
	t.refitUpwards(branch)
}

// cost is the perimeter that filing bounds under a node adds to the tree, and
// among equals a little for the distance from its middle.
func (t *Tree) cost(at Leaf, bounds *geom.Rect) float64 {
	n := &t.nodes[at]
	grown := perimeter(union(&n.bounds, bounds))
	if n.isLeaf() {
		return grown - perimeter(*bounds)
	}
	return grown - float64(0.99*perimeter(n.bounds))
}

func perimeter(r geom.Rect) float64 { return r.Max.X - r.Min.X + r.Max.Y - r.Min.Y }

// union is Rect.Union without the care for NaN, which costs half its time.
func union(a, b *geom.Rect) geom.Rect {
	r := *a
	if b.Min.X < r.Min.X {
		r.Min.X = b.Min.X
	}
	if b.Min.Y < r.Min.Y {
		r.Min.Y = b.Min.Y
	}
	if b.Max.X > r.Max.X {
		r.Max.X = b.Max.X
	}
	if b.Max.Y > r.Max.Y {
		r.Max.Y = b.Max.Y
	}
	return r
}

func (t *Tree) detach(leaf Leaf) {
	branch := t.nodes[leaf].parent
	if branch == 0 {
		t.root = 0
		return
	}
	sibling := t.nodes[branch].children[0] ^ t.nodes[branch].children[1] ^ leaf
	t.replace(branch, sibling)
	t.release(branch)
	t.refitUpwards(t.nodes[sibling].parent)
}

// replace hangs one node where another was.
func (t *Tree) replace(old, with Leaf) {
	parent := t.nodes[old].parent
	t.nodes[with].parent = parent
	switch {
	case parent == 0:
		t.root = with
	case t.nodes[parent].children[0] == old:
		t.nodes[parent].children[0] = with
	default:
		t.nodes[parent].children[1] = with
	}
}

func (t *Tree) adopt(branch, a, b Leaf) {
	t.nodes[branch].children = [2]Leaf{a, b}
	t.nodes[a].parent, t.nodes[b].parent = branch, branch
	t.fit(branch)
}

func (t *Tree) fit(branch Leaf) {
	n := &t.nodes[branch]
	a, b := &t.nodes[n.children[0]], &t.nodes[n.children[1]]
	n.bounds, n.layers, n.item = union(&a.bounds, &b.bounds), a.layers|b.layers, max(a.height(), b.height())+1
}

func (t *Tree) refitUpwards(at Leaf) {
	for ; at != 0; at = t.nodes[at].parent {
		t.rotate(at)
		t.fit(at)
	}
}

// maxImbalance is how much taller one child may be than the other. Some slack lets
// rotations go by size, and any bound keeps the height logarithmic.
const maxImbalance = 4

// rotate swaps a branch's shorter child with a grandchild on the other side,
// if the branch is out of balance or the swap makes a smaller node.
func (t *Tree) rotate(branch Leaf) {
	short, tall := t.nodes[branch].children[0], t.nodes[branch].children[1]
	if t.nodes[short].height() > t.nodes[tall].height() {
		short, tall = tall, short
	}
	if t.nodes[tall].isLeaf() {
		return
	}
	up, stays := t.nodes[tall].children[0], t.nodes[tall].children[1]
	if t.nodes[tall].height()-t.nodes[short].height() > maxImbalance {
		if t.nodes[stays].height() > t.nodes[up].height() {
			up, stays = stays, up
		}
	} else {
		joined := func(with Leaf) float64 { return perimeter(union(&t.nodes[short].bounds, &t.nodes[with].bounds)) }
		if joined(up) < joined(stays) {
			up, stays = stays, up
		}
		imbalance := max(t.nodes[short].height(), t.nodes[stays].height()) + 1 - t.nodes[up].height()
		if imbalance > maxImbalance || joined(stays) >= perimeter(t.nodes[tall].bounds) {
			return
		}
	}
	t.adopt(tall, short, stays)
	t.adopt(branch, tall, up)
}
