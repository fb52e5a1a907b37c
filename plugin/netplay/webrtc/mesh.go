package webrtc

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/ballast/ballast/internal/network/matchbox"
)

// A mesh is the background of a Room: it keeps a connection to each peer. It belongs to the goroutine of run, so
// that signals and changes of state are handled one at a time, in order.
type mesh struct {
	room     *Room
	dialer   dialer
	patience time.Duration // for a connection to open, before that is reported
	line     line
	group    int // the URL's next: the size at which the server shuts the room; 0 if it never does
	key      ed25519.PrivateKey
	changes  chan change

	server   *matchbox.Client       // nil while there is none
	visits   int                    // how many times the server has let this machine in
	filled   bool                   // whether the room has reached the size of its group
	contacts map[string]*contact    // by id at the server
	open     map[string]*connection // by name; they outlive the server
	serial   int                    // of the newest connection
}

// A contact is a peer that is at the server, and so can be signalled.
type contact struct {
	id     string
	yields bool        // whether this side, having been in the room first, gives way when two offers cross
	latest *connection // open or not; nil if there is none
}

func newMesh(dialer dialer, address string) (*mesh, error) {
	m := &mesh{
		dialer: dialer, patience: openingPatience, line: line{url: address, echoPeriod: echoPeriod, news: make(chan news)}, changes: make(chan change),
		contacts: map[string]*contact{}, open: map[string]*connection{},
	}
	// Bad settings should fail now, not when the first peer comes.
	trial, err := dialer.dial()
	if err != nil {
		return nil, fmt.Errorf("webrtc: ICE servers: %w", err)
	}
	trial.close()
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || !slices.Contains([]string{"ws", "wss", "http", "https"}, parsed.Scheme) {
		return nil, fmt.Errorf("webrtc: joining %s: a room is a URL such as ws://127.0.0.1:3536/my-game", address)
	}
	m.group, _ = strconv.Atoi(parsed.Query().Get("next")) // it is for the server to refuse a bad one
	return m, nil
}

// start runs the mesh, with a server that has already been dialled, or nil.
func (m *mesh) start(server *matchbox.Client) *Room {
	ctx, stop := context.WithCancel(context.Background())
	m.room = &Room{stop: stop, done: make(chan struct{}), channels: map[string]*wire{}}
	go m.run(ctx, server)
	return m.room
}

func (m *mesh) run(ctx context.Context, server *matchbox.Client) {
	defer close(m.room.done)
	_, m.key, _ = ed25519.GenerateKey(nil) // the system's source never fails
	dialling, stopDialling := context.WithCancel(ctx)
	defer stopDialling()
	go m.line.hold(dialling, server)
	for {
		select {
		case news := <-m.line.news:
			switch {
			case dialling.Err() != nil:
			case news.server != nil:
				m.server, m.visits = news.server, m.visits+1
				m.room.resolve(theServer)
			case news.err != nil:
				m.loseServer(news.err)
				if m.filled {
					stopDialling() // the server would put this machine in another group, with strangers
				}
			default:
				m.onEvent(ctx, news.event)
			}
		case change := <-m.changes:
			m.onChange(ctx, change)
		case <-ctx.Done():
			m.forgetContacts()
			for _, c := range m.open {
				m.disconnect(c)
			}
			return
		}
	}
}

func (m *mesh) loseServer(err error) {
	m.server = nil
	m.forgetContacts()
	if m.visits == 0 {
		m.room.report(theServer, fmt.Errorf("joining %s: %w", m.line.url, err))
	} else {
		m.room.report(theServer, fmt.Errorf("lost the signalling server, so nobody new can connect: %w", err))
	}
}

// meet returns the contact with an id, making it if need be, or nil if there are too many.
func (m *mesh) meet(id string, yields bool) *contact {
	if m.contacts[id] == nil && id != theServer && len(m.contacts) < matchbox.MaxRoomSize {
		m.contacts[id] = &contact{id: id, yields: yields}
		m.filled = m.filled || m.group > 0 && len(m.contacts)+1 >= m.group
	}
	return m.contacts[id]
}

func (m *mesh) forget(id string) {
	if who := m.contacts[id]; who != nil {
		m.abandon(who)
		delete(m.contacts, id)
		m.room.resolve(id)
	}
}

func (m *mesh) forgetContacts() {
	for id := range m.contacts {
		m.forget(id)
	}
}
