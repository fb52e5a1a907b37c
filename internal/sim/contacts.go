package sim

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/branchless"
	"github.com/ballast/ballast/internal/collide"
	"github.com/ballast/ballast/internal/crew"
	"github.com/ballast/ballast/internal/exact"
	"github.com/ballast/ballast/internal/shape"
	"github.com/ballast/ballast/internal/solver"
)

// contact is a plane that keeps a pair apart for this tick. Until the bodies
// have moved, its Gap is measured at their starting places.
type contact struct {
	Touch
	friction, restitution float64
	belt                  float64 // how fast B's surface runs past A's, along Normal.Perp()
	speed                 float64 // at which the two were closing when it first pushed
	run                   float64 // how far they closed before they met
	closing               float64 // the same, at the start of the solve in hand
	pair, row             int32
	next                  int32 // the pair's next contact, plus one
	resumes               int32 // the touch in the pool that it goes on from, plus one, for as long as that is sure
	struck                bool  // it was not there at the start
	bounces               bool
	guessed               bool // resumes is yet to be checked
	state                 contactState
}

type contactState uint8

const (
	holding contactState = iota // the two touch, as far as is known
	grazed                      // they reached it, and have slid off its end
	lapsed                      // they are no longer against it, or never got there
)

// Who wins when two immovable things crush a body: the higher.
const (
	backstopAnchor uint8 = iota
	jointAnchor
	kinematicAnchor
	tilemapAnchor
	staticAnchor
	ownAnchor // a lock on an axis; and for velocities its own ship, which then takes the blow
)

func (w *World) anchorRank(p *pair) uint8 {
	switch b := &w.Bodies[p.other]; {
	case b.Kind == Static:
		return staticAnchor
	case b.tiled():
		return tilemapAnchor
	}
	return kinematicAnchor
}

// BodyContacts finds where colliders touch at the start of the tick.
func (w *World) BodyContacts() {
	w.contacts, w.backstops = w.contacts[:0], w.backstops[:0]
	w.solver.Reset(len(w.movers), w.mostMovers())
	w.findContacts(solid)
}

// TileContacts finds where bodies touch tilemaps at the start of the tick.
func (w *World) TileContacts() {
	if w.anyTiled {
		w.findContacts(solid | tiled)
	}
}

// measureBatch is about how many pairs go through each step together. Short loops
// let the processor wait for many misses at once, and a batch stays in the nearest cache.
const measureBatch = 64

func (w *World) findContacts(which pairFlags) {
	w.wanting = which
	if w.Crew.Shares(pairWork*len(w.pairs)) == 1 {
		for from := 0; from < len(w.pairs); from += measureBatch {
			first := len(w.contacts)
			w.contacts = w.workers[0].measure(w.contacts, from, from+measureBatch)
			w.admitContacts(first)
		}
		return
	}
	first := len(w.contacts)
	workers := w.share(pairWork*len(w.pairs), (*measurePairs)(w))
	for i := range workers {
		w.contacts = append(w.contacts, workers[i].contacts...)
	}
	w.admitContacts(first)
}

func (w *World) admitContacts(first int) {
	for i := first; i < len(w.contacts); i++ {
		c := &w.contacts[i]
		if p := &w.pairs[c.pair]; p.flags&usual != 0 && c.restitution == 0 {
			w.startUsual(c, p, int32(i))
		} else if w.attach(int32(i)); !w.thrust { // or velocities have yet to change
			w.aimStart(c)
		}
	}
}

// startUsual is attach and aimStart for most contacts of a pile, which have no anchor, bias or bounce.
func (w *World) startUsual(c *contact, p *pair, index int32) {
	c.row, c.next, p.contacts = w.solver.Add(p.a, p.b, c.Normal, 0, index), p.contacts, index+1
	r := &w.solver.Rows[c.row]
	r.Slip, r.Friction, r.Impulse, r.Grip = c.belt, c.friction, c.Impulse, c.Grip
	if c.Gap > 0 {
		r.Target = -c.Gap / w.dt
	}
	if c.closing = w.vel[p.b].Sub(w.vel[p.a]).Dot(c.Normal); c.closing > 0 && !w.thrust {
		c.speed = c.closing
	}
}

type measurePairs World

func (w *measurePairs) Do(share, of int) {
	k := &w.workers[share]
	from, to := crew.Split(len(w.pairs), share, of)
	for k.contacts = k.contacts[:0]; from < to; from += measureBatch {
		k.contacts = k.measure(k.contacts, from, min(from+measureBatch, to))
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
		halfA, radiusA := a.Collider.BareSize()
		halfB, radiusB := b.Collider.BareSize()
		gap := shape.RoundedSeparation(halfA.Add(halfB), radiusA+radiusB, a.Pos.Sub(b.Pos))
		touching, frail := collide.Classify(gap)
		if !touching {
			p.apart, p.gap = gap.Normal, gap.Dist
			continue
		}
		dst = append(dst, contact{})
		c := &dst[len(dst)-1]
		c.Other, c.Normal, c.Gap, c.pair = b.ID, gap.Normal, gap.Dist, int32(i)
		c.mix(&a.options.Material, &b.options.Material, b.options.SurfaceVel.Sub(a.options.SurfaceVel))
		// An owner's pairs come youngest first, and its touches oldest first.
		if s := w.trails[a.slot].touches; seen < s.count && !frail {
			c.resumes, c.guessed = s.start+s.count-seen, true
		} else if old := w.resume(c, a); frail && (old == nil || !sustains(old, &collide.Contact{Normal: gap.Normal, Gap: gap.Dist})) {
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
			c.Impulse, c.Grip = old.Impulse, old.Grip
			c.guessed = old.Other != c.Other || old.Normal != c.Normal || old.Mine != collide.Feature{} || old.Theirs != collide.Feature{}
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
		if old := k.w.resume(&dst[last], owner); f.Frail && (old == nil || !sustains(old, f)) {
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
	for i := firstWith(touches, c.Other); i < len(touches) && touches[i].Other <= c.Other; i++ {
		if old := &touches[i]; old.Other == c.Other && old.continues(&c.Touch) {
			c.Impulse, c.Grip, c.resumes = old.Impulse, old.Grip, w.trails[owner.slot].touches.start+int32(i)+1
			return old
		}
	}
	c.Impulse, c.Grip, c.resumes = 0, 0, 0
	return nil
}

// sustains reports whether a frail contact holds, given the touch that it would
// go on from. A flat one does not cling round a corner: the floor may go on.
func sustains(before *Touch, frail *collide.Contact) bool {
	flat := shape.IsAxis(before.Normal) || frail.PartA != nil && (frail.PartA.IsIncline(before.Normal.Neg()) || frail.PartB.IsIncline(before.Normal))
	return frail.Gap < -exact.Touch || !flat || before.Loaded && frail.Normal == before.Normal
}

// describe fills a zero touch with what the narrowphase found.
func (w *World) describe(t *Touch, p *pair, found *collide.Contact) {
	t.Other, t.Normal, t.Gap = w.Bodies[p.other].ID, found.Normal, found.Gap
	if p.flags&simple == 0 {
		t.Mine, t.Theirs, t.OneWay = found.A, found.B, found.OneWay
	}
}

// withContact appends a contact that does nothing until it is attached.
func (w *World) withContact(dst []contact, pairIndex int32, found *collide.Contact) []contact {
	p := &w.pairs[pairIndex]
	a, b := w.body(p.a).Options(), w.Bodies[p.other].Options()
	materialA, materialB, belt := &a.Material, &b.Material, b.SurfaceVel.Sub(a.SurfaceVel)
	if found.PartA != nil {
		if belt = belt.Add(found.PartB.SurfaceVel).Sub(found.PartA.SurfaceVel); found.PartA.OwnMaterial {
			materialA = &found.PartA.Material
		}
		if found.PartB.OwnMaterial {
			materialB = &found.PartB.Material
		}
	}
	dst = append(dst, contact{})
	c := &dst[len(dst)-1]
	w.describe(&c.Touch, p, found)
	c.pair = pairIndex
	c.mix(materialA, materialB, belt)
	return dst
}

// mix sets what a contact takes from its two surfaces, of which B's runs past A's at belt.
func (c *contact) mix(a, b *shape.Material, belt geom.Vec2) {
	c.friction, c.restitution, c.belt = a.Friction, a.Restitution, float64(belt.Y*c.Normal.X)-float64(belt.X*c.Normal.Y)
	if a != b {
		c.friction, c.restitution = math.Sqrt(a.Friction*b.Friction), max(a.Restitution, b.Restitution)
	}
}

// attach gives a contact its row.
func (w *World) attach(index int32) {
	c := &w.contacts[index]
	p := &w.pairs[c.pair]
	c.next, p.contacts = p.contacts, index+1
	if p.nodeA == solver.Anchor || p.nodeB == solver.Anchor {
		anchor := w.anchorRank(p)
		if p.common != 0 && p.common == w.movers[p.b].root {
			anchor = ownAnchor
		}
		c.row = w.addRow(&p.link, c.Normal, anchor, source(index))
		return
	}
	c.row = w.addRow(&p.link, c.Normal, 0, source(index))
	if w.movers[p.a].flags&w.movers[p.b].flags&bare == 0 {
		w.addBackstop(c, p.nodeA, p.nodeB, c.Normal)
		w.addBackstop(c, p.nodeB, p.nodeA, c.Normal.Neg())
	}
}

// addBackstop puts an unseen wall behind an unpushable body: a contact can stop
// it, but cannot drive it back. What it stands on is spared.
func (w *World) addBackstop(c *contact, node, other int32, push geom.Vec2) {
	if w.body(node).has(HasUnpushable) && !w.supports(node, push) {
		if !w.supports(other, push.Neg()) {
			c.friction = 0 // or it would be dragged along
		}
		row := w.addRow(&link{nodeA: node}, push.Neg(), backstopAnchor, backstopSource)
		w.backstops = append(w.backstops, row)
		w.aimBackstop(row, w.move)
	}
}

func (w *World) aimBackstop(row int32, v []geom.Vec2) {
	r := &w.solver.Rows[row]
	r.Target, r.Impulse = min(v[r.A].Dot(r.Normal), 0), 0
}

// supports reports whether a push along a normal holds a node up against its gravity.
func (w *World) supports(node int32, normal geom.Vec2) bool {
	const steepest = 0.5 // the cosine of 60 degrees
	return normal.Dot(w.gravity(node).Unit()) < -steepest
}
