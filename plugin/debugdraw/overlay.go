// Package debugdraw shows what the physics sees, on an Ebitengine screen:
// [Overlay] draws its shapes, contacts and joints over the game, [DrawPanel] its counts,
// timings and faults, and an [Inspector] all about one body, now or on an earlier tick.
//
// With another renderer, draw the lines of [plugin.Physics.DebugLines] instead.
package debugdraw

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// Camera is a view of the world. The camera of package ldtk/render converts to it.
type Camera struct {
	Center geom.Vec2 // the point of the world in the middle of the screen
	Zoom   float64   // pixels of the screen to one of the world; 0 means 1
}

// View is a [Camera] that can turn. The View of package ldtk/render converts to it.
type View struct {
	Center geom.Vec2 // the point of the world in the middle of the screen
	Zoom   float64   // pixels of the screen to one of the world; 0 means 1
	Angle  float64   // a body at this angle is upright on the screen
}

// Overlay draws debug geometry. The zero Overlay is ready to use; keep it
// between frames, so that it reuses its buffers.
type Overlay struct {
	// Show is what to draw. [plugin.DebugParts] explains the colours.
	Show plugin.DebugParts

	lines    []plugin.DebugLine
	vertices []ebiten.Vertex
	indices  []uint32
	white    *ebiten.Image
}

// Draw draws what the camera sees as of the last tick, in lines one pixel wide and in one draw call.
func (o *Overlay) Draw(screen *ebiten.Image, physics *plugin.Physics, camera Camera) {
	o.DrawView(screen, physics, View{Center: camera.Center, Zoom: camera.Zoom})
}

// DrawView is [Overlay.Draw] through a view that may be turned.
func (o *Overlay) DrawView(screen *ebiten.Image, physics *plugin.Physics, view View) {
	lens := lensOf(view, screen.Bounds())
	o.lines = physics.DebugLines(o.lines[:0], lens.visible(), o.Show)
	o.vertices, o.indices = o.vertices[:0], o.indices[:0]
	for _, line := range o.lines {
		o.addLine(pixelCenter(lens.toScreen(line.From)), pixelCenter(lens.toScreen(line.To)), line.Color)
	}
	if o.white == nil {
		o.white = ebiten.NewImage(1, 1)
		o.white.Fill(color.White)
	}
	screen.DrawTriangles32(o.vertices, o.indices, o.white, &ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha})
}

// addLine adds a parallelogram that covers one pixel for each step along the line's longer axis, both ends included.
func (o *Overlay) addLine(from, to geom.Vec2, c color.RGBA) {
	d := to.Sub(from)
	along, across := geom.V(0.5, 0), geom.V(0, 0.5)
	if x, y := math.Abs(d.X), math.Abs(d.Y); y > x {
		along, across = d.Scale(0.5/y), geom.V(0.5, 0)
	} else if x > 0 {
		along = d.Scale(0.5 / x)
	}
	from, to = from.Sub(along), to.Add(along)
	first := uint32(len(o.vertices))
	o.indices = append(o.indices, first, first+1, first+2, first, first+2, first+3)
	for _, corner := range [...]geom.Vec2{from.Sub(across), from.Add(across), to.Add(across), to.Sub(across)} {
		o.vertices = append(o.vertices, ebiten.Vertex{
			DstX: float32(corner.X), DstY: float32(corner.Y), SrcX: 0.5, SrcY: 0.5,
			ColorR: float32(c.R) / 255, ColorG: float32(c.G) / 255, ColorB: float32(c.B) / 255, ColorA: float32(c.A) / 255,
		})
	}
}

// pixelCenter returns the centre of the pixel whose top-left corner is nearest.
// The tie lies just off one half, so that rounding cannot make a followed body flicker.
func pixelCenter(v geom.Vec2) geom.Vec2 {
	const tie = 0.501
	return geom.V(math.Floor(v.X+tie)+0.5, math.Floor(v.Y+tie)+0.5)
}
