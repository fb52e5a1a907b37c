package gallery

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
)

// mesh gathers flat shapes, in pixels of the screen, to draw any number of them in one call.
type mesh struct {
	vertices []ebiten.Vertex
	indices  []uint32
	white    *ebiten.Image
}

// flush draws the shapes and forgets them.
func (m *mesh) flush(screen *ebiten.Image) {
	if m.white == nil {
		sheet := ebiten.NewImage(3, 3) // with a border, so that no edge is sampled
		sheet.Fill(ui.White)
		m.white = sheet.SubImage(image.Rect(1, 1, 2, 2)).(*ebiten.Image)
	}
	screen.DrawTriangles32(m.vertices, m.indices, m.white, &ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha})
	m.vertices, m.indices = m.vertices[:0], m.indices[:0]
}

func (m *mesh) vertex(at geom.Vec2, p paint) {
	m.vertices = append(m.vertices, ebiten.Vertex{
		DstX: float32(at.X), DstY: float32(at.Y), SrcX: 1.5, SrcY: 1.5, ColorR: p.r, ColorG: p.g, ColorB: p.b, ColorA: p.a,
	})
}

// fan makes a convex polygon of the last vertices.
func (m *mesh) fan(corners int) {
	end := uint32(len(m.vertices))
	first := end - uint32(corners)
	for i := first + 2; i < end; i++ {
		m.indices = append(m.indices, first, i-1, i)
	}
}

func (m *mesh) polygon(p paint, corners ...geom.Vec2) {
	for _, corner := range corners {
		m.vertex(corner, p)
	}
	m.fan(len(corners))
}

func (m *mesh) rect(r geom.Rect, p paint) {
	m.polygon(p, r.Min, geom.V(r.Max.X, r.Min.Y), r.Max, geom.V(r.Min.X, r.Max.Y))
}

func (m *mesh) outline(r geom.Rect, width float64, p paint) {
	in := r.Grow(-width)
	m.rect(geom.R(r.Min.X, r.Min.Y, r.Max.X, in.Min.Y), p)
	m.rect(geom.R(r.Min.X, in.Max.Y, r.Max.X, r.Max.Y), p)
	m.rect(geom.R(r.Min.X, in.Min.Y, in.Min.X, in.Max.Y), p)
	m.rect(geom.R(in.Max.X, in.Min.Y, r.Max.X, in.Max.Y), p)
}

func (m *mesh) line(from, to geom.Vec2, width float64, p paint) {
	side := to.Sub(from).Unit().Perp().Scale(width / 2)
	m.polygon(p, from.Add(side), to.Add(side), to.Sub(side), from.Sub(side))
}

// coil draws a spring as a zigzag.
func (m *mesh) coil(from, to geom.Vec2, width float64, p paint) {
	const bends = 14
	side, last := to.Sub(from).Unit().Perp().Scale(4*width), from
	for i := range bends {
		next := from.Lerp(to, float64(i+2)/(bends+6)).Add(side)
		m.line(last, next, width, p)
		side, last = side.Neg(), next
	}
	m.line(last, to, width, p)
}

func (m *mesh) disc(centre geom.Vec2, radius float64, p paint) {
	corners := min(10+int(radius), 48)
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
		m.vertex(centre.Add(geom.V(cos, sin).Scale(radius)), p)
	}
	m.fan(corners)
}

// ball draws a disc that is lit from the top left.
func (m *mesh) ball(centre geom.Vec2, radius float64, shade ramp) {
	towardsLight := geom.V(-radius, -radius)
	m.disc(centre, radius, shade.dark)
	m.disc(centre.Add(towardsLight.Scale(0.09)), 0.85*radius, shade.mid)
	m.disc(centre.Add(towardsLight.Scale(0.35)), 0.27*radius, shade.light)
}

// block draws a box with a bevel.
func (m *mesh) block(r geom.Rect, bevel float64, shade ramp) {
	if min(r.Size().X, r.Size().Y) <= 2*bevel {
		m.rect(r, shade.light)
		return
	}
	m.rect(r, shade.dark)
	m.rect(geom.R(r.Min.X, r.Min.Y, r.Max.X-bevel, r.Max.Y-bevel), shade.light)
	m.rect(r.Grow(-bevel), shade.mid)
}
