package netcode

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ballast/ballast/internal/network/wire"
)

// ownLobby describes this machine. Its Reach is valid until the next call.
func (m *Machine) ownLobby() *wire.Lobby {
	own := &m.out.Lobby
	*own = wire.Lobby{View: m.view, Confirmed: m.confirmed, Lapsed: m.lapsed, Reach: own.Reach[:0]}
	if m.playing() {
		return own
	}
	own.Fresh = m.fresh && m.follower.sponsor == nil
	own.Wants, own.AnySeat, own.Quorum = m.config.Seats, m.config.AnySeat, m.config.Quorum
	if m.caughtUp() {
		own.Follows = m.follower.sponsor.id
	}
	for _, l := range m.links {
		if m.live(l) && l.newest != 0 {
			own.Reach = append(own.Reach, l.id)
		}
	}
	return own
}

func (m *Machine) sendLobby(l *link) {
	if m.due(&l.lobbySentAt, greetingPeriod) {
		m.ownLobby()
		m.sendTo(l, wire.KindLobby)
	}
}

func (m *Machine) onLobby(l *link, lobby *wire.Lobby) verdict {
	if lobby.View.Epoch != 0 && lobby.View.SeatsOf(l.id) == 0 {
		return malformed
	}
	if l.spoke {
		m.proposal.Leavers |= l.seats // it has stopped playing with this machine
	}
	reach := l.lobby.Reach[:0] // the packet's own is the codec's
	reach = append(reach, lobby.Reach...)
	l.lobby = *lobby
	l.lobby.Reach = reach
	return accepted
}

// hosts reports whether a link is playing a game that this machine is not in.
func (m *Machine) hosts(l *link) bool { return m.live(l) && !l.isFellow() && l.lobby.View.Epoch != 0 }

// grant returns the seats that a machine would get, with some already taken, or none if it cannot have them.
func (m *Machine) grant(lobby *wire.Lobby, taken mask) mask {
	if lobby.Wants != 0 && lobby.Wants&taken == 0 {
		return lobby.Wants
	}
	if free := (^taken).First(); lobby.AnySeat && free < m.config.Settings.Players {
		return wire.Only(free)
	}
	return 0
}

// seatsForJoiner returns the seats for a link, once it has caught up with this game and reaches all its machines.
func (m *Machine) seatsForJoiner(l *link) mask {
	if !m.live(l) || l.isFellow() || m.view.SeatsOf(l.lobby.Follows) == 0 {
		return 0
	}
	for id := range m.view.Machines {
		if !slices.Contains(l.lobby.Reach, id) {
			return 0
		}
	}
	return m.grant(&l.lobby, m.view.Taken())
}

// seekSeat starts a game if none is under way, and gives up when the seats wanted stay with another machine.
func (m *Machine) seekSeat() {
	var blocked, stranded bool
	own := m.ownLobby()
	switch {
	case own.Wants == 0 && !own.AnySeat:
	case m.follower.sponsor != nil:
		blocked = m.grant(own, m.heardSeats(&m.follower.sponsor.lobby.View)) == 0
	case m.findLink(m.hosts) != nil:
	case own.Fresh:
		blocked = m.found(own)
	default:
		stranded = true
	}
	// The game that this machine set out to join has gone. It plays on alone, as it would have if seated.
	if m.lasted(&m.strandedSince, stranded, m.config.DropAfter) {
		view := wire.View{Epoch: 1, Base: m.current}
		m.place(&view, founder{m.id, own})
		m.lapsed = m.lapsed || m.justLapsed()
		m.sit(&view)
	}
	// A restarted game may find its former self in its seat, so this waits for longer than a drop takes.
	switch {
	case !m.lasted(&m.blockedSince, blocked, 2*m.config.DropAfter):
	case m.config.AnySeat:
		m.fail(fmt.Errorf("%w: all %d are taken", ErrNoSeat, m.config.Settings.Players))
	default:
		m.fail(fmt.Errorf("%w: another machine also plays one of the players %v", ErrNoSeat, slices.Collect(m.config.Seats.All)))
	}
}

// heardSeats returns the seats in a view whose owners are still heard from. The rest are about to fall free.
func (m *Machine) heardSeats(view *wire.View) (seats mask) {
	for _, l := range m.links {
		if m.live(l) {
			seats |= view.SeatsOf(l.id)
		}
	}
	return seats
}

// A founder is a machine that is waiting for a game to start.
type founder struct {
	id    wire.Machine
	lobby *wire.Lobby
}

// found draws up the first view, and installs it if this machine is the first of those content with it.
// It reports whether this machine was left without a seat.
func (m *Machine) found(own *wire.Lobby) (blocked bool) {
	waiting := []founder{{m.id, own}}
	for _, l := range m.links {
		if m.live(l) && l.lobby.Fresh {
			waiting = append(waiting, founder{l.id, &l.lobby})
		}
	}
	slices.SortFunc(waiting, func(a, b founder) int {
		return cmp.Or(cmp.Compare(a.lobby.Wants.First(), b.lobby.Wants.First()), cmp.Compare(a.id, b.id))
	})
	view := wire.View{Epoch: 1, Base: m.current}
	var seated []founder
	for _, f := range waiting {
		if m.place(&view, f) {
			seated = append(seated, f)
		}
	}
	first := slices.IndexFunc(seated, func(f founder) bool { return f.lobby.Quorum <= view.Taken().Count() })
	if first >= 0 && seated[first].id == m.id && allReach(seated) {
		m.sit(&view)
	}
	return view.SeatsOf(m.id) == 0
}

// place seats a founder in a first view, if there is room.
func (m *Machine) place(view *wire.View, f founder) bool {
	seats := m.grant(f.lobby, view.Taken())
	for player := range seats.All {
		view.Seats[player] = wire.Seat{Owner: f.id, From: view.Base + 1, Until: wire.Forever}
	}
	return seats != 0
}

func allReach(founders []founder) bool {
	for _, a := range founders {
		for _, b := range founders {
			if a != b && !slices.Contains(a.lobby.Reach, b.id) {
				return false
			}
		}
	}
	return true
}

// takeSeat installs a view that a link offers, if it seats this machine as asked and carries on from its state.
func (m *Machine) takeSeat(l *link, view *wire.View) bool {
	seats := view.SeatsOf(m.id)
	asked := seats == m.config.Seats || m.config.AnySeat && seats.Count() == 1
	if !m.running() || seats == 0 || !asked || view.SeatsOf(l.id) == 0 {
		return false
	}
	first := view.Base + 1
	if view.Epoch == 1 {
		if !m.fresh || view.Base != m.current {
			return false
		}
	} else {
		sponsor := m.follower.sponsor
		if sponsor == nil || !m.follower.inStep || view.SeatsOf(sponsor.id) == 0 || view.Base < m.fed || view.Base > m.confirmed+maxAhead {
			return false
		}
		first += joinGrace
	}
	for player, seat := range view.Seats {
		settled := seat.From <= first && (seat.Until == wire.Forever || seat.Until <= view.Base)
		if !settled || seats.Has(player) && seat.From != first {
			return false
		}
	}
	m.lapsed = m.follower.sponsor != nil && m.follower.sponsor.lobby.Lapsed // it is a fact about the game
	m.sit(view)
	return true
}

func (m *Machine) sit(view *wire.View) {
	m.base, m.held, m.fresh = view.Base, [wire.MaxPlayers]tick{}, false
	m.fed = min(m.fed, m.base)
	m.download.stop()
	m.install(view)
	m.config.Seats = m.seats // to ask for again after a break
}
