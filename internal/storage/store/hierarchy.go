package store

import (
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
)

// features/transform links a child to its parent, and a parent to its children, by *Entry in two
// components that it does not export. The entry of a removed entity turns valid again when its slot is reused.
//
// nobody is the parent of an orphan: an entry that is never valid, and has the default Transform for
// WorldPosition to read. Nothing writes to it.
var parentLink, childLinks, nobody = findLinks()

var hasParentOffset = offsetOf[bool](reflect.TypeFor[transform.TransformData](), "hasParent")

// findLinks sees which components a parent and a child gain in a world of their own.
func findLinks() (toParent, toChildren donburi.IComponentType, invalid *donburi.Entry) {
	world := donburi.NewWorld()
	entities := world.CreateMany(2, transform.Transform)
	parent, child := world.Entry(entities[0]), world.Entry(entities[1])
	transform.AppendChild(parent, child, false)
	toParent, toChildren = child.Archetype().ComponentTypes()[1], parent.Archetype().ComponentTypes()[1]
	if offsetOf[*donburi.Entry](toParent.Typ(), "Parent")+offsetOf[[]*donburi.Entry](toChildren.Typ(), "Children") != 0 {
		panic(unknownVersion)
	}
	return toParent, toChildren, world.Entry(entities[0].IncVersion())
}

// Parents returns the column of a table's links to parents, which may be stale.
func (v View) Parents(table int) Column[*donburi.Entry] {
	return columnOf[*donburi.Entry](v, table, parentLink)
}

// Children returns the column of a table's links to children, which may be stale.
func (v View) Children(table int) Column[[]*donburi.Entry] {
	return columnOf[[]*donburi.Entry](v, table, childLinks)
}

// Children returns an entity's links to its children, which may be stale, and whether it has ever had any.
func Children(entry *donburi.Entry) ([]*donburi.Entry, bool) { return transform.GetChildren(entry) }

// Parent returns what an entity's link to its parent names, which may be stale, or else Null.
func Parent(entry *donburi.Entry) donburi.Entity {
	if !entry.HasComponent(parentLink) {
		return donburi.Null
	}
	return (*donburi.Get[*donburi.Entry](entry, parentLink)).Entity()
}

// Link makes an entity the last child of a parent, whose list must lack it. With nil it is an orphan,
// as if its parent had been removed. Both get a Transform if they have none.
func Link(child, parent *donburi.Entry) {
	if parent == nil {
		parent = nobody
	} else {
		ensure(parent, transform.Transform)
		ensure(parent, childLinks)
		children := donburi.Get[[]*donburi.Entry](parent, childLinks)
		*children = append(*children, child)
	}
	ensure(child, transform.Transform)
	ensure(child, parentLink)
	*donburi.Get[*donburi.Entry](child, parentLink) = parent
	*hasParent(transform.Transform.Get(child)) = true
}

// Unlink leaves an entity with no parent. It does not take it off that one's list.
func Unlink(child *donburi.Entry) {
	if child.HasComponent(parentLink) {
		ensure(child, transform.Transform)
		Remove(child, parentLink)
	}
	if child.HasComponent(transform.Transform) {
		*hasParent(transform.Transform.Get(child)) = false
	}
}

func hasParent(t *transform.TransformData) *bool {
	return (*bool)(unsafe.Add(unsafe.Pointer(t), hasParentOffset))
}

func ensure(entry *donburi.Entry, t donburi.IComponentType) {
	if !entry.HasComponent(t) {
		Add(entry, t)
	}
}
