package plugin

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/query"
)

// ContactPoint is a place where two pieces touch. All of it is in the world, at the end of
// the tick. The velocities include spin and a conveyor's run, so their difference is the scraping.
type ContactPoint struct {
	Pos    geom.Vec2
	Vel    geom.Vec2 // of the other's surface there; in an event, of B's
	OwnVel geom.Vec2 // of this body's; in an event, of A's
}

// Contact is a surface that a body touches, or a sensor overlap that it is part of.
type Contact struct {
	Own, Other Piece
	Point      geom.Vec2               // in the world
	Normal     geom.Vec2               // the way that the other pushes this body; zero for a sensor
	Depth      float64                 // of the overlap, in px; 0 in a plain touch
	Vel        geom.Vec2               // of the other's surface at Point, in the world, with its spin and a conveyor's run
	Material   components.MaterialData // of the other's surface
	OneWay     bool

	// Impulse is the load that it held along Normal over the last tick, in mass·px/s:
	// m·g·dt under a body at rest. For a blow, see [Event]. At any time scale it is that of a full tick.
	Impulse float64

	// The first PointCount of Points are the two ends of a flat contact, or the one point of any other. A sensor has none.
	Points     [2]ContactPoint
	PointCount int
}

// IsSensor reports whether c is an overlap in which either piece is a sensor.
func (c Contact) IsSensor() bool { return c.Own.Sensor || c.Other.Sensor }

// Contacts appends what a body touched at the end of the last tick, asleep or
// not, in order of the other body's id. It is a query: see [Filter].
func (p *Physics) Contacts(dst []Contact, entity donburi.Entity) []Contact {
	w, first := p.world.Store, len(dst)
	b := p.world.Body(entity)
	query.Contacts(w, b, func(other *body.Body, t *body.CachedContact, mine bool) {
		own, theirs, normal := t.Mine, t.Theirs, w.Axes(b).Apply(t.Normal)
		if !mine {
			own, theirs, normal = theirs, own, geom.Vec2{}.Sub(w.Axes(other).Apply(t.Normal))
		}
		var patch query.Patch
		m := query.Meeting{Store: w, A: b, B: other, SubA: &own, SubB: &theirs, Normal: normal}
		middle := m.Locate(&patch)
		material, run := other.Surface(theirs)
		dst = append(dst, Contact{
			Own: pieceOf(b.Key, b.ID, own), Other: pieceOf(other.Key, other.ID, theirs),
			Point: middle, Normal: normal, Depth: max(0-t.Separation, 0),
			Vel: w.PointVel(other, middle).Add(w.Rot(other).Apply(run)), Material: components.MaterialData(material), OneWay: t.OneWay,
			Impulse: t.NormalImpulse, Points: [2]ContactPoint{ContactPoint(patch.Points[0]), ContactPoint(patch.Points[1])}, PointCount: patch.Count,
		})
	})
	slices.SortStableFunc(dst[first:], func(a, b Contact) int { return cmp.Compare(a.Other.ID, b.Other.ID) })
	return dst
}
