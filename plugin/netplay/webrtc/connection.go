package webrtc

import (
	"context"
	"encoding/json"
	"fmt"

	pion "github.com/pion/webrtc/v4"

	"github.com/ballast/ballast/internal/network/matchbox"
)

// A connection is the way to one peer, open or not yet.
type connection struct {
	id         string
	peer       *pion.PeerConnection
	channel    *pion.DataChannel
	candidates int  // received so far
	redial     bool // whether this side makes a new offer if it fails
}

// A change is news of a connection, from one of pion's goroutines.
type change struct {
	connection *connection
	state      state
}

type state int

const (
	opened state = iota
	closed
	failed
)

// connect replaces any connection to a peer with a new one.
func (r *Room) connect(ctx context.Context, id string) (*connection, error) {
	r.disconnect(id)
	if len(r.connections) >= matchbox.MaxRoomSize {
		return nil, fmt.Errorf("peer %s is past the limit of %d", id, matchbox.MaxRoomSize)
	}
	peer, err := r.api.NewPeerConnection(r.settings)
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
	c := &connection{id: id, peer: peer, channel: channel}
	r.connections[id] = c
	r.watch(ctx, c)
	return c, nil
}

func (r *Room) watch(ctx context.Context, c *connection) {
	// pion may call back while run is inside one of its methods, so a callback never waits for run.
	tell := func(s state) {
		go func() {
			select {
			case r.changes <- change{c, s}:
			case <-ctx.Done():
			}
		}()
	}
	c.channel.OnOpen(func() { tell(opened) })
	c.channel.OnClose(func() { tell(closed) })
	c.channel.OnMessage(func(message pion.DataChannelMessage) { r.inbox.Put(c.id, message.Data) })
	c.peer.OnConnectionStateChange(func(s pion.PeerConnectionState) {
		if s == pion.PeerConnectionStateFailed {
			tell(failed)
		}
	})
	c.peer.OnICECandidate(func(candidate *pion.ICECandidate) {
		if candidate == nil {
			return
		}
		onlyLine := uint16(0)
		text, _ := json.Marshal(pion.ICECandidateInit{Candidate: candidate.ToJSON().Candidate, SDPMLineIndex: &onlyLine})
		_ = r.signaller.Send(ctx, c.id, matchbox.Signal{IceCandidate: string(text)}) // listen reports a lost server
	})
}

func (r *Room) onChange(ctx context.Context, news change) error {
	c := news.connection
	switch {
	case r.connections[c.id] != c:
	case news.state == opened:
		r.setChannel(c.id, c.channel)
	case news.state == closed:
		r.disconnect(c.id)
	default:
		r.disconnect(c.id)
		r.report(fmt.Errorf("cannot reach peer %s; across the internet, that takes a STUN or TURN server", c.id))
		if c.redial {
			return r.offer(ctx, c.id)
		}
	}
	return nil
}

func (r *Room) disconnect(id string) {
	if c := r.connections[id]; c != nil {
		delete(r.connections, id)
		r.setChannel(id, nil)
		_ = c.channel.Close() // in a browser, this frees its callbacks
		_ = c.peer.Close()
	}
}
