package webrtc

import (
	"context"
	"encoding/json"
	"fmt"

	pion "github.com/pion/webrtc/v4"

	"github.com/ballast/ballast/internal/network/matchbox"
)

// A connection is a way to one peer, open or not yet. An open one serves until it ends or a newer one opens, so
// nothing is lost by starting another as soon as it is in doubt.
type connection struct {
	contact    *contact
	name       string // the peer's address; empty while this side's offer has no answer
	serial     int
	peer       *pion.PeerConnection
	channel    *pion.DataChannel
	candidates int // received so far
	ended      bool
}

// A change is news of a connection, from one of pion's goroutines.
type change struct {
	connection *connection
	state      state
}

type state int

const (
	opened state = iota
	silent       // nothing has come for some seconds
	closed
	failed
)

// connect starts a connection, which becomes a contact's latest.
func (m *mesh) connect(ctx context.Context, who *contact) (*connection, error) {
	m.abandon(who)
	peer, err := m.api.NewPeerConnection(m.settings)
	if err != nil {
		return nil, err
	}
	// Unordered and never resent, like UDP. Both sides make channel 0 unasked, as Matchbox's clients do.
	no, yes, zero := false, true, uint16(0)
	channel, err := peer.CreateDataChannel("ballast", &pion.DataChannelInit{Ordered: &no, MaxRetransmits: &zero, Negotiated: &yes, ID: &zero})
	if err != nil {
		_ = peer.Close()
		return nil, err
	}
	m.serial++
	who.latest = &connection{contact: who, serial: m.serial, peer: peer, channel: channel}
	m.watch(ctx, who.latest)
	return who.latest, nil
}

func (m *mesh) watch(ctx context.Context, c *connection) {
	// pion may call back while run is inside one of its methods, so a callback never waits for run.
	tell := func(s state) {
		go func() {
			select {
			case m.changes <- change{c, s}:
			case <-ctx.Done():
			}
		}()
	}
	c.channel.OnOpen(func() { tell(opened) })
	c.channel.OnClose(func() { tell(closed) })
	c.peer.OnConnectionStateChange(func(s pion.PeerConnectionState) {
		switch s {
		case pion.PeerConnectionStateDisconnected:
			tell(silent)
		case pion.PeerConnectionStateClosed:
			tell(closed)
		case pion.PeerConnectionStateFailed:
			tell(failed)
		default:
		}
	})
	server := m.server
	c.peer.OnICECandidate(func(candidate *pion.ICECandidate) {
		if candidate == nil {
			return
		}
		onlyLine := uint16(0)
		text, _ := json.Marshal(pion.ICECandidateInit{Candidate: candidate.ToJSON().Candidate, SDPMLineIndex: &onlyLine})
		_ = server.Send(ctx, c.contact.id, matchbox.Signal{IceCandidate: string(text)}) // the line reports a lost server
	})
}

func (m *mesh) onChange(ctx context.Context, news change) {
	c, who := news.connection, news.connection.contact
	if c.ended {
		return
	}
	if news.state == opened {
		m.use(c)
		return
	}
	latest := who.latest == c
	if news.state != silent {
		m.disconnect(c)
	}
	if news.state == failed && m.contacts[who.id] == who && m.open[c.name] == nil {
		m.room.report(who.id, fmt.Errorf("cannot reach peer %s; across the internet, that takes a STUN or TURN server", who.id))
	}
	if latest {
		m.offer(ctx, who) // from either side, since the other may be asleep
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
		m.room.setChannel(c.name, c.channel)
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
	_ = c.channel.Close() // in a browser, this frees its callbacks
	_ = c.peer.Close()
}
