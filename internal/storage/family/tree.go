// Package family follows the hierarchies of Donburi's features/transform through restores and loads.
//
// Donburi's links go stale when an entity is removed, so a Tree keeps its own, by donburi.Entity, and writes them
// back after each restore. Hierarchies also hold entities with no id, such as sprites, which no shadow follows.
// What a tick did to those is undone, since the tick will run again; what the game did between ticks stands.
package family

import (
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/internal/storage/undo"
)

// Tree is a copy of a world's hierarchies, with the way back to earlier ones.
type Tree struct {
	world donburi.World
	view  store.View
	hasID func(donburi.Entity) bool // or is due one

	now     undo.Epoch // of its changes; with zero it has no past
	ticking bool       // a tick has begun since the last save or restore
	journal undo.Ring[change]

	// By Entity.Id.
	nodes  []node
	births []birth

	tables []table // those with a Transform or a link
	known  int     // how many of Donburi's have been looked at
	linked bool    // one of them has links

	loadedLinks bool // the last load spoke of links, so snapshots do too, though it may have brought no Transform

	scans, orders uint64
	dirty         bool     // Donburi's links are not, or may not be, as the nodes'
	fresh         []change // scratch
	restore       restore
}

type table struct {
	index    int
	local    store.Column[transform.TransformData]
	parents  store.Column[*donburi.Entry]
	children store.Column[[]*donburi.Entry]
}

// node is an entity as it was last scanned.
type node struct {
	entity donburi.Entity
	parent donburi.Entity // Null for none; an orphan's is not valid
	order  uint64         // siblings are in this order
	local  transform.TransformData
	tied   bool       // a tick has linked it, directly or not, to an entity with an id
	logged undo.Epoch // of its last change in the journal

	// Scratch.
	claims          *donburi.Entry // as its parent
	claimed, listed uint64         // the last scans that found its link to a parent, and that one's back to it
}

// unknown is the parent of an entity that was an orphan when first seen. No entity has the index 0.
const unknown = donburi.Entity(1)

type birth struct {
	epoch  undo.Epoch
	inTick bool
}

// change is how an entity was before it was linked, unlinked or removed.
type change struct {
	epoch undo.Epoch
	was   node

	// For a removal.
	born    birth
	remains store.Remains // unless it has an id
	lasting bool          // it is undone only along with that of its parent, or of a child
}

// New returns the tree of a world. The caller must tell it of each creation and removal.
func New(world donburi.World, view store.View, hasID func(donburi.Entity) bool) *Tree {
	return &Tree{world: world, view: view, hasID: hasID}
}

// node returns a valid entity's node. It is good until the next call for another that has none yet.
func (t *Tree) node(entity donburi.Entity) *node {
	for len(t.nodes) <= int(entity.Id()) {
		t.nodes = append(t.nodes, node{})
	}
	n := &t.nodes[entity.Id()]
	if n.entity != entity {
		*n = node{entity: entity}
	}
	return n
}

func (t *Tree) birth(entity donburi.Entity) *birth {
	for len(t.births) <= int(entity.Id()) {
		t.births = append(t.births, birth{})
	}
	return &t.births[entity.Id()]
}

// Created notes a new entity.
func (t *Tree) Created(entity donburi.Entity) { *t.birth(entity) = birth{t.now, t.ticking} }

// BeginTick says that what changes from now until the next save would be replayed after a restore.
func (t *Tree) BeginTick() {
	if t.now != 0 && !t.ticking {
		t.Scan()
		t.ticking = true
	}
}

// Save ends an epoch, given the next.
func (t *Tree) Save(next undo.Epoch) {
	t.Scan()
	t.now, t.ticking = next, false
}

// Forget gives up the way back to anything before an epoch.
func (t *Tree) Forget(oldest undo.Epoch) {
	for t.journal.Len() > 0 && t.journal.At(0).epoch <= oldest {
		t.journal.DropOldest(1)
	}
}

func (t *Tree) findTables() {
	for ; t.known < t.view.Tables(); t.known++ {
		found := table{t.known, store.ColumnOf(t.view, t.known, transform.Transform), t.view.Parents(t.known), t.view.Children(t.known)}
		linked := found.parents.Exists() || found.children.Exists()
		if linked || found.local.Exists() {
			t.tables, t.linked = append(t.tables, found), t.linked || linked
		}
	}
}

// Scan brings the nodes up to date. A link counts only if both ends agree on it, which a stale one never does.
func (t *Tree) Scan() {
	t.findTables()
	t.scans++
	for _, table := range t.tables {
		entities := t.view.Entities(table.index)
		for row, parent := range table.parents.Rows() {
			n := t.node(entities[row])
			n.claims, n.claimed = *parent, t.scans
		}
	}
	for _, table := range t.tables {
		entities := t.view.Entities(table.index)
		for row, children := range table.children.Rows() {
			t.scanChildren(t.world.Entry(entities[row]), *children)
		}
	}
	for _, table := range t.tables {
		locals := table.local.Rows()
		for row, entity := range t.view.Entities(table.index) {
			n := t.node(entity)
			if n.listed != t.scans {
				t.scanUnlisted(n)
			}
			if locals != nil {
				n.local = *locals[row]
			}
		}
	}
	t.logFresh()
}

func (t *Tree) scanChildren(parent *donburi.Entry, children []*donburi.Entry) {
	var last uint64
	for _, child := range children {
		if int(child.Id()) >= len(t.nodes) {
			t.dirty = true
			continue
		}
		n := &t.nodes[child.Id()]
		if n.claimed != t.scans || n.claims != parent || n.listed == t.scans {
			t.dirty = true
			continue
		}
		// Donburi only ever appends, so one that is out of order has been linked anew.
		if n.parent != parent.Entity() || n.order < last {
			t.orders++
			t.relink(n, parent.Entity(), t.orders)
		}
		n.listed, last = t.scans, n.order
	}
}

// scanUnlisted is for an entity that is no one's child: a root or an orphan.
func (t *Tree) scanUnlisted(n *node) {
	if n.claimed != t.scans {
		if n.parent != donburi.Null {
			t.relink(n, donburi.Null, 0)
		}
		return
	}
	t.dirty = true
	if n.parent == donburi.Null || t.world.Valid(n.parent) {
		t.relink(n, unknown, 0)
	}
}

func (t *Tree) relink(n *node, parent donburi.Entity, order uint64) {
	t.fresh = append(t.fresh, change{epoch: t.now, was: *n})
	n.parent, n.order = parent, order
}

// logFresh puts in the journal those of a scan's changes that a restore should undo.
func (t *Tree) logFresh() {
	for _, c := range t.fresh {
		entity := c.was.entity
		parent := t.node(entity).parent
		replayed := t.ticking && (t.anchored(entity) || t.anchored(c.was.parent))
		if replayed && t.world.Valid(parent) {
			t.node(parent).tied = true
		}
		n := t.node(entity)
		n.tied = n.tied || replayed
		saved := t.identified(entity) && (t.identified(parent) || t.identified(c.was.parent))
		if (replayed || saved) && !t.restore.active && n.logged != t.now && !t.unsaved(entity) {
			*t.journal.Push(), n.logged = c, t.now
		}
	}
	t.fresh = t.fresh[:0]
}

// unsaved reports whether any restore would remove an entity, so that its past is of no use.
func (t *Tree) unsaved(entity donburi.Entity) bool {
	return t.now == 0 || *t.birth(entity) == birth{t.now, true}
}

func (t *Tree) identified(entity donburi.Entity) bool {
	return t.world.Valid(entity) && t.hasID(entity)
}

// anchored reports whether an entity or one of its ancestors has an id. Donburi allows cycles, so the walk has a limit.
func (t *Tree) anchored(entity donburi.Entity) bool {
	for left := len(t.nodes); left >= 0 && t.world.Valid(entity); left-- {
		if t.hasID(entity) {
			return true
		}
		entity = t.node(entity).parent
	}
	return false
}

// Removing notes an entity that is about to be removed from the world.
func (t *Tree) Removing(entity donburi.Entity) {
	if t.findTables(); !t.linked {
		return
	}
	if t.restore.active {
		t.restore.removed[entity] = true
	}
	entry := t.world.Entry(entity)
	children, isParent := store.Children(entry)
	was, parent := *t.node(entity), store.Parent(entry) // which it may have gained since the last scan
	if was.parent == donburi.Null && parent == donburi.Null && !isParent && !was.tied {
		return
	}
	t.dirty = true
	if t.unsaved(entity) {
		return
	}
	c := change{epoch: t.now, was: was, born: *t.birth(entity)}
	if !t.hasID(entity) {
		tied := was.tied || t.anchored(entity) || t.anchored(parent) ||
			slices.ContainsFunc(children, func(child *donburi.Entry) bool { return t.identified(child.Entity()) })
		c.remains, c.lasting = store.Keep(entry), !tied || !t.ticking && !t.restore.active
	}
	*t.journal.Push() = c
}
