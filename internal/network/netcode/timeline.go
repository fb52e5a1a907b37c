package netcode

import (
	"bytes"

	"github.com/ballast/ballast/internal/network/wire"
)

// restless is the number of wrong predictions in a row after which the next is expected to be wrong too, as it is
// while an analog stick or a mouse moves.
const restless = 4

// A timeline is the inputs around the present, real and predicted.
type timeline struct {
	table []wire.Row // a ring, by tick, whose size is a power of two
	kept  tick       // the oldest row that it had when it was last resized

	origin    tick // of the starting state, or the last snapshot loaded
	confirmed tick
	current   tick
	wrong     tick // the first tick that was simulated with a wrong input; Forever if none
	unsaved   tick // the first that was not saved, and no later one is; Forever if none

	// Rows up to base come whole from a sponsor, and have come up to fed. Later ones are put together from what
	// each player sends, which has come up to held. Without a seat, base is Forever.
	base, fed tick
	held      [wire.MaxPlayers]tick

	misses [wire.MaxPlayers]int // how many of each player's inputs in a row were predicted wrongly

	present mask // on the confirmed tick
}

// restart empties the timeline, for a game that is at the given tick.
func (t *timeline) restart(at tick, checksum uint64) {
	t.origin, t.kept, t.confirmed, t.current, t.fed = at, at, at, at, at
	t.wrong, t.unsaved, t.base = wire.Forever, wire.Forever, wire.Forever
	clear(t.misses[:])
	t.row(at).Sum, t.row(at).Present = checksum, 0
}

func (t *timeline) row(at tick) *wire.Row { return &t.table[at&(t.size()-1)] }

func (t *timeline) size() tick { return tick(len(t.table)) }

// oldest returns the first tick whose row is still in the table.
func (t *timeline) oldest() tick { return max(t.kept, t.confirmed+maxAhead-t.size()+1) }

// moveTo replaces the table with one of another size.
func (t *timeline) moveTo(table []wire.Row) {
	old := *t
	t.table, t.kept = table, t.oldest()
	for at := t.oldest(); at <= t.confirmed+maxAhead; at++ {
		t.row(at).Set(old.row(at))
	}
}

// rows returns those from first to last, or to the end of the ring if that comes sooner.
func (t *timeline) rows(first, last tick) []wire.Row {
	start := first & (t.size() - 1)
	return t.table[start : start+min(max(last-first+1, 0), t.size()-start)]
}

// Confirmed returns the last tick that nothing can change.
func (t *timeline) Confirmed() wire.Tick { return t.confirmed }

// Record returns a confirmed tick, or nil if it is not among the last Backlog.
func (t *timeline) Record(at wire.Tick) *wire.Row {
	if at < t.origin || at > t.confirmed || at <= t.confirmed-Backlog {
		return nil
	}
	return t.row(at)
}

// hold records a player's next input.
func (t *timeline) hold(player int, input []byte) {
	t.held[player]++
	at := t.held[player]
	predicted := t.row(at).Input(player)
	if at <= t.current && !bytes.Equal(predicted, input) {
		t.doubt(at)
		t.misses[player] = min(t.misses[player]+1, restless)
	} else {
		t.misses[player] = 0
	}
	copy(predicted, input)
}

// doubt has the ticks from a given one simulated again, if they have been at all.
func (t *timeline) doubt(from tick) {
	if from <= t.current {
		t.wrong = min(t.wrong, from)
	}
}

// complete readies a tick's row, predicting that a player whose input has not come is still doing the same.
func (t *timeline) complete(at tick, seats []wire.Seat) *wire.Row {
	row := t.row(at)
	if at <= t.base {
		return row
	}
	row.Present = 0
	for player, seat := range seats {
		last := t.held[player]
		if seat.Covers(at) {
			row.Present |= wire.Only(player)
		}
		if !seat.Covers(at) || last < seat.From {
			clear(row.Input(player))
		} else if last < at {
			copy(row.Input(player), t.row(last).Input(player))
		}
	}
	return row
}
