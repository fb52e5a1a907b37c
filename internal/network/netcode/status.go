package netcode

import "github.com/ballast/ballast/internal/network/wire"

// sendStatus tells a fellow everything, including all the inputs and checksums that it has not acknowledged.
func (m *Machine) sendStatus(l *link) {
	s := &m.out.Status
	*s = wire.Status{
		Epoch: m.view.Epoch, Seats: m.seats, Tick: m.current, Lead: int(l.lead * leadUnit),
		Held: m.held, Proposal: m.proposal, Compared: l.compared, FirstSum: l.comparer + 1, Sums: s.Sums,
	}
	if l.epoch < m.view.Epoch {
		s.View = m.view
	}
	m.listSums(s)
	player := m.seats.First() // a machine's players move together
	m.sendRows(l, wire.KindStatus, l.held[player]+1, m.held[player])

	// A long round trip leaves more checksums unacknowledged than one packet holds, and play waits for them.
	m.out.Rows = nil
	for range maxBurst {
		if s.FirstSum += wire.MaxSums; s.FirstSum > m.confirmed {
			return
		}
		m.listSums(s)
		m.sendTo(l, wire.KindStatus)
	}
}

func (m *Machine) listSums(s *wire.Status) {
	s.Sums = s.Sums[:0]
	for at := s.FirstSum; at <= m.confirmed && len(s.Sums) < wire.MaxSums; at++ {
		s.Sums = append(s.Sums, uint32(m.row(at).Sum))
	}
}

func (m *Machine) onStatus(l *link, p *wire.Packet) verdict {
	s := &p.Status
	if !m.playing() && !m.takeSeat(l, &s.View) {
		return stale
	}
	switch {
	case !m.trusted(l) || s.Epoch+1 < m.view.Epoch:
		return stale
	case s.Seats != l.seats:
		return foreign
	case !m.validInputs(p.Rows, s.Seats):
		return malformed
	case s.Epoch > m.view.Epoch && !m.votedFor(&s.View):
		return malformed
	case s.Epoch > m.view.Epoch:
		m.install(&s.View)
	}
	if !l.isFellow() {
		return malformed // its own view left it out
	}

	l.lobby = wire.Lobby{}
	l.statusAt, l.spoke, l.epoch = m.now, true, s.Epoch
	l.tick, l.remoteLead = min(s.Tick, m.current+maxAhead), float64(s.Lead)/leadUnit
	l.comparer = max(l.comparer, min(s.Compared, m.confirmed))
	if s.Epoch == m.view.Epoch {
		l.proposal = s.Proposal
	}
	for player := range m.view.Taken().All {
		l.held[player] = max(l.held[player], min(s.Held[player], m.confirmed+maxAhead))
	}
	m.holdInputs(l.seats, p.First, p.Rows)
	m.compareSums(l, s.FirstSum, s.Sums)
	return accepted
}

func (m *Machine) validInputs(rows []wire.Row, players mask) bool {
	for player := range players.All {
		for i := range rows {
			if m.game.CheckInput(rows[i].Input(player)) != nil {
				return false
			}
		}
	}
	return true
}

// holdInputs takes the rows that carry on from those already held. An input that is held never changes.
func (m *Machine) holdInputs(players mask, first tick, rows []wire.Row) {
	last := min(first+tick(len(rows))-1, m.confirmed+maxAhead)
	for player := range players.All {
		for next := m.held[player] + 1; first <= next && next <= last; next++ {
			m.hold(player, rows[next-first].Input(player))
		}
	}
}
