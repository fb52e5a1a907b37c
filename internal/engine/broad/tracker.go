package broad

import (
	"slices"

	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/base/parallel"
)

// Tracker finds touching pairs among boxes that move a little on each tick.
//
// It files a fat box for each in a Grid, larger by a margin, and keeps the pairs
// that are near. For some ticks after, checking that short list is all the work;
// the few that have moved out of their fat boxes are looked up one by one. The
// answer is the same whatever the Tracker remembers.
//
// Boxes that lie too thick for the grid are left out of all answers, and listed by Dense.
type Tracker[Item ~int32] struct {
	boxes    []Box // the caller's
	items    []Item
	fat      []Box  // by item; Nowhere unless it is in the grid
	grid     Grid   // of the fat boxes
	near     []Pair // whose fat boxes touch, each with the later item first
	starts   []int32
	unsorted []Pair
	age      int
	thin     bool // few of the boxes touched at the last Update
	cooldown int  // builds to go before margins are given again

	dense     []int32 // those that were thinned out of the grid; each has a fat box that it cannot leave
	moved     []int32 // the items that are outside their fat boxes
	movedGrid Grid
	results   []result
}

// result is what one worker finds.
type result struct {
	pairs []Pair
	moved []int32
	_     parallel.Padding
}

const (
	marginTicks = 8   // how long a margin lasts, at the mean speed
	maxAge      = 128 // ticks: a margin that is no longer needed makes the list longer
	maxDenseAge = 16  // ticks: nor should boxes that have spread out stay dense for long
	thinRatio   = 4   // boxes lie thinly if they are this many times as many as their pairs
	movedRatio  = 16  // the grid is rebuilt when one box in this many has moved out
)

// Invalidate says that the items have new numbers. There must be an Update before the next Query.
func (t *Tracker[Item]) Invalidate() { t.age = maxAge }

// Update appends each pair of items whose boxes touch, once. boxes is by item, and Nowhere for one that
// is not among items. speed is about how far an item goes in a tick, in px: it is asked of a few, and changes no answer.
func (t *Tracker[Item]) Update(dst []Pair, boxes []Box, items []Item, speed func(Item) float64, workers *parallel.Pool) []Pair {
	t.boxes, t.items, t.age = boxes, items, t.age+1
	for len(t.fat) < len(boxes) {
		t.fat = append(t.fat, Nowhere())
	}
	chunks := workers.Chunks(len(items))
	t.results = slices.Grow(t.results[:0], chunks)[:chunks]
	workers.Run(chunks, (*findMoved[Item])(t))
	t.moved = slices.Grow(t.moved[:0], chunks*cap(t.results[0].moved))
	for i := range t.results {
		t.moved = append(t.moved, t.results[i].moved...)
	}
	t.movedGrid.Reserve(len(items) / movedRatio)
	if t.isStale() || !t.fileMoved() {
		t.rebuild(speed, workers)
	} else if t.age == 2*marginTicks {
		t.sortNearFully()
	}
	workers.Run(chunks, (*findPairs[Item])(t))
	before := len(dst)
	for i := range t.results {
		dst = append(dst, t.results[i].pairs...)
	}
	t.thin = len(dst)-before < len(items)/thinRatio
	return dst
}

func (t *Tracker[Item]) isStale() bool {
	filed := len(t.grid.added)
	return len(t.moved) > len(t.items)/movedRatio || len(t.items) < filed-filed/movedRatio || t.age > maxAge || t.age > maxDenseAge && len(t.dense) > 0
}

// fileMoved reports whether the boxes that have moved out lie thinly enough for a grid.
func (t *Tracker[Item]) fileMoved() bool {
	for _, item := range t.moved {
		t.movedGrid.Add(t.boxes[item], item)
	}
	t.movedGrid.Build()
	return t.movedGrid.fullest <= mostInCell
}

// Dense returns the items that the last Update left out. Some may have no box by now. Which they are depends on the Tracker's history.
func (t *Tracker[Item]) Dense() []int32 { return t.dense }

type findMoved[Item ~int32] Tracker[Item]

func (t *findMoved[Item]) Do(chunk, of int) {
	from, to := parallel.Split(len(t.items), chunk, of)
	most := len(t.items) / movedRatio
	moved, boxes := slices.Grow(t.results[chunk].moved[:0], most+1), t.boxes
	fat := t.fat[:len(boxes)]
	for _, item := range t.items[from:to] {
		if !fat[item].Holds(boxes[item]) {
			if len(moved) == cap(moved) {
				break
			}
			moved = moved[:len(moved)+1]
			moved[len(moved)-1] = int32(item)
		}
	}
	t.results[chunk].moved = moved
}

func (t *Tracker[Item]) rebuild(speed func(Item) float64, workers *parallel.Pool) {
	// Margins are a waste while they do not last, as when many boxes are fast.
	margin := uint32(0)
	t.cooldown--
	if t.cooldown < 0 && t.age <= 1 && len(t.grid.added) > 0 {
		t.cooldown = 2 * marginTicks
	} else if t.cooldown <= 0 && len(t.items) > 0 {
		margin = t.marginFor(speed)
	}
	for i := range t.grid.added {
		t.fat[t.grid.added[i].item] = Nowhere()
	}
	for _, item := range t.dense {
		t.fat[item] = Nowhere()
	}
	t.grid.Reset()
	t.movedGrid.Reset()
	for _, item := range t.items {
		if box := t.boxes[item]; !box.isNowhere() {
			t.fat[item] = box.grown(margin)
			t.grid.Add(box.grown(margin), int32(item))
		}
	}
	t.age, t.moved = 0, t.moved[:0]
	t.grid.Build()
	t.dense = t.grid.Thin(t.dense[:0])
	for _, item := range t.dense {
		t.fat[item] = everywhere()
	}
	workers.Run(len(t.results), (*findNear[Item])(t))
	count := 0
	for i := range t.results {
		count += len(t.results[i].pairs)
	}
	t.unsorted = buffer.Resize(t.unsorted, count)[:0]
	for i := range t.results {
		t.unsorted = append(t.unsorted, t.results[i].pairs...)
	}
	for i, p := range t.unsorted { // the later item goes first, with no branch to mispredict
		swap := (p.A ^ p.B) & -int32(branchless.Count(p.A < p.B))
		t.unsorted[i] = Pair{p.A ^ swap, p.B ^ swap}
	}
	t.sortNear(coarseBits)
}

// coarseBits is how many low bits of an item the first sort of the near pairs ignores. Few buckets are quick to fill.
const coarseBits = 4

// sortNearFully is worth its time for a list that lasts. By later item, and
// then by earlier item downwards, is mostly the order that the caller wants.
func (t *Tracker[Item]) sortNearFully() {
	t.swapAndSortNear()
	slices.Reverse(t.near)
	t.swapAndSortNear()
}

func (t *Tracker[Item]) swapAndSortNear() {
	t.unsorted = buffer.Resize(t.unsorted, len(t.near))
	for i, p := range t.near {
		t.unsorted[i] = Pair{p.B, p.A}
	}
	t.sortNear(0)
}

// sortNear is a counting sort by first item, so that the ticks to come go through memory in order.
func (t *Tracker[Item]) sortNear(shift int) {
	for len(t.boxes)>>shift > 2*len(t.items) {
		shift++ // the cost must not follow the items that are not tracked
	}
	shift &= 31
	buckets := len(t.boxes)>>shift + 1
	starts, near := slices.Grow(t.starts[:0], buckets)[:buckets], buffer.Resize(t.near, len(t.unsorted))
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

// marginFor judges from a sample. A margin is at least the quantum that rounding can
// add, and at most a third of a typical side, or the near pairs would be too many.
// Boxes that lie thinly can afford twice the margin, which halves the rebuilds.
func (t *Tracker[Item]) marginFor(speed func(Item) float64) (quanta uint32) {
	const samples = 32
	var sides [samples]uint32
	total := 0.0
	for i := range samples {
		if item := t.items[i*len(t.items)/samples]; !t.boxes[item].isNowhere() {
			width, height := t.boxes[item].size()
			sides[i], total = min(width, height), total+speed(item)
		}
	}
	slices.Sort(sides[:])
	travel, most := float64(total*(marginTicks/2.0/samples)), sides[samples/2]/3
	if t.thin {
		travel, most = 2*travel, 2*most
	}
	return 1 + min(uint32(min(travel, maxMargin-1)/quantum), most)
}

type findNear[Item ~int32] Tracker[Item]

func (t *findNear[Item]) Do(chunk, of int) {
	t.results[chunk].pairs = t.grid.Pairs(t.results[chunk].pairs[:0], chunk, of)
}

type findPairs[Item ~int32] Tracker[Item]

func (t *findPairs[Item]) Do(chunk, of int) {
	from, to := parallel.Split(len(t.near), chunk, of)
	boxes, fat := t.boxes, t.fat
	pairs := touching(buffer.Resize(t.results[chunk].pairs, to-from), t.near[from:to], boxes)

	// A box that has moved out can also touch one whose fat box is not near its own.
	from, to = parallel.Split(len(t.moved), chunk, of)
	for _, item := range t.moved[from:to] {
		t.grid.query(boxes[item], func(other *entry) {
			if !fat[item].Touches(other.Box) && boxes[item].Touches(boxes[other.item]) && other.Holds(boxes[other.item]) {
				pairs = append(pairs, Pair{item, other.item})
			}
		})
	}
	found := len(pairs)
	pairs = t.movedGrid.Pairs(pairs, chunk, of)
	for _, p := range pairs[found:] {
		if !fat[p.A].Touches(fat[p.B]) { // or it is among the near pairs
			pairs[found] = p
			found++
		}
	}
	t.results[chunk].pairs = pairs[:found]
}

//go:noinline
func touching(dst, near []Pair, boxes []Box) []Pair {
	found := 0
	for _, p := range near {
		dst[found] = p
		found += branchless.Count(boxes[p.A].Touches(boxes[p.B]))
	}
	return dst[:found]
}

// Query calls visit once for each of the last Update's items that is not dense, and whose box touches another.
func (t *Tracker[Item]) Query(box Box, visit func(Item)) {
	t.grid.query(box, func(fat *entry) {
		if now := t.boxes[fat.item]; box.Touches(now) && fat.Holds(now) {
			visit(Item(fat.item))
		}
	})
	t.movedGrid.query(box, func(e *entry) { visit(Item(e.item)) })
}

// QueryCost returns about how many cells or boxes a Query looks at.
func (t *Tracker[Item]) QueryCost(box Box) int { return t.grid.cost(box) + t.movedGrid.cost(box) }
