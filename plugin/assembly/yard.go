package assembly

import (
	"errors"
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/save"
	"github.com/ballast/ballast/internal/engine/state"
	"github.com/ballast/ballast/internal/engine/tiles"
	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/plugin"
)

// Placement says where the tiles of a body, or some of them, are now.
type Placement struct {
	Entity donburi.Entity // that has them
	Turns  int            // how they were turned, in clockwise quarters from 0 to 3
	Shift  geom.Vec2      // and then moved
}

// Point returns where a point of the old body is on the new one. Each is from its body's Pos, in its axes.
func (p Placement) Point(old geom.Vec2) geom.Vec2 { return p.turned(old).Add(p.Shift) }

func (p Placement) turned(v geom.Vec2) geom.Vec2 { return tiles.QuarterTurns(p.Turns).Apply(v) }

func (p Placement) rect(old geom.Rect) geom.Rect {
	return tiles.QuarterTurns(p.Turns).Bounds(old).Add(p.Shift)
}

// yard is a world in which a call is at work. Creating an entity can move all bodies in memory, so it keeps none.
type yard struct {
	*state.World
	physics *plugin.Physics
}

func yardOf(physics *plugin.Physics) yard { return yard{save.Of(physics.ECS().World).World, physics} }

var (
	errGone      = errors.New("has been removed")
	errNoTilemap = errors.New("has no Tilemap")
	errDisabled  = errors.New("is disabled")
)

// tilemap returns an entity's, as the game left it.
func (y yard) tilemap(entity donburi.Entity) (tiles.Map, error) {
	if !y.Entities.Valid(entity) {
		return tiles.Map{}, errGone
	}
	entry := y.Entities.Entry(entity)
	if !entry.HasComponent(components.Tilemap) || components.Tilemap.Get(entry).Len() == 0 {
		return tiles.Map{}, errNoTilemap
	}
	return tiles.Map(components.Tilemap.GetValue(entry)), nil
}

// absence returns why an entity that has been read takes no part in the simulation, or nil.
func (y yard) absence(entity donburi.Entity) error {
	b := y.Body(entity)
	if fault := y.Store.Fault(b); fault.Reason != nil {
		return fmt.Errorf("is set aside for its %s: %w", fault.Component, fault.Reason)
	}
	return body.Unless(b.Present(), errDisabled)
}

// set gives an entity a component's value, and the component if it lacks it.
func set[T any](y yard, entity donburi.Entity, component *donburi.ComponentType[T], value T) {
	entry := y.Entities.Entry(entity)
	if !entry.HasComponent(component) {
		store.Add(entry, component)
	}
	component.SetValue(entry, value)
	y.MarkChanged(entity)
}

// get returns a component's value, or the zero value if the entity lacks it.
func get[T any](y yard, entity donburi.Entity, component *donburi.ComponentType[T]) (value T) {
	if entry := y.Entities.Entry(entity); entry.HasComponent(component) {
		return component.GetValue(entry)
	}
	return value
}

func (y yard) has(entity donburi.Entity, component donburi.IComponentType) bool {
	return y.Entities.Entry(entity).HasComponent(component)
}

func (y yard) strip(entity donburi.Entity, component donburi.IComponentType) {
	if y.has(entity, component) {
		store.Remove(y.Entities.Entry(entity), component)
		y.MarkChanged(entity)
	}
}

// where returns the entities whose value of a component passes a test, disabled ones too, in the order of creation.
func where[T any](y yard, component *donburi.ComponentType[T], test func(*T) bool) (found []donburi.Entity) {
	for _, table := range y.Tables() {
		for row, value := range store.ColumnOf(y.View, table.Index, component).Rows() {
			if test(value) {
				found = append(found, y.View.Entities(table.Index)[row])
			}
		}
	}
	return y.ByBirth(found)
}

func (y yard) mountedOn(carrier body.ID) []donburi.Entity {
	return where(y, components.Mount, func(id *components.ID) bool { return body.ID(*id) == carrier })
}

// writeBack copies a body's place and motion to its components.
func (y yard) writeBack(b *body.Body) {
	state.NewWriter(y.World, nil).WriteBody(b)
	y.MarkChanged(donburi.Entity(b.Key))
}

// rider is a passenger or a mount, with how it rides.
type rider struct {
	id, parent body.ID
	body.Riding
}

// riders returns all that some bodies carry, however indirectly, each after its parent. It leaves out those bodies themselves.
func (y yard) riders(of ...body.ID) (found []rider) {
	s, children := y.Store, map[body.ID][]body.Slot{}
	for slot := range s.Bodies {
		if b := &s.Bodies[slot]; b.Movable() && !slices.Contains(of, b.ID) {
			if parent := s.Parent(b); parent != nil {
				children[parent.ID] = append(children[parent.ID], b.Slot)
			}
		}
	}
	add := func(parent body.ID) {
		slices.SortFunc(children[parent], s.CompareIDs)
		for _, slot := range children[parent] {
			found = append(found, rider{s.Bodies[slot].ID, parent, s.Riding(&s.Bodies[slot], s.Find(parent))})
		}
	}
	for _, id := range of {
		add(id)
	}
	for i := 0; i < len(found); i++ {
		add(found[i].id)
	}
	return found
}

// seat puts riders on their parents, as those now stand and move.
func (y yard) seat(riders []rider) {
	for i := range riders {
		if b := y.Store.Find(riders[i].id); b.Present() {
			y.Editor.Ride(b, y.Store.Find(riders[i].parent), &riders[i].Riding)
			y.writeBack(b)
		}
	}
}
