package app

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ballast/ballast/demo/gallery"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/match"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/demo/view"
	"github.com/ballast/ballast/geom"
)

// defaultRoom is where `ballast signal` listens unless told otherwise.
const defaultRoom = "ws://127.0.0.1:3536/ballast-demo"

// backdropTicks is longer than the autopilot needs, unless it is stuck.
const backdropTicks = 90 * game.TickRate

type item struct {
	name, about string
	choice      Choice
}

// menu is the title screen. Behind it, the autopilot plays the game.
type menu struct {
	*app
	items  []item
	chosen int
	notice string // why the last match ended

	boxes  []geom.Rect // of the items, in pixels of the screen
	cursor image.Point

	world *game.World
	view  *view.View
}

func (a *app) openMenu(notice string) error {
	if err := a.endActivity(); err != nil {
		notice = err.Error()
	}
	m := &menu{app: a, notice: notice, cursor: image.Pt(ebiten.CursorPosition()), items: []item{
		{"Play", "Fly to the derelict, and bring its cargo home", Choice{Options: match.Options{Players: 1}}},
		{"Two players", "At one keyboard, or with gamepads", Choice{Options: match.Options{Players: 2}}},
		{"Online", "Meet at this machine's server: go run ./cmd/ballast signal", Choice{Options: match.Options{Room: defaultRoom}}},
		{"Gallery", "Stacks, joints, bullets, 25,000 bodies and more", Choice{Scene: gallery.Names()[0]}},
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
	clicked := m.readMouse()
	switch {
	case m.commands.previous.pressed():
		m.chosen = (m.chosen + len(m.items) - 1) % len(m.items)
	case m.commands.next.pressed():
		m.chosen = (m.chosen + 1) % len(m.items)
	case m.commands.choose.pressed() || clicked:
		if err := m.start(m.items[m.chosen].choice); err != nil {
			m.notice = err.Error()
		}
	}

	m.world.Physics.Step()
	m.view.Update()
	if mission := game.Mission.Get(m.world.Entry(m.world.Hauler)); mission.Goal == game.Done || m.world.Physics.Tick() > backdropTicks {
		return m.restartBackdrop()
	}
	return nil
}

// readMouse chooses the item that the cursor has moved onto, and reports a click on it.
func (m *menu) readMouse() (clicked bool) {
	cursor, down := image.Pt(ebiten.CursorPosition()), inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	for i, box := range m.boxes {
		if box.Contains(geom.V(float64(cursor.X), float64(cursor.Y))) && (down || cursor != m.cursor) {
			m.chosen, clicked = i, down
		}
	}
	m.cursor = cursor
	return clicked
}

func (m *menu) Draw(screen *ebiten.Image) {
	const width, height, gap = 96, 20, 8
	m.view.Draw(screen)
	c := m.kit.Canvas(screen)
	middle := c.Size.X / 2

	c.Heading("BALLAST", geom.V(middle, 14), 5, ui.Gold)
	c.Centred("2D physics for Go games, and a small game made with it", geom.V(middle, 60), ui.Cyan)

	bottom := drawHelp(c, m.items[m.chosen].about, hint("←→", "choose")+hint("Enter", "start")+hint("F11", "full screen"))
	m.boxes = m.boxes[:0]
	for i, item := range m.items {
		centre := geom.V(middle+(float64(i)-float64(len(m.items)-1)/2)*(width+gap), bottom-gap-height/2)
		box := geom.R(-width/2, -height/2, width/2, height/2).Add(centre)
		m.boxes = append(m.boxes, geom.Rect{Min: box.Min.Scale(c.Scale), Max: box.Max.Scale(c.Scale)})
		c.Panel(box, ui.Slate)
		tint := ui.Grey
		if i == m.chosen {
			c.Fill(box.Grow(-1), ui.Orange)
			c.Outline(box, ui.Gold)
			tint = ui.White
		}
		c.Centred(item.name, centre.Sub(geom.V(0, 4)), tint)
	}
	if m.notice != "" {
		c.Label(m.notice, geom.V(middle, 76), ui.Orange)
	}
}
