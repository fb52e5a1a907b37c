package app

import (
	"github.com/ballast/ballast/demo/match"
	"github.com/ballast/ballast/plugin/debugdraw"
	"github.com/ballast/ballast/plugin/rollback"
)

// setDebug shows or hides the overlay, and with it an inspector that starts afresh.
func (p *play) setDebug(on bool) {
	p.view.Debug, p.view.Inspector, p.inspecting = on, nil, false
	if !on {
		return
	}
	p.view.Inspector = &debugdraw.Inspector{}
	if saved, ok := p.match.(interface{ History() *rollback.History }); ok {
		p.view.Inspector.History = saved.History()
	}
}

// readClock reads all that stops, steps or turns back time, and reports whether to run a tick.
func (p *play) readClock() (run bool) {
	p.inspecting = p.view.Inspector != nil && !p.view.Inspector.Update(p.match.World().Physics)
	if p.lobby != nil {
		return true // the other player cannot wait
	}
	local, ok := p.match.(*match.Local)
	p.rewinding = ok && local.CanRewind() && p.commands.rewind.held(gamepads())
	step, toggle := p.commands.step.repeated(), p.commands.pause.pressed()

	// There is one pause. Once the inspector has it, the game's buttons can only end it.
	if p.inspecting {
		if p.paused = false; toggle || p.rewinding {
			p.setDebug(true)
		}
		return step
	}
	p.paused = step || p.paused != toggle
	return step || !p.paused
}
