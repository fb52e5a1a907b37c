package broad

import (
	"slices"

	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/base/permute"
)

// Tracker finds touching pairs among boxes that move a little on each tick.
//
// It files them in a Grid with room to move, and keeps the pairs that are near.
// For some ticks after, checking that short list is all the work; the few that
// have left their room are looked up one by one. The answer is the same
// whatever the Tracker remembers.
type Tracker[Item ~int32] struct {
	// Boxes is by item. The caller keeps it up to date, and Nowhere for an item that is not tracked.
	Boxes []Box

	items    []Item
	rooms    []Box  // by item; Nowhere unless it is in the grid
	grid     Grid   // of the rooms
	near     []Pair // whose rooms touch, each with the later item first
	starts   []int32
	unsorted []Pair
	age      int
	wary     int // builds to go before room is given again

	loose     []int32
	looseGrid Grid
	shares    []share
}

// share is what one worker finds.
type share struct {
	pairs []Pair
	loose []int32
	_     parallel.Padding
}

const (
	roomTicks = 8   // how far ahead room is given, at the mean speed
	maxAge    = 128 // ticks: room that is no longer needed makes the list longer
	looseness = 16  // the grid is rebuilt when one box in this many is loose
)

// Fit makes room for the items under n.
func (t *Tracker[Item]) Fit(n int) {
	for len(t.Boxes) < n {
		t.Boxes, t.rooms = append(t.Boxes, Nowhere()), append(t.rooms, Nowhere())
	}
}

// Renumber makes each item i into to[i]. There must be an Update before the next Query.
func (t *Tracker[Item]) Renumber(to []Item) {
	permute.Apply(t.Boxes, to)
	t.age = maxAge
}

// Update appends each pair of items whose boxes touch, once. speed is about
// how far an item goes in a tick, in px: it is asked of a few, and changes no answer.
func (t *Tracker[Item]) Update(dst []Pair, items []Item, speed func(Item) float64, workers *parallel.Pool) []Pair {
	t.items, t.age = items, t.age+1
	shares := workers.Chunks(len(items))
	t.shares = slices.Grow(t.shares[:0], shares)[:shares]
	workers.Run(shares, (*findLoose[Item])(t))
	t.loose = slices.Grow(t.loose[:0], shares*cap(t.shares[0].loose))
	for i := range t.shares {
		t.loose = append(t.loose, t.shares[i].loose...)
	}
	if filed := len(t.grid.added); len(t.loose) > len(items)/looseness || len(items) < filed-filed/looseness || t.age > maxAge {
		t.rebuild(speed, workers)
	} else if t.age == 2*roomTicks {
		t.sortNearFully()
	}
	t.looseGrid.Reserve(len(items) / looseness)
	for _, item := range t.loose {
		t.looseGrid.Add(t.Boxes[item], item)
	}
	t.looseGrid.Build()
	workers.Run(shares, (*findPairs[Item])(t))
	for i := range t.shares {
		dst = append(dst, t.shares[i].pairs...)
	}
	return dst
}

type findLoose[Item ~int32] Tracker[Item]

func (t *findLoose[Item]) Do(share, of int) {
	from, to := parallel.Split(len(t.items), share, of)
	most := len(t.items) / looseness
	loose, boxes := slices.Grow(t.shares[share].loose[:0], most+1), t.Boxes
	rooms := t.rooms[:len(boxes)]
	for _, item := range t.items[from:to] {
		if !rooms[item].Holds(boxes[item]) {
			if len(loose) == cap(loose) {
				break
			}
			loose = loose[:len(loose)+1]
			loose[len(loose)-1] = int32(item)
		}
	}
	t.shares[share].loose = loose
}

func (t *Tracker[Item]) rebuild(speed func(Item) float64, workers *parallel.Pool) {
	// Room is a waste while it does not last, as when many boxes are fast.
	room := uint32(0)
	if t.wary--; t.wary < 0 && t.age <= 1 && len(t.grid.added) > 0 {
		t.wary = 2 * roomTicks
	} else if t.wary <= 0 && len(t.items) > 0 {
		room = t.roomFor(speed)
	}
	for i := range t.grid.added {
		t.rooms[t.grid.added[i].item] = Nowhere()
	}
	t.grid.Reset()
	for _, item := range t.items {
		if box := t.Boxes[item]; !box.isNowhere() {
			t.rooms[item] = box.grown(room)
			t.grid.Add(box.grown(room), int32(item))
		}
	}
	t.age, t.loose = 0, t.loose[:0]
	t.grid.Build()
	workers.Run(len(t.shares), (*findNear[Item])(t))
	count := 0
	for i := range t.shares {
		count += len(t.shares[i].pairs)
	}
	t.unsorted = withRoom(t.unsorted, count)[:0]
	for i := range t.shares {
		t.unsorted = append(t.unsorted, t.shares[i].pairs...)
	}
	for i, p := range t.unsorted {
		swap := (p.A ^ p.B) & -int32(branchless.Count(p.A < p.B))
		t.unsorted[i] = Pair{p.A ^ swap, p.B ^ swap}
	}
	t.sortNear(roughly)
}

// roughly is how many low bits of an item the first sort of the near pairs ignores. Few buckets are quick to fill.
const roughly = 4

// sortNearFully is worth its time for a list that lasts. By later item, and
// then by earlier item downwards, is mostly the order that the caller wants.
func (t *Tracker[Item]) sortNearFully() {
	for _, backwards := range [...]bool{false, true} {
		if t.unsorted = withRoom(t.unsorted, len(t.near)); backwards {
			slices.Reverse(t.near)
		}
		for i, p := range t.near {
			t.unsorted[i] = Pair{p.B, p.A}
		}
		t.sortNear(0)
	}
}

// sortNear is a counting sort by first item, so that the ticks to come go through memory in order.
func (t *Tracker[Item]) sortNear(shift int) {
	for len(t.Boxes)>>shift > 2*len(t.items) {
		shift++ // the cost must not follow the items that are not tracked
	}
	shift &= 31
	buckets := len(t.Boxes)>>shift + 1
	starts, near := slices.Grow(t.starts[:0], buckets)[:buckets], withRoom(t.near, len(t.unsorted))
	clear(starts)
	for _, p := range t.unsorted {
		starts[p.A>>shift]++
	}
	sum := int32(0)
	for i, count := range starts {
		starts[i], sum = sum, sum+count
	}
	for _, p := range t.unsorted {
		at := &starts[p.A>>shift]
		near[*at] = p
		*at++
	}
	t.starts, t.near = starts, near
}

// withRoom returns n pairs, and room for more, since their number wavers.
func withRoom(pairs []Pair, n int) []Pair {
	if n > cap(pairs) {
		return make([]Pair, n, 2*n)
	}
	return pairs[:n]
}

// roomFor judges from a sample. Room is at least the quantum that rounding can
// add, and at most a third of a typical side, or the near pairs would be too many.
func (t *Tracker[Item]) roomFor(speed func(Item) float64) (quanta uint32) {
	const samples = 32
	var sides [samples]uint32
	total := 0.0
	for i := range samples {
		if item := t.items[i*len(t.items)/samples]; !t.Boxes[item].isNowhere() {
			width, height := t.Boxes[item].size()
			sides[i], total = min(width, height), total+speed(item)
		}
	}
	slices.Sort(sides[:])
	return 1 + min(uint32(min(total*(roomTicks/2.0/samples), mostRoom-1)/quantum), sides[samples/2]/3)
}

type findNear[Item ~int32] Tracker[Item]

func (t *findNear[Item]) Do(share, of int) {
	t.shares[share].pairs = t.grid.Pairs(t.shares[share].pairs[:0], share, of)
}

type findPairs[Item ~int32] Tracker[Item]

func (t *findPairs[Item]) Do(share, of int) {
	from, to := parallel.Split(len(t.near), share, of)
	boxes, rooms := t.Boxes, t.rooms
	pairs := touching(withRoom(t.shares[share].pairs, to-from), t.near[from:to], boxes)

	// A loose box can also touch one whose room is not near its own.
	from, to = parallel.Split(len(t.loose), share, of)
	for _, item := range t.loose[from:to] {
		t.grid.query(boxes[item], func(other *entry) {
			if !rooms[item].Touches(other.Box) && boxes[item].Touches(boxes[other.item]) && other.Holds(boxes[other.item]) {
				pairs = append(pairs, Pair{item, other.item})
			}
		})
	}
	found := len(pairs)
	pairs = t.looseGrid.Pairs(pairs, share, of)
	for _, p := range pairs[found:] {
		if pairs[found] = p; !rooms[p.A].Touches(rooms[p.B]) {
			found++
		}
	}
	t.shares[share].pairs = pairs[:found]
}

//go:noinline
func touching(room, near []Pair, boxes []Box) []Pair {
	found := 0
	for _, p := range near {
		room[found] = p
		found += branchless.Count(boxes[p.A].Touches(boxes[p.B]))
	}
	return room[:found]
}

// Query calls visit once for each of the last Update's items whose box touches another.
func (t *Tracker[Item]) Query(box Box, visit func(Item)) {
	t.grid.query(box, func(room *entry) {
		if now := t.Boxes[room.item]; box.Touches(now) && room.Holds(now) {
			visit(Item(room.item))
		}
	})
	t.looseGrid.query(box, func(e *entry) { visit(Item(e.item)) })
}

// QueryCost returns about how many cells or boxes a Query looks at.
func (t *Tracker[Item]) QueryCost(box Box) int { return t.grid.cost(box) + t.looseGrid.cost(box) }
