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

// blend adds a quadrilateral that goes from one paint along the edge a-b to another along c-d.
func (m *mesh) blend(a, b geom.Vec2, p paint, c, d geom.Vec2, q paint) {
	m.vertex(a, p)
	m.vertex(b, p)
	m.vertex(d, q)
	m.vertex(c, q)
	m.fan(4)
}

// gradient fills a rectangle from its top to its bottom.
func (m *mesh) gradient(r geom.Rect, top, bottom paint) {
	m.blend(r.Min, geom.V(r.Max.X, r.Min.Y), top, geom.V(r.Min.X, r.Max.Y), r.Max, bottom)
}

// ring fills the space between two circles.
func (m *mesh) ring(centre geom.Vec2, inner, outer float64, inside, outside paint) {
	corners := cornersFor(outer)
	step, from := geom.V(1, 0).Rotate(2*math.Pi/float64(corners)), geom.V(1, 0)
	for range corners {
		to := turned(from, step)
		m.blend(centre.Add(from.Scale(inner)), centre.Add(to.Scale(inner)), inside, centre.Add(from.Scale(outer)), centre.Add(to.Scale(outer)), outside)
		from = to
	}
}

func cornersFor(radius float64) int { return min(8+int(radius), 72) }

// turned rotates v by the angle of a unit vector.
func turned(v, by geom.Vec2) geom.Vec2 { return geom.V(v.X*by.X-v.Y*by.Y, v.X*by.Y+v.Y*by.X) }

func (m *mesh) outline(r geom.Rect, width float64, p paint) {
	in := r.Grow(-width)
	m.rect(geom.R(r.Min.X, r.Min.Y, r.Max.X, in.Min.Y), p)
	m.rect(geom.R(r.Min.X, in.Max.Y, r.Max.X, r.Max.Y), p)
	m.rect(geom.R(r.Min.X, in.Min.Y, in.Min.X, in.Max.Y), p)
	m.rect(geom.R(in.Max.X, in.Min.Y, r.Max.X, in.Max.Y), p)
}

func (m *mesh) line(from, to geom.Vec2, width float64, p paint) {
	out := to.Sub(from).Unit().Perp()
	side := out.Scale(width / 2)
	if out.X*out.Y != 0 { // a slanted edge fades out over a pixel
		side = out.Scale(max(width-1, 0) / 2)
		m.blend(from.Add(side), to.Add(side), p, from.Add(side).Add(out), to.Add(side).Add(out), paint{})
		m.blend(from.Sub(side), to.Sub(side), p, from.Sub(side).Sub(out), to.Sub(side).Sub(out), paint{})
	}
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

// disc has an edge that fades out over a pixel.
func (m *mesh) disc(centre geom.Vec2, radius float64, p paint) {
	corners, first := uint32(cornersFor(radius)), uint32(len(m.vertices))
	step, out := geom.V(1, 0).Rotate(2*math.Pi/float64(corners)), geom.V(1, 0)
	for i := range corners {
		m.vertex(centre.Add(out.Scale(max(radius-0.5, 0))), p)
		m.vertex(centre.Add(out.Scale(radius+0.5)), paint{})
		this, next := first+2*i, first+2*((i+1)%corners)
		m.indices = append(m.indices, first, this, next, this, this+1, next, next, this+1, next+1)
		out = turned(out, step)
	}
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
