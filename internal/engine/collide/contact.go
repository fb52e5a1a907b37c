package collide

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Contact is a surface of B that a child of A touches, or nearly does.
type Contact struct {
	Normal       geom.Vec2 // from B to A; zero for a sensor
	Separation   float64
	A, B         SubShape
	PartA, PartB *shape.Part
	OneWay       bool

	// Marginal marks a contact that holds only if it held a moment ago (hysteresis): one that
	// has opened a little on a curve, or one that is inside a one-way platform.
	Marginal bool

	general  bool    // two normals of one surface may differ by rounding
	distance float64 // squared, between the children's centres
}

func (m *childPair) contact(normal geom.Vec2, gap float64) Contact {
	return Contact{
		Normal: normal, Separation: gap, A: m.a.SubShape, B: m.b.SubShape, PartA: m.a.Part, PartB: m.b.Part,
		OneWay: m.blocks != 0, general: m.general(), distance: m.offset.Dot(m.offset),
	}
}

// merge appends c, unless it is the same surface as one from first on. Then
// the deeper stands for both, or else the nearer; so a floor of many tiles is one contact.
func merge(dst []Contact, first int, c *Contact) []Contact {
	for i := first; i < len(dst); i++ {
		old := &dst[i]
		if (old.Normal == c.Normal || c.general && shape.Parallel(old.Normal, c.Normal)) && old.A.SameSurface(&c.A) && old.B.SameSurface(&c.B) && !old.onOtherTile(c) {
			if c.better(old) {
				*old = *c
			}
			return dst
		}
	}
	return append(dst, *c)
}

// onOtherTile reports whether two contacts name different tiles, of which either has events of its own.
func (c *Contact) onOtherTile(other *Contact) bool {
	return (c.PartA.OwnEvents || other.PartA.OwnEvents) && c.A != other.A || (c.PartB.OwnEvents || other.PartB.OwnEvents) && c.B != other.B
}

func (c *Contact) leadsOut() bool { return c.Separation < -exact.Touch && !c.OneWay }

func (c *Contact) better(other *Contact) bool {
	switch {
	case c.Marginal != other.Marginal:
		return other.Marginal
	case c.Separation < other.Separation-exact.Noise || c.Separation > other.Separation+exact.Noise:
		return c.Separation < other.Separation
	case c.OneWay != other.OneWay:
		return other.OneWay
	}
	return c.distance < other.distance
}
