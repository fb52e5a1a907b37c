package app

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ballast/ballast/demo/match"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/demo/view"
	"github.com/ballast/ballast/geom"
)

const (
	rewindSpeed = 2  // ticks a frame
	repeatAfter = 20 // frames for which the step key is held before it repeats
)

// play is the screen of a match.
type play struct {
	*app
	match   match.Match
	devices devices
	view    *view.View

	paused, rewinding bool
}

func newPlay(a *app, m match.Match, devices devices) *play {
	p := &play{app: a, match: m, devices: devices, view: view.New(m.World(), a.kit, a.sky)}
	p.view.Debug = a.options.Debug
	return p
}

func (p *play) Update() error {
	if p.commands.debug.pressed() {
		p.view.Debug = !p.view.Debug
	}
	if level, ok := p.match.(*match.Level); ok && p.commands.topDown.pressed() {
		level.ToggleGravity()
	}
	stepping := p.readPause()
	local, ok := p.match.(*match.Local)
	p.rewinding = ok && local.CanRewind() && p.commands.rewind.held(gamepads())

	for range p.options.Speed {
		var err error
		switch {
		case p.rewinding:
			err = local.Rewind(rewindSpeed)
		case !p.paused || stepping:
			err = p.match.Update()
		}
		if err != nil {
			return err
		}
		p.view.Follow = p.match.Players()
		p.view.Update()
	}
	return nil
}

// readPause reports whether to take a single step.
func (p *play) readPause() (step bool) {
	if !p.canPause() {
		return false
	}
	step = p.commands.step.pressed() || inpututil.KeyPressDuration(p.commands.step.keys[0]) > repeatAfter
	p.paused = step || p.paused != p.commands.pause.pressed()
	return step
}

func (p *play) canPause() bool {
	_, online := p.match.(*match.Online)
	return !online
}

func (p *play) Draw(screen *ebiten.Image) {
	for seat, player := range p.view.Follow {
		_, _, p.view.UseKey[player] = p.devices.names(min(seat, len(p.devices)-1))
	}
	p.view.Draw(screen)

	c := p.kit.Canvas(screen)
	bottom := drawHelp(c, p.help()...)
	if status := p.match.Status(); status != "" {
		c.Text(status, geom.V(6, bottom-ui.LineHeight), ui.Cyan)
	}
	if trouble := p.trouble(); trouble != "" {
		c.Label(trouble, geom.V(c.Size.X/2, 54), ui.Orange)
	}
	switch at := geom.V(c.Size.X/2, 32); {
	case p.rewinding:
		c.Fill(geom.Rect{Max: c.Size}, ui.Cyan.Faded(0.08))
		c.Heading("<< REWIND", at, 2, ui.Cyan)
	case p.paused:
		c.Heading("PAUSED", at, 2, ui.White)
	}
}

func (p *play) trouble() string {
	var lines []string
	if err := p.match.Trouble(); err != nil {
		lines = append(lines, err.Error())
	}
	if problems := p.view.Problems(); len(problems) > 0 {
		lines = append(lines, problems[0].Error())
	}
	return strings.Join(lines, "\n")
}

func (p *play) help() []string {
	own, commands := p.devices.help(0), ""
	switch m := p.match.(type) {
	case *match.Local:
		if m.CanRewind() {
			commands += hint("R", "rewind")
		}
	case *match.Level:
		commands += hint("T", "top-down")
		own = strings.Replace(own, hint(p.view.UseKey[0], "use"), "", 1) // it has no terminals
	}
	if p.canPause() {
		commands += hint("P", "pause") + hint("N", "step")
	}
	commands += hint("Tab", "debug") + hint("Esc", "leave")
	if len(p.devices) == 1 {
		return []string{own + commands}
	}
	return []string{"Orange:" + own + "   Green:" + p.devices.help(1), commands}
}
