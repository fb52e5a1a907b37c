package broad

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/crew"
)

// Tracker finds touching pairs among rectangles that move a little on each tick.
//
// It files them in a Grid with room to move, and keeps the pairs that are near.
// For some ticks after, checking that short list is all the work; the few that
// have left their room are looked up one by one. The answer is the same
// whatever the Tracker remembers.
type Tracker struct {
	rects  []geom.Rect
	rooms  []geom.Rect
	grid   Grid   // of the rooms
	near   []Pair // whose rooms touch, each with the later rectangle first
	starts []int32
	age    int
	wary   int // builds to go before room is given again

	isLoose    []bool
	loose      []int32
	looseRects []geom.Rect
	looseGrid  Grid

	shares []share
}

// share is what one worker finds.
type share struct {
	pairs []Pair
	loose []int32
	_     crew.Padding
}

const (
	roomTicks = 8  // how far ahead room is given, at the mean speed
	maxAge    = 64 // ticks: room that is no longer needed makes the list longer
	looseness = 16 // the grid is rebuilt when one rectangle in this many is loose
)

// Update takes this tick's rectangles, which it keeps, and appends each touching
// pair once. moves is how far each goes in a tick.
func (t *Tracker) Update(dst []Pair, rects []geom.Rect, moves []geom.Vec2, workers *crew.Crew) []Pair {
	t.rects, t.age = rects, t.age+1
	t.isLoose = slices.Grow(t.isLoose[:0], len(rects))[:len(rects)]
	clear(t.isLoose)
	shares := workers.Shares(len(rects))
	t.shares = slices.Grow(t.shares[:0], shares)[:shares]
	workers.Run(shares, (*findLoose)(t))
	t.loose, t.looseRects = t.loose[:0], t.looseRects[:0]
	for i := range t.shares {
		t.loose = append(t.loose, t.shares[i].loose...)
	}
	if len(t.loose) > len(rects)/looseness || len(rects) < len(t.rooms)-len(t.rooms)/looseness || t.age > maxAge {
		t.rebuild(moves, workers)
	}
	for _, i := range t.loose {
		t.isLoose[i], t.looseRects = true, append(t.looseRects, rects[i])
	}
	t.looseGrid.Build(t.looseRects)
	workers.Run(shares, (*findPairs)(t))
	for i := range t.shares {
		dst = append(dst, t.shares[i].pairs...)
	}
	first := len(dst)
	dst = t.looseGrid.Pairs(dst, 0, 1)
	for i := first; i < len(dst); i++ {
		dst[i] = Pair{t.loose[dst[i].A], t.loose[dst[i].B]}
	}
	return dst
}

type findLoose Tracker

func (t *findLoose) Do(share, of int) {
	loose := t.shares[share].loose[:0]
	from, to := crew.Split(len(t.rects), share, of)
	filed, most := min(max(len(t.rooms), from), to), len(t.rects)/looseness
	rects, rooms := t.rects[from:filed], t.rooms[min(from, len(t.rooms)):]
	for i := range min(len(rects), len(rooms)) {
		if !holds(&rooms[i], &rects[i]) {
			if loose = append(loose, int32(from+i)); len(loose) > most {
				break
			}
		}
	}
	for i := filed; i < to && len(loose) <= most; i++ {
		loose = append(loose, int32(i))
	}
	t.shares[share].loose = loose
}

// holds has one branch, as touches has.
func holds(outer, inner *geom.Rect) bool {
	return int64(math.Float64bits(inner.Min.X-outer.Min.X)|math.Float64bits(inner.Min.Y-outer.Min.Y)|
		math.Float64bits(outer.Max.X-inner.Max.X)|math.Float64bits(outer.Max.Y-inner.Max.Y)) >= 0
}

func (t *Tracker) rebuild(moves []geom.Vec2, workers *crew.Crew) {
	// Room is a waste while it does not last, as when indexes shift on every tick.
	room := 0.0
	if t.wary--; t.wary < 0 && t.age <= 1 && len(t.rooms) > 0 {
		t.wary = maxAge / 4
	} else if t.wary <= 0 {
		room = t.roomFor(moves)
	}
	t.rooms = slices.Grow(t.rooms[:0], len(t.rects))[:len(t.rects)]
	for i := range t.rects {
		t.rooms[i] = t.rects[i].Grow(room)
	}
	t.age, t.loose = 0, t.loose[:0]
	t.grid.Build(t.rooms)
	workers.Run(len(t.shares), (*findNear)(t))
	t.orderNear()
}

// orderNear joins the shares' pairs in the order of their later rectangles, by
// a counting sort, so that the ticks to come go through memory in order.
func (t *Tracker) orderNear() {
	t.starts = slices.Grow(t.starts[:0], len(t.rects))[:len(t.rects)]
	clear(t.starts)
	for i := range t.shares {
		for _, p := range t.shares[i].pairs {
			t.starts[max(p.A, p.B)]++
		}
	}
	sum := int32(0)
	for i, count := range t.starts {
		t.starts[i], sum = sum, sum+count
	}
	t.near = withRoom(t.near, int(sum))
	for i := range t.shares {
		for _, p := range t.shares[i].pairs {
			later := max(p.A, p.B)
			t.near[t.starts[later]] = Pair{later, min(p.A, p.B)}
			t.starts[later]++
		}
	}
}

// withRoom returns n pairs, and room for more, since their number wavers.
func withRoom(pairs []Pair, n int) []Pair {
	if n > cap(pairs) {
		return make([]Pair, n, 2*n)
	}
	return pairs[:n]
}

// roomFor judges from a sample. Room is at most a third of a typical side, or the near pairs would be too many.
func (t *Tracker) roomFor(moves []geom.Vec2) float64 {
	const samples = 64
	var speeds, sides [samples]float64
	for i := range samples {
		at := i * len(t.rects) / samples
		size := t.rects[at].Size()
		speeds[i], sides[i] = math.Abs(moves[at].X)+math.Abs(moves[at].Y), max(min(size.X, size.Y), 0)
	}
	speed := 0.0
	for _, s := range speeds {
		speed += s
	}
	slices.Sort(sides[:])
	return min(float64(speed*(roomTicks/2.0/samples)), sides[samples/2]/3)
}

type findNear Tracker

func (t *findNear) Do(share, of int) {
	t.shares[share].pairs = t.grid.Pairs(t.shares[share].pairs[:0], share, of)
}

type findPairs Tracker

func (t *findPairs) Do(share, of int) {
	from, to := crew.Split(len(t.near), share, of)
	pairs, rects, count := withRoom(t.shares[share].pairs, to-from), t.rects, 0
	for _, p := range t.near[from:to] {
		if int(p.A) < len(rects) && !t.isLoose[p.A] && !t.isLoose[p.B] {
			// Each is written, and kept only if it touches: a branch here could not be predicted.
			pairs[count] = p
			count += int(1 - apart(&rects[p.A], &rects[p.B]))
		}
	}
	pairs = pairs[:count]
	from, to = crew.Split(len(t.loose), share, of)
	for _, i := range t.loose[from:to] {
		(*Tracker)(t).queryRooms(rects[i], func(other int32) { pairs = append(pairs, Pair{i, other}) })
	}
	t.shares[share].pairs = pairs
}

// Query calls visit once for each of the last Update's rectangles that touches r.
func (t *Tracker) Query(r geom.Rect, visit func(index int32)) {
	t.queryRooms(r, visit)
	t.looseGrid.Query(r, func(i int32) { visit(t.loose[i]) })
}

func (t *Tracker) queryRooms(r geom.Rect, visit func(index int32)) {
	t.grid.Query(r, func(i int32) {
		if int(i) < len(t.rects) && !t.isLoose[i] && touches(&r, &t.rects[i]) {
			visit(i)
		}
	})
}
