package netcode

import "github.com/ballast/ballast/internal/network/wire"

// When a network splits, each part plays on. When it heals, both sides work out the same winner from facts that do
// not change as they play: a part that was suspended yields to one that was not, and otherwise the lower rank does.

// noteLapse keeps m.lapsed true to a view that has just been installed, in which some seats may have been left.
func (m *Machine) noteLapse(left mask) {
	switch {
	case m.view.Taken().Count() == m.config.Settings.Players:
		m.lapsed = false // there is no other part
	case left != 0:
		// A fellow that leaves and is still heard has only been the first to yield.
		yielded := m.findLink(func(l *link) bool { return l.seats&left != 0 && m.live(l) }) != nil
		m.lapsed = m.justLapsed() || m.lapsed && yielded
	}
}

func (m *Machine) justLapsed() bool { return m.since(m.lapseAt) < 2*m.config.DropAfter }

// winningRival returns a machine for whose game this one should give up its own, or nil.
func (m *Machine) winningRival() *link {
	var holdout, elder *link
	for _, l := range m.links {
		if !m.isRival(l) {
			continue
		}
		lapsed, higher := m.partLapsed(&l.lobby.View), rankOf(&l.lobby.View).beats(rankOf(&m.view))
		switch lead := m.leadOverStranger(l); {
		case lead < -seniority:
			elder = l
		case lead > seniority:
			holdout = l
		case m.lapsed && !lapsed, m.lapsed == lapsed && higher:
			return l
		case higher:
			holdout = l
		}
	}
	// The wait is for an elder of an earlier release, which goes by rank and may itself be about to yield.
	if m.lasted(&m.outgrownSince, elder != nil, m.config.WarnAfter) {
		return elder
	}
	// A part of higher rank may not yield though it slept: this machine may be an outsider to it, or it may be of
	// an earlier release, in which size came first. One game is better than two.
	if m.lasted(&m.defiedSince, holdout != nil, 5*m.config.DropAfter) {
		return holdout
	}
	return nil
}

// seniority is by how many ticks one of two games that began apart must lead, to win whatever its rank.
const seniority = 300

// leadOverStranger returns how far this machine is ahead of a rival, if each is alone and they have never played
// together, or else 0. The news is late, so a machine sees its lead before the other does, and they never both yield.
func (m *Machine) leadOverStranger(l *link) tick {
	if l.wasFellow || rankOf(&l.lobby.View).machines > 1 {
		return 0
	}
	return m.confirmed - l.lobby.Confirmed
}

// isRival reports whether a link is playing another part of this machine's game.
func (m *Machine) isRival(l *link) bool {
	if !m.hosts(l) {
		return false
	}
	if !l.wasFellow && rankOf(&m.view).machines > 1 {
		return false // an outsider's word does not end a game
	}
	for id := range l.lobby.View.Machines {
		if m.view.SeatsOf(id) != 0 {
			return false // the same game, while one side has yet to hear of a vote
		}
	}
	return true
}

// partLapsed reports whether all the machines of a view that are heard here say that they were suspended.
func (m *Machine) partLapsed(view *wire.View) bool {
	return m.findLink(func(l *link) bool { return view.SeatsOf(l.id) != 0 && m.hosts(l) && !l.lobby.Lapsed }) == nil
}

type rank struct {
	machines int
	seat     int // the lowest
	leader   wire.Machine
}

func rankOf(view *wire.View) rank {
	r := rank{seat: view.Taken().First()}
	for range view.Machines {
		r.machines++
	}
	r.leader = view.Seats[r.seat].Owner
	return r
}

func (a rank) beats(b rank) bool {
	switch {
	case a.machines != b.machines:
		return a.machines > b.machines
	case a.seat != b.seat:
		return a.seat < b.seat
	default:
		return a.leader < b.leader
	}
}
