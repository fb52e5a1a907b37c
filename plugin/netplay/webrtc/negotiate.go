package webrtc

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	pion "github.com/pion/webrtc/v4"

	"github.com/ballast/ballast/internal/network/matchbox"
)

// maxCandidates limits the addresses that one peer can have this machine try.
const maxCandidates = 64

// run owns the connections, so that signals and their changes of state are handled one at a time, in order.
func (r *Room) run(ctx context.Context) {
	defer close(r.done)
	events := make(chan matchbox.Event)
	go r.listen(ctx, events)
	for {
		var err error
		select {
		case event := <-events:
			err = r.onEvent(ctx, event)
		case change := <-r.changes:
			err = r.onChange(ctx, change)
		case <-ctx.Done():
			for id := range r.connections {
				r.disconnect(id)
			}
			return
		}
		if err != nil && ctx.Err() == nil {
			r.report(err)
		}
	}
}

func (r *Room) listen(ctx context.Context, events chan<- matchbox.Event) {
	for {
		event, err := r.signaller.Next(ctx)
		if err != nil {
			if ctx.Err() == nil {
				r.report(fmt.Errorf("lost the signalling server, so nobody new can connect: %w", err))
			}
			return
		}
		select {
		case events <- event:
		case <-ctx.Done():
		}
	}
}

func (r *Room) onEvent(ctx context.Context, event matchbox.Event) error {
	switch {
	case event.NewPeer != "":
		return r.offer(ctx, event.NewPeer)
	case event.PeerLeft != "" && r.channel(event.PeerLeft) == nil:
		r.disconnect(event.PeerLeft)
	case event.PeerLeft != "":
		r.connections[event.PeerLeft].redial = false // it may only have lost the server, so its channel stays
	case event.Signal != nil:
		if err := r.onSignal(ctx, event.Signal.Sender, event.Signal.Data); err != nil {
			return fmt.Errorf("a signal from peer %s: %w", event.Signal.Sender, err)
		}
	}
	return nil
}

func (r *Room) onSignal(ctx context.Context, from string, data []byte) error {
	var signal matchbox.Signal
	if err := json.Unmarshal(data, &signal); err != nil {
		return err
	}
	c := r.connections[from]
	switch {
	case signal.Offer != "":
		return r.answer(ctx, from, signal.Offer)
	case c == nil:
		return nil // from a connection that has since ended
	case signal.Answer != "":
		return c.peer.SetRemoteDescription(pion.SessionDescription{Type: pion.SDPTypeAnswer, SDP: signal.Answer})
	}
	var candidate pion.ICECandidateInit
	if err := json.Unmarshal([]byte(signal.IceCandidate), &candidate); err != nil || candidate.Candidate == "" {
		return err
	}
	if c.candidates++; c.candidates > maxCandidates {
		return errors.New("too many ICE candidates")
	}
	return c.peer.AddICECandidate(candidate)
}

// Setting the local description starts the search for candidates. Both sides send it before they set it,
// so that no candidate can overtake it.

func (r *Room) offer(ctx context.Context, to string) error {
	c, err := r.connect(ctx, to)
	if err != nil {
		return err
	}
	c.redial = true
	offer, err := c.peer.CreateOffer(nil)
	if err != nil {
		return err
	}
	if err := r.signaller.Send(ctx, to, matchbox.Signal{Offer: offer.SDP}); err != nil {
		return err
	}
	return c.peer.SetLocalDescription(offer)
}

func (r *Room) answer(ctx context.Context, to, offer string) error {
	c, err := r.connect(ctx, to)
	if err != nil {
		return err
	}
	if err := c.peer.SetRemoteDescription(pion.SessionDescription{Type: pion.SDPTypeOffer, SDP: offer}); err != nil {
		return err
	}
	answer, err := c.peer.CreateAnswer(nil)
	if err != nil {
		return err
	}
	if err := r.signaller.Send(ctx, to, matchbox.Signal{Answer: answer.SDP}); err != nil {
		return err
	}
	return c.peer.SetLocalDescription(answer)
}
