// Package matchbox speaks the signalling protocol of Matchbox (github.com/johanhelsing/matchbox), as client and
// as server. It is JSON in WebSocket text messages, by which the peers in a room swap what WebRTC needs to connect.
package matchbox

import "encoding/json"

// MaxMessage limits a message's bytes. An offer for one data channel takes under 2 KB.
const MaxMessage = 16 << 10

// An Event is a message from the server. One field is set. Peers are named by UUIDs.
type Event struct {
	IDAssigned string     `json:"IdAssigned,omitempty"` // the receiver's own; always first
	NewPeer    string     `json:",omitempty"`           // told only to those already there, who then make the offers
	PeerLeft   string     `json:",omitempty"`
	Signal     *Delivered `json:",omitempty"`
}

// Delivered is a signal from another peer.
type Delivered struct {
	Sender string          `json:"sender"`
	Data   json.RawMessage `json:"data"` // any JSON to the server; a Signal to a client
}

// A request is a message to the server, unless that is keepAlive.
type request struct {
	Signal *addressed
}

type addressed struct {
	Receiver string          `json:"receiver"`
	Data     json.RawMessage `json:"data"`
}

const keepAlive = `"KeepAlive"`

// A Signal is what one peer tells another. One of the first three fields is set.
type Signal struct {
	Offer        string `json:",omitempty"` // SDP
	Answer       string `json:",omitempty"` // SDP
	IceCandidate string `json:",omitempty"` // an RTCIceCandidateInit as JSON, or "null" after the last

	// Beside an offer or an answer, the sender's public key and its signature. They are no part of Matchbox's
	// protocol: a server passes them on unread.
	Key, Proof []byte `json:",omitempty"`
}
