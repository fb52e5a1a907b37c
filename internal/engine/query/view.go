package query

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/shape"
)

// view is the axes in which a search is made: those of a present body, from its origin, or else the world's.
// Seen from a turned ship, its tiles and all that is upright in it are exactly so.
type view struct{ from *body.Body }

// place returns where a body's origin is in the view, and its rotation there.
func (v view) place(store *body.Store, b *body.Body) (geom.Vec2, shape.Rot) {
	switch v.from {
	case nil:
		return b.Pos, store.Rot(b)
	case b:
		return geom.Vec2{}, shape.Rot{}
	}
	stance := store.Stance(v.from)
	pos, angle := store.PlaceOn(b, v.from.ID, &stance)
	return pos, shape.RotOf(angle)
}

// boundsInWorld returns bounds that hold a box of the view.
func (v view) boundsInWorld(store *body.Store, box geom.Rect) geom.Rect {
	if v.from == nil {
		return box
	}
	return store.Rot(v.from).Bounds(box).Add(v.from.Pos)
}

func (v view) wayInWorld(store *body.Store, way geom.Vec2) geom.Vec2 {
	if v.from == nil {
		return way
	}
	return store.Rot(v.from).Apply(way)
}

func (v view) pointInWorld(store *body.Store, point geom.Vec2) geom.Vec2 {
	if v.from == nil {
		return point
	}
	return v.from.Pos.Add(store.Rot(v.from).Apply(point))
}

// bounds returns those of a body in the view. With a view other than the world's, it must have an angle.
func (v view) bounds(store *body.Store, b *body.Body) geom.Rect {
	if v.from == nil {
		return store.Bounds(b)
	}
	origin, rot := v.place(store, b)
	return b.Compound.BoundsAt(rot).Add(origin)
}
