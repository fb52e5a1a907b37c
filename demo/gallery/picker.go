package gallery

import (
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
)

// picker is the list of all the scenes, which opens over the one that is showing.
type picker struct {
	open  bool
	boxes []geom.Rect // of each scene's name, in pixels of the screen
}

func (p *picker) clicked(scene int, pointer ui.Pointer) bool {
	return p.open && scene < len(p.boxes) && pointer.Clicked(p.boxes[scene])
}

// readPicker opens and shuts the list, and reports whether it has had this frame's input.
func (g *Gallery) readPicker() (busy bool) {
	p := &g.picker
	busy = p.open
	if g.input.Pressed(ebiten.KeyM) || p.open && g.input.Pointer.Pressed {
		p.open = !p.open
	}
	return busy || p.open
}

func (g *Gallery) drawPicker(c ui.Canvas, stage geom.Rect) {
	const width, gap = 104, 4
	c.Fill(stage, ui.Black.Faded(0.8))
	names := Names()
	columns := min(max(int(stage.Size().X/(width+gap)), 1), 4)
	rows := math.Ceil(float64(len(names)) / float64(columns))
	pitch := geom.V(width+gap, min(math.Floor(stage.Size().Y/rows), 36))
	corner := round(stage.Center().Sub(pitch.Mul(geom.V(float64(columns), rows)).Scale(0.5)))

	g.picker.boxes = g.picker.boxes[:0]
	for i, name := range names {
		at := corner.Add(pitch.Mul(geom.V(float64(i%columns), float64(i/columns))))
		box := geom.Rect{Max: pitch}.Grow(-gap / 2).Add(at)
		g.picker.boxes = append(g.picker.boxes, c.Button(box, strings.ToUpper(name[:1])+name[1:], name == g.scene.Name))
	}
}
