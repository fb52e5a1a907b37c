package match

import (
	"io"

	"github.com/ballast/ballast/plugin/netplay"
	"github.com/ballast/ballast/plugin/netplay/udp"
	"github.com/ballast/ballast/plugin/netplay/webrtc"
)

// A link is a transport, with what to tell a player who is waiting on it.
type link interface {
	netplay.Transport
	io.Closer
	String() string
	trouble() error // that may pass
	reached() bool  // whether the peer's machine is known to be there
	linger()        // waits, after Close, until the goodbye is out
}

func openLink(options Options) (link, error) {
	if options.Room != "" {
		return joinRoom(options)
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
func (udpLink) reached() bool    { return false }
func (udpLink) linger()          {}

// roomLink joins in the background, so that the window does not freeze. Until then it has no peers.
type roomLink struct {
	*webrtc.Room
	url string
}

func joinRoom(options Options) (link, error) {
	config := webrtc.Config{Loopback: options.Loopback}
	if options.STUN != "" {
		config.ICEServers = []webrtc.ICEServer{{URL: options.STUN}}
	}
	room, err := webrtc.Connect(options.Room, config)
	if err != nil {
		return nil, err
	}
	return roomLink{room, options.Room}, nil
}

func (l roomLink) String() string { return l.url }
func (l roomLink) trouble() error { return l.Err() }
func (l roomLink) reached() bool  { return len(l.Peers()) > 0 }
func (l roomLink) linger()        { <-l.Done() }
