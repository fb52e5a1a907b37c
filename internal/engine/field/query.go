package field

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/step"
)

// These answer between ticks, from where the bodies are. They only read, so they may run side by side.

// PullOn returns what attractors do to a present body, in the world's axes.
func PullOn(store *body.Store, b *body.Body) (pull step.Pull) {
	ship := movingFrameOf(&store.Table, b)
	for _, slot := range store.Fields {
		with := pull
		if source := &store.Bodies[slot]; source.Attracts() && attract(&with, &store.Table, b, source) && feels(store, b, ship, source) {
			pull = with
		}
	}
	return pull
}

// Submersion is how a body lies in the densest fluid that it is in.
type Submersion struct {
	Share  float64     // of its area that is in fluids as dense as that
	Fluid  shape.Fluid // whose Flow is the velocity in the world at the body's centre of mass
	Holder *body.Body  // nil if it is in none
	collide.SubShape
}

// SubmersionOf returns a present body's.
func SubmersionOf(store *body.Store, b *body.Body) Submersion {
	var room [8]placed
	holders, ship, bounds := room[:0], movingFrameOf(&store.Table, b), store.Bounds(b)
	for _, slot := range store.Fields {
		if source := &store.Bodies[slot]; source.HasFluids() && b.HasShape() && store.Bounds(source).Touches(bounds) && feels(store, b, ship, source) {
			holders = append(holders, placed{body: source, origin: source.Pos.Sub(b.Pos), rot: store.Rot(source)})
		}
	}
	if len(holders) == 0 {
		return Submersion{}
	}
	var best pool
	area := 0.0
	g := gauge{subject: placed{body: b, rot: store.Rot(b)}, holders: holders, down: geom.V(0, 1)}
	g.measure(func(p pool, w wetted) {
		if w.area < exact.Touch*exact.MinSize { // it only touches
			return
		}
		if p.Density > best.Density {
			area = 0
		}
		if area == 0 || p.outranks(best) {
			best.Fluid, best.owner, best.child.SubShape = p.Fluid, p.owner, p.child.SubShape
		}
		if p.Density == best.Density {
			area += w.area
		}
	})
	if area == 0 {
		return Submersion{}
	}
	holder := &store.Bodies[holders[best.owner].body.Slot]
	best.Flow = store.PointVel(holder, b.Pos.Add(store.Center(b))).Add(store.Rot(holder).Apply(best.Flow))
	share := area / displacingArea(b)
	if share > 1-sliver {
		share = 1
	}
	return Submersion{share, best.Fluid, holder, best.child.SubShape}
}

// displacingArea returns the area of the shapes that a gauge measures.
func displacingArea(b *body.Body) (area float64) {
	c := b.Compound
	if c == nil {
		primitive := b.Collider.Primitive()
		return primitive.Area()
	}
	byHull := floatsByHull(b)
	for i := range c.Parts {
		if part := &c.Parts[i]; part.Sensor == c.OnlySensors && (byHull || !part.Proxy) {
			area += part.Area()
		}
	}
	if byHull {
		return area
	}
	return area + c.TileArea
}
