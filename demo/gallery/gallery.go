// Package gallery shows Ballast's features, one scene at a time. Package exhibit has the scenes; this one has their
// controls and their drawing.
package gallery

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/gallery/exhibit"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/plugin/debugdraw"
)

// slowTick is half a frame. Two such ticks to a frame would only make the next frame later.
const slowTick = time.Second / 120

// Gallery is an [ebiten.Game] that switches between the scenes.
type Gallery struct {
	// Debug draws the overlay, the panel and the inspector of package debugdraw.
	Debug bool

	scene   *exhibit.Exhibit
	paused  bool
	undrawn bool // whether the last tick has yet to be shown
	input   *ui.Input
	pointer pointer
	timings timings
	facing  float64 // of the hero's sprite: 1 or -1

	kit       *ui.Kit
	mesh      mesh
	figures   figures
	joints    *donburi.Query
	overlay   debugdraw.Overlay
	inspector debugdraw.Inspector
	camera    camera // of the last frame, through which the pointer acts
	lens      camera // likewise, in a crowd
	closeUp   closeUp
	picker    picker
}

// Names returns the names of the scenes.
func Names() []string { return exhibit.Names() }

// New opens the gallery at the scene with a name. It needs no display.
func New(name string) (*Gallery, error) {
	kit, err := ui.Load()
	if err != nil {
		return nil, err
	}
	g := &Gallery{kit: kit, input: ui.NewInput()}
	if err := g.open(name); err != nil {
		return nil, err
	}
	return g, nil
}

func (g *Gallery) open(name string) error {
	scene, err := exhibit.New(name)
	if err != nil {
		return err
	}
	if g.scene == nil || g.scene.Name != name {
		g.closeUp = closeUp{focus: scene.Focus}
		if scene.Crowded {
			g.closeUp.focus = scene.View.Center()
		}
	}
	g.picker.open = false
	g.scene, g.timings, g.facing, g.pointer = scene, timings{}, 1, pointer{}
	g.figures, g.lens, g.inspector.History = figures{}, camera{}, nil
	g.joints = donburi.NewQuery(filter.Contains(components.Joint)) // a query never forgets a world
	return nil
}

// Step runs one tick of the scene. It reads no input and needs no display.
func (g *Gallery) Step() {
	g.scene.Step()
	g.timings.add(g.scene.Physics)
	g.record()
	g.followPlayer()
	g.undrawn = true
}

// Title returns the heading of the scene that is showing.
func (g *Gallery) Title() string { return g.scene.Title }

// Tick returns how many ticks the scene has run since it was opened or reset.
func (g *Gallery) Tick() uint64 { return g.scene.Physics.Tick() }

// Checksum returns the hash of the scene's simulation.
func (g *Gallery) Checksum() uint64 { return g.scene.Physics.Checksum() }

// Update reads the keyboard and the pointer, and runs a tick unless the scene is paused.
func (g *Gallery) Update() error {
	g.input.Update()
	if name, ok := g.readChoice(); ok {
		return g.open(name)
	}
	if g.readPicker() {
		return nil
	}
	hand, running := g.readInspector()
	g.dragCloseUp(hand)
	g.readPointer(hand)
	g.readHero()
	// A machine that cannot keep up with a scene shows it in slow motion, rather than a few times a second.
	late := g.undrawn && (g.isHeavy() || g.timings.total() > slowTick)
	if stepping := g.readCommands(); stepping || running && !g.paused && !late {
		g.Step()
	}
	return nil
}

// Leaving reports whether the last [Gallery.Update] found Esc pressed, or its button on the screen.
func (g *Gallery) Leaving() bool { return g.input.Pressed(ebiten.KeyEscape) }

// Layout is [ui.Layout].
func (g *Gallery) Layout(width, height int) (int, int) { return ui.Layout(width, height) }

// Draw draws the scene between its heading and its controls.
func (g *Gallery) Draw(screen *ebiten.Image) {
	g.undrawn = false
	g.input.Clear()
	screen.Fill(ui.Black)
	c, notes := g.canvas(screen), g.scene.Notes()
	stage, pad := g.drawFrame(c, notes.Readings)
	switch {
	case g.scene.Crowded:
		g.drawCrowd(screen, c, stage)
	case g.scene.Timed:
		g.drawTimed(screen, c, stage, notes)
	default:
		g.camera = g.drawOverview(screen, c, stage, notes)
		g.drawScene(screen, g.camera, notes)
	}
	if g.Debug {
		g.drawDebug(screen, c, stage)
	}
	g.drawAim(screen)
	if g.picker.open {
		g.drawPicker(c, stage)
	} else {
		g.drawActions(c, pad)
	}
}

// isHeavy reports whether the scene may be more than a machine can keep up with.
func (g *Gallery) isHeavy() bool { return g.scene.Crowded || g.scene.Timed }
