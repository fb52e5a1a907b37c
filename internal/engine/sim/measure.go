package sim

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Measuring a pair finds its contacts, and the touches of the last tick that they go on from.
// It only reads, so workers share it.

type measurePairs World

func (w *measurePairs) Do(share, of int) {
	k := &w.workers[share]
	from, to := parallel.Split(len(w.pairs), share, of)
	for k.contacts = k.contacts[:0]; from < to; from += measureBatch {
		if share > 0 {
			k.contacts = k.measure(k.contacts, from, min(from+measureBatch, to))
			continue
		}
		// The first share's contacts come first, so it need not keep them for later.
		first := len(w.contacts)
		w.contacts = k.measure(w.contacts, from, min(from+measureBatch, to))
		(*World)(w).admitContacts(first)
	}
}

// ownerAt returns the first pair, from one on, that is the first of its owner's.
func (w *World) ownerAt(pair int) int {
	for pair < len(w.pairs) && w.pairs[pair].next != 0 {
		pair++
	}
	return min(pair, len(w.pairs))
}

// measure appends the contacts of the owners whose pairs begin in a stretch, each with its impulse from the last tick.
func (k *worker) measure(dst []contact, from, to int) []contact {
	w, first, seen := k.w, len(dst), int32(0)
	from, to = w.ownerAt(from), w.ownerAt(to)
	for i := from; i < to; i++ {
		p := &w.pairs[i]
		if seen *= int32(branchless.Count(p.next != 0)); p.flags&(solid|tiled) != w.wanting {
			continue
		}
		a, b := w.body(p.a), &w.Bodies[p.other]
		if p.flags&simple == 0 {
			dst = k.measureParts(dst, int32(i), a)
			continue
		}
		halfA, radiusA := a.Collider.PrimitiveSize()
		halfB, radiusB := b.Collider.PrimitiveSize()
		gap := shape.SeparateRounded(halfA.Add(halfB), radiusA+radiusB, a.Pos.Sub(b.Pos))
		touching, frail := collide.Classify(gap)
		if !touching {
			p.apart, p.gap = gap.Normal, gap.Dist
			continue
		}
		dst = append(dst, contact{})
		c := &dst[len(dst)-1]
		c.Other, c.Normal, c.Separation, c.pair = b.ID, gap.Normal, gap.Dist, int32(i)
		c.mix(&a.options.Material, &b.options.Material, b.options.SurfaceVel.Sub(a.options.SurfaceVel))
		// An owner's pairs come youngest first, and its touches oldest first.
		if s := w.trails[a.slot].touches; seen < s.count && !frail {
			c.resumes, c.guessed = s.start+s.count-seen, true
		} else if old := w.resume(c, a); frail && (old == nil || !sustains(old, &collide.Contact{Normal: gap.Normal, Separation: gap.Dist})) {
			dst = dst[:len(dst)-1]
			continue
		}
		seen++
	}
	w.checkGuesses(dst[first:])
	return dst
}

func (w *World) checkGuesses(contacts []contact) {
	touches := w.touches.all
	for i := range contacts {
		if c := &contacts[i]; c.guessed {
			old := &touches[c.resumes-1]
			c.NormalImpulse, c.TangentImpulse = old.NormalImpulse, old.TangentImpulse
			c.guessed = old.Other != c.Other || old.Normal != c.Normal || old.Mine != collide.SubShape{} || old.Theirs != collide.SubShape{}
		}
	}
	for i := range contacts {
		if c := &contacts[i]; c.guessed {
			w.resume(c, w.body(w.pairs[c.pair].a))
		}
	}
}

func (k *worker) measureParts(dst []contact, index int32, owner *Body) []contact {
	found, first := k.touching(&k.w.pairs[index], geom.Vec2{}), len(dst)
	for i := range found {
		f := &found[i]
		if f.OneWay && owner.Flags&Dropping != 0 {
			continue
		}
		dst = k.w.withContact(dst, index, f)
		last := len(dst) - 1
		if old := k.w.resume(&dst[last], owner); f.Marginal && (old == nil || !sustains(old, f)) {
			dst = dst[:last]
		}
		for j := first; j < len(dst)-1; j++ {
			if dst[j].resumes == dst[len(dst)-1].resumes {
				dst[len(dst)-1].resumes = 0 // only one can take its place
			}
		}
	}
	return dst
}

// resume gives a contact the impulses of the touch that it goes on from, and returns that, or nil.
func (w *World) resume(c *contact, owner *Body) *Touch {
	touches := w.Touches(owner)
	i := find(touches, &c.Touch)
	if i < 0 {
		c.NormalImpulse, c.TangentImpulse, c.resumes = 0, 0, 0
		return nil
	}
	old := &touches[i]
	c.NormalImpulse, c.TangentImpulse, c.resumes = old.NormalImpulse, old.TangentImpulse, w.trails[owner.slot].touches.start+int32(i)+1
	return old
}

// sustains reports whether a frail contact holds, given the touch that it would
// go on from. A flat one does not cling round a corner: the floor may go on.
func sustains(before *Touch, frail *collide.Contact) bool {
	flat := shape.IsAxis(before.Normal) || frail.PartA != nil && (frail.PartA.IsIncline(before.Normal.Neg()) || frail.PartB.IsIncline(before.Normal))
	return frail.Separation < -exact.Touch || !flat || before.Loaded && frail.Normal == before.Normal
}
