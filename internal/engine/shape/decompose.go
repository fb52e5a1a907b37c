package shape

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// turn is positive if the path through three points turns clockwise on the screen.
func turn(a, b, c geom.Vec2) float64 { return b.Sub(a).Cross(c.Sub(b)) }

// crossesItself reports whether two sides of a polygon cross, or a corner lies on a side that is not its own.
func crossesItself(corners []geom.Vec2) bool {
	straddles := func(from, to, p, q geom.Vec2) bool {
		first, second := turn(from, to, p), turn(from, to, q)
		return first < 0 && second > 0 || first > 0 && second < 0
	}
	for i, from := range corners {
		next := (i + 1) % len(corners)
		to := corners[next]
		near := geom.Rect{Min: from, Max: from}.Union(geom.Rect{Min: to, Max: to}).Grow(exact.Noise)
		for j, p := range corners {
			if j == i || j == next {
				continue
			}
			q := corners[(j+1)%len(corners)]
			if near.Contains(p) && distanceToSegment(p, from, to) <= exact.Noise || straddles(from, to, p, q) && straddles(p, q, from, to) {
				return true
			}
		}
	}
	return false
}

// decompose splits a simple clockwise polygon into convex ones, each a loop of indexes of its corners.
// It cuts it into triangles, and then removes each cut that convexity does not need (Hertel and Mehlhorn).
func decompose(corners []geom.Vec2) (loops [][]int, ok bool) {
	loops, ok = triangulate(corners)
	if !ok {
		return nil, false
	}
	// Each triangle but the last was cut off along its side from last corner to first. What lies across that comes later.
	for i, loop := range loops[:len(loops)-1] {
		from, to := loop[len(loop)-1], loop[0]
		for j := i + 1; j < len(loops); j++ {
			other := loops[j]
			at := slices.Index(other, to)
			if at < 0 || other[(at+1)%len(other)] != from {
				continue
			}
			// The loop goes in the place of that side, so the other's own cut stays at its ends.
			joined := slices.Concat(other[:at+1], loop[1:len(loop)-1], other[at+1:])
			if len(joined) <= MaxVertices && isConvex(corners, joined) {
				loops[i], loops[j] = nil, joined
			}
			break
		}
	}
	return slices.DeleteFunc(loops, func(loop []int) bool { return loop == nil }), true
}

func isConvex(corners []geom.Vec2, loop []int) bool {
	for i := range loop {
		if turn(corners[loop[i]], corners[loop[(i+1)%len(loop)]], corners[loop[(i+2)%len(loop)]]) <= 0 {
			return false
		}
	}
	return true
}

// triangulate clips ears, always the one with the shortest cut, which avoids slivers.
func triangulate(corners []geom.Vec2) (triangles [][]int, ok bool) {
	left := make([]int, len(corners))
	for i := range left {
		left[i] = i
	}
	around := func(at int) []int {
		return []int{left[(at+len(left)-1)%len(left)], left[at%len(left)], left[(at+1)%len(left)]}
	}
	cuts := make([]float64, len(corners)) // by corner: the length of the cut that clips it, or 0 if it is no ear
	for at := range left {
		cuts[at] = earCut(corners, left, around(at))
	}
	for len(left) > 3 {
		best := -1
		for at, corner := range left {
			if cuts[corner] > 0 && (best < 0 || cuts[corner] < cuts[left[best]]) {
				best = at
			}
		}
		if best < 0 {
			return nil, false
		}
		triangles = append(triangles, around(best))
		left = slices.Delete(left, best, best+1)
		for _, neighbour := range [...][]int{around(best + len(left) - 1), around(best)} {
			cuts[neighbour[1]] = earCut(corners, left, neighbour)
		}
	}
	return append(triangles, left), isConvex(corners, left)
}

// earCut returns the length of the side that closes a triangle of three successive
// corners, or 0 if the middle one is not convex or another corner is in or on the triangle.
func earCut(corners []geom.Vec2, left, triangle []int) float64 {
	a, b, c := corners[triangle[0]], corners[triangle[1]], corners[triangle[2]]
	cut := c.Sub(a).Len()
	if turn(a, b, c) <= 0 {
		return 0
	}
	onCut := float64(-exact.Noise * cut) // a corner that is all but on the cut would leave a sliver
	for _, i := range left {
		if p := corners[i]; turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= onCut && !slices.Contains(triangle, i) {
			return 0
		}
	}
	return cut
}
