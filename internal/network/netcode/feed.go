package netcode

import "github.com/ballast/ballast/internal/network/wire"

func (m *Machine) askForFeed() {
	if m.running() && m.follower.inStep && m.fed < m.base {
		m.out.First, m.out.Before = m.fed+1, uint32(m.row(m.fed).Sum)
		m.sendTo(m.follower.sponsor, wire.KindFollow)
	}
}

// sendFeed sends a follower all the confirmed ticks that it has not acknowledged, even if there are none.
// One that is too far behind, or on another course of events, gets no answer, and so asks for a snapshot.
func (m *Machine) sendFeed(l *link) {
	if !m.playing() || m.since(l.followedAt) >= greetingPeriod {
		return
	}
	if before := m.Record(l.feedFrom - 1); before != nil && uint32(before.Sum) == l.feedAfter {
		m.sendRows(l, wire.KindFeed, l.feedFrom, m.confirmed)
	}
}

func (m *Machine) onFeed(l *link, p *wire.Packet) verdict {
	if l != m.follower.sponsor || !m.follower.inStep {
		return stale
	}
	if !m.validInputs(p.Rows, wire.Only(m.config.Settings.Players)-1) {
		return malformed
	}
	m.follower.fedAt = m.now
	last := min(p.First+tick(len(p.Rows))-1, m.base, m.confirmed+maxAhead)
	for next := m.fed + 1; p.First <= next && next <= last; next++ {
		m.row(next).Set(&p.Rows[next-p.First])
		m.fed = next
	}
	return accepted
}
