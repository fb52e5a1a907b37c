package netplay

import (
	"fmt"
	"slices"
	"time"

	"github.com/ballast/ballast/internal/network/netcode"
	"github.com/ballast/ballast/internal/network/wire"
	"github.com/ballast/ballast/internal/storage/plain"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// A Session is one machine's part in a networked game. Like the world, it is for one goroutine at a time.
//
// Input is what one player does on one tick: bools, integers, floats, and arrays and structs of those, in at most
// [MaxInputSize] bytes.
type Session[Input any] struct {
	game    game[Input]
	machine *netcode.Machine
	now     func() time.Time
	started bool
	err     error
	local   []int
	events  []Event
}

// New returns a session that will step the physics, which should have been added with ManualStep.
// The world as it stands at the first Update is the starting state, and must be the same on every machine.
// [Session.History] takes the place of any history that the world had.
//
// read returns what a local player does on a tick. It is called once for each, in order, and never for a replay.
// The tick is the one that the input is for, and a new world's first is 1. A spectator's may be nil.
func New[Input any](physics *plugin.Physics, transport Transport, read func(player int, tick uint64) Input, config Config) (*Session[Input], error) {
	protocol, err := config.protocol()
	if err != nil {
		return nil, fmt.Errorf("netplay: %w", err)
	}
	codec, err := plain.For[Input]()
	switch {
	case err != nil:
		return nil, fmt.Errorf("netplay: the input: %w", err)
	case codec.Size() > MaxInputSize:
		return nil, fmt.Errorf("netplay: the input takes %d bytes, and the limit is %d; use smaller types, such as int8", codec.Size(), MaxInputSize)
	case physics == nil || transport == nil || read == nil && !config.Spectate:
		panic("ballast: netplay.New needs physics, a transport and, unless it spectates, a function to read input")
	}
	settings := &protocol.Settings
	settings.InputSize, settings.InputLayout = codec.Size(), inputFingerprint(codec.Fields())
	settings.Physics = physicsFingerprint(physics.Config())

	depth := netcode.Depth(settings.Window, protocol.Delay)
	s := &Session[Input]{now: config.Now, game: game[Input]{
		physics: physics, history: rollback.New(physics, rollback.Config{Window: depth}),
		codec: codec, read: read, sums: make([]uint64, depth+1),
	}}
	if s.now == nil {
		s.now = time.Now
	}
	s.machine = netcode.New(protocol, &s.game, transport)
	return s, nil
}

// Update is one frame: call it at the physics' tick rate, in place of stepping. It takes in packets, rolls back if
// a prediction was wrong, and as a rule simulates one new tick: none while it waits for another machine or lets it
// draw level, and up to four while it catches up.
//
// An error ends the session. It is a [*DesyncError], or wraps one of this package's Err values, or says why a
// snapshot could not be loaded.
func (s *Session[Input]) Update() error { return s.update(true) }

// Poll is Update without new ticks. It keeps the session alive while the game is paused or over; the others wait
// for this machine once their window runs out.
func (s *Session[Input]) Poll() error { return s.update(false) }

func (s *Session[Input]) update(advance bool) error {
	if !s.started {
		s.started = true
		s.machine.Start(s.game.save())
	}
	if tick := s.game.physics.Tick(); tick != s.game.tick {
		panic(fmt.Sprintf("ballast: the physics went from tick %d to %d outside its netplay session: "+
			"set plugin.Config.ManualStep, and leave Step, Advance, Restore and Load to the session", s.game.tick, tick))
	}
	if err := s.machine.Update(s.now(), advance); err != nil && s.err == nil {
		s.err = explain(err, s.game.physics)
	}
	s.events = s.events[:0]
	for _, e := range s.machine.Events() {
		s.events = append(s.events, Event{Kind: EventKind(e.Kind), Player: e.Player, Tick: uint64(e.Tick), Err: e.Err})
	}
	return s.err
}

// Close tells the others that this machine is leaving, so that they need not wait. It leaves the transport open.
func (s *Session[Input]) Close() { s.machine.Close() }

// Input returns what a player does on the tick that is running, or between ticks on the last. It may be a
// prediction. It is zero for a player who is not [Session.Present].
func (s *Session[Input]) Input(player int) Input {
	if !s.Present(player) {
		var none Input
		return none
	}
	return s.game.inputs[player]
}

// Present reports whether a player is in the game on the tick that is running, or between ticks on the last.
// It rolls back like an input, so a system may use it to spawn and remove characters.
func (s *Session[Input]) Present(player int) bool { return has(s.game.present, player) }

// Local returns the players of this machine while it is Playing. The next call overwrites the slice.
func (s *Session[Input]) Local() []int {
	s.local = s.local[:0]
	for player := range s.machine.Seats().All {
		s.local = append(s.local, player)
	}
	return slices.Clip(s.local)
}

// History returns the session's own, for Replaying, OnConfirmed, Defer and snapshots. Only the session may save,
// restore, confirm or load. It may leave a predicted tick unsaved.
func (s *Session[Input]) History() *rollback.History { return s.game.history }

// Confirmed returns the last tick that nothing can change: every machine has every input up to it.
func (s *Session[Input]) Confirmed() uint64 { return uint64(s.machine.Confirmed()) }

// ChecksumAt returns the checksum of one of the last 3,072 confirmed ticks, back to the last snapshot loaded.
func (s *Session[Input]) ChecksumAt(tick uint64) (checksum uint64, ok bool) {
	if row := s.machine.Record(wire.Tick(tick)); row != nil && s.started {
		return row.Sum, true
	}
	return 0, false
}

// InputAt returns a player's input on a tick that [Session.ChecksumAt] knows, if the player was present.
func (s *Session[Input]) InputAt(player int, tick uint64) (input Input, ok bool) {
	if row := s.machine.Record(wire.Tick(tick)); row != nil && has(row.Present, player) {
		return s.game.decode(row, player), true
	}
	return input, false
}

// State returns what the session is doing.
func (s *Session[Input]) State() State { return State(s.machine.State()) }

// Events returns the news of the last Update or Poll. The next overwrites the slice.
func (s *Session[Input]) Events() []Event { return s.events }

// Stats returns the session's figures.
func (s *Session[Input]) Stats() Stats {
	m := s.machine.Stats()
	return Stats{
		RoundTrip: m.RoundTrip, Ahead: m.Ahead, Predicted: m.Predicted,
		Rollbacks: m.Rollbacks, Replayed: m.Replayed, Stalls: m.Stalls,
		SentPerSecond: m.SentPerSecond, ReceivedPerSecond: m.ReceivedPerSecond, Dropped: Dropped(m.Dropped),
	}
}

func has(players wire.Mask, player int) bool { return player >= 0 && players.Has(player) }
