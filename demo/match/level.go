package match

import (
	"fmt"

	"github.com/ballast/ballast/demo/game"
)

const reloadTicks = game.TickRate / 4

// Level is a match in someone's LDtk project, which it reloads on each save.
type Level struct {
	offline
	explorer *game.Explorer
	reloads  int
}

func openLevel(options Options, controls Controls) (Match, error) {
	explorer, err := game.Explore(options.Project, options.Level)
	if err != nil {
		return nil, err
	}
	explorer.Controls = controls
	if options.Ticks > 0 {
		explorer.Controls = func(player int) game.Input { return game.Drill(player, explorer.Physics.Tick()) }
	}
	return &Level{offline: offline{explorer.World, options.Ticks}, explorer: explorer}, nil
}

// Update runs a tick.
func (m *Level) Update() error {
	if m.Over() {
		return nil
	}
	if m.world.Physics.Tick()%reloadTicks == 0 && m.explorer.Reload() {
		m.reloads++
	}
	m.world.Physics.Step()
	return nil
}

// ToggleGravity switches between a platformer and a top-down game.
func (m *Level) ToggleGravity() { m.explorer.SetTopDown(!m.explorer.TopDown()) }

// Status names the level.
func (m *Level) Status() string {
	if m.reloads == 0 {
		return fmt.Sprintf("%v: save it in LDtk to reload", m.explorer.Level().Level)
	}
	return fmt.Sprintf("%v: reload %d", m.explorer.Level().Level, m.reloads)
}

// Trouble returns the error in a broken save, or else the first warning about the level.
func (m *Level) Trouble() error {
	if warnings := m.explorer.Level().Warnings; m.explorer.Trouble == nil && len(warnings) > 0 {
		return fmt.Errorf("%v: %s", m.explorer.Level().Level, warnings[0])
	}
	return m.explorer.Trouble
}
