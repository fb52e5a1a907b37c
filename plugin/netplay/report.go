package netplay

import (
	"fmt"
	"time"

	"github.com/ballast/ballast/internal/network/netcode"
)

// State is what a session is doing.
type State int

// The states of a session.
const (
	Connecting = State(netcode.Connecting) // waiting for the other machines
	Following  = State(netcode.Following)  // watching a game, or catching up with it before taking a seat
	Playing    = State(netcode.Playing)
	Ended      = State(netcode.Ended) // closed, or stopped by the error that Update returns
)

// String returns the state in a word for the screen, such as "connecting".
func (s State) String() string { return nameOf(s, "connecting", "following", "playing", "ended") }

// EventKind is what an Event tells of.
type EventKind int

// The kinds of event. Joined and Left are confirmed, so they name the same tick on every machine that saw it.
const (
	Joined      = EventKind(netcode.Joined)      // Tick is Player's first, or the first after a snapshot
	Left        = EventKind(netcode.Left)        // Tick was Player's last
	Interrupted = EventKind(netcode.Interrupted) // Player has been silent for Config.WarnAfter
	Resumed     = EventKind(netcode.Resumed)     // and is heard again
	Reloaded    = EventKind(netcode.Reloaded)    // another machine's snapshot of Tick has replaced the world
	Refused     = EventKind(netcode.Refused)     // a machine was turned away from a game under way, for Err
)

// String returns the kind in a word for the screen, such as "joined".
func (k EventKind) String() string {
	return nameOf(k, "joined", "left", "interrupted", "resumed", "reloaded", "refused")
}

func nameOf[T ~int](value T, names ...string) string {
	if value < 0 || int(value) >= len(names) {
		return fmt.Sprint(int(value))
	}
	return names[value]
}

// An Event is news for the game to show. It must not change the simulation, which asks Session.Present instead.
type Event struct {
	Kind   EventKind
	Player int // -1 for Reloaded and Refused
	Tick   uint64
	Err    error
}

// Stats are a session's figures.
type Stats struct {
	RoundTrip time.Duration // to the furthest machine, smoothed; it includes up to two frames of waiting for Update
	Ahead     float64       // ticks ahead of the slowest machine, smoothed; negative if behind them all
	Predicted int           // ticks that now rest on a prediction

	Rollbacks uint64 // in all
	Replayed  uint64 // ticks that they simulated again
	Stalls    uint64 // updates that had to wait for another machine

	SentPerSecond, ReceivedPerSecond int // bytes, without the transport's headers

	Dropped Dropped
}

// Dropped counts the packets that a session has ignored.
type Dropped struct {
	Malformed uint64
	Oversized uint64
	Stale     uint64 // overtaken by a later one, which is normal
	Foreign   uint64 // of another protocol or game, from a stranger, or for a player that is not the sender's
}
