// Package wire is the format of netplay's packets. It checks their shape; package netcode checks their sense.
package wire

import "time"

// Version changes whenever a packet's format or meaning does.
const Version = 1

// Limits of the format.
const (
	MaxPacket  = 1100 // bytes: with WebRTC's headers, still under the 1,280 that any IPv6 path carries
	MaxPlayers = 8
	MaxInput   = 64  // bytes of one player's input
	MaxRows    = 128 // ticks of input in a packet
	MaxSums    = 32  // checksums in a Status
	MaxReach   = 32  // machines named in a Lobby
	MaxWanted  = 32  // chunks named in a Want
	ChunkSize  = 1024
)

// Kind says which of a Packet's bodies is in use.
type Kind uint8

// The kinds of packet. Every version starts a packet with the same mark, version and kind, and keeps the
// numbers of the first two kinds, so that any two versions can refuse each other.
const (
	KindHello   Kind = iota // opens a link
	KindRefusal             // answers a Hello that does not match; has a Hello's body, and is never answered
	KindLobby               // between machines that are not playing together
	KindStatus              // between machines that are
	KindFollow              // asks for confirmed ticks from First on
	KindFeed                // answers a Follow
	KindWant                // asks for chunks of a snapshot
	KindChunk               // answers a Want
	KindBye                 // the sender is leaving
)

// A Packet is one datagram.
type Packet struct {
	Version uint8
	Kind    Kind
	Token   uint64        // what the receiver gave the sender in its Hello; 0 in a first Hello
	Sent    time.Duration // by the sender's clock, in whole microseconds
	Echo    time.Duration // the receiver's last Sent, plus the time that the sender has held it; 0 if none

	Hello  Hello
	Lobby  Lobby
	Status Status
	Want   Want
	Chunk  Chunk

	Before uint32 // in a Follow, the checksum of the tick before First
	First  Tick   // the tick of Rows[0]
	Rows   []Row  // in a Status, the inputs of Status.Seats; in a Feed, whole confirmed ticks
}

// Settings are what two machines must share to play together.
type Settings struct {
	Players, Window int
	InputSize       int
	InputLayout     uint64 // a hash, as are the next two
	Game            uint64
	Physics         uint64
	StartTick       Tick
	StartSum        uint64
}

// A Hello introduces a machine.
type Hello struct {
	Machine  Machine
	Token    uint64 // for the receiver to put on its packets
	Answer   bool   // whether the sender wants a Hello back
	Settings Settings
}

// A Lobby says what a machine is playing, or what it would like to.
type Lobby struct {
	View      View // the zero View unless it is playing
	Confirmed Tick
	Lapsed    bool // it lost the others because it had itself stopped running

	Fresh   bool    // its world is still in the starting state
	Wants   Mask    // the seats that it asks for
	AnySeat bool    // it asks for one seat, whichever is free
	Quorum  int     // the number of players that it would start a game with
	Follows Machine // whose game it has caught up with; 0 if nobody's
	Reach   []Machine
}

// A Status is all that one playing machine has to tell another. Each replaces the one before.
type Status struct {
	Epoch uint64
	View  View // the zero View once the receiver is known to have it
	Seats Mask // the sender's
	Tick  Tick // the last that it has simulated
	Lead  int  // how far it sees itself ahead of the receiver, in 1/256 ticks

	Held     [MaxPlayers]Tick // the last tick of each player's input that it has
	Proposal Proposal

	Compared Tick // the last of the receiver's checksums that it has found right
	FirstSum Tick
	Sums     []uint32 // of confirmed ticks
}

// A Proposal is a machine's vote on the next View.
type Proposal struct {
	Leavers Mask
	Joiner  Machine
	Seats   Mask // the joiner's
	Horizon Tick // the voter confirms nothing after this until the vote ends
}

// A Want asks for chunks of a snapshot.
type Want struct {
	Transfer uint64 // counts up with each new snapshot asked for
	Latest   bool   // whether the last confirmed tick will do, instead of Tick
	Tick     Tick
	Chunks   []int
}

// A Chunk is ChunkSize bytes of a snapshot, or its end.
type Chunk struct {
	Transfer uint64
	Total    int // bytes in the snapshot
	Index    int
	Data     []byte
}
