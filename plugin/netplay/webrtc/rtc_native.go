//go:build !js

package webrtc

import (
	"net"
	"time"

	"github.com/pion/ice/v4"
	pion "github.com/pion/webrtc/v4"
)

type dialer struct {
	api      *pion.API
	settings pion.Configuration
}

func newDialer(config Config) dialer {
	d := dialer{api: pion.NewAPI(pion.WithSettingEngine(settingsFor(config)))}
	for _, s := range config.ICEServers {
		d.settings.ICEServers = append(d.settings.ICEServers, pion.ICEServer{URLs: []string{s.URL}, Username: s.Username, Credential: s.Password})
	}
	return d
}

func settingsFor(config Config) pion.SettingEngine {
	var settings pion.SettingEngine
	// SCTP takes an outage for congestion: it shrinks its window to one packet, and waits twice as long each time.
	// A game sends little, and must be heard as soon as the network is back, as it would be over UDP.
	settings.SetSCTPMinCwnd(maxUnsent)
	settings.SetSCTPRTOMax(time.Second)
	// Likewise, ICE gives up on a path after 1.4 s of checks, and then sits out the rest of its 30 s.
	settings.SetICEMaxBindingRequests(150)
	settings.SetIncludeLoopbackCandidate(true) // so that two games on a machine with no network still meet
	if config.Loopback {
		settings.SetIPFilter(net.IP.IsLoopback)
		settings.SetRemoteIPFilter(net.IP.IsLoopback)
		settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	}
	return settings
}

type wire struct {
	peer    *pion.PeerConnection
	channel *pion.DataChannel
}

func (d dialer) dial() (*wire, error) {
	peer, err := d.api.NewPeerConnection(d.settings)
	if err != nil {
		return nil, err
	}
	no, yes, zero := false, true, uint16(0)
	channel, err := peer.CreateDataChannel(channelLabel, &pion.DataChannelInit{Ordered: &no, MaxRetransmits: &zero, Negotiated: &yes, ID: &zero})
	if err != nil {
		_ = peer.Close()
		return nil, err
	}
	return &wire{peer, channel}, nil
}

func (w *wire) onState(tell func(state)) {
	w.channel.OnOpen(func() { tell(opened) })
	w.channel.OnClose(func() { tell(closed) })
	w.peer.OnConnectionStateChange(func(now pion.PeerConnectionState) {
		if s, ok := stateOf(now.String()); ok {
			tell(s)
		}
	})
}

func (w *wire) onCandidate(found func(string)) {
	w.peer.OnICECandidate(func(c *pion.ICECandidate) {
		if c != nil {
			found(c.ToJSON().Candidate)
		}
	})
}

func (w *wire) onPacket(receive func([]byte)) {
	w.channel.OnMessage(func(message pion.DataChannelMessage) { receive(message.Data) })
}

func (w *wire) describe(kind string) (sdp string, err error) {
	var description pion.SessionDescription
	if kind == sdpAnswer {
		description, err = w.peer.CreateAnswer(nil)
	} else {
		description, err = w.peer.CreateOffer(nil)
	}
	return description.SDP, err
}

func (w *wire) setLocal(kind, sdp string) error {
	return w.peer.SetLocalDescription(pion.SessionDescription{Type: pion.NewSDPType(kind), SDP: sdp})
}

func (w *wire) setRemote(kind, sdp string) error {
	return w.peer.SetRemoteDescription(pion.SessionDescription{Type: pion.NewSDPType(kind), SDP: sdp})
}

func (w *wire) addCandidate(c candidate) error {
	return w.peer.AddICECandidate(pion.ICECandidateInit(c))
}
func (w *wire) send(packet []byte) error { return w.channel.Send(packet) }
func (w *wire) unsent() int              { return int(w.channel.BufferedAmount()) }

func (w *wire) close() {
	_ = w.channel.Close()
	_ = w.peer.Close()
}
