package broad

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/shape"
)

// KDTree holds boxes that lie too thick for a Grid. It never lists all their pairs: a search can stop
// early, skips the branches that its filter cannot meet, or asks for only the nearest few.
//
// It is made afresh for each use, and a branch is split only when a search first enters it.
// So boxes that meet nothing cost one pass. That also means that two searches cannot run at once.
type KDTree struct {
	Items []Item // the caller fills these, and calls Build; searches then reorder them
	nodes []kdNode
}

// Item is a box in a KDTree.
type Item struct {
	Box
	Filter
	Center geom.Vec2
	ID     uint64 // unique; it breaks ties, so that no answer depends on the tree's shape
	Index  int32  // the caller's
}

// Filter says what may pair with what: their layers must meet, and each must be of a kind that the other wants.
type Filter struct {
	Layers     shape.Layers
	Kind, Want uint8 // sets of bits, whose meaning is the caller's
}

// Meets reports whether two filters allow a pair.
func (f Filter) Meets(g Filter) bool {
	return f.Layers.Meets(g.Layers) && f.Kind&g.Want != 0 && g.Kind&f.Want != 0
}

func (f Filter) union(g Filter) Filter {
	layers := shape.Layers{Member: f.Layers.Member | g.Layers.Member, Mask: f.Layers.Mask | g.Layers.Mask}
	return Filter{layers, f.Kind | g.Kind, f.Want | g.Want}
}

// kdNode is a run of items, with the union of all that they have.
type kdNode struct {
	box            Box
	filter         Filter
	centers        geom.Rect
	lowID, highID  uint64
	from, to, left int32 // left is 0 until it is split, and the right child follows it
}

const leafSize = 8

// Build starts the tree again from its Items.
func (t *KDTree) Build() {
	t.nodes = t.nodes[:0]
	if len(t.Items) > 0 {
		t.addNode(0, int32(len(t.Items)))
	}
}

func (t *KDTree) addNode(from, to int32) {
	first := &t.Items[from]
	n := kdNode{box: first.Box, centers: geom.Rect{Min: first.Center, Max: first.Center}, lowID: math.MaxUint64, from: from, to: to}
	for i := from; i < to; i++ {
		item := &t.Items[i]
		n.box, n.filter = n.box.union(item.Box), n.filter.union(item.Filter)
		n.centers = union(&n.centers, &geom.Rect{Min: item.Center, Max: item.Center})
		n.lowID, n.highID = min(n.lowID, item.ID), max(n.highID, item.ID)
	}
	t.nodes = append(t.nodes, n)
}

// open returns a leaf's items, or else a branch's first child. A branch is split at the median of its longer side.
func (t *KDTree) open(at int32) (leaf []Item, left int32) {
	n := &t.nodes[at]
	from, to := n.from, n.to
	if to-from <= leafSize {
		return t.Items[from:to], 0
	}
	if n.left == 0 {
		size, middle := n.centers.Size(), (from+to)/2
		n.left = int32(len(t.nodes))
		selectNth(t.Items[from:to], int(middle-from), size.X >= size.Y)
		t.addNode(from, middle)
		t.addNode(middle, to)
	}
	return nil, t.nodes[at].left
}

// selectNth is Hoare's quickselect: it puts the n lowest items first, by one coordinate and then by id.
func selectNth(items []Item, n int, byX bool) {
	before := func(a, b *Item) bool {
		p, q := a.Center.Y, b.Center.Y
		if byX {
			p, q = a.Center.X, b.Center.X
		}
		return p < q || p == q && a.ID < b.ID
	}
	for low, high := 0, len(items)-1; low < high; {
		// The pivot's place is scrambled, since rings and spirals defeat a fixed one.
		pivot, i, j := items[low+int(uint32(low+high)*0x9e3779b1>>8)%(high-low+1)], low, high
		for i <= j {
			for before(&items[i], &pivot) {
				i++
			}
			for before(&pivot, &items[j]) {
				j--
			}
			if i <= j {
				items[i], items[j] = items[j], items[i]
				i, j = i+1, j-1
			}
		}
		if n > j {
			low = i
		}
		if n < i {
			high = j
		}
	}
}

// Search visits each item that touches a box and meets a filter, until visit returns false.
// With a nil filter it visits all that touch.
func (t *KDTree) Search(box Box, filter *Filter, visit func(*Item) (more bool)) {
	if len(t.nodes) > 0 {
		t.search(0, box, filter, visit)
	}
}

func (t *KDTree) search(at int32, box Box, filter *Filter, visit func(*Item) bool) (more bool) {
	if n := &t.nodes[at]; !box.Touches(n.box) || filter != nil && !filter.Meets(n.filter) {
		return true
	}
	leaf, left := t.open(at)
	for i := range leaf {
		if item := &leaf[i]; box.Touches(item.Box) && (filter == nil || filter.Meets(item.Filter)) && !visit(item) {
			return false
		}
	}
	return left == 0 || t.search(left, box, filter, visit) && t.search(left+1, box, filter, visit)
}

// Neighbour is an item that Nearest has found.
type Neighbour struct {
	Index int32
	remoteness
}

// remoteness orders neighbours: by the distance between centres, then by that between ids, and then the older first.
type remoteness struct {
	squared float64
	ids     uint64 // twice their difference, and one more for a younger neighbour
}

func (r remoteness) less(q remoteness) bool {
	return r.squared < q.squared || r.squared == q.squared && r.ids < q.ids
}

// remotenessOf returns the least that anything with a centre and an id within some bounds can have.
func (from *Item) remotenessOf(centers *geom.Rect, lowID, highID uint64) remoteness {
	away := centers.Clamp(from.Center).Sub(from.Center)
	r := remoteness{squared: away.Dot(away)}
	if highID < from.ID {
		r.ids = 2 * (from.ID - highID)
	} else if lowID > from.ID {
		r.ids = 2*(lowID-from.ID) + 1
	}
	return r
}

// Nearest fills room with the other items that touch and meet one, the nearest first, and returns as much as it filled.
func (t *KDTree) Nearest(room []Neighbour, to Item) []Neighbour {
	if len(t.nodes) == 0 {
		return nil
	}
	return t.nearest(0, remoteness{}, room[:0:len(room)], &to)
}

func (t *KDTree) nearest(at int32, least remoteness, found []Neighbour, to *Item) []Neighbour {
	isWanted := func(r remoteness) bool { return len(found) < cap(found) || r.less(found[len(found)-1].remoteness) }
	if n := &t.nodes[at]; !isWanted(least) || !to.Touches(n.box) || !to.Meets(n.filter) {
		return found
	}
	leaf, left := t.open(at)
	if left != 0 {
		measure := func(n *kdNode) remoteness { return to.remotenessOf(&n.centers, n.lowID, n.highID) }
		near, far, toNear, toFar := left, left+1, measure(&t.nodes[left]), measure(&t.nodes[left+1])
		if toFar.less(toNear) {
			near, far, toNear, toFar = far, near, toFar, toNear
		}
		return t.nearest(far, toFar, t.nearest(near, toNear, found, to), to)
	}
	for i := range leaf {
		item := &leaf[i]
		away := item.Center.Sub(to.Center)
		r := remoteness{away.Dot(away), 2 * (to.ID - item.ID)}
		if item.ID > to.ID {
			r.ids = 2*(item.ID-to.ID) + 1
		}
		if item.ID == to.ID || !isWanted(r) || !to.Touches(item.Box) || !to.Meets(item.Filter) {
			continue
		}
		found = found[:min(len(found)+1, cap(found))]
		place := len(found) - 1
		for ; place > 0 && r.less(found[place-1].remoteness); place-- {
			found[place] = found[place-1]
		}
		found[place] = Neighbour{item.Index, r}
	}
	return found
}
