package netcode

import "github.com/ballast/ballast/internal/network/wire"

// A view changes by a vote, carried in every Status.
//
// A machine that names a leaver stops listening to it, so what it holds of that input is fixed. Its list of
// leavers only grows, and it takes up the lists of others. Once all who are not on its list have the same list,
// it ends each leaver's input at the least that any of them holds. That is never before a confirmed tick, since
// all held that. Whoever decides passes the view on, for those who missed a vote.
//
// Two machines that go on together cannot decide differently. Their lists would be one within the other, and
// whoever decided on the shorter never voted for the longer, so is on it, and nobody who voted for the longer
// listens to it any more.
//
// A join is the shortest list of all: only the leader proposes one, and any leaver overrides it.

// joinGrace is the number of ticks between the base of a joiner's view and its first tick, which lets it hear
// of the vote and draw level before anyone needs its input.
const joinGrace = 60

// watchFellows warns of silence, and names leavers.
func (m *Machine) watchFellows() {
	for _, l := range m.links {
		if !m.trusted(l) {
			continue
		}
		silence := m.since(l.statusAt)
		if silent := silence >= m.config.WarnAfter; silent != l.interrupted {
			l.interrupted = silent
			if silent {
				m.emit(Interrupted, l.seats, m.current)
			} else {
				m.emit(Resumed, l.seats, m.current)
			}
		}
		if silence >= m.config.DropAfter {
			m.proposal.Leavers |= l.seats
		} else {
			m.hearAccusations(l)
		}
	}
}

// hearAccusations takes up a fellow's leavers. If this machine still hears one well it waits a little first:
// the fault may be the accuser's own, and then it will soon have given up on everyone and gone.
func (m *Machine) hearAccusations(accuser *link) {
	accused := accuser.proposal.Leavers & m.view.Taken() &^ m.proposal.Leavers
	insists := m.lasted(&accuser.accusedSince, accused != 0, m.config.WarnAfter) && !accuser.interrupted
	if accused&m.seats != 0 {
		m.proposal.Leavers |= accuser.seats
		return
	}
	for _, l := range m.links {
		if l.seats&accused != 0 && (insists || l.interrupted) {
			m.proposal.Leavers |= l.seats
		}
	}
}

func (m *Machine) vote() {
	if !m.playing() {
		return
	}
	if m.proposal == (wire.Proposal{}) {
		m.considerJoiners()
	}
	if m.proposal == (wire.Proposal{}) || !m.unanimous() {
		return
	}
	next := m.view
	next.Epoch++
	if m.proposal.Leavers != 0 {
		m.cutLeavers(&next)
	} else {
		m.seatJoiner(&next)
	}
	m.install(&next)
}

// considerJoiners proposes a follower that is ready, if this machine leads, and otherwise seconds the leader.
func (m *Machine) considerJoiners() {
	leader := m.view.Taken().First()
	for _, l := range m.links {
		joiner, seats := l.proposal.Joiner, l.proposal.Seats
		if m.seats.Has(leader) {
			joiner, seats = l.id, m.seatsForJoiner(l)
		} else if !l.seats.Has(leader) {
			continue
		}
		if seats != 0 && m.vacant(seats) && m.view.SeatsOf(joiner) == 0 {
			horizon := max(m.current, m.base)
			for _, held := range m.held {
				horizon = max(horizon, held)
			}
			m.proposal = wire.Proposal{Joiner: joiner, Seats: seats, Horizon: horizon}
			return
		}
	}
}

// vacant reports whether seats are free, and their last owners' ticks confirmed: a view has no room for both.
func (m *Machine) vacant(seats mask) bool {
	for player := range seats.All {
		if m.view.Seats[player].Until > m.confirmed {
			return false
		}
	}
	return true
}

func (m *Machine) unanimous() bool {
	ours := m.proposal
	for _, l := range m.links {
		theirs := l.proposal
		sameJoiner := theirs.Joiner == ours.Joiner && theirs.Seats == ours.Seats
		if m.trusted(l) && (theirs.Leavers != ours.Leavers || ours.Leavers == 0 && !sameJoiner) {
			return false
		}
	}
	return true
}

func (m *Machine) cutLeavers(next *wire.View) {
	for player := range m.proposal.Leavers.All {
		last := m.held[player]
		for _, l := range m.links {
			if m.trusted(l) {
				last = min(last, l.held[player])
			}
		}
		next.Seats[player].Until = max(last, m.confirmed) // only a lie could be earlier
	}
}

func (m *Machine) seatJoiner(next *wire.View) {
	next.Base = m.proposal.Horizon
	for _, l := range m.links {
		next.Base = max(next.Base, min(l.proposal.Horizon, m.confirmed+maxAhead))
	}
	for player := range m.proposal.Seats.All {
		next.Seats[player] = joinerSeat(m.proposal.Joiner, next.Base)
	}
}

func joinerSeat(joiner wire.Machine, base tick) wire.Seat {
	return wire.Seat{Owner: joiner, From: base + joinGrace + 1, Until: wire.Forever}
}

// votedFor reports whether a view that a fellow passes on could have come from this machine's own vote.
func (m *Machine) votedFor(next *wire.View) bool {
	if next.Epoch != m.view.Epoch+1 {
		return false
	}
	want := m.view
	want.Epoch++
	if left := m.view.Taken() &^ next.Taken(); left != 0 {
		for player := range left.All {
			last := next.Seats[player].Until
			if !m.proposal.Leavers.Has(player) || last < m.confirmed || last > m.held[player] {
				return false
			}
			want.Seats[player].Until = last
		}
		return *next == want
	}
	want.Base = next.Base
	for player := range m.proposal.Seats.All {
		want.Seats[player] = joinerSeat(m.proposal.Joiner, next.Base)
	}
	return m.proposal.Joiner != 0 && m.proposal.Horizon <= next.Base && next.Base <= m.confirmed+maxAhead && *next == want
}

// install makes a view the current one.
func (m *Machine) install(next *wire.View) {
	left, arrived := m.view.Taken()&^next.Taken(), next.Taken()&^m.view.Taken()
	m.view, m.seats = *next, next.SeatsOf(m.id)
	m.proposal = wire.Proposal{Leavers: m.proposal.Leavers & next.Taken()}
	m.noteLapse(left)
	for player := range left.All {
		m.doubt(next.Seats[player].Until + 1)
	}
	// Nobody is sent inputs from before the base, or from before their seat's first tick.
	nothingYet := func(player int) tick { return max(next.Base, next.Seats[player].From-1) }
	for player := range arrived.All {
		m.held[player] = nothingYet(player)
	}
	unreached := next.Taken() &^ m.seats
	for _, l := range m.links {
		seats := next.SeatsOf(l.id)
		if seats == 0 {
			l.fellow = fellow{}
			continue
		}
		if !l.isFellow() {
			l.fellow = fellow{seats: seats, statusAt: m.now, compared: next.Base, comparer: next.Base}
			l.wasFellow = true
			for player := range m.seats.All {
				l.held[player] = nothingYet(player)
			}
		}
		l.proposal, l.accusedSince = wire.Proposal{}, 0
		unreached &^= seats
	}
	m.proposal.Leavers |= unreached
}
