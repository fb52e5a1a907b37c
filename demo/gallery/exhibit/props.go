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
	Stone
	Earth // with grass on top
)

// The values that a collider's parts carry, to say what they look like. They follow those of the tiles.
const (
	Crate int32 = Brick + 1 + iota
	Keg
	Tyre
	Helmet
	Glass
	Cloth
	Timber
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

// turning spawns a dynamic body that can topple and roll.
func (e *Exhibit) turning(pos geom.Vec2, collider components.ColliderData, tint Tint) *donburi.Entry {
	return e.show(components.SpawnDynamic(e.world, pos, collider, components.Angle, components.Spin,
		components.Mass, components.Material, components.Layers, components.RollingResistance), tint)
}

func (e *Exhibit) crate(pos geom.Vec2, side float64, tint Tint) *donburi.Entry {
	return e.turning(pos, components.Box(side, side).WithValue(Crate), tint)
}

// scenery spawns a static body of any shape.
func (e *Exhibit) scenery(pos geom.Vec2, collider components.ColliderData, tint Tint) *donburi.Entry {
	return e.show(components.SpawnStatic(e.world, pos, collider, components.Layers), tint)
}

// ornament spawns a shape that meets nothing, and is only there to be drawn.
func (e *Exhibit) ornament(pos geom.Vec2, collider components.ColliderData, tint Tint) *donburi.Entry {
	entry := e.scenery(pos, collider.AsSensor(), tint)
	components.Layers.SetValue(entry, components.LayersData{})
	return entry
}

// fence keeps every body within an area, by walls that are not drawn.
func (e *Exhibit) fence(area geom.Rect) {
	out := area.Grow(64)
	for _, r := range [...]geom.Rect{
		geom.R(out.Min.X, out.Min.Y, out.Max.X, area.Min.Y), geom.R(out.Min.X, area.Max.Y, out.Max.X, out.Max.Y),
		geom.R(out.Min.X, area.Min.Y, area.Min.X, area.Max.Y), geom.R(area.Max.X, area.Min.Y, out.Max.X, area.Max.Y),
	} {
		components.SpawnStatic(e.world, r.Center(), components.Box(r.Size().X, r.Size().Y))
	}
}

// room walls the view in.
func (e *Exhibit) room() {
	e.wall(geom.R(0, 0, 640, 8), Steel)
	e.wall(geom.R(0, 280, 640, 288), Steel)
	e.wall(geom.R(0, 8, 8, 280), Steel)
	e.wall(geom.R(632, 8, 640, 280), Steel)
}

// apart returns the layers of bodies that pass through each other, and meet all else.
func apart() components.LayersData {
	const layer = 1 << 1
	return components.LayersData{Member: layer, Mask: components.AllLayers &^ layer}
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
