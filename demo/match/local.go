package match

import (
	"os"

	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/plugin/rollback"
)

const (
	rewindTicks = 30 * game.TickRate // how far back time can be turned
	syncDepth   = 4                  // ticks that the sync test plays again after each
)

// inputs is what everyone holds on one tick.
type inputs [game.MaxPlayers]game.Input

// obey makes a world take its inputs from the function that it returns.
func obey(world *game.World) (apply func(inputs)) {
	var held inputs
	world.Controls = func(player int) game.Input { return held[player] }
	return func(next inputs) { held = next }
}

// Local is a match whose players are all at this machine.
type Local struct {
	offline
	controls Controls
	apply    func(inputs)
	history  *rollback.History
	syncTest *rollback.SyncTest[inputs] // or nil
	recorder *rollback.Recorder[inputs] // or nil
	file     string                     // that the recording goes to
}

func openLocal(options Options, controls Controls) (Match, error) {
	world, err := game.New(options.LocalPlayers())
	if err != nil {
		return nil, err
	}
	if options.Ticks > 0 {
		controls = game.Script(world)
	}
	m := &Local{offline: offline{world, options.Ticks}, controls: controls, apply: obey(world), file: options.Record}
	m.history = rollback.New(world.Physics, rollback.Config{Window: rewindTicks})
	m.history.Save()
	if options.SyncTest {
		m.syncTest = rollback.NewSyncTest(m.history, syncDepth, m.apply)
	}
	if m.file != "" {
		// Find out now, and not after the game, that the file cannot be written.
		file, err := os.OpenFile(m.file, os.O_WRONLY|os.O_CREATE, 0o644)
		if err != nil {
			return nil, err
		}
		m.recorder = rollback.NewRecorder[inputs](m.history)
		return m, file.Close()
	}
	return m, nil
}

// Update runs a tick, and saves it.
func (m *Local) Update() error {
	if m.Over() {
		return nil
	}
	var held inputs
	for player := range m.world.Crew {
		held[player] = m.controls(player)
	}
	if m.syncTest == nil {
		m.apply(held)
		m.world.Physics.Step()
		m.history.Save()
	} else if err := m.syncTest.Step(held); err != nil {
		return err
	}
	return m.record()
}

// record makes the current tick the last of the recording, even after a rewind.
func (m *Local) record() error {
	if m.recorder == nil {
		return nil
	}
	if m.world.Physics.Tick() == 0 {
		m.recorder = rollback.NewRecorder[inputs](m.history)
		return nil
	}
	var held inputs
	for player, id := range m.world.Crew {
		held[player] = game.Crew.Get(m.world.Entry(id)).Input
	}
	return m.recorder.Record(held)
}

// History returns the ticks that are saved, to look at.
func (m *Local) History() *rollback.History { return m.history }

// CanRewind reports whether people are playing: the autopilot would lose its place.
func (m *Local) CanRewind() bool { return m.last == 0 }

// Rewind turns time back, as far as the history reaches.
func (m *Local) Rewind(ticks uint64) error {
	first, now, _ := m.history.Span()
	if err := m.history.Rewind(now - min(ticks, now-first)); err != nil {
		return err
	}
	return m.record()
}

// Status is empty in a plain game.
func (m *Local) Status() (status string) {
	if m.syncTest != nil {
		status += "Sync test: no difference so far   "
	}
	if m.recorder != nil {
		status += "Recording to " + m.file
	}
	return status
}

// Close writes the recording.
func (m *Local) Close() error {
	if m.recorder == nil {
		return nil
	}
	return os.WriteFile(m.file, m.recorder.Bytes(), 0o644)
}
