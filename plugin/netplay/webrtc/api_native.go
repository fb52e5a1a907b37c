//go:build !js

package webrtc

import (
	"net"
	"time"

	"github.com/pion/ice/v4"
	pion "github.com/pion/webrtc/v4"
)

func newAPI(config Config) *pion.API { return pion.NewAPI(pion.WithSettingEngine(settingsFor(config))) }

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
