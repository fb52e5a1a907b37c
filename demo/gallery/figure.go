package gallery

import (
	"math"
	"slices"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// A figure is one part of a collider, made ready to draw. It is in the body's axes.
type figure struct {
	shape     components.ColliderData
	outline   []geom.Vec2 // clockwise, with round corners cut into short sides
	mitres    []geom.Vec2 // how each corner moves as the sides move out by 1
	triangles []uint32
	thickness float64 // twice its area over its perimeter, which a bevel must stay well within
}

// figures keeps the figures of each collider. Colliders are values, so equal ones share an entry.
type figures map[components.ColliderData][]figure

func (f figures) of(collider components.ColliderData) []figure {
	if _, ok := f[collider]; !ok {
		for _, part := range collider.Parts() {
			f[collider] = append(f[collider], figureOf(part))
		}
	}
	return f[collider]
}

func figureOf(part components.ColliderData) figure {
	f := figure{shape: part, outline: rounded(part.Outline(), part.Radius())}
	var area, perimeter float64
	for i, corner := range f.outline {
		before, after := neighbours(f.outline, i)
		in, out := outward(before, corner), outward(corner, after)
		f.mitres = append(f.mitres, in.Add(out).Scale(1/max(1+in.Dot(out), 0.25)))
		area, perimeter = area+corner.Cross(after)/2, perimeter+after.Sub(corner).Len()
	}
	f.triangles, f.thickness = triangulate(f.outline), 2*area/perimeter
	return f
}

func neighbours[T any](ring []T, i int) (before, after T) {
	return ring[(i+len(ring)-1)%len(ring)], ring[(i+1)%len(ring)]
}

// outward returns the normal of a side of a clockwise outline.
func outward(from, to geom.Vec2) geom.Vec2 { return to.Sub(from).Unit().Perp().Neg() }

// rounded returns the outline of all that is within a radius of a convex one.
func rounded(corners []geom.Vec2, radius float64) (outline []geom.Vec2) {
	if radius == 0 {
		return corners
	}
	for i, corner := range corners {
		first, sweep, ends := geom.V(1, 0), 2*math.Pi, 0.0
		if before, after := neighbours(corners, i); len(corners) > 1 {
			first = outward(before, corner)
			last := outward(corner, after)
			sweep, ends = math.Abs(math.Atan2(first.Cross(last), first.Dot(last))), 1
		}
		steps := math.Ceil(float64(cornersFor(2*radius)) * sweep / (2 * math.Pi))
		for step := range int(steps + ends) {
			outline = append(outline, corner.Add(first.Rotate(sweep*float64(step)/steps).Scale(radius)))
		}
	}
	return outline
}

// triangulate cuts ears off a clockwise outline until there is none left.
func triangulate(outline []geom.Vec2) (triangles []uint32) {
	left := make([]uint32, len(outline))
	for i := range left {
		left[i] = uint32(i)
	}
	for i, misses := 0, 0; len(left) > 2 && misses < len(left); i = (i + 1) % len(left) {
		before, after := neighbours(left, i)
		a, b, c := outline[before], outline[left[i]], outline[after]
		inside := func(other uint32) bool {
			p := outline[other]
			return p != a && p != b && p != c && b.Sub(a).Cross(p.Sub(a)) >= 0 && c.Sub(b).Cross(p.Sub(b)) >= 0 && a.Sub(c).Cross(p.Sub(c)) >= 0
		}
		if b.Sub(a).Cross(c.Sub(b)) < 0 || slices.ContainsFunc(left, inside) {
			misses++
			continue
		}
		triangles, misses = append(triangles, before, left[i], after), 0
		left = slices.Delete(left, i, i+1)
	}
	return triangles
}

// A pen draws in a body's axes.
type pen struct {
	mesh   *mesh
	origin geom.Vec2 // on the screen
	axis   geom.Vec2 // the body's x, of length 1
	zoom   float64
}

func (g *Gallery) penFor(cam camera, body plugin.Body) pen {
	return pen{&g.mesh, cam.toScreen(body.Pos), geom.V(1, 0).Rotate(body.Angle), cam.zoom}
}

func (p pen) at(local geom.Vec2) geom.Vec2 { return p.origin.Add(turned(local, p.axis).Scale(p.zoom)) }

// corner returns a corner of a figure whose sides have moved out by some pixels of the screen.
func (p pen) corner(f *figure, i int, out float64) geom.Vec2 {
	return p.at(f.outline[i].Add(f.mitres[i].Scale(out / p.zoom)))
}

func (p pen) line(from, to geom.Vec2, width float64, tint paint) {
	p.mesh.line(p.at(from), p.at(to), width*p.zoom, tint)
}

// fill paints a figure, half a pixel short of its outline.
func (p pen) fill(f *figure, tint paint) {
	first := uint32(len(p.mesh.vertices))
	for i := range f.outline {
		p.mesh.vertex(p.corner(f, i, -0.5), tint)
	}
	for _, i := range f.triangles {
		p.mesh.indices = append(p.mesh.indices, first+i)
	}
}

// band paints a strip along the side that starts at a corner, between two distances out from it.
func (p pen) band(f *figure, i int, inner, outer float64, inside, outside paint) {
	next := (i + 1) % len(f.outline)
	p.mesh.blend(p.corner(f, i, inner), p.corner(f, next, inner), inside, p.corner(f, i, outer), p.corner(f, next, outer), outside)
}

// normal returns the way that the side from a corner looks, on the screen.
func (p pen) normal(f *figure, i int) geom.Vec2 {
	return turned(outward(f.outline[i], f.outline[(i+1)%len(f.outline)]), p.axis)
}

// bevel paints a figure whose sides catch the light from the top left as it turns.
func (p pen) bevel(f *figure, width float64, shade ramp) {
	p.fill(f, shade.mid)
	width = min(width, f.thickness*p.zoom/2)
	for i := range f.outline {
		light := p.normal(f, i).Dot(geom.V(-0.6, -0.8))
		edge := shade.at(min(max(1.5*light, -1), 1))
		p.band(f, i, -width-0.5, -0.5, edge.mix(shade.mid, 0.3), edge)
		p.band(f, i, -0.5, 0.5, edge, paint{})
	}
}
