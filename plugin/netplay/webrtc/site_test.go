//go:build !js

package webrtc_test

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/pion/transport/v5"
	"github.com/pion/transport/v5/stdnet"

	"github.com/ballast/ballast/internal/network/matchbox"
	"github.com/ballast/ballast/plugin/netplay/webrtc"
)

// A site is one machine's way to the others and to the server, either of which a test can cut.
type site struct {
	*webrtc.Room
	url     string
	cut     atomic.Bool // whether its packets are lost, both ways
	sockets atomic.Int32
	dials   atomic.Int32

	mu     sync.Mutex
	shut   bool
	hangUp context.CancelFunc
}

// newSite opens a door to a room of a server. The path may have a query.
func newSite(t *testing.T, rooms *matchbox.Server, path string) *site {
	s := &site{hangUp: func() {}}
	door := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, hangUp := context.WithCancel(r.Context())
		defer hangUp()
		s.mu.Lock()
		shut := s.shut
		s.hangUp = hangUp
		s.mu.Unlock()
		if s.dials.Add(1); shut {
			http.Error(w, "shut", http.StatusServiceUnavailable)
			return
		}
		rooms.ServeHTTP(w, r.WithContext(ctx))
	}))
	t.Cleanup(door.Close)
	s.url = "ws" + strings.TrimPrefix(door.URL, "http") + path
	return s
}

// setShut has the server close this machine's socket and refuse it another, or let it in again.
func (s *site) setShut(shut bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.shut = shut; shut {
		s.hangUp()
	}
}

func (s *site) connect(t *testing.T, rig webrtc.Rig) *site {
	t.Helper()
	system, err := stdnet.NewNet()
	if err != nil {
		t.Fatal(err)
	}
	rig.Net = lossyNet{system, s}
	room, err := rig.Connect(s.url)
	if err != nil {
		t.Fatal(err)
	}
	s.Room = closeAfter(t, room)
	return s
}

// pair connects two machines.
func pair(t *testing.T, path string, rig webrtc.Rig) (a, b *site) {
	t.Helper()
	rooms := matchbox.NewServer(4)
	a, b = newSite(t, rooms, path).connect(t, rig), newSite(t, rooms, path).connect(t, rig)
	exchange(t, "at first", a.Room, b.Room)
	return a, b
}

type lossyNet struct {
	transport.Net
	site *site
}

func (n lossyNet) ListenUDP(network string, address *net.UDPAddr) (transport.UDPConn, error) {
	conn, err := n.Net.ListenUDP(network, address)
	if err != nil {
		return nil, err
	}
	n.site.sockets.Add(1)
	return lossyConn{conn, n.site}, nil
}

type lossyConn struct {
	transport.UDPConn
	site *site
}

func (c lossyConn) WriteTo(packet []byte, to net.Addr) (int, error) {
	if c.site.cut.Load() {
		return len(packet), nil
	}
	return c.UDPConn.WriteTo(packet, to)
}

func (c lossyConn) ReadFrom(buffer []byte) (int, net.Addr, error) {
	for {
		if size, from, err := c.UDPConn.ReadFrom(buffer); err != nil || !c.site.cut.Load() {
			return size, from, err
		}
	}
}
