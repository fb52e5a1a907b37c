package engines

import (
	"github.com/solarlune/resolv"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/scenes"
)

// resolver is resolv, in pixels. It finds overlaps and has no solver, so this
// adds the least that a game would: step out of an overlap, and exchange an
// impulse. That is enough for a swarm, and not for a pile.
type resolver struct {
	origin geom.Vec2 // of the space, which has no cells at negative coordinates
	bodies []resolvBody
}

type resolvBody struct {
	shape       *resolv.ConvexPolygon
	vel         geom.Vec2
	inverseMass float64
	restitution float64
	onIntersect func(resolv.IntersectionSet) bool
}

func newResolv(scene scenes.Scene) *resolver {
	const cellSize = 32
	bounds := scene.Bounds().Grow(1)
	size := bounds.Size().Scale(scenes.PixelsPerMetre)
	space := resolv.NewSpace(int(size.X), int(size.Y), cellSize, cellSize)
	r := &resolver{origin: bounds.Min, bodies: make([]resolvBody, len(scene.Bodies))}
	for i, b := range scene.Bodies {
		pos, size := b.Pos.Sub(r.origin).Scale(scenes.PixelsPerMetre), b.Half.Scale(2*scenes.PixelsPerMetre)
		body := &r.bodies[i]
		body.shape = resolv.NewRectangle(pos.X, pos.Y, size.X, size.Y)
		body.vel, body.restitution, body.onIntersect = b.Vel.Scale(scenes.PixelsPerMetre), b.Restitution, body.bounce
		if b.Dynamic() {
			body.inverseMass = 1 / b.Mass
		}
		body.shape.SetData(body)
		space.Add(body.shape)
	}
	return r
}

func (r *resolver) tick() {
	for i := range r.bodies {
		if b := &r.bodies[i]; b.inverseMass > 0 {
			b.shape.MoveVec(resolv.Vector(b.vel.Scale(dt)))
			b.shape.IntersectionTest(resolv.IntersectionTestSettings{
				TestAgainst: b.shape.SelectTouchingCells(0), OnIntersect: b.onIntersect,
			})
		}
	}
}

func (b *resolvBody) bounce(set resolv.IntersectionSet) (goOn bool) {
	other, normal := set.OtherShape.Data().(*resolvBody), geom.Vec2(set.MTV).Unit()
	b.shape.MoveVec(set.MTV)
	if closing := other.vel.Sub(b.vel).Dot(normal); closing > 0 {
		impulse := normal.Scale((1 + b.restitution) * closing / (b.inverseMass + other.inverseMass))
		b.vel = b.vel.Add(impulse.Scale(b.inverseMass))
		other.vel = other.vel.Sub(impulse.Scale(other.inverseMass))
	}
	return true
}

func (r *resolver) motion(i int) Motion {
	const scale = 1.0 / scenes.PixelsPerMetre
	b := &r.bodies[i]
	return motion(geom.Vec2(b.shape.Position()).Scale(scale).Add(r.origin), b.vel.Scale(scale))
}
