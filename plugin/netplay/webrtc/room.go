// Package webrtc carries a netplay session over WebRTC data channels, natively and in the browser, so that either
// can play against either. Packets are encrypted.
//
// Peers find each other through a signalling server that speaks Matchbox's protocol: `ballast signal`, or
// matchbox_server. Once they have, they play on without it. A room dials a server that it has lost again, and
// makes a new connection to a peer that it has lost.
package webrtc

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/ballast/ballast/internal/network/inbox"
	"github.com/ballast/ballast/internal/network/matchbox"
)

const (
	maxUnsent  = 256 << 10              // bytes waiting on one channel, past which packets are lost
	closeDelay = 250 * time.Millisecond // at most, for a session's goodbye to leave
	flushDelay = 5 * time.Millisecond   // of that, in Close itself: enough for pion's goroutines to write it once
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

// A Room is a netplay.Transport to everyone else in a signalling room. It is safe for concurrent use, and none of
// its methods waits for the network.
type Room struct {
	inbox   inbox.Inbox
	stop    context.CancelFunc
	done    chan struct{}
	closing sync.Once

	mu       sync.Mutex
	channels map[string]*wire // those that are open
	peers    []string         // their keys; replaced, never changed
	troubles []trouble        // oldest first
}

// A trouble is an error that still holds.
type trouble struct {
	about string // a peer's id at the server, or theServer
	err   error
}

const theServer = ""

// ErrNoServer is what [Room.Err] matches, by [errors.Is], while the signalling server cannot be reached. Any other
// trouble is with a peer.
var ErrNoServer = errors.New("webrtc: no signalling server")

func (t trouble) Error() string        { return "webrtc: " + t.err.Error() }
func (t trouble) Unwrap() error        { return t.err }
func (t trouble) Is(target error) bool { return target == ErrNoServer && t.about == theServer }

// Connect returns at once, and enters the room at a URL such as "ws://127.0.0.1:3536/my-game" in the background, so
// a game may call it in a frame. It fails only for a bad URL or bad settings. While the server cannot be reached,
// the room has no peers, [Room.Err] says why, and it goes on trying until it is closed.
func Connect(url string, config Config) (*Room, error) {
	m, err := newMesh(newDialer(config), url)
	if err != nil {
		return nil, err
	}
	return m.start(nil), nil
}

// Join is [Connect] that waits for the server, for as long as the context allows, and fails if that does not let it
// in. It does not wait for peers. Never call it in a frame, nor from a JavaScript callback.
func Join(ctx context.Context, url string, config Config) (*Room, error) {
	m, err := newMesh(newDialer(config), url)
	if err != nil {
		return nil, err
	}
	server, err := matchbox.Dial(ctx, url)
	if err != nil {
		return nil, fmt.Errorf("webrtc: joining %s: %w", url, err)
	}
	return m.start(server), nil
}

// Peers returns the ids of the peers that are connected. A peer that comes back has the id that it had.
func (r *Room) Peers() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.peers
}

// Send sends a packet, or loses it.
func (r *Room) Send(to string, packet []byte) {
	if channel := r.channel(to); channel != nil && channel.unsent() < maxUnsent {
		_ = channel.send(packet) // to the session, a failure is loss
	}
}

// Receive copies the next waiting packet to buffer.
func (r *Room) Receive(buffer []byte) (size int, from string, ok bool) { return r.inbox.Take(buffer) }

// Err returns the latest trouble that has not passed, such as a peer that cannot be reached or the loss of the
// signalling server, to show a player who is kept waiting. It does not affect the peers that are connected.
func (r *Room) Err() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.troubles) == 0 {
		return nil
	}
	return r.troubles[len(r.troubles)-1]
}

// Close gives packets already sent about 5 ms to go out, in case the program is about to exit, and leaves the room
// in the background. In a browser, which has taken those packets already, it returns at once.
func (r *Room) Close() error {
	r.closing.Do(func() {
		if runtime.GOOS != "js" {
			r.drain(flushDelay)
		}
		go func() {
			r.drain(closeDelay)
			r.stop()
		}()
	})
	return nil
}

// Done is closed soon after [Room.Close], once the peers have been hung up on, whatever the server does. A program
// that is about to exit can wait for it, to be sure of its goodbye even on a busy machine.
func (r *Room) Done() <-chan struct{} { return r.done }

// drain waits until all that was sent has been acknowledged, or for a limit.
func (r *Room) drain(limit time.Duration) {
	for deadline := time.Now().Add(limit); r.hasUnsent() && time.Now().Before(deadline); {
		time.Sleep(limit / 25)
	}
}

func (r *Room) hasUnsent() bool {
	return slices.ContainsFunc(r.Peers(), func(id string) bool {
		channel := r.channel(id)
		return channel != nil && channel.unsent() > 0
	})
}

func (r *Room) channel(id string) *wire {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.channels[id]
}

// setChannel lists a peer as connected or, given nil, as not.
func (r *Room) setChannel(id string, channel *wire) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.channels, id)
	r.peers = slices.DeleteFunc(slices.Clone(r.peers), func(peer string) bool { return peer == id })
	if channel != nil {
		r.channels[id], r.peers = channel, append(r.peers, id)
	}
}

// report records a trouble, in place of any other about the same thing.
func (r *Room) report(about string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.troubles = slices.DeleteFunc(r.troubles, func(t trouble) bool { return t.about == about })
	r.troubles = append(r.troubles, trouble{about, err})
}

// resolve forgets the trouble about something.
func (r *Room) resolve(about string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.troubles = slices.DeleteFunc(r.troubles, func(t trouble) bool { return t.about == about })
}
