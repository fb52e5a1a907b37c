package netcode

import (
	"errors"

	"github.com/ballast/ballast/internal/network/wire"
)

// A verdict is what became of a packet.
type verdict int

const (
	accepted  verdict = iota
	malformed         // it makes no sense
	oversized
	stale   // it has been overtaken
	foreign // its sender has no right to say it
)

func (m *Machine) receive() {
	for range maxReceived {
		size, from, ok := m.transport.Receive(m.buffer[:])
		if !ok {
			return
		}
		m.received.bytes += size
		switch dropped := &m.stats.Dropped; m.onBytes(from, m.buffer[:min(size, len(m.buffer))]) {
		case accepted:
		case malformed:
			dropped.Malformed++
		case oversized:
			dropped.Oversized++
		case stale:
			dropped.Stale++
		case foreign:
			dropped.Foreign++
		}
	}
}

func (m *Machine) onBytes(from string, packet []byte) verdict {
	p, err := m.codec.Decode(packet)
	switch {
	case errors.Is(err, wire.ErrOversized):
		return oversized
	case errors.Is(err, wire.ErrMalformed):
		return malformed
	case p != nil && (p.Kind == wire.KindHello || p.Kind == wire.KindRefusal):
		return m.onHello(from, p)
	case err != nil:
		return foreign
	}
	l := m.linkAt(from)
	if l == nil || p.Token != l.expects {
		return foreign
	}
	// The packets of one update share a time. The parts of a transfer are of use in any order.
	overtaken := p.Sent < l.newest
	if overtaken && p.Kind != wire.KindWant && p.Kind != wire.KindChunk {
		return stale
	}
	result := m.onPacket(l, p)
	if !overtaken && (result == accepted || result == stale) && p.Kind != wire.KindBye {
		m.hear(l, p)
	}
	return result
}

func (m *Machine) onPacket(l *link, p *wire.Packet) verdict {
	switch p.Kind {
	case wire.KindLobby:
		return m.onLobby(l, &p.Lobby)
	case wire.KindStatus:
		return m.onStatus(l, p)
	case wire.KindFollow:
		return m.onFollow(l, p)
	case wire.KindFeed:
		return m.onFeed(l, p)
	case wire.KindWant:
		return m.onWant(l, &p.Want)
	case wire.KindChunk:
		return m.onChunk(l, &p.Chunk)
	default:
		m.hangUp(l)
		l.newest = p.Sent + 1 // whatever it sent before its goodbye is now stale
		return accepted
	}
}

func (m *Machine) send() {
	if m.err == nil {
		m.greet()
	}
	for _, l := range m.links {
		switch {
		case m.trusted(l):
			m.sendStatus(l)
		case !l.isFellow() && m.err == nil && m.since(max(l.heardAt, l.greetedAt)) < m.config.DropAfter:
			m.sendLobby(l)
		}
		m.sendFeed(l)
		m.tidyUpload(l)
	}
	m.askForFeed()
	m.askForChunks()
}

// sendTo sends m.out, whose body the caller has filled in, and returns how many of its rows fitted.
func (m *Machine) sendTo(l *link, kind wire.Kind) (rows int) {
	m.out.Kind, m.out.Token, m.out.Sent, m.out.Echo = kind, l.token, m.now, 0
	if l.newest != 0 && l.heardAt != 0 {
		m.out.Echo = l.newest + m.since(l.heardAt)
	}
	return m.transmit(l.address)
}

// sendRows sends m.out with the table's rows from first to last, in as many packets as they need.
func (m *Machine) sendRows(l *link, kind wire.Kind, first, last tick) {
	for range maxBurst {
		m.out.First, m.out.Rows = first, m.rows(first, last)
		if first += tick(m.sendTo(l, kind)); first > last {
			return
		}
	}
}

func (m *Machine) transmit(address string) (rows int) {
	packet, rows := m.codec.Encode(&m.out)
	m.sent.bytes += len(packet)
	m.transport.Send(address, packet)
	return rows
}
