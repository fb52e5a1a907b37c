package store

import (
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/base/permute"
)

// View reads a world's storage in place. That costs about 5 ns an entity where
// a query with Get costs 32 to 160.
//
// Donburi keeps the entities that have one set of components in a table, with
// a column of pointers for each component. Tables are only ever added. Rows
// move, so a column is good only until an entity or a component is added or removed.
type View struct {
	world    donburi.World
	location uintptr // the offset of the field in which an Entry keeps its place
	entities uintptr // and of that in which a table lists its entities
}

// location has the layout of Donburi's own.
type location struct {
	table, row int
}

// NewView returns a view of a world. It panics if Donburi's storage is not laid out as this package expects.
func NewView(world donburi.World) View {
	storage := reflect.TypeOf(world.StorageAccessor().Components.Storage).Out(0).Elem()
	place, ok := reflect.TypeFor[donburi.Entry]().FieldByName("loc")
	entities, _ := reflect.TypeOf(world.Archetypes()).Elem().Elem().FieldByName("entities")
	isInt := func(i int, name string) bool {
		field := place.Type.Elem().Field(i)
		return field.Name == name && field.Type.Kind() == reflect.Int
	}
	if !ok || !isInt(0, "Archetype") || !isInt(1, "Component") || storage.Field(0).Type != reflect.TypeFor[[][]unsafe.Pointer]() ||
		entities.Type != reflect.TypeFor[[]donburi.Entity]() {
		panic(unknownVersion)
	}
	return View{world, place.Offset, entities.Offset}
}

// Tables returns the number of tables.
func (v View) Tables() int { return len(v.world.Archetypes()) }

// Has reports whether a table has a component.
func (v View) Has(table int, t donburi.IComponentType) bool {
	return v.world.Archetypes()[table].Layout().HasComponent(t)
}

// Entities returns a table's entities, by row.
func (v View) Entities(table int) []donburi.Entity { return v.world.Archetypes()[table].Entities() }

// Locate returns where a valid entity is. Like World.Entry, it is not for concurrent readers.
func (v View) Locate(entity donburi.Entity) (table, row int) {
	place := v.place(entity)
	return place.table, place.row
}

func (v View) place(entity donburi.Entity) *location {
	return *(**location)(unsafe.Add(unsafe.Pointer(v.world.Entry(entity)), v.location))
}

// Reorder moves each of a table's rows i to to[i]. Entries, and pointers to components, stay good.
//
// A query may be part of the way through the table's list of entities, so that is left as
// it is. The table takes over a spare list instead, and its old one is the next spare.
func (v View) Reorder(table int, to []int32, spare *[]donburi.Entity) {
	list := (*[]donburi.Entity)(unsafe.Add(unsafe.Pointer(v.world.Archetypes()[table]), v.entities))
	*spare = append((*spare)[:0], *list...)
	*list, *spare = *spare, *list
	entities := *list
	permute.Apply(entities, to)
	for row, entity := range entities {
		v.place(entity).row = row
	}
	for _, t := range v.world.Archetypes()[table].ComponentTypes() {
		tables := *(*[][]unsafe.Pointer)(unsafe.Pointer(v.world.StorageAccessor().Components.Storage(t)))
		permute.Apply(tables[table], to)
	}
}

// Column is one component of one table. The zero Column has no rows.
type Column[T any] struct {
	tables *[][]*T
	table  int
}

// ColumnOf returns a table's column, or the zero Column if it has no such component.
func ColumnOf[T any](v View, table int, t *donburi.ComponentType[T]) Column[T] {
	return columnOf[T](v, table, t)
}

func columnOf[T any](v View, table int, t donburi.IComponentType) Column[T] {
	if !v.Has(table, t) {
		return Column[T]{}
	}
	return Column[T]{(*[][]*T)(unsafe.Pointer(v.world.StorageAccessor().Components.Storage(t))), table}
}

// Exists reports whether the table has the component.
func (c Column[T]) Exists() bool { return c.tables != nil }

// Rows returns the column's values as they are now.
func (c Column[T]) Rows() []*T {
	if c.tables == nil {
		return nil
	}
	return (*c.tables)[c.table]
}

// Attachment returns a value of type T that belongs to the world but to no
// entity, so that no query sees it. The first call makes it.
func Attachment[T any](world donburi.World, t *donburi.ComponentType[T]) *T {
	storage := world.StorageAccessor().Components.Storage(t)
	if !storage.Contains(0, 0) {
		storage.PushComponent(t, 0)
	}
	return (*T)(storage.Component(0, 0))
}
