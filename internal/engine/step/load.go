package step

import (
	"math"

	"github.com/ballast/ballast/internal/base/buffer"
)

// Load is the counts that the sizes of a tick's buffers follow.
//
// Left to append, each of the many buffers would stop growing just above its own highest
// count so far, and one or another would allocate at each new peak for a long time.
// So they grow together, and well ahead of need.
type Load struct{ Pairs, Contacts, Cached, Events int }

// FewItems is the room in a buffer that serves one body at a time.
const FewItems = 32

func (l Load) min(m Load) Load {
	return Load{min(l.Pairs, m.Pairs), min(l.Contacts, m.Contacts), min(l.Cached, m.Cached), min(l.Events, m.Events)}
}

func (l Load) max(m Load) Load {
	return Load{max(l.Pairs, m.Pairs), max(l.Contacts, m.Contacts), max(l.Cached, m.Cached), max(l.Events, m.Events)}
}

func (l Load) exceeds(room Load) bool { return l.max(room) != room }

// plus adds to each count some times its deviation, which is about its square root.
func (l Load) plus(deviations int) Load {
	more := func(n int) int { return n + deviations*(n/32+int(math.Sqrt(float64(n)))+1) }
	return Load{more(l.Pairs), more(l.Contacts), more(l.Cached), more(l.Events)}
}

func (l Load) minus(m Load) Load {
	return Load{l.Pairs - m.Pairs, l.Contacts - m.Contacts, l.Cached - m.Cached, l.Events - m.Events}
}

// ahead returns where a load that rises by so much a tick will soon be, but no more than half as much again.
func (l Load) ahead(rise Load) Load {
	const ticks = 32
	more := func(n, rise int) int { return n + min(ticks*max(rise, 0), n/2) }
	return Load{more(l.Pairs, rise.Pairs), more(l.Contacts, rise.Contacts), more(l.Cached, rise.Cached), more(l.Events, rise.Events)}
}

// Capacity decides when the buffers grow.
type Capacity struct {
	Room Load

	last       Load
	rise       Load // of the last tick's load over the one before
	hysteresis int  // ticks to go in which coming near the room counts as exceeding it
}

// Update takes in a tick's load, and reports whether Room has grown. That takes two ticks running: one alone is a burst.
func (c *Capacity) Update(load Load) (grown bool) {
	const hysteresisTicks = 64
	load.Events = max(load.Events, load.Contacts/8) // they come in avalanches, which grow with the pile
	rise := load.minus(c.last)
	steady, steadyRise := c.last.min(load), c.rise.min(rise)
	c.last, c.rise, c.hysteresis = load, rise, max(c.hysteresis-1, 0)
	// A load that has been growing must not level off just under the room, and pass it much later.
	if steady.exceeds(c.Room) {
		c.hysteresis = hysteresisTicks
	}
	grown = c.hysteresis > 0 && steady.plus(3).exceeds(c.Room)
	if grown {
		// A pile that is landing would otherwise outgrow every buffer once in a few ticks.
		c.Room = c.Room.max(steady.ahead(steadyRise).plus(6))
	}
	return grown
}

// Reserve makes room for a load in the shared buffers. Each stage does so for its own.
func (s *Step) Reserve(room Load) {
	buffer.Reserve(room.Pairs, &s.Pairs)
	buffer.Reserve(room.Pairs, &s.Sliders)
	buffer.Reserve(room.Contacts, &s.Contacts)
	buffer.Reserve(max(room.Contacts, room.Cached), &s.Store.ContactCache.All)
	buffer.Reserve(2*room.Contacts, &s.Violated, &s.Changed)
	if s.HasAngles || s.Store.AnySoft {
		buffer.Reserve(room.Contacts, &s.Manifolds)
		buffer.Reserve(room.Contacts, &s.NeedGeneral)
	}
	if s.Store.AnySoft {
		buffer.Reserve(room.Pairs+room.Contacts, &s.Soft)
		buffer.Reserve(room.Pairs, &s.SoftPairs, &s.firm)
	}
	s.Solver.Reserve(room.Contacts, room.Events)
}
