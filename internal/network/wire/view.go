package wire

import "math/bits"

// A Tick numbers a step of the simulation, and the state after it.
type Tick = int64

// Forever is later than any tick, with room left to add to it.
const Forever Tick = 1 << 60

// A Machine is the random name of one run of a game. 0 is nobody.
type Machine uint64

// A Mask is a set of players.
type Mask uint8

// Only returns the set of one player.
func Only(player int) Mask { return 1 << player }

// Has reports whether the player is in the set.
func (m Mask) Has(player int) bool { return m&Only(player) != 0 }

// Count returns the number of players.
func (m Mask) Count() int { return bits.OnesCount8(uint8(m)) }

// First returns the lowest player, or MaxPlayers if there is none.
func (m Mask) First() int { return bits.TrailingZeros8(uint8(m)) }

// All yields the players in order.
func (m Mask) All(yield func(player int) bool) {
	for m != 0 && yield(m.First()) {
		m &= m - 1
	}
}

// A Seat says whose input drives a player, and for which ticks.
type Seat struct {
	Owner       Machine
	From, Until Tick // both included; Until is Forever until the owner leaves
}

// Covers reports whether the player is in the game on a tick.
func (s Seat) Covers(tick Tick) bool { return s.Owner != 0 && s.From <= tick && tick <= s.Until }

// A View is an agreed list of who is playing. Each departure or arrival makes a new one.
type View struct {
	Epoch uint64 // 1 for the first
	Base  Tick   // the latest arrivals exchange inputs for the ticks after this
	Seats [MaxPlayers]Seat
}

// Taken returns the seats whose owners have not left.
func (v *View) Taken() Mask {
	var taken Mask
	for player := range v.Seats {
		if seat := &v.Seats[player]; seat.Owner != 0 && seat.Until == Forever {
			taken |= Only(player)
		}
	}
	return taken
}

// SeatsOf returns the seats that a machine has and has not left.
func (v *View) SeatsOf(machine Machine) Mask {
	var seats Mask
	for player := range v.Taken().All {
		if v.Seats[player].Owner == machine {
			seats |= Only(player)
		}
	}
	return seats
}

// Machines yields each machine that is playing, with its seats, in order of seat.
func (v *View) Machines(yield func(Machine, Mask) bool) {
	for rest := v.Taken(); rest != 0; {
		owner := v.Seats[rest.First()].Owner
		seats := v.SeatsOf(owner)
		if !yield(owner, seats) {
			return
		}
		rest &^= seats
	}
}
