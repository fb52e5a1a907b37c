package family

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/internal/storage/undo"
)

// restore is the scratch of one restore or load.
type restore struct {
	active   bool
	removed  map[donburi.Entity]bool
	returned map[donburi.Entity]donburi.Entity // by what each was
	refilled map[donburi.Entity]bool           // of those: an OnCreate callback has given it new children
	parents  map[donburi.Entity]donburi.Entity // of those that have changed, at the epoch
	needed   map[donburi.Entity]bool           // the parents of the links that are to be put back
	undone   []change                          // newest first
	children []donburi.Entity
}

// Begin starts a restore, which Rewind ends, or a load, which Load does.
func (t *Tree) Begin() {
	t.Scan()
	r := &t.restore
	if r.removed == nil {
		r.removed, r.refilled, r.needed = map[donburi.Entity]bool{}, map[donburi.Entity]bool{}, map[donburi.Entity]bool{}
		r.returned, r.parents = map[donburi.Entity]donburi.Entity{}, map[donburi.Entity]donburi.Entity{}
	}
	clear(r.removed)
	clear(r.returned)
	clear(r.refilled)
	clear(r.parents)
	t.ticking, r.active = false, true
}

// RemoveYounger removes the entities with no id that were created after an epoch, if a tick made and
// linked them or their parent has been removed since Begin. It reports whether there were any.
func (t *Tree) RemoveYounger(epoch undo.Epoch) bool {
	return t.removeIf(func(n *node) bool {
		born := t.birth(n.entity)
		return born.epoch > epoch && (born.inTick && n.tied || t.restore.removed[n.parent])
	})
}

// RemoveOrphans removes the entities with no id whose parent has been removed since Begin. It reports whether there were any.
func (t *Tree) RemoveOrphans() bool {
	return t.removeIf(func(n *node) bool { return t.restore.removed[n.parent] })
}

func (t *Tree) removeIf(doomed func(*node) bool) (removed bool) {
	for again := t.linked; again; removed = removed || again {
		again = false
		for i := range t.nodes {
			if n := &t.nodes[i]; (n.tied || n.parent != donburi.Null) && doomed(n) && t.world.Valid(n.entity) && !t.hasID(n.entity) {
				t.world.Remove(n.entity)
				again = true
			}
		}
	}
	return removed
}

// Returned notes that a removed entity has just been brought back as another.
func (t *Tree) Returned(entity, was donburi.Entity) {
	if t.linked && t.world.Valid(entity) {
		children, _ := store.Children(t.world.Entry(entity))
		t.restore.returned[was], t.restore.refilled[was] = entity, len(children) > 0
		*t.birth(entity) = birth{}
	}
}

// current returns what an entity is now.
func (t *Tree) current(entity donburi.Entity) donburi.Entity {
	return cmp.Or(t.restore.returned[entity], entity)
}

// Rewind returns the hierarchies to an epoch, once the entities with ids are as they were then. It calls
// revived for each other one that it brings back. If shadowed, the Transforms of the former have been restored already.
func (t *Tree) Rewind(to undo.Epoch, shadowed bool, revived func(entity donburi.Entity)) {
	r := &t.restore
	for t.journal.Len() > 0 && t.journal.Last().epoch > to {
		c := t.journal.Last()
		r.undone, r.parents[c.was.entity] = append(r.undone, *c), c.was.parent
		t.journal.DropNewest(1)
	}
	for t.reviveSome(to, revived) {
	}
	if t.dirty || len(r.undone) > 0 || len(r.returned) > 0 {
		t.Scan() // for what callbacks have linked
		for i := range r.undone {
			t.undo(&r.undone[i], to, shadowed)
		}
		t.rename()
		t.writeLinks()
	}
	clear(r.undone)
	r.undone, r.active = r.undone[:0], false
}

// reviveSome brings back the entities with no id whose parents or children are there, and reports whether it found any.
func (t *Tree) reviveSome(to undo.Epoch, revived func(entity donburi.Entity)) (found bool) {
	r := &t.restore
	clear(r.needed)
	for entity, parent := range r.parents {
		if t.world.Valid(t.current(entity)) {
			r.needed[parent] = true
		}
	}
	for i := range r.undone {
		c := &r.undone[i]
		entity, parent := c.remains.Entity, r.parents[c.was.entity]
		if entity == donburi.Null || t.current(entity) != entity || c.born.epoch > to && (c.born.inTick || r.removed[entity]) {
			continue
		}
		withParent := t.current(parent) != parent && !r.refilled[parent]
		alone := !c.lasting && (parent == donburi.Null || t.world.Valid(parent))
		if !withParent && !alone && !r.needed[entity] {
			continue
		}
		back := c.remains.Revive(t.world, nil)
		t.Returned(back, entity)
		r.returned[entity], *t.birth(back), found = back, c.born, true
		revived(back)
	}
	return found
}

func (t *Tree) undo(c *change, to undo.Epoch, shadowed bool) {
	entity := t.current(c.was.entity)
	if !t.world.Valid(entity) {
		if c.lasting && !t.world.Valid(t.current(c.was.parent)) {
			c.epoch = to // a restore that goes further back may yet bring its parent
			*t.journal.Push() = *c
		}
		return
	}
	n := t.node(entity)
	*n = c.was
	n.entity, n.logged = entity, 0
	if entry := t.world.Entry(entity); entry.HasComponent(transform.Transform) && (!shadowed || !t.hasID(entity)) {
		transform.Transform.SetValue(entry, n.local) // linking can change it, to keep the entity's place in the world
	}
	if n.parent == donburi.Null {
		store.Unlink(t.world.Entry(entity))
	}
}

// rename makes the nodes and the past refer to the entities that were brought back.
func (t *Tree) rename() {
	if len(t.restore.returned) == 0 {
		return
	}
	for i := range t.nodes {
		t.nodes[i].parent = t.current(t.nodes[i].parent)
	}
	for i := range t.journal.Len() {
		was := &t.journal.At(i).was
		was.entity, was.parent = t.current(was.entity), t.current(was.parent)
	}
}

// writeLinks replaces all of Donburi's links with the nodes'.
func (t *Tree) writeLinks() {
	t.findTables()
	children := t.restore.children[:0]
	for _, table := range t.tables {
		for _, list := range table.children.Rows() {
			*list = (*list)[:0]
		}
		for _, entity := range t.view.Entities(table.index) {
			if t.node(entity).parent != donburi.Null {
				children = append(children, entity)
			}
		}
	}
	slices.SortFunc(children, func(a, b donburi.Entity) int { return cmp.Compare(t.node(a).order, t.node(b).order) })
	for _, child := range children {
		var parent *donburi.Entry
		if entity := t.node(child).parent; t.world.Valid(entity) {
			parent = t.world.Entry(entity)
		}
		store.Link(t.world.Entry(child), parent)
	}
	t.restore.children, t.dirty = children, false
}
