package sim

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/solver"
)

// tick is the scratch of one tick.
type tick struct {
	moverAt  []int32 // by slot: 0 for a body that the tick does not visit, its mover, or why it has none
	order    []int32 // the movers that the broadphase knew of, in the order of ids
	summoned []Slot  // joints and mounts refer to them

	// By mover. A mover's velocity and move are those of its root, relative to its frame.
	movers             []mover
	vel, move, invMass []geom.Vec2
	bounds             []geom.Rect // of the unusual ones: in the world, swept over the tick
	ties               []tie       // only if tied

	tied      bool // some frame, joint or mount exists
	linking   bool // some mover is, or was, Linked
	anyAsleep bool // some mover is
	anyTiled  bool // some pair has tiles
	thrust    bool // the game has changed some kinematic body's velocity
	zones     zones
	blows     []blow
	bonds     []bond

	tracker     broad.Tracker[Slot]
	found       []broad.Pair
	nearStatics []broad.Pair // a body on the roster and a static one
	candidates  []candidate
	sorted      []candidate
	starts      []int32
	woken       []Slot
	pairs       []pair

	workers   []worker
	wanting   pairFlags        // the pairs whose contacts are being found
	_         parallel.Padding // the first worker appends to what follows while the others read what is above
	contacts  []contact
	solver    solver.Solver
	backstops []int32  // rows
	grounds   []ground // by heap

	motion     motion
	riders     riders
	claimed    []bool
	keptBefore int // how many of kept are from earlier pairs
	kept       []Touch
	begun      []Event
	brief      []Event
	islands    []int32
	counts     Counts
	reserves   reserves
}

// Counts is the size of the last tick's work.
type Counts struct {
	Awake, Pairs, Contacts int
}

// Counts returns the size of the last tick's work.
func (w *World) Counts() Counts { return w.counts }

// mover is a body on the roster that is not a loner. The first stands for the
// world and every static body in it. The unusual ones follow in the order of
// ids, then the common ones likewise, then those that were enlisted late.
type mover struct {
	id      ID
	slot    Slot
	root    int32 // the mover that it is fixed to, or itself
	fellow  int32 // the next mover with the same root
	frame   int32 // of a root: the root that carries it
	pairs   int32 // the first of those that it owns, plus one
	resumed int32 // how many of its touches go on; or far more, if that is not all that there is to record
	flags   moverFlags
	escape  int32 // its index among those that have outgrown their bounds, plus one
	rank    rank
	round   uint8 // the last round of the position solve that changed its move
}

type moverFlags uint16

const (
	free    moverFlags = 1 << iota // a root that is dynamic
	awake                          // and is not asleep, so that the solver moves it
	host                           // it carries a frame
	linked                         // see Linked
	held                           // a contact or a joint pushed it
	slides                         // it owns a pair with something that it cannot move
	boards                         // it owns a pair with a dynamic tilemap
	nudged                         // see Nudged
	touched                        // it owned touches at the start of the tick
	wasLinked
	falls       // gravity is all that acts on it
	crowded     // it is in a large island
	wasCoasting // it was coasting at the start of the tick
	bent        // its path has turns
	bare        // it is one shape, with the usual options
)

// rank decides who owns a pair: the higher, or else the younger. The owner is
// the one that gives way, so a sleeper keeps its own contacts with the things
// that do not sleep with it.
type rank uint8

const (
	staticRank rank = iota
	kinematicRank
	shipRank
	tilesRank
	plainRank
)

func (b *Body) rank() rank {
	switch {
	case b.Kind != Dynamic:
		return kinematicRank
	case b.options.framed:
		return shipRank
	case b.tiled():
		return tilesRank
	}
	return plainRank
}

func (w *World) body(m int32) *Body { return &w.Bodies[w.movers[m].slot] }

// moverOf returns the mover of a body that has one, or the world if it is static.
func (w *World) moverOf(b *Body) int32 {
	if b.Kind == Static {
		return 0
	}
	return w.moverAt[b.slot]
}

// resetMovers leaves only the first, and room for the whole roster, so that none moves in memory during the tick.
func (w *World) resetMovers() {
	n := w.mostMovers()
	w.movers, w.bounds = resized(w.movers, n), append(w.bounds[:0], nowhere())
	if w.vel, w.move, w.invMass = resized(w.vel, n), resized(w.move, n), resized(w.invMass, n); w.tied {
		w.ties = resized(w.ties, n)
	}
	w.setMovers(1)
}

func (w *World) setMovers(n int) {
	w.movers, w.vel, w.move, w.invMass = w.movers[:n], w.vel[:n], w.move[:n], w.invMass[:n]
	if w.tied {
		w.ties = w.ties[:n]
	}
}

// mostMovers returns how many movers there could be by the end of the tick.
func (w *World) mostMovers() int { return len(w.roster.slots) + 1 }

// byMover returns s with an element for each mover, and room for all that there could be.
func byMover[T any](w *World, s []T) []T { return resized(s, w.mostMovers())[:len(w.movers)] }

// nowhere returns the bounds of a mover that has no shape.
func nowhere() geom.Rect {
	return geom.R(math.MaxFloat64, math.MaxFloat64, -math.MaxFloat64, -math.MaxFloat64)
}

// above returns the root that carries a mover, or 0.
func (w *World) above(m int32) int32 { return w.movers[w.movers[m].root].frame }

// total returns a mover's velocity or move in the world.
func (w *World) total(v []geom.Vec2, m int32) geom.Vec2 {
	root := w.movers[m].root
	sum := v[root]
	for at := w.movers[root].frame; at != 0; at = w.movers[at].frame {
		sum = sum.Add(v[at])
	}
	return sum
}

// link relates two movers. Each moves by the sum of a chain of frames. What
// the chains share cancels, so nothing inside a ship can tell that it is moving.
type link struct {
	a, b         int32
	common       int32 // the innermost root that carries both, or is one and carries the other
	freeA, freeB int32 // the first dynamic root in each chain below common, or 0
	nodeA, nodeB int32 // the same, if awake: what the solver may move
	plain        bool  // nothing but the nodes moves the two apart
}

// relate fills in a link whose two movers are set.
func (w *World) relate(l *link) {
	if w.tied {
		l.common = w.commonFrame(l.a, l.b)
	}
	var onlyA, onlyB bool
	l.freeA, l.nodeA, onlyA = w.below(l.a, l.common)
	l.freeB, l.nodeB, onlyB = w.below(l.b, l.common)
	l.plain = onlyA && onlyB
}

func (w *World) commonFrame(a, b int32) int32 {
	for x := w.movers[a].root; x != 0; x = w.movers[x].frame {
		for y := w.movers[b].root; y != 0; y = w.movers[y].frame {
			if x == y {
				return x
			}
		}
	}
	return 0
}

func (w *World) below(m, common int32) (root, node int32, only bool) {
	first := w.movers[m].root
	for at := first; at != common; at = w.movers[at].frame {
		if mv := &w.movers[at]; mv.flags&awake != 0 {
			return at, at, at == first && mv.frame == common
		} else if mv.flags&free != 0 {
			return at, solver.Static, false
		}
	}
	return 0, solver.Static, first == common
}

// bias returns the part of a's motion relative to b that the solver cannot change.
func (w *World) bias(v []geom.Vec2, l *link) geom.Vec2 {
	if l.plain {
		return geom.Vec2{}
	}
	return w.carried(v, l)
}

func (w *World) carried(v []geom.Vec2, l *link) geom.Vec2 {
	return w.beyond(v, l.a, l.common, l.nodeA).Sub(w.beyond(v, l.b, l.common, l.nodeB))
}

func (w *World) beyond(v []geom.Vec2, m, common, node int32) (sum geom.Vec2) {
	for at := w.movers[m].root; at != common; at = w.movers[at].frame {
		if at != node {
			sum = sum.Add(v[at])
		}
	}
	return sum
}

// relative returns a's velocity or move relative to b's.
func (w *World) relative(v []geom.Vec2, l *link) geom.Vec2 {
	return v[l.nodeA].Sub(v[l.nodeB]).Add(w.bias(v, l))
}

// addRow makes a row that pushes a along normal. Swapping its ends and turning
// the normal round changes neither a target nor an impulse.
func (w *World) addRow(l *link, normal geom.Vec2, anchor uint8, from source) int32 {
	if l.nodeA == solver.Static {
		return w.solver.Add(l.nodeB, solver.Static, normal.Neg(), anchor, int32(from))
	}
	return w.solver.Add(l.nodeA, l.nodeB, normal, anchor, int32(from))
}

// normalOf returns the normal that addRow was given for a row.
func (l *link) normalOf(r *solver.Row) geom.Vec2 {
	if l.nodeA == solver.Static {
		return r.Normal.Neg()
	}
	return r.Normal
}

// source is what a row stands for: a contact by its index, a backstop, or a bond.
type source int32

const backstopSource source = -1

func (w *World) sourceOf(row int32) source { return source(w.solver.Rows[row].Source) }

func bondSource(index int) source { return source(-2 - index) }

func (s source) bond() int { return int(-2 - s) }

// resized returns s with n elements, whatever they hold.
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4) // with room, so that a count that wavers soon stops allocating
	}
	return s[:n]
}
