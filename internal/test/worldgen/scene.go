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

// Bounds returns the bounds of b's shapes in the world.
func (b Body) Bounds() geom.Rect { return b.Collider.Bounds().Union(b.Tilemap.Bounds()).Add(b.Pos) }

func (b Body) allSettings() []Setting {
	all := []Setting{Set(components.Pos, b.Pos)}
	if b.Kind != Static {
		all = append(all, Set(components.Vel, b.Vel))
	}
	if b.Kind == Kinematic {
		all = append(all, Tag(components.Kinematic))
	}
	if b.Collider != (components.ColliderData{}) {
		all = append(all, Set(components.Collider, b.Collider))
	}
	if b.Tilemap.Len() > 0 {
		all = append(all, Set(components.Tilemap, b.Tilemap))
	}
	return append(all, b.Settings...)
}

// Spawn creates b in a world.
func (b Body) Spawn(world donburi.World) *donburi.Entry {
	settings := b.allSettings()
	types := make([]donburi.IComponentType, len(settings))
	for i, setting := range settings {
		types[i] = setting.Type
	}
	entry := components.Create(world, types...)
	for _, setting := range settings {
		setting.write(entry, BySetValue)
	}
	return entry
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
