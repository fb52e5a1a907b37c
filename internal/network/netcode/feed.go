package netcode

import (
	"time"

	"github.com/ballast/ballast/internal/network/wire"
)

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
	if before := l.feedFrom - 1; m.oldest() <= before && before <= m.confirmed && uint32(m.row(before).Sum) == l.feedAfter {
		m.sendRows(l, wire.KindFeed, l.feedFrom, m.confirmed)
	}
}

func (m *Machine) onFollow(l *link, p *wire.Packet) verdict {
	l.feedFrom, l.feedAfter, l.followedAt = p.First, p.Before, m.now
	if u := &l.upload; u.keeping && p.First > u.keepFrom {
		u.keepFrom, u.keeping = p.First-1, m.confirmed-p.First > Backlog/2
	}
	return accepted
}

// keepForJoiners sizes the table to hold every tick since each snapshot that is being fetched or caught up from.
// Otherwise a download that outlasted the backlog would be of no use, and so would the next.
func (m *Machine) keepForJoiners() {
	const loadingTime = 30 * time.Second // for which a joiner may be silent while it loads its snapshot
	first := m.confirmed
	for _, l := range m.links {
		u := &l.upload
		u.keeping = u.keeping && u.keepFrom >= m.oldest() && m.since(l.heardAt) < m.config.DropAfter+loadingTime
		if u.keeping {
			first = min(first, u.keepFrom)
		}
	}
	// The table needs room for the inputs ahead, and for as many again to be confirmed before the next call.
	size := m.size()
	if m.confirmed-first+2*maxAhead > size {
		size = min(2*size, maxTableSize)
	} else if first == m.confirmed {
		size = tableSize
	}
	if size != m.size() {
		m.moveTo(wire.NewRows(int(size), m.config.Settings.Players, m.config.Settings.InputSize))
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
