//go:build !js

package webrtc

import (
	"net"

	"github.com/pion/ice/v4"
	pion "github.com/pion/webrtc/v4"
)

func newAPI(config Config) *pion.API {
	var settings pion.SettingEngine
	settings.SetIncludeLoopbackCandidate(true) // so that two games on a machine with no network still meet
	if config.Loopback {
		settings.SetIPFilter(net.IP.IsLoopback)
		settings.SetRemoteIPFilter(net.IP.IsLoopback)
		settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	}
	return pion.NewAPI(pion.WithSettingEngine(settings))
}
