package family

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ballast/ballast/internal/storage/snapshot"
	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/internal/storage/undo"
)

// link is a child's value in a snapshot. Its fields are part of the format.
type link struct {
	Parent         uint64 // 0 for an orphan
	Rank           uint32 // among its siblings that have ids
	X, Y, Rotation float64
	ScaleX, ScaleY float64
}

// linkColumn is an output, so that a server with no use for hierarchies has the same checksums as its players.
func linkColumn() *snapshot.Codec[link] {
	codec := snapshot.Records(snapshot.Reserved+"Parent", snapshot.Fields[link]())
	codec.Output = true
	return codec
}

// noLinksColumn tells a snapshot that has no links from one of the first release, which did not save them.
func noLinksColumn() *snapshot.Codec[bool] {
	codec := snapshot.Records(snapshot.Reserved+"NoParents", snapshot.Fields[bool]())
	codec.Output = true
	return codec
}

// InUse reports whether the world had ever had a link at the last scan.
func (t *Tree) InUse() bool { return t.linked }

// Now returns the epoch at which the tree is as the world is.
func (t *Tree) Now() undo.Epoch {
	t.Scan()
	return t.now
}

// Write puts in a snapshot the links between entities with ids, as they were at an epoch.
// If there were none, it says so only if they were linkable: some had a Transform.
func (t *Tree) Write(s *snapshot.Snapshot, epoch undo.Epoch, ids map[donburi.Entity]uint64, linkable bool) {
	past := map[donburi.Entity]*node{}
	for i := range t.nodes {
		past[t.nodes[i].entity] = &t.nodes[i]
	}
	later := map[donburi.Entity]bool{} // those that have changed since, and so were there
	for i := t.journal.Len() - 1; i >= 0 && t.journal.At(i).epoch > epoch; i-- {
		was := &t.journal.At(i).was
		past[was.entity], later[was.entity] = was, true
	}
	var children []*node
	for entity := range ids {
		n := past[entity]
		if n != nil && n.parent != donburi.Null && (ids[n.parent] != 0 || !t.world.Valid(n.parent) && !later[n.parent]) {
			children = append(children, n)
		}
	}
	if none := len(children) == 0; none && (linkable || t.loadedLinks) {
		noLinksColumn().Write(s, 0, &none)
	}
	slices.SortFunc(children, func(a, b *node) int { return cmp.Compare(a.order, b.order) })
	column, siblings := linkColumn(), map[uint64]uint32{}
	for _, n := range children {
		parent, at := ids[n.parent], &n.local
		column.Write(s, ids[n.entity], &link{parent, siblings[parent], at.LocalPosition.X, at.LocalPosition.Y, at.LocalRotation, at.LocalScale.X, at.LocalScale.Y})
		if parent != 0 {
			siblings[parent]++
		}
	}
}

// Links is a snapshot's hierarchies, by the ids of the children. It is nil if the snapshot says nothing of them.
type Links map[uint64]*link

// Read takes the links out of a snapshot. Check must follow.
func Read(s *snapshot.Snapshot) (Links, error) {
	links, none := Links{}, false
	err := cmp.Or(noLinksColumn().Read(s, func(uint64) *bool { return &none }), linkColumn().Read(s, func(id uint64) *link {
		links[id] = new(link)
		return links[id]
	}))
	if len(links) == 0 && !none {
		return nil, err
	}
	return links, err
}

// Check returns why the links do not make trees of the entities with the given ids, which are in order, or nil.
func (links Links) Check(ids []uint64) error {
	walk, children := map[uint64]uint64{}, 0 // by id: the one from which it was first reached
	for _, start := range ids {
		l := links[start]
		if l == nil {
			continue
		}
		children++
		if _, found := slices.BinarySearch(ids, l.Parent); !found && l.Parent != 0 {
			return fmt.Errorf("the parent of entity %d is %d, which is not there", start, l.Parent)
		}
		id := start
		for ; links[id] != nil && walk[id] == 0; id = links[id].Parent {
			walk[id] = start
		}
		if walk[id] == start {
			return fmt.Errorf("entity %d is its own ancestor", id)
		}
	}
	if children != len(links) {
		return fmt.Errorf("%s has a value for an entity that is not there", linkColumn().Name)
	}
	return nil
}

// Load links the entities with ids as a snapshot says, and forgets the past. The ids are in order. A link to a parent with no id stays,
// unless the snapshot gives another, and all do if it says nothing of links. If shadowed, the Transforms have been loaded already.
func (t *Tree) Load(links Links, ids []uint64, entities map[uint64]donburi.Entity, shadowed bool) {
	t.Scan() // for what callbacks have linked
	var children []uint64
	for _, id := range ids {
		entity := entities[id]
		switch {
		case !t.world.Valid(entity):
		case links[id] != nil:
			children = append(children, id)
		case t.linked || shadowed:
			if n := t.node(entity); !t.world.Valid(n.parent) || links != nil && t.hasID(n.parent) {
				n.parent = donburi.Null
				store.Unlink(t.world.Entry(entity))
			}
		}
	}
	slices.SortStableFunc(children, func(a, b uint64) int { return cmp.Compare(links[a].Rank, links[b].Rank) })
	for _, id := range children {
		entry, l := t.world.Entry(entities[id]), links[id]
		t.orders++
		n := t.node(entities[id])
		n.parent, n.order = cmp.Or(entities[l.Parent], unknown), t.orders
		if !shadowed || !entry.HasComponent(transform.Transform) {
			store.Add(entry, transform.Transform)
			transform.Transform.SetValue(entry, transform.TransformData{
				LocalPosition: dmath.Vec2{X: l.X, Y: l.Y}, LocalRotation: l.Rotation, LocalScale: dmath.Vec2{X: l.ScaleX, Y: l.ScaleY},
			})
		}
	}
	t.writeLinks()
	t.journal.DropOldest(t.journal.Len())
	clear(t.births)
	for i := range t.nodes {
		t.nodes[i].logged = 0
	}
	t.now, t.restore.active, t.loadedLinks = 0, false, links != nil
}
