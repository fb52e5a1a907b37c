package body

import (
	"math/bits"
	"slices"
	"sort"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
)

// CachedContact is a contact or a sensor overlap that held at the end of the last
// tick. One of the two bodies owns it. All of it is saved.
type CachedContact struct {
	Other                         ID
	Normal                        geom.Vec2 // from the other body to the owner; zero for a sensor
	Separation                    float64   // negative for an overlap
	NormalImpulse, TangentImpulse float64   // for the warm start
	Mine, Theirs                  collide.SubShape
	Pushed                        bool // it had a normal impulse during the tick
	OneWay                        bool
	Features
	ExtraImpulses
	OwnEvents OwnEvents
}

// OwnEvents says which sides of a contact are tiles that are each a surface of their own.
type OwnEvents struct{ Mine, Theirs bool }

// Features is what the general solver remembers of a contact's geometry. It is zero for most contacts of upright bodies.
type Features struct {
	Points uint8     // of its manifold, if it had one
	Soft   bool      // it was in a wide island, which took substeps
	IDs    [2]uint16 // of the points
}

// ExtraImpulses is the rest of the general solver's warm start. NormalImpulse is the sum over both points.
type ExtraImpulses struct {
	SecondImpulse, RollingImpulse float32
	Means                         [2]float32 // see rigid.WarmPoint
	Age                           uint8      // see rigid.Warm
}

// IsGeneral reports whether c has anything that format 1 has no field for.
func (c *CachedContact) IsGeneral() bool {
	return c.Features != Features{} || c.ExtraImpulses != ExtraImpulses{}
}

// Sensor reports whether c is an overlap with a sensor.
func (c *CachedContact) Sensor() bool { return c.Normal.IsZero() }

// Matches reports whether c and other are one contact at two moments.
func (c *CachedContact) Matches(other *CachedContact) bool {
	return c.Other == other.Other && (c.Normal.Dot(other.Normal) > exact.SameNormal || c.Normal == other.Normal) && c.SameShapes(other)
}

// SameShapes reports whether c and other, of one pair of bodies, are between the same two surfaces.
func (c *CachedContact) SameShapes(other *CachedContact) bool {
	return c.Mine.SameSurface(&other.Mine) && c.Theirs.SameSurface(&other.Theirs) &&
		c.OwnEvents == other.OwnEvents && (!c.OwnEvents.Mine || c.Mine == other.Mine) && (!c.OwnEvents.Theirs || c.Theirs == other.Theirs)
}

// Contacts returns the cached contacts that a body owns, in the order of the other's id.
func (s *Store) Contacts(b *Body) []CachedContact {
	if !b.Is(OwnsContacts) {
		return nil
	}
	span := s.Last[b.Slot].Contacts
	return s.ContactCache.All[span.Start : span.Start+span.Count]
}

// SetContacts replaces them with a copy of a list.
func (s *Store) SetContacts(b *Body, list []CachedContact) {
	s.ContactCache.resize(&s.Last[b.Slot].Contacts, int32(len(list)))
	b.setMark(OwnsContacts, len(list) > 0)
	copy(s.Contacts(b), list)
}

// FirstWith returns where, in a body's list, to start looking for its contacts with another.
func FirstWith(list []CachedContact, other ID) int {
	const few = 8
	if len(list) <= few {
		return 0
	}
	return sort.Search(len(list), func(i int) bool { return list[i].Other >= other })
}

// FindMatch returns the index in a body's list of the first contact that matches c, or -1.
func FindMatch(list []CachedContact, c *CachedContact) int {
	for i := FirstWith(list, c.Other); i < len(list) && list[i].Other <= c.Other; i++ {
		if list[i].Matches(c) {
			return i
		}
	}
	return -1
}

// Span is a stretch of a slice.
type Span struct{ Start, Count int32 }

// ContactCache keeps all cached contacts in one slice, so that a body's first
// contact allocates nothing. Each body's span has room up to the next power of two.
type ContactCache struct {
	All  []CachedContact
	free [32]int32 // for each size, the start of the first free span plus one; its Other leads to the next
}

func sizeClass(count int32) int { return bits.Len32(uint32(count - 1)) }

// resize makes room for count contacts. The old ones may be lost.
func (c *ContactCache) resize(span *Span, count int32) {
	if had, want := sizeClass(span.Count), sizeClass(count); had != want {
		if span.Count > 0 {
			c.All[span.Start].Other, c.free[had] = ID(c.free[had]), span.Start+1
		}
		span.Start = 0
		if count > 0 {
			span.Start = c.take(want)
		}
	}
	span.Count = count
}

func (c *ContactCache) take(class int) int32 {
	if start := c.free[class] - 1; start >= 0 {
		c.free[class] = int32(c.All[start].Other)
		return start
	}
	start := len(c.All)
	c.All = slices.Grow(c.All, 1<<class)[:start+1<<class]
	return int32(start)
}
