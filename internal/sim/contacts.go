package sim

import (
	"math"

	"github.com/ballast/ballast/geom"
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
	struck                bool  // it was not there at the start
	bounces               bool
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
	w.contacts, w.sources, w.backstops = w.contacts[:0], w.sources[:0], w.backstops[:0]
	w.solver.Reset(len(w.movers))
	w.findContacts(solid)
}

// TileContacts finds where bodies touch tilemaps at the start of the tick.
func (w *World) TileContacts() {
	if w.anyTiled {
		w.findContacts(solid | tiled)
	}
}

func (w *World) findContacts(which pairFlags) {
	w.wanting = which
	if w.Crew.Shares(pairWork*len(w.pairs)) == 1 {
		for i := range w.pairs {
			// Each is finished at once, while it is in the cache.
			first := len(w.contacts)
			if w.contacts = w.workers[0].measure(w.contacts, int32(i)); len(w.contacts) > first {
				w.admitContacts(first)
			}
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
		if w.attach(int32(i)); !w.thrust { // or velocities have yet to change
			w.aimStart(&w.contacts[i])
		}
	}
}

type measurePairs World

func (w *measurePairs) Do(share, of int) {
	k := &w.workers[share]
	k.contacts = k.contacts[:0]
	from, to := crew.Split(len(w.pairs), share, of)
	for i := from; i < to; i++ {
		k.contacts = k.measure(k.contacts, int32(i))
	}
}

// measure appends a pair's contacts, each with its impulse from the last tick.
func (k *worker) measure(dst []contact, index int32) []contact {
	w, p := k.w, &k.w.pairs[index]
	if p.flags&(solid|tiled) != w.wanting {
		return dst
	}
	found := k.touching(p, geom.Vec2{})
	for i := range found {
		f, a := &found[i], w.body(p.a)
		if f.OneWay && a.Flags&Dropping != 0 {
			continue
		}
		dst = w.withContact(dst, index, f)
		c := &dst[len(dst)-1]
		switch old := find(w.Touches(a), &c.Touch); {
		case f.Frail && (old == nil || !sustains(old, f)):
			dst = dst[:len(dst)-1]
		case old != nil:
			c.Impulse, c.Grip = old.Impulse, old.Grip
		}
	}
	return dst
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
	c.pair, c.belt = pairIndex, belt.Dot(found.Normal.Perp())
	c.friction, c.restitution = materialA.Friction, materialA.Restitution
	if materialA != materialB {
		c.friction, c.restitution = math.Sqrt(c.friction*materialB.Friction), max(c.restitution, materialB.Restitution)
	}
	return dst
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
