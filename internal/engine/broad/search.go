package broad

import (
	"math"

	"github.com/ballast/ballast/geom"
)

// stackDepth is how many nodes a search can keep on the goroutine's stack. A deeper one allocates.
const stackDepth = 96

// Query calls visit for each rectangle that touches r and is on one of the layers.
// Asking for all layers also finds what is on none.
func (t *Tree) Query(r geom.Rect, layers uint64, visit func(item int32)) {
	if t.root != 0 && touches(&r, &t.nodes[t.root].bounds) {
		t.query(&t.nodes[t.root], &r, layers, visit)
	}
}

func (t *Tree) query(n *node, r *geom.Rect, layers uint64, visit func(item int32)) {
	for n.layers&layers != 0 || layers == math.MaxUint64 {
		if n.isLeaf() {
			visit(n.item)
			return
		}
		first, second := &t.nodes[n.children[0]], &t.nodes[n.children[1]]
		switch {
		case touches(r, &second.bounds):
			if touches(r, &first.bounds) {
				t.query(first, r, layers, visit)
			}
			n = second
		case touches(r, &first.bounds):
			n = first
		default:
			return
		}
	}
}

// Cast visits the rectangles that box touches as it moves by d, nearer ones
// mostly first, up to a fraction limit of the move. visit returns the new
// limit, and so does Cast.
func (t *Tree) Cast(box geom.Rect, d geom.Vec2, layers uint64, limit float64, visit func(item int32) float64) float64 {
	// A huge finite number stands in for 1/0, since 0 times infinity is NaN.
	per := geom.V(min(max(1/d.X, -1e200), 1e200), min(max(1/d.Y, -1e200), 1e200))
	return t.closest(layers, limit, visit, func(r *geom.Rect) float64 {
		enterX, leaveX := float64((r.Min.X-box.Max.X)*per.X), float64((r.Max.X-box.Min.X)*per.X)
		enterY, leaveY := float64((r.Min.Y-box.Max.Y)*per.Y), float64((r.Max.Y-box.Min.Y)*per.Y)
		if per.X < 0 {
			enterX, leaveX = leaveX, enterX
		}
		if per.Y < 0 {
			enterY, leaveY = leaveY, enterY
		}
		if enterX > leaveY || enterY > leaveX || leaveX < 0 || leaveY < 0 {
			return math.Inf(1)
		}
		return max(enterX, enterY)
	})
}

// Nearest visits the rectangles within a distance limit of p, nearer ones
// mostly first. visit returns the new limit, and so does Nearest.
func (t *Tree) Nearest(p geom.Vec2, layers uint64, limit float64, visit func(item int32) float64) float64 {
	return t.closest(layers, limit, visit, func(r *geom.Rect) float64 { return r.Clamp(p).Sub(p).Len() })
}

// closest descends by the nearer child, and skips what is beyond the limit.
func (t *Tree) closest(layers uint64, limit float64, visit func(item int32) float64, distance func(*geom.Rect) float64) float64 {
	type pending struct {
		at       Leaf
		distance float64
	}
	measure := func(at Leaf) pending {
		if n := &t.nodes[at]; n.layers&layers != 0 {
			return pending{at, distance(&n.bounds)}
		}
		return pending{at, math.Inf(1)}
	}
	if t.root == 0 {
		return limit
	}
	stack := append(make([]pending, 0, stackDepth), measure(t.root))
	for len(stack) > 0 {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if next.distance > limit {
			continue
		}
		n := &t.nodes[next.at]
		if n.isLeaf() {
			limit = visit(n.item)
			continue
		}
		near, far := measure(n.children[0]), measure(n.children[1])
		if far.distance < near.distance {
			near, far = far, near
		}
		stack = append(stack, far, near)
	}
	return limit
}

// touches is Rect.Touches with one branch, for the four would be mispredicted.
// Two equal numbers differ by +0, so a sign bit means that they are apart.
func touches(a, b *geom.Rect) bool {
	return int64(math.Float64bits(b.Max.X-a.Min.X)|math.Float64bits(a.Max.X-b.Min.X)|
		math.Float64bits(b.Max.Y-a.Min.Y)|math.Float64bits(a.Max.Y-b.Min.Y)) >= 0
}
