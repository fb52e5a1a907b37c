package sim

import (
	"sync"
	"sync/atomic"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/broad"
)

type treeIndex uint8

const (
	staticTree treeIndex = iota
	sleeperTree
	moverTree // for queries alone, so it is brought up to date only when one is made
	trees
)

// index finds bodies by place. It is rebuilt.
type index struct {
	trees [trees]broad.Tree

	// Queries may run side by side, and the first refreshes the tree of movers.
	stale     atomic.Bool
	refresh   sync.Mutex
	refreshed uint64 // the tick of the last refresh
	regrafted int    // where on the roster regrafting goes on
}

func (w *World) unindex(slot Slot) {
	if e := &w.Extras[slot]; e.leaf != 0 {
		w.index.trees[e.tree].Remove(e.leaf)
		e.leaf = 0
	}
}

func (w *World) indexStill(slot Slot, tree treeIndex, bounds geom.Rect) {
	w.unindex(slot)
	e := &w.Extras[slot]
	e.tree, e.leaf = tree, w.index.trees[tree].Insert(bounds, w.Bodies[slot].Layers().Member, int32(slot))
}

// indexMover keeps a fresh tree of movers fresh, so that queries can alternate with changes.
func (w *World) indexMover(slot Slot) {
	if !w.index.stale.Load() {
		w.indexStill(slot, moverTree, w.Bodies[slot].Bounds())
	} else if w.Extras[slot].tree != moverTree {
		w.unindex(slot)
	}
}

// regraftTicks is how many ticks pass before every mover has been put beside
// its new neighbours. In between, branches just stretch.
const regraftTicks = 64

// searchable returns the trees, with every present body in one of them.
func (w *World) searchable() *[trees]broad.Tree {
	ix := &w.index
	if ix.stale.Load() {
		ix.refresh.Lock()
		defer ix.refresh.Unlock()
		if ix.stale.Load() {
			w.refreshMovers()
			ix.stale.Store(false)
		}
	}
	return &ix.trees
}

func (w *World) refreshMovers() {
	ix, tree, slots := &w.index, &w.index.trees[moverTree], w.Roster()
	missing := false
	for _, slot := range slots {
		if b, e := &w.Bodies[slot], &w.Extras[slot]; e.leaf == 0 {
			missing = true
		} else if e.tree == moverTree {
			tree.Move(e.leaf, b.Bounds(), b.Layers().Member)
		}
	}
	tree.Refit()
	elapsed := int(min(max(w.Tick, ix.refreshed)-min(w.Tick, ix.refreshed), regraftTicks))
	for range (len(slots)*elapsed + regraftTicks - 1) / regraftTicks {
		ix.regrafted = (ix.regrafted + 1) % len(slots)
		if e := &w.Extras[slots[ix.regrafted]]; e.leaf != 0 && e.tree == moverTree {
			tree.Reinsert(e.leaf)
		}
	}
	ix.refreshed = w.Tick
	if !missing {
		return
	}
	for _, slot := range slots {
		if b := &w.Bodies[slot]; w.Extras[slot].leaf == 0 && b.Present() && b.shaped() {
			w.indexStill(slot, moverTree, b.Bounds())
		}
	}
}
