package worldgen

import (
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// Kind says how a body moves.
type Kind int

// The kinds of body.
const (
	Static Kind = iota
	Kinematic
	Dynamic
)

// Body describes an entity. A zero Collider or Tilemap is left out.
type Body struct {
	Kind     Kind
	Pos, Vel geom.Vec2
	Collider components.ColliderData
	Tilemap  components.TilemapData
	Settings []Setting
}

// With returns b with more settings.
func (b Body) With(settings ...Setting) Body {
	b.Settings = slices.Concat(b.Settings, settings)
	return b
}

// Has reports whether b has a setting of a component.
func (b Body) Has(component donburi.IComponentType) bool {
	return slices.ContainsFunc(b.Settings, func(s Setting) bool { return s.Type == component })
}

// Bounds returns the bounds of b's shapes in the world.
func (b Body) Bounds() geom.Rect {
	if b.Angle() == 0 {
		return b.Collider.Bounds().Union(b.Tilemap.Bounds()).Add(b.Pos)
	}
	bounds := geom.Rect{Min: b.Pos, Max: b.Pos}
	for _, piece := range b.Pieces(b.Pos) {
		bounds = bounds.Union(piece.Bounds())
	}
	return bounds
}

// Spawn creates b in a world. It makes no garbage, which would scatter a benchmark's components in memory.
func (b Body) Spawn(world donburi.World) *donburi.Entry {
	types := append(make([]donburi.IComponentType, 0, 16), components.Pos)
	if b.Collider != (components.ColliderData{}) {
		types = append(types, components.Collider)
	}
	if b.Tilemap.Len() > 0 {
		types = append(types, components.Tilemap)
	}
	if b.Kind != Static {
		types = append(types, components.Vel)
	}
	if b.Kind == Kinematic {
		types = append(types, components.Kinematic)
	}
	for _, setting := range b.Settings {
		types = append(types, setting.Type)
	}
	entry := components.Create(world, types...)
	setIfPresent(entry, components.Pos, b.Pos)
	setIfPresent(entry, components.Collider, b.Collider)
	setIfPresent(entry, components.Tilemap, b.Tilemap)
	setIfPresent(entry, components.Vel, b.Vel)
	for _, setting := range b.Settings {
		setting.write(entry, BySetValue)
	}
	return entry
}

func setIfPresent[T any](entry *donburi.Entry, component *donburi.ComponentType[T], value T) {
	if entry.HasComponent(component) {
		component.SetValue(entry, value)
	}
}

// Scene describes a world. Its first body gets the id 1, and so on.
type Scene struct {
	Config plugin.Config
	Bodies []Body
}

// Add appends bodies, and returns the id of the last.
func (s *Scene) Add(bodies ...Body) components.ID {
	s.Bodies = append(s.Bodies, bodies...)
	return components.ID(len(s.Bodies))
}

// Map returns s with each body changed.
func (s Scene) Map(change func(Body) Body) Scene {
	s.Bodies = slices.Clone(s.Bodies)
	for i, body := range s.Bodies {
		s.Bodies[i] = change(body)
	}
	return s
}

// World is a scene that has been built.
type World struct {
	*plugin.Physics
	Entries []*donburi.Entry // of the scene's bodies, in order; stale once one is removed
}

// Build makes a new world of s.
func (s Scene) Build() *World {
	world := ecs.NewECS(donburi.NewWorld())
	w := &World{Physics: plugin.Add(world, s.Config)}
	for _, body := range s.Bodies {
		w.Entries = append(w.Entries, body.Spawn(world.World))
	}
	return w
}

// Run steps some ticks.
func (w *World) Run(ticks int) {
	for range ticks {
		w.Step()
	}
}

// Pos returns the place of the scene's i'th body.
func (w *World) Pos(i int) geom.Vec2 { return components.Pos.GetValue(w.Entries[i]) }

// Vel returns the velocity of the scene's i'th body, which is zero if it is static.
func (w *World) Vel(i int) geom.Vec2 {
	if !w.Entries[i].HasComponent(components.Vel) {
		return geom.Vec2{}
	}
	return components.Vel.GetValue(w.Entries[i])
}
