package netcode

import (
	"slices"
	"time"

	"github.com/ballast/ballast/internal/network/wire"
)

// A link is another machine that has the same settings, and has shown that it receives at its address.
type link struct {
	address string
	id      wire.Machine
	token   uint64 // to put on packets to it
	expects uint64 // to find on packets from it

	heardAt   time.Duration // when its newest packet came; 0 once it has said goodbye
	newest    time.Duration // that packet's Sent
	greetedAt time.Duration // when its last Hello came
	roundTrip time.Duration // smoothed
	updates   int           // how many of its updates have been heard in this one of ours
	tempo     float64       // the same, smoothed

	lobby       wire.Lobby // its last, if that is newer than its last Status
	lobbySentAt time.Duration
	wasFellow   bool
	fellow

	feedFrom   tick   // the first tick that it lacks, if it follows this machine
	feedAfter  uint32 // its checksum of the tick before that
	followedAt time.Duration
	upload     upload
}

// A fellow is what is known of a machine in the same view. It is zero for any other.
type fellow struct {
	seats       mask
	statusAt    time.Duration // when its last Status came, or else when it was seated
	spoke       bool          // whether any has
	interrupted bool          // whether the game has been told of its silence

	epoch        uint64
	proposal     wire.Proposal
	accusedSince time.Duration // since when it has named leavers that this machine has not
	held         [wire.MaxPlayers]tick

	compared tick // the last of its checksums that this machine has found right
	comparer tick // the last of this machine's that it has

	tick             tick    // the last that it is known to have simulated
	lead, remoteLead float64 // see pace.go
}

func (l *link) isFellow() bool { return l.seats != 0 }

// live reports whether a link has been heard from lately.
func (m *Machine) live(l *link) bool {
	return m.since(l.heardAt) < max(m.config.WarnAfter, 5*greetingPeriod)
}

// trusted reports whether a link is a fellow that this machine has not voted out.
func (m *Machine) trusted(l *link) bool { return l.seats&^m.proposal.Leavers != 0 }

func (m *Machine) linkAt(address string) *link {
	return m.findLink(func(l *link) bool { return l.address == address })
}

func (m *Machine) linkTo(id wire.Machine) *link {
	return m.findLink(func(l *link) bool { return l.id == id })
}

func (m *Machine) findLink(matches func(*link) bool) *link {
	if i := slices.IndexFunc(m.links, matches); i >= 0 {
		return m.links[i]
	}
	return nil
}

// addLink records a machine, unless another has its name or address, or there is no room.
func (m *Machine) addLink(address string, hello *wire.Hello) bool {
	if known := m.linkTo(hello.Machine); known != nil {
		if known.address == address {
			known.greetedAt = m.now
		}
		return known.address == address
	}
	old := m.linkAt(address)
	if old == nil && len(m.links) == MaxLinks {
		if old = m.findLink(func(l *link) bool { return !l.isFellow() && !m.live(l) }); old == nil {
			return false
		}
	}
	if old != nil {
		if m.live(old) {
			return false // a restarted game waits for its former self to fall silent
		}
		m.hangUp(old)
		old.fellow = fellow{}
		m.links = slices.DeleteFunc(m.links, func(l *link) bool { return l == old })
	}
	// Mixing the sender's name into a token keeps a restarted game from passing for its former self.
	m.links = append(m.links, &link{
		address: address, id: hello.Machine, heardAt: m.now,
		token: hello.Token ^ uint64(m.id), expects: m.tokenFor(address) ^ uint64(hello.Machine),
	})
	return true
}

// hangUp gives up on a machine without waiting for its silence.
func (m *Machine) hangUp(l *link) {
	m.proposal.Leavers |= l.seats
	l.heardAt, l.lobby = 0, wire.Lobby{}
}

// hear notes the arrival of a link's newest packet.
func (m *Machine) hear(l *link, p *wire.Packet) {
	if p.Sent > l.newest {
		l.updates++
	}
	l.heardAt, l.newest = m.now, p.Sent
	sample := m.since(p.Echo)
	switch {
	case p.Echo == 0 || sample < 0:
	case l.roundTrip == 0:
		l.roundTrip = sample
	default:
		l.roundTrip += (sample - l.roundTrip) / 16
	}
}
