package webrtc

import pion "github.com/pion/webrtc/v4"

func newAPI(Config) *pion.API { return pion.NewAPI() }
