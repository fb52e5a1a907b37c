package field

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/step"
)

// core, in px, is the distance from an attractor's centre within which its pull fades, so that a body can come to rest there.
const core = 1

// toAttractor returns the way in the world from a body's centre of mass to another's attractor.
func toAttractor(t *body.Table, b, source *body.Body) geom.Vec2 {
	return source.Pos.Sub(b.Pos).Add(t.Rot(source).Apply(source.Options().Attractor.Center)).Sub(t.Center(b))
}

// attract adds to a pull what a source's attractor does to a body, at a distance d within its radius:
//
//	g = Gravity·min(1, Falloff/d)²
func attract(pull *step.Pull, t *body.Table, b, source *body.Body) (within bool) {
	a, way := &source.Options().Attractor, toAttractor(t, b, source)
	distance, gravity := way.Len(), a.Gravity
	if !source.Attracts() || distance > a.Radius {
		return false
	}
	if a.Falloff > 0 && distance > a.Falloff {
		share := a.Falloff / distance
		gravity = float64(gravity * share * share)
	}
	pull.Gravity, pull.Replaces = pull.Gravity.Add(way.Scale(gravity/max(distance, core))), pull.Replaces || !a.Adds
	return true
}

// WakeAttracted wakes the sleepers over which the last tick moved an attractor. A fluid is a sensor, which wakes them as any shape does.
func (f *Fields) WakeAttracted() {
	store := f.s.Store
	f.near = f.near[:0]
	for _, slot := range store.Fields {
		if source := &store.Bodies[slot]; source.Attracts() && source.Movable() {
			f.findAttracted(source)
		}
	}
	for _, slot := range f.near {
		store.Wake(slot)
	}
}

func (f *Fields) findAttracted(source *body.Body) {
	store, a := f.s.Store, &source.Options().Attractor
	turn := store.Rotation(source).Delta
	moved := store.Last[source.Slot].Delta.Len() + float64(min(math.Abs(turn), 2)*a.Center.Len())
	if moved == 0 {
		return
	}
	consider := func(b *body.Body) {
		if !b.Asleep() || !b.Present() || toAttractor(&store.Table, b, source).Len() > a.Radius+moved {
			return
		}
		ship := movingFrameOf(&store.Table, b)
		if feels(store, b, ship, source) && (ship == nil || movesAboard(&store.Table, source, ship)) {
			f.near = append(f.near, b.Slot)
		}
	}
	store.Index.Trees[body.SleeperTree].Query(body.AttractorBounds(&store.Table, source).Grow(moved), math.MaxUint64, func(slot int32) { consider(&store.Bodies[slot]) })
	if f.s.HasLinks { // linked sleepers are in no tree
		for _, slot := range store.AwakeSet() {
			consider(&store.Bodies[slot])
		}
	}
}

// movesAboard reports whether a body that is aboard a ship moves within it.
func movesAboard(t *body.Table, b, ship *body.Body) bool {
	for ; b != ship && t.MountOf(b) != nil; b = t.MountOf(b) {
		if !b.Vel.IsZero() || b.Has(body.HasSpin) && t.Rotation(b).Spin != 0 {
			return true
		}
	}
	return b != ship && b != t.Base(ship) && !b.Asleep()
}
