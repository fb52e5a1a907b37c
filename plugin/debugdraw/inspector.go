package debugdraw

import (
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/debugdraw/internal/inspect"
	"github.com/ballast/ballast/plugin/rollback"
)

// Inspector shows all that the physics knows of the body under the pointer: why it is awake, its frame,
// its contacts and their impulses, its joints, and its components, the game's own among them. A click or a tap keeps
// the body selected, and another on the same spot goes on to the body beneath. Its buttons pause the game and step through the ticks.
//
// It changes nothing in the world. The zero Inspector is ready to use; keep it between frames.
type Inspector struct {
	// History, if set, lets it step back as far as that reaches, and forth again. The game must save each tick to it.
	// A past tick is a copy, drawn in outline as the camera then saw it. The game goes on from where it was paused.
	History *rollback.History

	// TextScale is how many of the screen's pixels make one of the font's. With 0, text grows with the screen.
	TextScale int

	physics  *plugin.Physics // that the rest is about
	selected components.ID
	wanted   donburi.Entity // to be selected
	hovered  components.ID
	timeline timeline

	devices devices
	press   press

	// As of the last Draw, which is what the player points at.
	lens     lens
	controls []control // a later one covers an earlier

	card    card
	sheet   sheet
	overlay Overlay
}

// Update reads the mouse, the touch screen and, while paused, the keys "," and ".". Call it once in each of the game's
// Updates, outside any tick. It reports whether the game should run a tick now: always, unless the player has paused it.
// A game that cannot wait, such as one online, may run on regardless.
func (in *Inspector) Update(physics *plugin.Physics) (run bool) {
	return in.update(physics, in.devices.read())
}

// Select shows an entity's body, as a click on it would, from when it has an id. [donburi.Null] selects none.
func (in *Inspector) Select(entity donburi.Entity) {
	in.choose(0)
	in.wanted = entity
}

// Covers reports whether a point of the screen is on the inspector's buttons or text, where the game should ignore a click or a touch.
func (in *Inspector) Covers(point image.Point) bool { return in.controlAt(point).action != onGame }

// Draw draws the inspector in the top-right corner of the screen, and marks the body in the view. Call it after all else.
func (in *Inspector) Draw(screen *ebiten.Image, physics *plugin.Physics, view View) {
	in.follow(physics)
	shown, view := in.timeline.shown(physics, in.History, view)
	in.lens, in.controls = lensOf(view, screen.Bounds()), in.controls[:0]
	in.sheet.begin(screen, in.TextScale)
	if shown != physics {
		screen.Fill(rgba(veil))
		in.overlay.DrawView(screen, shown, view)
	}
	id := in.selected
	if id == 0 {
		id = in.hovered
	}
	report, exists := inspect.Describe(shown, id)
	if exists {
		in.mark(&report)
	}
	column := in.column()
	column.Min.Y = in.drawToolbar(column, physics)
	if id != 0 {
		in.drawCard(column, id, shown.Tick(), &report)
	}
	in.sheet.flush()
}

// follow starts afresh when the game has gone on to another world, and catches up with Select.
func (in *Inspector) follow(physics *plugin.Physics) {
	if in.physics != physics {
		in.physics, in.selected, in.hovered, in.timeline = physics, 0, 0, timeline{}
	}
	if id := inspect.IDOf(physics, in.wanted); id != 0 {
		in.choose(id)
	}
}

func (in *Inspector) choose(id components.ID) {
	in.selected, in.wanted, in.card.scroll = id, donburi.Null, 0
}

func (in *Inspector) controlAt(point image.Point) control {
	for _, c := range slices.Backward(in.controls) {
		if point.In(c.area) {
			return c
		}
	}
	return control{}
}

func (in *Inspector) update(physics *plugin.Physics, now input) (run bool) {
	in.follow(physics)
	t := &in.timeline
	t.due = false
	if t.paused && now.step != 0 {
		t.step(physics, in.History, now.step)
	}
	if now.down {
		in.hold(now)
	} else if in.press.frames > 0 {
		in.release(now)
	}
	in.hovered = 0
	if now.hovers && in.Covers(now.at) {
		in.card.scroll -= int(math.Copysign(math.Ceil(min(math.Abs(now.wheel), 3)), now.wheel))
	} else if under := in.pick(now); now.hovers && !now.down && len(under) > 0 {
		in.hovered = under[0]
	}
	return !t.paused || t.due
}

// hold acts on a pointer that is down. The buttons that repeat act at once; the rest wait, in case it is a drag.
func (in *Inspector) hold(now input) {
	const slop = 6 // dots
	p, scale := &in.press, max(in.sheet.scale, 1)
	if p.frames == 0 {
		*p = press{start: now.at, on: in.controlAt(now.at), scroll: in.card.scroll}
	}
	moved := now.at.Sub(p.start).Div(scale)
	p.frames, p.dragged = p.frames+1, p.dragged || !moved.In(image.Rect(-slop, -slop, slop, slop))
	switch p.on.action {
	case stepBack, stepForward:
		way := 1
		if p.on.action == stepBack {
			way = -1
		}
		if repeats(p.frames) {
			in.timeline.step(in.physics, in.History, way)
		}
	case scrub:
		in.timeline.scrub(in.physics, in.History, float64(now.at.X-p.on.area.Min.X)/float64(p.on.area.Dx()))
	case onCard, foldSection, followLink:
		in.card.scroll = p.scroll - moved.Y/rowHeight
	case onGame, togglePause:
	}
}

// release acts on a click or a tap. A drag or a long press on the game is the game's own.
func (in *Inspector) release(now input) {
	p := in.press
	if in.press = (press{}); p.dragged {
		return
	}
	switch p.on.action {
	case onGame:
		if p.frames <= repeatAfter {
			under := append(in.pick(now), 0) // after the last, none
			in.choose(under[slices.Index(under[:len(under)-1], in.selected)+1])
		}
	case togglePause:
		in.timeline.toggle()
	case foldSection:
		in.card.fold(p.on.section)
	case followLink:
		in.choose(p.on.link)
	case onCard, stepBack, stepForward, scrub:
	}
}

// pick returns the bodies at the pointer. A finger reaches further than a mouse.
func (in *Inspector) pick(now input) []components.ID {
	if !now.at.In(in.lens.screen) {
		return nil
	}
	reach := 12.0
	if now.hovers {
		reach = 4
	}
	world := in.physics
	if in.timeline.past != nil {
		world = in.timeline.past
	}
	const least = 1.0 / 128 // px: a smaller circle is no collider
	return inspect.Pick(world, in.lens.toWorld(vec(now.at)), max(reach*float64(in.sheet.scale)/in.lens.zoom, least))
}
