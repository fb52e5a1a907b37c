package webrtc

import (
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/ballast/ballast/internal/network/matchbox"
)

// The server gives a peer a new id each time that it dials, but a session knows a machine by one address. So a room
// has a key for as long as it lives, and is named after that. It signs each offer and answer, and with them the
// fingerprint of its connection, so that no peer can take another's name.

func signed(from, to string, signal matchbox.Signal) []byte {
	return fmt.Appendf(nil, "ballast %q %q %q %q", from, to, signal.Offer, signal.Answer)
}

func (m *mesh) sign(to *contact, signal matchbox.Signal) matchbox.Signal {
	signal.Key = m.key.Public().(ed25519.PublicKey)
	signal.Proof = ed25519.Sign(m.key, signed(m.server.ID, to.id, signal))
	return signal
}

// nameOf returns the address of the sender of an offer or an answer.
func (m *mesh) nameOf(from *contact, signal matchbox.Signal) (string, error) {
	switch {
	case signal.Key == nil:
		// An earlier release has no key, and takes this machine for a newcomer each time that it dials. It goes on
		// using the connection that it has, which a new one must therefore not replace.
		return fmt.Sprintf("%s/%d", from.id, m.visits), nil
	case len(signal.Key) != ed25519.PublicKeySize || !ed25519.Verify(signal.Key, signed(from.id, m.server.ID, signal), signal.Proof):
		return "", errors.New("its signature does not match its key")
	default:
		return hex.EncodeToString(signal.Key[:16]), nil
	}
}
