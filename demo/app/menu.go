package app

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/demo/gallery"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/match"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/demo/view"
	"github.com/ballast/ballast/geom"
)

// backdropTicks is longer than the autopilot needs, unless it is stuck.
const backdropTicks = 180 * game.TickRate

type item struct {
	name, about string
	choice      Choice
}

// menu is the title screen. Between its title and its buttons, the autopilot plays the game.
type menu struct {
	*app
	items  []item
	notice string // why the last match ended

	boxes  []geom.Rect // of the items, in pixels of the screen
	cursor geom.Vec2

	world   *game.World
	view    *view.View
	picture *ebiten.Image // of the world
}

func (a *app) openMenu(notice string) error {
	if err := a.endActivity(); err != nil {
		notice = explain(err)
	}
	a.options.Choice.Ticks = 0 // any script is over
	online := match.Options{Room: a.room, STUN: a.options.Choice.STUN, Loopback: a.options.Choice.Loopback}
	m := &menu{app: a, notice: notice, cursor: a.input.Pointer.Pos, items: []item{
		{"Play", "Fly to the derelict, and bring its cargo home", Choice{Options: match.Options{Players: 1}}},
		{"Two players", "Side by side, with keys or a gamepad", Choice{Options: match.Options{Players: 2}}},
		{"Online", "With a friend on another screen", Choice{Options: online}},
		{"Gallery", "A castle, a car, ragdolls, water and more", Choice{Scene: gallery.Names()[0]}},
	}}
	a.screen = m
	return m.restartBackdrop()
}

func (m *menu) restartBackdrop() (err error) {
	if m.world, err = game.New(game.MaxPlayers); err != nil {
		return err
	}
	m.world.Controls = game.Script(m.world)
	m.view = view.New(m.world, m.kit, m.sky)
	m.view.NoHUD = true
	return nil
}

func (m *menu) Update() error {
	clicked := m.readPointer()
	switch {
	case m.commands.previous.pressed():
		m.chosen = (m.chosen + len(m.items) - 1) % len(m.items)
	case m.commands.next.pressed():
		m.chosen = (m.chosen + 1) % len(m.items)
	case m.commands.choose.pressed() || clicked:
		choice := m.items[m.chosen].choice
		if err := m.start(choice); err != nil {
			if m.notice = explain(err); choice.IsOnline() {
				m.notice = "Online play needs WebRTC, which is missing here or turned off."
			}
		}
	}

	m.world.Physics.Step()
	m.view.Update()
	if mission := game.Mission.Get(m.world.Entry(m.world.Hauler)); mission.Goal == game.Done || m.world.Physics.Tick() > backdropTicks {
		return m.restartBackdrop()
	}
	return nil
}

// readPointer chooses the item that the pointer has moved onto, and reports a click or a tap on it.
func (m *menu) readPointer() (clicked bool) {
	pointer := m.input.Pointer
	for i, box := range m.boxes {
		if box.Contains(pointer.Pos) && (pointer.Pressed || pointer.Pos != m.cursor && !pointer.Held) {
			m.chosen, clicked = i, pointer.Pressed
		}
	}
	m.cursor = pointer.Pos
	return clicked
}

func (m *menu) String() string { return "Menu: " + m.items[m.chosen].name + ". " + m.notice }

func (m *menu) Draw(screen *ebiten.Image) {
	screen.Fill(ui.Black)
	c := m.kit.Canvas(screen)
	stage := geom.Rect{Max: c.Size}
	stage.Min.Y = drawTitle(c)
	if !m.input.Touch {
		stage.Max.Y = m.input.Bar(c, stage, ui.Hint("←→", "choose"), ui.Hint("Enter", "start"), m.commands.fullscreen.command("full screen"))
	}
	m.boxes = m.boxes[:0]
	if c.Upright() {
		stage.Max.Y = m.drawColumn(c, stage.Max.Y)
	} else {
		stage.Max.Y = m.drawRow(c, stage.Max.Y)
	}
	m.drawBackdrop(screen, c, stage)
	if m.notice != "" {
		c.Label(m.notice, geom.V(stage.Center().X, stage.Min.Y+6), ui.Orange)
	}
}

// drawTitle returns its bottom.
func drawTitle(c ui.Canvas) (bottom float64) {
	const capHeight = 7
	size, top := 5.0, 12.0
	if c.Size.Y < 320 {
		size, top = 4, 7
	}
	c.Heading("BALLAST", geom.V(c.Size.X/2, top), size, ui.Gold)
	bottom = top + (capHeight+2)*size
	for _, line := range c.Wrap("2D physics for Go games, and a small game made with it", c.Size.X-12) {
		c.Centred(line, geom.V(c.Size.X/2, bottom), ui.Cyan)
		bottom += ui.LineHeight
	}
	return bottom
}

// drawRow draws the items side by side, over a line about the one that is chosen. It returns their top.
func (m *menu) drawRow(c ui.Canvas, bottom float64) (top float64) {
	const width, gap = 96, 8
	bottom -= ui.LineHeight + 5
	c.Centred(m.items[m.chosen].about, geom.V(c.Size.X/2, bottom+6), ui.Cream)
	top = bottom - max(m.input.ButtonHeight(), 22)
	x := math.Round((c.Size.X - float64(len(m.items))*(width+gap) + gap) / 2)
	for i, item := range m.items {
		m.boxes = append(m.boxes, c.Button(geom.R(x, top, x+width, bottom), item.name, i == m.chosen))
		x += width + gap
	}
	return top - 3
}

// drawColumn draws the items one under another, each with the line about it. It returns their top.
func (m *menu) drawColumn(c ui.Canvas, bottom float64) (top float64) {
	const height, gap = 38, 6
	half, middle := min(c.Size.X/2-gap, 136), math.Round(c.Size.X/2)
	top = bottom - float64(len(m.items))*(height+gap) - gap
	for i, item := range m.items {
		y := top + gap + float64(i)*(height+gap)
		m.boxes = append(m.boxes, c.Button(geom.R(middle-half, y, middle+half, y+height), "", i == m.chosen))
		tint := ui.Grey
		if i == m.chosen {
			tint = ui.Cream
		}
		c.Centred(item.name, geom.V(middle, y+8), ui.White)
		c.Centred(item.about, geom.V(middle, y+22), tint)
	}
	return top
}

// drawBackdrop draws the world on the stage and nowhere else, so that no word lies over it. Its edges fade.
func (m *menu) drawBackdrop(screen *ebiten.Image, c ui.Canvas, stage geom.Rect) {
	const fade = 12
	size := image.Pt(screen.Bounds().Dx(), int(stage.Size().Y*c.Scale))
	if size.Y < 1 {
		return
	}
	if m.picture == nil || m.picture.Bounds().Size() != size {
		m.picture = ebiten.NewImage(size.X, size.Y)
	}
	m.picture.Clear()
	m.view.Draw(m.picture)
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(0, stage.Min.Y*c.Scale)
	screen.DrawImage(m.picture, &options)
	for row := 0.0; row < fade; row++ {
		shade := ui.Black.Faded(1 - (row+0.5)/fade)
		c.Fill(geom.R(0, stage.Min.Y+row, c.Size.X, stage.Min.Y+row+1), shade)
		c.Fill(geom.R(0, stage.Max.Y-row-1, c.Size.X, stage.Max.Y-row), shade)
	}
}
