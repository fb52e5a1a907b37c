package webrtc

// A dialer makes wires, and a wire is a peer connection with one data channel. Natively they are pion's. In a browser
// they are the browser's own, called directly: pion's wrapper of those would add its whole native stack, 7 MB, to
// every game's download.

// The kinds of session description.
const (
	sdpOffer  = "offer"
	sdpAnswer = "answer"
)

// channelLabel names the channel. It is unordered and never resends, like UDP. Both sides make it as channel 0
// unasked, as Matchbox's clients do.
const channelLabel = "ballast"

// A candidate is an address to try, in the JSON of the standard's RTCIceCandidateInit.
type candidate struct {
	Candidate        string  `json:"candidate"`
	SDPMid           *string `json:"sdpMid"`
	SDPMLineIndex    *uint16 `json:"sdpMLineIndex"`
	UsernameFragment *string `json:"usernameFragment"`
}

// stateOf reads a peer connection's state, by its name in the standard.
func stateOf(name string) (s state, isNews bool) {
	s, isNews = map[string]state{"disconnected": silent, "closed": closed, "failed": failed}[name]
	return s, isNews
}
