package exhibit

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/scenes"
	"github.com/ballast/ballast/plugin"
)

// Prop is a body, and how it looks.
type Prop struct {
	Entity donburi.Entity
	Tint   Tint
	Round  bool
}

// Tint is a colour of the palette.
type Tint uint8

// The tints.
const (
	Steel Tint = iota
	Orange
	Gold
	Cyan
	Green
	Red
	Rust
	White
)

func (e *Exhibit) show(entry *donburi.Entry, tint Tint) *donburi.Entry {
	collider := components.Collider.GetValue(entry)
	round := collider == components.Circle(collider.Bounds().Size().X/2)
	e.Props = append(e.Props, Prop{Entity: entry.Entity(), Tint: tint, Round: round})
	return entry
}

func (e *Exhibit) remove(entity donburi.Entity) {
	e.world.Remove(entity)
	e.Props = slices.DeleteFunc(e.Props, func(p Prop) bool { return p.Entity == entity })
}

func (e *Exhibit) wall(r geom.Rect, tint Tint) *donburi.Entry {
	return e.show(components.SpawnStatic(e.world, r.Center(), components.Box(r.Size().X, r.Size().Y)), tint)
}

// body spawns a dynamic body with the optional components that the scenes set.
func (e *Exhibit) body(pos geom.Vec2, collider components.ColliderData, tint Tint) *donburi.Entry {
	return e.show(components.SpawnDynamic(e.world, pos, collider,
		components.Mass, components.Material, components.Drag, components.Force), tint)
}

// adopt builds a scene that the tests and benchmarks also run.
func adopt(scene scenes.Scene, config plugin.Config, tint Tint) *Exhibit {
	w := scene.Build(config)
	e := &Exhibit{Physics: w.Physics, world: w.ECS.World}
	for i, entity := range w.Entities {
		prop := Prop{Entity: entity, Round: scene.Bodies[i].Round}
		if scene.Bodies[i].Dynamic() {
			prop.Tint = tint
		}
		e.Props = append(e.Props, prop)
	}
	return e
}

func posOf(entry *donburi.Entry) geom.Vec2 { return components.Pos.GetValue(entry) }

// cell returns a place of a lattice.
func cell(origin, pitch geom.Vec2, col, row int) geom.Vec2 {
	return origin.Add(pitch.Mul(geom.V(float64(col), float64(row))))
}
