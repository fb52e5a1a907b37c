package webrtc

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/ballast/ballast/internal/network/matchbox"
)

// maxCandidates limits the addresses that one peer can have this machine try.
const maxCandidates = 64

func (m *mesh) onEvent(ctx context.Context, event matchbox.Event) {
	switch {
	case event.NewPeer != "":
		if who := m.meet(event.NewPeer, true); who != nil {
			m.offer(ctx, who)
		}
	case event.PeerLeft != "":
		m.forget(event.PeerLeft) // it may only have lost the server, so an open channel stays
	case event.Signal != nil:
		if who := m.meet(event.Signal.Sender, false); who != nil {
			if err := m.onSignal(ctx, who, event.Signal.Data); err != nil {
				m.room.report(who.id, fmt.Errorf("a signal from peer %s: %w", who.id, err))
			}
		}
	}
}

func (m *mesh) onSignal(ctx context.Context, from *contact, data []byte) error {
	var signal matchbox.Signal
	if err := json.Unmarshal(data, &signal); err != nil {
		return err
	}
	c := from.latest
	offering := c != nil && c.name == ""
	switch {
	case signal.Offer != "" && offering && !from.yields:
		return nil // two offers have crossed, and the other side will answer this one's
	case signal.Offer != "":
		return m.answer(ctx, from, signal)
	case signal.Answer != "" && offering:
		return m.accept(from, sdpAnswer, signal.Answer, signal)
	case signal.Answer != "" || c == nil || offering:
		return nil // from a connection that has since ended
	}
	var address candidate
	if err := json.Unmarshal([]byte(signal.IceCandidate), &address); err != nil || address.Candidate == "" {
		return err
	}
	if c.candidates++; c.candidates > maxCandidates {
		return errors.New("too many ICE candidates")
	}
	return c.wire.addCandidate(address)
}

// Setting the local description starts the search for candidates. Both sides send it before they set it,
// so that no candidate can overtake it.

// offer starts a new connection. It is never repeated while it has no answer: the server keeps it for a peer that
// is asleep, and says if that peer has gone.
func (m *mesh) offer(ctx context.Context, to *contact) {
	if err := m.sendOffer(ctx, to); err != nil {
		m.abandon(to)
		m.room.report(to.id, fmt.Errorf("calling peer %s: %w", to.id, err))
	}
}

func (m *mesh) sendOffer(ctx context.Context, to *contact) error {
	c, err := m.connect(ctx, to)
	if err != nil {
		return err
	}
	offer, err := c.wire.describe(sdpOffer)
	if err != nil {
		return err
	}
	if err := m.server.Send(ctx, to.id, m.sign(to, matchbox.Signal{Offer: offer})); err != nil {
		return err
	}
	return c.wire.setLocal(sdpOffer, offer)
}

func (m *mesh) answer(ctx context.Context, to *contact, offer matchbox.Signal) error {
	c, err := m.connect(ctx, to)
	if err != nil {
		return err
	}
	if err := m.accept(to, sdpOffer, offer.Offer, offer); err != nil {
		return err
	}
	answer, err := c.wire.describe(sdpAnswer)
	if err != nil {
		return err
	}
	if err := m.server.Send(ctx, to.id, m.sign(to, matchbox.Signal{Answer: answer})); err != nil {
		return err
	}
	return c.wire.setLocal(sdpAnswer, answer)
}

// accept gives a contact's latest connection its name and the other side's description, or else abandons it.
func (m *mesh) accept(from *contact, kind, sdp string, signal matchbox.Signal) error {
	c := from.latest
	name, err := m.nameOf(from, signal)
	if err == nil {
		c.name = name
		c.wire.onPacket(func(packet []byte) { m.room.inbox.Put(name, packet) })
		err = c.wire.setRemote(kind, sdp)
	}
	if err != nil {
		m.abandon(from)
	}
	return err
}
