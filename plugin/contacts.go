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

// Contact is a surface that a body touches, or a sensor overlap that it is part of.
type Contact struct {
	Own, Other Piece
	Point      geom.Vec2               // in the world
	Normal     geom.Vec2               // the way that the other pushes this body; zero for a sensor
	Depth      float64                 // of the overlap, in px; 0 in a plain touch
	Vel        geom.Vec2               // of the other's surface in the world, a conveyor's run included
	Material   components.MaterialData // of the other's surface
	OneWay     bool
}

// IsSensor reports whether c is an overlap in which either piece is a sensor.
func (c Contact) IsSensor() bool { return c.Own.Sensor || c.Other.Sensor }

// Contacts appends what a body touched at the end of the last tick, asleep or
// not, in order of the other body's id. It is a query: see [Filter].
func (p *Physics) Contacts(dst []Contact, entity donburi.Entity) []Contact {
	w, first := p.world.Store, len(dst)
	b := p.world.Body(entity)
	query.Contacts(w, b, func(other *body.Body, t *body.CachedContact, mine bool) {
		own, theirs, normal := t.Mine, t.Theirs, t.Normal
		if !mine {
			own, theirs, normal = theirs, own, geom.Vec2{}.Sub(normal)
		}
		material, surfaceVel := other.Surface(theirs)
		dst = append(dst, Contact{
			Own: pieceOf(b.Key, b.ID, own), Other: pieceOf(other.Key, other.ID, theirs),
			Point: query.ContactPoint(b, other, &own, &theirs, normal), Normal: normal, Depth: max(0-t.Separation, 0),
			Vel: w.WorldVel(other).Add(surfaceVel), Material: components.MaterialData(material), OneWay: t.OneWay,
		})
	})
	slices.SortStableFunc(dst[first:], func(a, b Contact) int { return cmp.Compare(a.Other.ID, b.Other.ID) })
	return dst
}
