package netcode

import (
	"crypto/rand"
	"encoding/binary"
	"time"

	"github.com/ballast/ballast/internal/network/wire"
)

// A Machine is one game's end of a session.
type Machine struct {
	config    Config
	game      Game
	transport Transport
	codec     *wire.Codec
	id        wire.Machine
	secret    [32]byte // makes the tokens
	clock
	timeline

	links     []*link
	greetedAt time.Duration
	refusedAt time.Duration

	view     wire.View // the zero View unless playing
	seats    mask      // this machine's, in the view
	proposal wire.Proposal
	lapsed   bool // see wire.Lobby
	lagging  bool // whether it has been throttled ever since it last had a seat

	fresh         bool          // whether the game is still in the starting state
	blockedSince  time.Duration // since when another machine has had the seats that this one wants; 0 if none has
	strandedSince time.Duration // since when it has had neither a game nor the starting state; likewise
	defiedSince   time.Duration // since when a part of a split that should yield to this one has not; likewise
	outgrownSince time.Duration // since when it has heard of a much older game; likewise
	follower      follower
	download      download
	inquest       *inquest // set by a desync
	debt          float64  // the part of an update that this machine owes to slower ones

	closed         bool
	err            error
	events         []Event
	stats          Stats
	sent, received meter

	// Scratch.
	buffer [wire.MaxPacket + 1]byte
	out    wire.Packet
}

// New returns a machine, which needs a Start before its first Update.
func New(config Config, game Game, transport Transport) *Machine {
	s := config.Settings
	m := &Machine{
		config: config, game: game, transport: transport, fresh: true,
		codec:    wire.NewCodec(s.Players, s.InputSize),
		timeline: timeline{table: wire.NewRows(tableSize, s.Players, s.InputSize)},
	}
	var name [8]byte
	_, _ = rand.Read(name[:]) // documented never to fail
	_, _ = rand.Read(m.secret[:])
	m.id = wire.Machine(binary.LittleEndian.Uint64(name[:]) | 1)
	return m
}

// Start names the starting state, which the game is in and has saved.
func (m *Machine) Start(at wire.Tick, checksum uint64) {
	m.config.Settings.StartTick, m.config.Settings.StartSum = at, checksum
	m.restart(at, checksum)
}

// Update reads packets, corrects wrong predictions, simulates new ticks if advance is set and the other machines
// allow, and sends packets. An error is final, but later calls still answer the others, who may need to learn of it.
func (m *Machine) Update(now time.Time, advance bool) error {
	m.events = m.events[:0]
	if m.closed {
		return m.err
	}
	m.advanceClock(now, m.config.DropAfter)
	m.sent.roll(m.now)
	m.received.roll(m.now)

	m.receive()
	if m.running() {
		m.watchTempo(advance)
		m.watchFellows()
		m.seekSeat()
		m.vote()
		m.follow()
	}
	if m.running() {
		m.simulate(advance)
	}
	m.investigate()
	m.keepForJoiners()
	m.send()
	return m.err
}

// Close tells the others that this machine is leaving. If that is lost, they drop it for its silence.
func (m *Machine) Close() {
	if m.closed {
		return
	}
	m.closed = true
	m.fail(ErrClosed)
	const repeats = 3
	for range repeats {
		m.send()
	}
	for range repeats {
		for _, l := range m.links {
			m.sendTo(l, wire.KindBye)
		}
	}
}

// State returns what the machine is doing.
func (m *Machine) State() State {
	switch {
	case m.err != nil:
		return Ended
	case m.playing():
		return Playing
	case m.follower.sponsor != nil:
		return Following
	default:
		return Connecting
	}
}

// Seats returns this machine's players.
func (m *Machine) Seats() wire.Mask { return m.seats }

// Events returns the news of the last update, valid until the next.
func (m *Machine) Events() []Event { return m.events }

func (m *Machine) playing() bool { return m.view.Epoch != 0 }

func (m *Machine) running() bool { return m.err == nil && m.inquest == nil }

func (m *Machine) fail(err error) {
	if m.err == nil {
		m.err = err
	}
}
