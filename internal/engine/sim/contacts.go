package sim

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/solver"
)

// contact is a plane that keeps a pair apart for this tick. Until the bodies
// have moved, its Separation is measured at their starting places.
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
	workers := w.share(pairWork*len(w.pairs), (*measurePairs)(w))
	for i := 1; i < len(workers); i++ {
		for batch := range slices.Chunk(workers[i].contacts, measureBatch) {
			w.contacts = append(w.contacts, batch...)
			w.admitContacts(len(w.contacts) - len(batch))
		}
	}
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
	r.TangentSpeed, r.Friction, r.NormalImpulse, r.TangentImpulse = c.belt, c.friction, c.NormalImpulse, c.TangentImpulse
	if c.Separation > 0 {
		r.Target = -c.Separation / w.dt
	}
	if c.closing = w.vel[p.b].Sub(w.vel[p.a]).Dot(c.Normal); c.closing > 0 && !w.thrust {
		c.speed = c.closing
	}
}

// describe fills a zero touch with what the narrowphase found.
func (w *World) describe(t *Touch, p *pair, found *collide.Contact) {
	t.Other, t.Normal, t.Separation = w.Bodies[p.other].ID, found.Normal, found.Separation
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
	if p.nodeA == solver.Static || p.nodeB == solver.Static {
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
