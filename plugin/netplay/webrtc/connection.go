package webrtc

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/ballast/ballast/internal/network/matchbox"
)

// openingPatience is far longer than a connection takes to open. One whose offer has no answer, or that has no address to
// try, would never fail by itself.
const openingPatience = 10 * time.Second

// A connection is a way to one peer, open or not yet. An open one serves until it ends or a newer one opens, so
// nothing is lost by starting another as soon as it is in doubt.
type connection struct {
	contact    *contact
	name       string // the peer's address; empty while this side's offer has no answer
	serial     int
	wire       *wire
	candidates int // received so far
	ended      bool
}

// A change is news of a connection, from another goroutine.
type change struct {
	connection *connection
	state      state
}

type state int

const (
	opened  state = iota
	silent        // nothing has come for some seconds
	overdue       // it has had long enough to open
	closed
	failed
)

// connect starts a connection, which becomes a contact's latest.
func (m *mesh) connect(ctx context.Context, who *contact) (*connection, error) {
	m.abandon(who)
	wire, err := m.dialer.dial()
	if err != nil {
		return nil, err
	}
	m.serial++
	who.latest = &connection{contact: who, serial: m.serial, wire: wire}
	m.watch(ctx, who.latest)
	return who.latest, nil
}

func (m *mesh) watch(ctx context.Context, c *connection) {
	// A wire may call back while run is inside one of its methods, so a callback never waits for run.
	tell := func(s state) {
		go func() {
			select {
			case m.changes <- change{c, s}:
			case <-ctx.Done():
			}
		}()
	}
	c.wire.onState(tell)
	time.AfterFunc(m.patience, func() { tell(overdue) })
	server := m.server
	c.wire.onCandidate(func(address string) {
		onlyLine := uint16(0)
		text, _ := json.Marshal(candidate{Candidate: address, SDPMLineIndex: &onlyLine})
		_ = server.Send(ctx, c.contact.id, matchbox.Signal{IceCandidate: string(text)}) // the line reports a lost server
	})
}

func (m *mesh) onChange(ctx context.Context, news change) {
	c, who := news.connection, news.connection.contact
	if c.ended {
		return
	}
	switch news.state {
	case opened:
		m.use(c)
		return
	case overdue:
		m.reportUnreached(c)
		return
	default:
	}
	latest := who.latest == c
	if news.state != silent {
		m.disconnect(c)
	}
	if news.state == failed {
		m.reportUnreached(c)
	}
	if latest {
		m.offer(ctx, who) // from either side, since the other may be asleep
	}
}

func (m *mesh) reportUnreached(c *connection) {
	if who := c.contact; m.contacts[who.id] == who && m.open[c.name] == nil {
		m.room.report(who.id, fmt.Errorf("cannot reach peer %s; across the internet, that takes a STUN or TURN server", who.id))
	}
}

// use has a connection that has opened carry its peer's packets, unless a newer one does.
func (m *mesh) use(c *connection) {
	old := m.open[c.name]
	switch {
	case old == c:
	case old == nil && len(m.open) >= matchbox.MaxRoomSize:
		m.disconnect(c)
		m.room.report(c.contact.id, fmt.Errorf("peer %s is past the limit of %d", c.contact.id, matchbox.MaxRoomSize))
	case old != nil && old.serial > c.serial:
		m.disconnect(c)
	default:
		m.open[c.name] = c
		m.room.resolve(c.contact.id)
		m.room.setChannel(c.name, c.wire)
		if old != nil {
			m.disconnect(old)
		}
	}
}

// abandon leaves a contact with no latest connection. One that is open serves on.
func (m *mesh) abandon(who *contact) {
	if c := who.latest; c != nil && m.open[c.name] != c {
		m.disconnect(c)
	}
	who.latest = nil
}

func (m *mesh) disconnect(c *connection) {
	c.ended = true
	if c.contact.latest == c {
		c.contact.latest = nil
	}
	if m.open[c.name] == c {
		delete(m.open, c.name)
		m.room.setChannel(c.name, nil)
	}
	c.wire.close()
}
