package body

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
)

type treeIndex uint8

// The trees of an Index.
const (
	StaticTree treeIndex = iota
	SleeperTree
	AwakeTree // for queries alone, so it is brought up to date only when one is made
	treeCount
)

// Index finds bodies by place. It is rebuilt.
type Index struct {
	Trees [treeCount]broad.Tree // whose items are slots
	store *Store

	// Queries may run side by side, and the first refreshes the awake tree.
	stale        atomic.Bool
	refreshing   sync.Mutex
	refreshedAt  uint64 // the tick
	lastInserted int    // where in the awake set reinserting goes on
}

// Invalidate says that the awake bodies may have moved.
func (ix *Index) Invalidate() { ix.stale.Store(true) }

// update puts a body in the tree where it belongs. A fresh awake tree stays fresh, so that queries can alternate with changes.
func (ix *Index) update(b *Body, moves bool) {
	switch cold := &ix.store.Cold[b.Slot]; {
	case !b.Present() || !b.HasShape():
		ix.remove(cold)
	case b.Kind == Static:
		ix.insert(b, StaticTree, ix.store.Bounds(b))
	case !moves:
		ix.insert(b, SleeperTree, ix.store.Bounds(b).Grow(exact.Margin))
	case !ix.stale.Load():
		ix.insert(b, AwakeTree, ix.awakeBox(b))
	case cold.tree != AwakeTree:
		ix.remove(cold)
	}
}

// awakeBox is where an awake body is filed. One that owns contacts is found from all that it has them with.
func (ix *Index) awakeBox(b *Body) geom.Rect {
	if ix.store.Last[b.Slot].Contacts.Count == 0 {
		return ix.store.Bounds(b)
	}
	s := ix.store
	box, contacts := s.Reached(b), s.Contacts(b)
	for i := range contacts {
		// A new one may have been hit on a path that the solver then changed.
		if c := &contacts[i]; c.Points > 0 && c.Age == 0 {
			if other := s.Find(c.Other); other.Present() {
				nearest := s.Bounds(other).Clamp(box.Center())
				box = box.Union(geom.Rect{Min: nearest, Max: nearest}.Grow(exact.Margin))
			}
		}
	}
	return box
}

// Reached returns a box round all that a body may have touched in the last tick. The general solver follows
// a contact only along its normal, so one that slid or spun off its surface lasts until the next.
func (s *Table) Reached(b *Body) geom.Rect {
	bounds, delta := s.Bounds(b), s.Last[b.Slot].Delta
	moved := max(math.Abs(delta.X), math.Abs(delta.Y))
	if b.Has(HasAngle) {
		size := bounds.Size()
		moved += float64(min(math.Abs(s.Poses[b.Slot].Delta), 2) * (size.X + size.Y))
	}
	return bounds.Grow(moved)
}

func (ix *Index) remove(cold *Cold) {
	if cold.leaf != 0 {
		ix.Trees[cold.tree].Remove(cold.leaf)
		cold.leaf = 0
	}
}

func (ix *Index) insert(b *Body, tree treeIndex, bounds geom.Rect) {
	cold := &ix.store.Cold[b.Slot]
	ix.remove(cold)
	cold.tree, cold.leaf = tree, ix.Trees[tree].Insert(bounds, b.Layers().Member, int32(b.Slot))
}

// Fresh returns the trees, with every present body in one of them.
func (ix *Index) Fresh() []broad.Tree {
	if ix.stale.Load() {
		ix.refreshing.Lock()
		defer ix.refreshing.Unlock()
		if ix.stale.Load() {
			ix.refresh()
			ix.stale.Store(false)
		}
	}
	return ix.Trees[:]
}

// reinsertTicks is how many ticks pass before every awake body has been put beside
// its new neighbours. In between, branches just stretch.
const reinsertTicks = 64

func (ix *Index) refresh() {
	s, tree := ix.store, &ix.Trees[AwakeTree]
	slots, missing := s.AwakeSet(), false
	for _, slot := range slots {
		if b, cold := &s.Bodies[slot], &s.Cold[slot]; cold.leaf == 0 {
			missing = true
		} else if cold.tree == AwakeTree {
			tree.Move(cold.leaf, ix.awakeBox(b), b.Layers().Member)
		}
	}
	tree.Refit()
	elapsed := int(min(max(s.Tick, ix.refreshedAt)-min(s.Tick, ix.refreshedAt), reinsertTicks))
	for range (len(slots)*elapsed + reinsertTicks - 1) / reinsertTicks {
		ix.lastInserted = (ix.lastInserted + 1) % len(slots)
		if cold := &s.Cold[slots[ix.lastInserted]]; cold.leaf != 0 && cold.tree == AwakeTree {
			tree.Reinsert(cold.leaf)
		}
	}
	ix.refreshedAt = s.Tick
	for i := 0; missing && i < len(slots); i++ {
		if b := &s.Bodies[slots[i]]; s.Cold[b.Slot].leaf == 0 && b.Present() && b.HasShape() {
			ix.insert(b, AwakeTree, ix.awakeBox(b))
		}
	}
}
