package sim

import "math"

// Left to append, each of a tick's many buffers would stop growing just above
// its own highest count so far, and one or another would allocate at each new
// peak for a long time. So they grow together, and well ahead of need.

// load is the counts that the buffers follow.
type load struct{ pairs, contacts, events int }

// fewItems is the room in a buffer that serves one body at a time.
const fewItems = 8

// reserve makes more room if the last two ticks both had more than it allowed for. One alone is a burst.
func (w *World) reserve() {
	before, room := w.load, &w.room
	w.load = load{len(w.pairs), len(w.contacts), len(w.Events)}
	now := load{min(before.pairs, w.load.pairs), min(before.contacts, w.load.contacts), min(before.events, w.load.events)}
	if now.pairs <= room.pairs && now.contacts <= room.contacts && now.events <= room.events {
		return
	}
	// A count wavers by about its square root.
	ahead := func(had, n int) int { return max(had, n+n/4+6*int(math.Sqrt(float64(n)))+fewItems) }
	*room = load{ahead(room.pairs, now.pairs), ahead(room.contacts, now.contacts), ahead(room.events, now.events)}
	mo := &w.motion

	hold(room.pairs, &w.found, &w.nearStatics)
	hold(room.pairs, &w.candidates, &w.sorted)
	hold(room.pairs, &w.pairs)
	hold(room.pairs, &mo.sliders)

	hold(room.contacts, &w.contacts)
	hold(room.contacts, &w.touches.all)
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
