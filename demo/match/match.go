// Package match runs a game: at this machine, from a replay, against peers, or in someone's level. Like package game
// it needs no display.
package match

import (
	"fmt"

	"github.com/ballast/ballast/demo/game"
)

// Options says what to play.
type Options struct {
	Players int    // at this machine; 0 means 1
	Ticks   uint64 // if set, scripts play in place of people, and the match is over on that tick

	SyncTest       bool
	Record, Replay string // files

	Project, Level string // an LDtk file to explore, in place of the game

	Listen, Peer string // UDP addresses
	Player       int    // to play over UDP
	Room         string // a WebRTC signalling URL
	STUN         string // a URL
	Loopback     bool   // keep WebRTC to this machine
}

// LocalPlayers returns how many people play at this machine.
func (o Options) LocalPlayers() int { return max(o.Players, 1) }

// IsOnline reports whether the match has a peer.
func (o Options) IsOnline() bool { return o.Listen != "" || o.Room != "" }

// Controls returns what is being held by the nth person at this machine.
type Controls func(nth int) game.Input

// A Match is a world, and what makes it tick.
type Match interface {
	World() *game.World
	Players() []int // who is played at this machine
	Update() error  // call it [game.TickRate] times a second

	Status() string // a line for the screen
	Trouble() error // that play goes on in spite of

	Over() bool
	Result() Result
	Close() error
}

// Result is a tick that no rollback can change, and the state of the world after it.
type Result struct {
	Tick, Checksum uint64
}

func (r Result) String() string { return fmt.Sprintf("tick %d checksum %016x", r.Tick, r.Checksum) }

// Open starts a match. With [Options.Ticks] or a replay, controls is not used.
func Open(options Options, controls Controls) (Match, error) {
	switch {
	case options.Project != "":
		return openLevel(options, controls)
	case options.Replay != "":
		return openReplay(options)
	case options.IsOnline():
		return openOnline(options, controls)
	default:
		return openLocal(options, controls)
	}
}

// offline is what all matches but an online one have in common.
type offline struct {
	world *game.World
	last  uint64 // the tick to stop at, or 0
}

func (m *offline) World() *game.World { return m.world }
func (m *offline) Players() []int     { return []int{0, 1}[:len(m.world.Crew)] }
func (m *offline) Trouble() error     { return nil }
func (m *offline) Over() bool         { return m.last > 0 && m.world.Physics.Tick() >= m.last }
func (m *offline) Close() error       { return nil }

func (m *offline) Result() Result {
	return Result{Tick: m.world.Physics.Tick(), Checksum: m.world.Physics.Checksum()}
}
