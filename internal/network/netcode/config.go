package netcode

import (
	"time"

	"github.com/ballast/ballast/internal/network/wire"
)

// Short names for the words that every file uses.
type (
	tick = wire.Tick
	mask = wire.Mask
)

// Limits, which keep a machine's memory and its work in one update bounded whatever it is sent.
const (
	MaxWindow   = 60       // ticks
	MaxDelay    = 30       // ticks
	MaxLinks    = 32       // other machines, spectators included
	MaxSnapshot = 32 << 20 // bytes

	// MinDropAfter leaves room for a few lost greetings, and for one long frame of this machine's own.
	MinDropAfter = 2 * maxClockStep

	// Backlog is how many confirmed ticks keep their inputs and checksums, for followers to catch up with.
	Backlog = tableSize - maxAhead

	tableSize      = 4096    // ticks
	maxTableSize   = 1 << 17 // ticks, while a joiner needs more than the backlog
	maxAhead       = 1024    // ticks past the confirmed one for which input is taken
	maxReceived    = 1024    // packets read in one update
	maxBurst       = 16      // packets of input, or of checksums, to one machine in one update
	maxCatchUp     = 4       // new ticks in one update
	maxClockStep   = 250 * time.Millisecond
	greetingPeriod = 100 * time.Millisecond // between Hellos or Lobbies to one machine
)

// A Transport moves datagrams without blocking. It is netplay.Transport, which documents it.
type Transport interface {
	Peers() []string
	Send(to string, packet []byte)
	Receive(buffer []byte) (size int, from string, ok bool)
}

// A Game is the simulation that a Machine drives.
type Game interface {
	// ReadInput encodes into dst what a local player does on a tick.
	ReadInput(dst []byte, player int, tick wire.Tick)
	// CheckInput refuses bytes that encode no input.
	CheckInput(input []byte) error
	// Step simulates the next tick.
	Step(row *wire.Row)
	// Save records the tick just stepped, and its checksum. It is skipped for a tick that will be stepped again.
	Save()
	// Restore returns to a saved tick, no earlier than the confirmed one.
	Restore(tick wire.Tick) error
	// Confirm makes the tick after the confirmed one final, and returns its checksum.
	Confirm(tick wire.Tick) (checksum uint64)
	// Snapshot encodes a confirmed tick. It must reach Depth ticks back from the current one.
	Snapshot(tick wire.Tick) ([]byte, error)
	// Load replaces the state with a snapshot, which becomes the confirmed tick.
	Load(snapshot []byte) (tick wire.Tick, checksum uint64, err error)
}

// Config sets up a Machine. The caller has checked it against the limits.
type Config struct {
	Settings wire.Settings // but for the starting state, which Start gives
	Seats    wire.Mask     // to play; if none, see AnySeat
	AnySeat  bool          // to play whichever one seat is free; if not, to watch
	Quorum   int           // players to start with
	Delay    int           // ticks from reading an input to using it

	WarnAfter, DropAfter time.Duration
	AcceptStrangers      bool // whether to link with addresses that are not among the transport's peers
	IgnoreDesync         bool
}

// Depth returns how many ticks before the current one a game must keep. An input takes one trip to be held, a
// second to be confirmed and a third to be verified; if the window and delay cover the first, this covers all three.
func Depth(window, delay int) int { return 3*window + 2*delay + 4 }
