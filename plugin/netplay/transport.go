package netplay

import "github.com/ballast/ballast/internal/network/wire"

// MaxPacket is the most bytes that a session sends in one packet.
const MaxPacket = wire.MaxPacket

// A Transport moves packets between machines, which it names by addresses of its own choosing. It may lose,
// duplicate or reorder them. No method may block, or keep its argument.
type Transport interface {
	// Peers returns the machines to play with. The list may change. The session does not alter it.
	Peers() []string
	// Send sends a packet to a peer, or to any address that Receive has returned.
	Send(to string, packet []byte)
	// Receive copies the next waiting packet to buffer, cutting it to fit. If none is waiting, ok is false.
	Receive(buffer []byte) (size int, from string, ok bool)
}
