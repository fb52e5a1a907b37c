// Package webrtc carries a netplay session over WebRTC data channels, natively and in the browser, so that either
// can play against either. Packets are encrypted.
//
// Peers find each other through a signalling server that speaks Matchbox's protocol: `ballast signal`, or
// matchbox_server. Once they have, they play on without it.
package webrtc

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	pion "github.com/pion/webrtc/v4"

	"github.com/ballast/ballast/internal/network/inbox"
	"github.com/ballast/ballast/internal/network/matchbox"
)

const (
	maxUnsent  = 256 << 10              // bytes waiting on one channel, past which packets are lost
	closeDelay = 250 * time.Millisecond // at most, for a session's goodbye to leave
)

// Config is the settings of a Room. The zero value reaches peers on the same machine or local network.
type Config struct {
	// ICEServers are STUN and TURN servers, which peers behind different routers need. There are none by default.
	ICEServers []ICEServer
	// Loopback keeps a native program to its own machine, as tests should. A browser decides for itself.
	Loopback bool
}

// An ICEServer is a STUN or TURN server.
type ICEServer struct {
	URL                string // such as "stun:stun.example.com:3478"
	Username, Password string // for TURN
}

// A Room is a netplay.Transport to everyone else in a signalling room. It is safe for concurrent use.
type Room struct {
	api       *pion.API
	settings  pion.Configuration
	signaller *matchbox.Client
	inbox     inbox.Inbox
	stop      context.CancelFunc
	done      chan struct{}
	changes   chan change
	closing   sync.Once

	connections map[string]*connection // only for the goroutine of run

	mu       sync.Mutex
	channels map[string]*pion.DataChannel // those that are open
	peers    []string                     // their keys; replaced, never changed
	err      error
}

// Join enters the room at a URL such as "ws://127.0.0.1:3536/my-game". It waits for the server, for as long as
// the context allows, but not for peers: they connect in the background. In a browser, call it from main or
// another goroutine, not from a JavaScript callback.
func Join(ctx context.Context, url string, config Config) (*Room, error) {
	r := &Room{
		api: newAPI(config), done: make(chan struct{}), changes: make(chan change),
		connections: map[string]*connection{}, channels: map[string]*pion.DataChannel{},
	}
	for _, s := range config.ICEServers {
		r.settings.ICEServers = append(r.settings.ICEServers, pion.ICEServer{URLs: []string{s.URL}, Username: s.Username, Credential: s.Password})
	}
	// Bad settings should fail now, not when the first peer comes.
	trial, err := r.api.NewPeerConnection(r.settings)
	if err != nil {
		return nil, fmt.Errorf("webrtc: ICE servers: %w", err)
	}
	_ = trial.Close()
	if r.signaller, err = matchbox.Dial(ctx, url); err != nil {
		return nil, fmt.Errorf("webrtc: joining %s: %w", url, err)
	}
	ctx, r.stop = context.WithCancel(context.WithoutCancel(ctx))
	go r.run(ctx)
	return r, nil
}

// Peers returns the ids of the peers that are connected.
func (r *Room) Peers() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.peers
}

// Send sends a packet, or loses it.
func (r *Room) Send(to string, packet []byte) {
	if channel := r.channel(to); channel != nil && channel.BufferedAmount() < maxUnsent {
		_ = channel.Send(packet) // to the session, a failure is loss
	}
}

// Receive copies the next waiting packet to buffer.
func (r *Room) Receive(buffer []byte) (size int, from string, ok bool) { return r.inbox.Take(buffer) }

// Err returns the latest trouble, such as a peer that cannot be reached or the loss of the signalling server, to
// show a player who is kept waiting. It does not affect the peers that are connected.
func (r *Room) Err() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.err
}

// Close leaves the room, after a moment for packets already sent to go out.
func (r *Room) Close() error {
	r.closing.Do(func() {
		for deadline := time.Now().Add(closeDelay); r.hasUnsent() && time.Now().Before(deadline); {
			time.Sleep(closeDelay / 25)
		}
		r.stop()
		<-r.done
		r.signaller.Close()
	})
	return nil
}

func (r *Room) hasUnsent() bool {
	return slices.ContainsFunc(r.Peers(), func(id string) bool {
		channel := r.channel(id)
		return channel != nil && channel.BufferedAmount() > 0
	})
}

func (r *Room) channel(id string) *pion.DataChannel {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.channels[id]
}

// setChannel lists a peer as connected or, given nil, as not.
func (r *Room) setChannel(id string, channel *pion.DataChannel) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.channels, id)
	r.peers = slices.DeleteFunc(slices.Clone(r.peers), func(peer string) bool { return peer == id })
	if channel != nil {
		r.channels[id], r.peers = channel, append(r.peers, id)
	}
}

func (r *Room) report(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.err = fmt.Errorf("webrtc: %w", err)
}
