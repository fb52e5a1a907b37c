package sim

import "math"

// Left to append, each of a tick's many buffers would stop growing just above
// its own highest count so far, and one or another would allocate at each new
// peak for a long time. So they grow together, and well ahead of need.

// load is the counts that the buffers follow.
type load struct{ pairs, contacts, touches, events int }

func (l load) least(m load) load {
	return load{min(l.pairs, m.pairs), min(l.contacts, m.contacts), min(l.touches, m.touches), min(l.events, m.events)}
}

func (l load) most(m load) load {
	return load{max(l.pairs, m.pairs), max(l.contacts, m.contacts), max(l.touches, m.touches), max(l.events, m.events)}
}

func (l load) exceeds(room load) bool { return l.most(room) != room }

// with returns each count with room for some times its waver, which is about its square root.
func (l load) with(wavers int) load {
	more := func(n int) int { return n + wavers*(n/32+int(math.Sqrt(float64(n)))+1) }
	return load{more(l.pairs), more(l.contacts), more(l.touches), more(l.events)}
}

// reserves is what the buffers have room for.
type reserves struct {
	last, room load
	wary       int // ticks to go in which coming near the room counts as exceeding it
}

const (
	waryTicks = 64
	fewItems  = 8 // the room in a buffer that serves one body at a time
)

// reserve makes more room if the last two ticks both needed it. One alone is a burst.
func (w *World) reserve() {
	r, before := &w.reserves, w.reserves.last
	r.last = load{len(w.pairs), len(w.contacts), len(w.touches.all), len(w.Events)}
	now := before.least(r.last)
	// A load that has been growing must not level off just under the room, and pass it much later.
	if r.wary = max(r.wary-1, 0); now.exceeds(r.room) {
		r.wary = waryTicks
	}
	if r.wary > 0 && now.with(3).exceeds(r.room) {
		r.room = r.room.most(now.with(6))
		w.makeRoom(r.room)
	}
}

func (w *World) makeRoom(room load) {
	mo := &w.motion

	hold(room.pairs, &w.found, &w.nearStatics)
	hold(room.pairs, &w.candidates, &w.sorted)
	hold(room.pairs, &w.pairs)
	hold(room.pairs, &mo.sliders)

	hold(room.contacts, &w.contacts)
	hold(max(room.contacts, room.touches), &w.touches.all)
	hold(2*room.contacts, &mo.seeds, &mo.changed)
	hold(room.contacts, &mo.before)
	w.solver.Reserve(room.contacts, room.events)

	hold(room.events, &w.Events, &w.begun)
	hold(room.events/8+fewItems, &w.brief)
	hold(room.events/8+fewItems, &mo.turns)
	hold(room.events, &mo.escaped)
	hold(room.events, &mo.boxes)
	mo.grid.Reserve(room.events)
	for i := range w.workers {
		k := &w.workers[i]
		if hold(room.events, &k.hits); len(k.contacts) > 0 {
			hold(2*len(k.contacts), &k.contacts)
		}
	}

	hold(fewItems, &w.claimed)
	hold(fewItems, &w.kept)
	hold(fewItems, &mo.walls)
	hold(fewItems, &mo.planes)
	hold(2*fewItems, &mo.reached, &mo.partners)
}

// hold gives buffers room for n items in all, and keeps what they have.
func hold[S ~[]T, T any](n int, buffers ...*S) {
	for _, buffer := range buffers {
		if cap(*buffer) < n {
			*buffer = append(make(S, 0, n), *buffer...)
		}
	}
}
