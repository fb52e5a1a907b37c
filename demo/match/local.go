package match

import (
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/plugin/rollback"
)

// rewindTicks is how far back time can be turned.
const rewindTicks = 30 * game.TickRate

// Local is a match whose players are all at this machine.
type Local struct {
	offline
	controls Controls
	inputs   [game.MaxPlayers]game.Input
	history  *rollback.History
}

func openLocal(options Options, controls Controls) (Match, error) {
	world, err := game.New(options.LocalPlayers())
	if err != nil {
		return nil, err
	}
	if options.Ticks > 0 {
		controls = script(world)
	}
	m := &Local{offline: offline{world, options.Ticks}, controls: controls}
	world.Controls = func(player int) game.Input { return m.inputs[player] }
	m.history = rollback.New(world.Physics, rollback.Config{Window: rewindTicks})
	m.history.Save()
	return m, nil
}

// script has the autopilot play the game, while any second player jumps about.
func script(world *game.World) Controls {
	pilot := game.NewAutopilot(world)
	return func(player int) game.Input {
		if player == 0 {
			return pilot.Next()
		}
		input := game.Drill(player, world.Physics.Tick())
		input.Use = false
		return input
	}
}

// Update runs a tick.
func (m *Local) Update() error {
	if m.Over() {
		return nil
	}
	for player := range m.world.Crew {
		m.inputs[player] = m.controls(player)
	}
	m.world.Physics.Step()
	m.history.Save()
	return nil
}

// CanRewind reports whether [Local.Rewind] may be called.
func (m *Local) CanRewind() bool { return m.last == 0 }

// Rewind turns time back, as far as the history reaches.
func (m *Local) Rewind(ticks uint64) error {
	first, now, _ := m.history.Span()
	return m.history.Rewind(now - min(ticks, now-first))
}

// Status is empty in a plain game.
func (m *Local) Status() string { return "" }
