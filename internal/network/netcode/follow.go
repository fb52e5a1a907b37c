package netcode

import (
	"fmt"
	"time"

	"github.com/ballast/ballast/internal/network/wire"
)

const (
	// replayReach is how many ticks a newcomer would rather simulate from the start than load a snapshot.
	replayReach = 300
	// caughtUpWithin is how many ticks a follower may be behind its sponsor when it asks for a seat.
	caughtUpWithin = 30
)

// A follower is a machine's part in a game where it has no seat, or has not yet reached its seat's base.
type follower struct {
	sponsor *link
	inStep  bool // whether the game's state is one of the sponsor's confirmed ticks; if not, it is being fetched

	steppedInAt, fedAt time.Duration
}

// follow finds a sponsor when this machine needs one, and keeps in step with it.
func (m *Machine) follow() {
	f := &m.follower
	switch {
	case m.playing() && m.confirmed >= m.base:
		*f = follower{}
		if rival := m.winningRival(); rival != nil {
			m.standUp()
			m.adopt(rival)
		}
	case m.playing():
		if !m.trusted(f.sponsor) || m.starved() {
			m.standUp()
		}
	case f.sponsor == nil || m.lost(f.sponsor):
		m.adopt(m.findLink(m.hosts))
	case f.inStep && m.starved(), !f.inStep && m.downloadStalled():
		m.adopt(f.sponsor)
	case !f.inStep && m.download.complete():
		m.load()
	}
}

// lost reports whether a sponsor has gone or has stopped playing, and all that it fed has been used.
func (m *Machine) lost(sponsor *link) bool {
	gone := m.since(sponsor.heardAt) >= m.config.DropAfter || sponsor.lobby.View.Epoch == 0
	return gone && (!m.follower.inStep || m.current >= m.fed)
}

// starved reports whether the sponsor has stopped feeding this machine, or never began.
func (m *Machine) starved() bool {
	return m.fed < m.base && m.current >= m.fed && m.since(max(m.follower.steppedInAt, m.follower.fedAt)) >= m.config.DropAfter
}

// adopt starts to follow a machine, or nobody.
func (m *Machine) adopt(sponsor *link) {
	retry := sponsor == m.follower.sponsor
	m.follower, m.fed = follower{sponsor: sponsor}, m.confirmed
	m.download.stop()
	switch {
	case sponsor == nil:
	case m.fresh && !retry && sponsor.lobby.Confirmed-m.current <= replayReach:
		m.follower.inStep, m.follower.steppedInAt = true, m.now
	default:
		m.startDownload(sponsor, wire.Want{Latest: true})
	}
}

func (m *Machine) load() {
	at, checksum, err := m.game.Load(m.download.data)
	m.download.stop()
	if err == nil && (at < 0 || at >= wire.Forever/2) {
		err = fmt.Errorf("its tick, %d, is out of range", uint64(at))
	}
	if err != nil {
		m.fail(fmt.Errorf("loading the snapshot from %s: %w", m.follower.sponsor.address, err))
		return
	}
	m.restart(at, checksum)
	m.follower.inStep, m.follower.steppedInAt, m.fresh = true, m.now, false
	m.events = append(m.events, Event{Kind: Reloaded, Player: -1, Tick: at})
}

func (m *Machine) caughtUp() bool {
	f := &m.follower
	return m.since(f.fedAt) < 2*greetingPeriod && f.sponsor.lobby.Confirmed-m.current <= caughtUpWithin && !m.outpacedBy(f.sponsor)
}

// standUp leaves the view. The game waits at its confirmed tick until a snapshot replaces it.
func (m *Machine) standUp() {
	m.rewind(m.confirmed)
	m.view, m.seats, m.proposal, m.follower = wire.View{}, 0, wire.Proposal{}, follower{}
	m.base, m.fed, m.defiedSince, m.outgrownSince = wire.Forever, m.confirmed, 0, 0
	for _, l := range m.links {
		l.fellow = fellow{}
	}
}
