package app

import (
	"image"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/demo/match"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/demo/view"
	"github.com/ballast/ballast/geom"
)

const rewindSpeed = 2 // ticks a frame

// play is the screen of a match.
type play struct {
	*app
	match   match.Match
	devices devices
	view    *view.View
	lobby   *lobby // nil unless the match is online

	paused, rewinding bool
	inspecting        bool // whether the inspector holds the game still
}

func newPlay(a *app, m match.Match, devices devices) *play {
	p := &play{app: a, match: m, devices: devices, view: view.New(m.World(), a.kit, a.sky)}
	p.setDebug(a.options.Debug)
	if online, ok := m.(*match.Online); ok {
		p.lobby = &lobby{match: online}
	}
	return p
}

func (p *play) Update() error {
	if p.commands.debug.pressed() {
		p.setDebug(!p.view.Debug)
	}
	if level, ok := p.match.(*match.Level); ok && p.commands.topDown.pressed() {
		level.ToggleGravity()
	}
	run := p.readClock()
	for range p.options.Speed {
		var err error
		switch {
		case p.rewinding:
			err = p.match.(*match.Local).Rewind(rewindSpeed)
		case run:
			err = p.match.Update()
		}
		if err != nil {
			return err
		}
		p.view.Follow = p.match.Players()
		p.view.Update()
	}
	if p.lobby != nil {
		p.lobby.update()
	}
	return nil
}

func (p *play) waiting() bool { return p.lobby != nil && p.lobby.waiting() }

func (p *play) String() string {
	switch {
	case p.lobby != nil:
		return p.lobby.String()
	case p.paused || p.inspecting:
		return "Paused"
	default:
		return "Playing"
	}
}

func (p *play) Draw(screen *ebiten.Image) {
	for seat, player := range p.view.Follow {
		_, _, p.view.UseKey[player] = p.devices.names(min(seat, len(p.devices)-1))
	}
	p.view.NoHUD, p.view.Local = p.waiting(), nil
	if len(p.devices) > 1 || p.lobby != nil && p.lobby.seated > 0 {
		p.view.Local = p.view.Follow
	}

	// The controls have a band of their own under the world, but a phone on its side has no height for one.
	c := p.kit.Canvas(screen)
	if stage := (geom.Rect{Max: c.Size}); p.input.Touch && !c.Upright() {
		p.view.Draw(screen)
		p.drawNews(c, stage, geom.R(ui.PadHeight, 0, c.Size.X-ui.PadHeight, c.Size.Y-p.input.ButtonHeight()-3))
		p.drawControls(c)
	} else {
		screen.Fill(ui.Black)
		stage.Max.Y = max(p.drawControls(c), 1)
		above := screen.SubImage(image.Rect(0, 0, screen.Bounds().Dx(), int(stage.Max.Y*c.Scale))).(*ebiten.Image)
		p.view.Draw(above)
		p.drawNews(c, stage, stage)
	}
}

// drawControls draws them along the bottom of the canvas, and returns their top.
func (p *play) drawControls(c ui.Canvas) (top float64) {
	area := geom.Rect{Max: c.Size}
	switch {
	case !p.input.Touch && len(p.devices) == 1:
		return p.input.Bar(c, area, slices.Concat(p.hints(0), p.buttons())...) - 1
	case !p.input.Touch:
		area.Max.Y = p.input.Bar(c, area, p.buttons()...)
		return p.input.Bar(c, area, slices.Concat(p.hints(0), p.hints(1))...) - 1
	case c.Upright():
		area.Max.Y = p.input.Bar(c, area, p.buttons()...)
	default:
		p.input.Bar(c, geom.R(ui.PadHeight+4, 0, c.Size.X-ui.PadHeight-20, c.Size.Y), p.buttons()...)
	}
	if p.waiting() {
		return area.Max.Y - 3
	}
	p.input.Pad(c, area, p.devices[0].jump.command("jump"), p.devices[0].use.command("use"))
	return area.Max.Y - ui.PadHeight
}

// hints lists a player's keys, after their suit if there are two.
func (p *play) hints(seat int) (hints []ui.Control) {
	if p.waiting() {
		return nil
	}
	if len(p.devices) > 1 {
		name, _ := suitColour(assets.Suit(seat))
		hints = append(hints, ui.Hint("", name+":"))
	}
	move, jump, use := p.devices.names(seat)
	hints = append(hints, ui.Hint(move, "move"), ui.Hint(jump, "jump"))
	if _, exploring := p.match.(*match.Level); !exploring { // it has no terminals
		hints = append(hints, ui.Hint(use, "use"))
	}
	return hints
}

// buttons lists the commands that this match has.
func (p *play) buttons() (buttons []ui.Control) {
	if p.waiting() {
		return []ui.Control{p.commands.back.command("leave")}
	}
	switch m := p.match.(type) {
	case *match.Local:
		if m.CanRewind() {
			buttons = append(buttons, p.commands.rewind.command("rewind"))
		}
	case *match.Level:
		buttons = append(buttons, p.commands.topDown.command("top-down"))
	}
	if p.lobby == nil {
		buttons = append(buttons, p.commands.pause.command("pause").Lit(p.paused || p.inspecting), p.commands.step.command("step"))
	}
	return append(buttons, p.commands.debug.command("debug").Lit(p.view.Debug), p.commands.back.command("leave"))
}

// drawNews draws what the match has to say over the stage, with its status at the bottom of an area that is free.
func (p *play) drawNews(c ui.Canvas, stage, free geom.Rect) {
	if p.lobby == nil || p.lobby.seated > 0 {
		p.drawStatus(c, free)
	}
	if p.lobby != nil {
		p.lobby.draw(c, stage)
	}
	if trouble := p.trouble(); trouble != "" {
		c.Label(trouble, geom.V(c.Size.X/2, 54), ui.Orange)
	}
	switch at := geom.V(c.Size.X/2, stage.Max.Y*0.2); {
	case p.rewinding:
		c.Fill(stage, ui.Cyan.Faded(0.08))
		c.Heading("<< REWIND", at, 2, ui.Cyan)
	case p.paused:
		c.Heading("PAUSED", at, 2, ui.White)
	}
}

func (p *play) drawStatus(c ui.Canvas, area geom.Rect) {
	const margin = 6
	at := geom.V(area.Min.X+margin, area.Max.Y)
	for _, line := range slices.Backward(c.Wrap(p.match.Status(), area.Size().X-2*margin)) {
		at.Y -= ui.LineHeight
		c.Text(line, at, ui.Cyan)
	}
	if p.lobby != nil {
		_, tint := suitColour(p.lobby.suit())
		c.Text(p.lobby.whose(), at.Sub(geom.V(0, ui.LineHeight)), tint)
	}
}

func (p *play) trouble() string {
	var lines []string
	if err := p.match.Trouble(); err != nil && p.lobby == nil { // the lobby has plainer words
		lines = append(lines, err.Error())
	}
	if problems := p.view.Problems(); len(problems) > 0 {
		lines = append(lines, problems[0].Error())
	}
	return strings.Join(lines, "\n")
}
