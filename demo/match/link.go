package match

import (
	"context"
	"io"
	"sync/atomic"
	"time"

	"github.com/ballast/ballast/plugin/netplay"
	"github.com/ballast/ballast/plugin/netplay/udp"
	"github.com/ballast/ballast/plugin/netplay/webrtc"
)

const joinTimeout = 20 * time.Second

// A link is a transport, with what to tell a player who is waiting on it.
type link interface {
	netplay.Transport
	io.Closer
	String() string
	trouble() error // that may pass
	failure() error // that will not
}

func openLink(options Options) (link, error) {
	if options.Room != "" {
		return joinRoom(options), nil
	}
	socket, err := udp.Listen(options.Listen, options.Peer)
	if err != nil {
		return nil, err
	}
	return udpLink{socket}, nil
}

type udpLink struct{ *udp.Socket }

func (l udpLink) String() string { return l.Peers()[0] }
func (udpLink) trouble() error   { return nil }
func (udpLink) failure() error   { return nil }

// roomLink joins in the background, so that the window does not freeze. Until then it has no peers.
type roomLink struct {
	url    string
	cancel context.CancelFunc
	room   atomic.Pointer[webrtc.Room]
	joined chan struct{} // closed once there is a room or an error
	err    error
}

func joinRoom(options Options) *roomLink {
	config := webrtc.Config{Loopback: options.Loopback}
	if options.STUN != "" {
		config.ICEServers = []webrtc.ICEServer{{URL: options.STUN}}
	}
	ctx, cancel := context.WithTimeout(context.Background(), joinTimeout)
	l := &roomLink{url: options.Room, cancel: cancel, joined: make(chan struct{})}
	go func() {
		defer close(l.joined)
		room, err := webrtc.Join(ctx, l.url, config)
		l.room.Store(room)
		l.err = err
	}()
	return l
}

func (l *roomLink) String() string { return l.url }

func (l *roomLink) Peers() []string {
	if room := l.room.Load(); room != nil {
		return room.Peers()
	}
	return nil
}

func (l *roomLink) Send(to string, packet []byte) {
	if room := l.room.Load(); room != nil {
		room.Send(to, packet)
	}
}

func (l *roomLink) Receive(buffer []byte) (size int, from string, ok bool) {
	if room := l.room.Load(); room != nil {
		return room.Receive(buffer)
	}
	return 0, "", false
}

func (l *roomLink) trouble() error {
	if room := l.room.Load(); room != nil {
		return room.Err()
	}
	return nil
}

func (l *roomLink) failure() error {
	select {
	case <-l.joined:
		return l.err
	default:
		return nil
	}
}

func (l *roomLink) Close() error {
	l.cancel()
	<-l.joined
	if room := l.room.Load(); room != nil {
		return room.Close()
	}
	return nil
}
