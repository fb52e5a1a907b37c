package render

import (
	"fmt"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/ldtk/ldtkpaint"
)

// turnedPlacement maps a screen to a sheet that is not upright on it.
//
// Turned quads cannot be made to meet: their corners are rounded, and a neighbour's lie elsewhere along the common
// edge. So the quads overlap, and each pixel of the screen works out which pixel of the sheet it shows:
//
//	pixel = whole + floor(fraction + (screen pixel − screen centre) · axis), as complex numbers
//
// Only the whole numbers differ between chunks, layers and neighbouring levels, so exactly one has that pixel.
type turnedPlacement struct {
	whole, fraction geom.Vec2 // of the point of the sheet in the middle of the screen
	axis            geom.Vec2 // a step to the right on the screen, in the sheet
	visible         image.Rectangle
}

func placeTurned(screen image.Rectangle, view View, at site, scale float64) turnedPlacement {
	// At a quarter turn, a whole row of the screen's pixels can fall on an edge between the sheet's, where rounding
	// would pick either side.
	const nudge = 1.0 / 512
	center := at.ToLocal(view.Center).Scale(1 / scale).Add(geom.V(nudge, nudge))
	p := turnedPlacement{axis: geom.V(1/(scale*view.zoom()), 0).Rotate(view.Angle - at.Angle)}

	// The corner's whole part is taken off last, so that it cannot touch the fraction's bits.
	corner := floor(at.corner)
	center = center.Sub(at.corner.Sub(corner))
	p.whole, p.fraction = floor(center).Sub(corner), center.Sub(floor(center))

	reach := view.reach(screen, at.Angle).Scale(1 / scale)
	p.visible = ldtkpaint.Pixels(geom.Rect{Min: p.whole.Sub(reach), Max: p.whole.Add(reach)}.Grow(2))
	return p
}

// toScreen returns where a point of the sheet is, from the middle of the screen.
func (p turnedPlacement) toScreen(point geom.Vec2) geom.Vec2 {
	d := point.Sub(p.whole).Sub(p.fraction)
	return geom.V(p.axis.Dot(d), p.axis.Cross(d)).Scale(1 / p.axis.Dot(p.axis))
}

func floor(v geom.Vec2) geom.Vec2 { return geom.V(math.Floor(v.X), math.Floor(v.Y)) }

const turningShader = `//kage:unit pixels
package main

var Map vec4 // the axis, and the fraction

func Fragment(dst vec4, _ vec2, _ vec4, whole vec4) vec4 {
	d := floor(dst.xy-imageDstOrigin()) + 0.5 - imageDstSize()/2
	pixel := floor(whole.xy+0.5) + floor(Map.zw+vec2(d.x*Map.x-d.y*Map.y, d.x*Map.y+d.y*Map.x))
	return imageSrc0At(imageSrc0Origin() + pixel + 0.5)
}
`

// turner draws turned chunks. The zero turner is ready to use.
type turner struct {
	shader  *ebiten.Shader
	uniform [4]float32
	options ebiten.DrawTrianglesShaderOptions
}

func (t *turner) draw(screen *ebiten.Image, placed turnedPlacement, c *chunk) {
	if t.shader == nil {
		shader, err := ebiten.NewShader([]byte(turningShader))
		if err != nil {
			panic(fmt.Sprintf("ballast: this version of Ebitengine refuses the shader for turned levels: %v", err))
		}
		t.shader, t.options.Uniforms = shader, map[string]any{"Map": t.uniform[:]}
	}
	t.uniform = [4]float32{float32(placed.axis.X), float32(placed.axis.Y), float32(placed.fraction.X), float32(placed.fraction.Y)}

	area := rect(c.bounds).Grow(placed.axis.Len()) // by a pixel of the screen
	whole, middle := placed.whole.Sub(vec(c.bounds.Min)), rect(screen.Bounds()).Center()
	var quad [4]ebiten.Vertex
	for i := range quad {
		corner := area.Min.Add(area.Size().Mul(geom.V(float64(i%2), float64(i/2))))
		dst := middle.Add(placed.toScreen(corner))
		quad[i] = ebiten.Vertex{DstX: float32(dst.X), DstY: float32(dst.Y), Custom0: float32(whole.X), Custom1: float32(whole.Y)}
	}
	t.options.Images[0] = c.image
	screen.DrawTrianglesShader32(quad[:], []uint32{0, 1, 2, 1, 2, 3}, t.shader, &t.options)
}
