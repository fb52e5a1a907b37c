//go:build !js

package webrtc

import (
	"cmp"
	"time"

	"github.com/pion/transport/v5"
	pion "github.com/pion/webrtc/v4"
)

// A Rig is what a test changes in a room: its sockets, and waits that would otherwise take it minutes.
type Rig struct {
	Net                              transport.Net
	ICETimeout, EchoPeriod, Patience time.Duration // 0 for the usual
}

// Connect is the package's, on loopback.
func (r Rig) Connect(url string) (*Room, error) {
	config := Config{Loopback: true}
	settings := settingsFor(config)
	settings.SetNet(r.Net)
	if r.ICETimeout != 0 {
		settings.SetICETimeouts(r.ICETimeout/2, r.ICETimeout/2, r.ICETimeout/10)
	}
	m, err := newMesh(dialer{api: pion.NewAPI(pion.WithSettingEngine(settings))}, url)
	if err != nil {
		return nil, err
	}
	m.line.echoPeriod = cmp.Or(r.EchoPeriod, echoPeriod)
	m.patience = cmp.Or(r.Patience, openingPatience)
	return m.start(nil), nil
}
