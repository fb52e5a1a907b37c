package sim

import (
	"math/bits"
	"slices"
	"sort"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Touch is a contact or a sensor overlap that held at the end of the last tick.
// One of the two bodies owns it. All of it is saved.
type Touch struct {
	Other                         ID
	Normal                        geom.Vec2 // from the other body to the owner; zero for a sensor
	Separation                    float64
	NormalImpulse, TangentImpulse float64 // the solver's first guess for the next tick
	Mine, Theirs                  collide.SubShape
	Loaded                        bool // it pushed during the tick
	OneWay                        bool
}

// Sensor reports whether t is an overlap with a sensor.
func (t *Touch) Sensor() bool { return t.Normal.IsZero() }

// continues reports whether t and other are one contact at two moments.
func (t *Touch) continues(other *Touch) bool {
	return t.Other == other.Other && t.Mine.SameSurface(&other.Mine) && t.Theirs.SameSurface(&other.Theirs) &&
		(t.Normal.Dot(other.Normal) > exact.SameNormal || t.Normal == other.Normal)
}

// Touches returns the contacts that a body owns, in the order of the other's id.
func (w *World) Touches(b *Body) []Touch {
	if !b.is(hasTouches) {
		return nil
	}
	s := w.trails[b.slot].touches
	return w.touches.all[s.start : s.start+s.count]
}

func (w *World) setTouches(b *Body, touches []Touch) {
	w.touches.resize(&w.trails[b.slot].touches, int32(len(touches)))
	b.mark(hasTouches, len(touches) > 0)
	copy(w.Touches(b), touches)
}

// span is a body's stretch of the pool. Its room is the next power of two.
type span struct{ start, count int32 }

// touchPool keeps all touches in one slice, so that a body's first contact allocates nothing.
type touchPool struct {
	all  []Touch
	free [32]int32 // for each size, the first free stretch plus one; its Other leads to the next
}

func sizeClass(count int32) int { return bits.Len32(uint32(count - 1)) }

// resize makes room for count touches. The old ones may be lost.
func (p *touchPool) resize(s *span, count int32) {
	if had, want := sizeClass(s.count), sizeClass(count); had != want {
		if s.count > 0 {
			p.all[s.start].Other, p.free[had] = ID(p.free[had]), s.start+1
		}
		s.start = 0
		if count > 0 {
			s.start = p.take(want)
		}
	}
	s.count = count
}

func (p *touchPool) take(class int) int32 {
	if start := p.free[class] - 1; start >= 0 {
		p.free[class] = int32(p.all[start].Other)
		return start
	}
	start := len(p.all)
	p.all = slices.Grow(p.all, 1<<class)[:start+1<<class]
	return int32(start)
}

// firstWith returns where, among a body's touches, to start looking for those with another.
func firstWith(touches []Touch, other ID) int {
	const few = 8
	if len(touches) <= few {
		return 0
	}
	return sort.Search(len(touches), func(i int) bool { return touches[i].Other >= other })
}

// find returns the index of the touch that t goes on from, or -1.
func find(touches []Touch, t *Touch) int {
	for i := firstWith(touches, t.Other); i < len(touches) && touches[i].Other <= t.Other; i++ {
		if touches[i].continues(t) {
			return i
		}
	}
	return -1
}
