package netcode

import (
	"errors"
	"fmt"
	"time"

	"github.com/ballast/ballast/internal/network/wire"
)

// The errors that end a session, besides a Desync and the Game's own.
var (
	ErrVersion    = errors.New("another protocol version")
	ErrConfig     = errors.New("another configuration")
	ErrStartState = errors.New("another starting state")
	ErrNoSeat     = errors.New("no seat")
	ErrClosed     = errors.New("the session is closed")
)

// A Desync is a confirmed tick on which two machines differ.
type Desync struct {
	Tick          wire.Tick
	Peer          string
	Local, Remote []byte // snapshots; nil if one could not be had
}

func (d *Desync) Error() string { return fmt.Sprintf("desync with %s on tick %d", d.Peer, d.Tick) }

// State is what a machine is doing.
type State int

// The states.
const (
	Connecting State = iota
	Following
	Playing
	Ended
)

// EventKind is what an Event tells of.
type EventKind int

// The kinds of event, which netplay documents.
const (
	Joined EventKind = iota
	Left
	Interrupted
	Resumed
	Reloaded
	Refused
)

// An Event is news for the game to show.
type Event struct {
	Kind   EventKind
	Player int
	Tick   wire.Tick
	Err    error
}

// Dropped counts the packets that were ignored, by cause.
type Dropped struct{ Malformed, Oversized, Stale, Foreign uint64 }

// Stats are a machine's figures, which netplay documents.
type Stats struct {
	RoundTrip                        time.Duration
	Ahead                            float64
	Predicted                        int
	Rollbacks, Replayed, Stalls      uint64
	SentPerSecond, ReceivedPerSecond int
	Dropped                          Dropped
}

// Stats returns the figures as of the last update.
func (m *Machine) Stats() Stats {
	s := m.stats
	s.Ahead, s.SentPerSecond, s.ReceivedPerSecond = m.ahead(), m.sent.perSecond, m.received.perSecond
	if m.playing() {
		s.Predicted = int(max(0, m.current-max(m.allHeld(), m.confirmed)))
	}
	for _, l := range m.links {
		if l.isFellow() || l == m.follower.sponsor {
			s.RoundTrip = max(s.RoundTrip, l.roundTrip)
		}
	}
	return s
}

// A meter measures bytes a second, over whole seconds.
type meter struct {
	since            time.Duration
	bytes, perSecond int
}

func (r *meter) roll(now time.Duration) {
	if span := now - r.since; span >= time.Second {
		*r = meter{since: now, perSecond: int(float64(r.bytes) / span.Seconds())}
	}
}

func (m *Machine) emit(kind EventKind, players mask, at tick) {
	for player := range players.All {
		m.events = append(m.events, Event{Kind: kind, Player: player, Tick: at})
	}
}
