package scenes

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

// PixelsPerMetre is the scale of a built scene.
const PixelsPerMetre = 16

// ToPixels converts a point or a velocity from a scene's units to Ballast's.
func ToPixels(v geom.Vec2) geom.Vec2 {
	return geom.V(v.X, 0-v.Y).Scale(PixelsPerMetre) // 0-y, as -y would make a negative zero
}

// ToMetres is the inverse of [ToPixels].
func ToMetres(v geom.Vec2) geom.Vec2 { return geom.V(v.X, 0-v.Y).Scale(1.0 / PixelsPerMetre) }

// Mirrored converts an angle or a spin either way between a scene and Ballast, where y is down.
func Mirrored(angle float64) float64 { return 0 - angle }

// World is a scene in Ballast. Each Update of its ECS is one tick.
type World struct {
	ECS      *ecs.ECS
	Physics  *plugin.Physics
	Entities []donburi.Entity // of the scene's Bodies

	kit       Kit
	bodies    []Body
	dynamic   []int
	residents []resident
	settings  map[options][]worldgen.Setting // shared, so that turnover makes no garbage of its own
}

// Build makes a world of s. The scene decides the gravity and sleep, and the
// rest of config is the caller's.
func (s Scene) Build(config plugin.Config) *World {
	config.Gravity = ToPixels(geom.V(0, s.Gravity))
	config.TickRate = TickRate
	config.NoSleep = !s.Sleep
	config.ManualChanges = config.ManualChanges || s.ManualChanges

	w := &World{ECS: ecs.NewECS(donburi.NewWorld()), kit: s.Kit, bodies: s.Bodies, dynamic: s.Dynamic(), settings: map[options][]worldgen.Setting{}}
	w.Physics = plugin.Add(w.ECS, config)
	w.Entities = make([]donburi.Entity, len(s.Bodies))
	for i := range s.Bodies {
		w.Entities[i] = w.spawn(s.Bodies[i])
	}
	for _, h := range s.Hinges {
		w.join(h)
	}
	if s.Turnover > 0 {
		w.Physics.AddSystem(plugin.BeforePhysics, "Turnover", func(*ecs.ECS) {
			for k := range s.Turnover {
				w.Respawn(s.Leaver(w.dynamic, w.Physics.Tick(), k))
			}
		})
	}
	if s.Pursuit > 0 {
		w.addPursuit(s)
	}
	if s.setup != nil {
		s.setup(w)
	}
	return w
}

func (w *World) join(h Hinge) {
	components.Joint.SetValue(components.Create(w.ECS.World, components.Joint), components.JointData{
		Kind: components.HingeJoint,
		A:    w.Physics.ID(w.Entities[h.A]), B: w.Physics.ID(w.Entities[h.B]),
		AnchorA: ToPixels(h.AnchorA), AnchorB: ToPixels(h.AnchorB),
	})
}

// Leaver picks, from the dynamic bodies, the k'th that a tick's Turnover replaces.
func (s Scene) Leaver(dynamic []int, tick uint64, k int) int {
	return dynamic[(tick*uint64(s.Turnover)+uint64(k))*scatter%uint64(len(dynamic))]
}

// Run runs a number of ticks.
func (w *World) Run(ticks int) {
	for range ticks {
		w.Physics.Step()
	}
}

// Body returns the scene's i'th body as it is now.
func (w *World) Body(i int) Body {
	b, entry := w.bodies[i], w.ECS.World.Entry(w.Entities[i])
	b.Pos = ToMetres(components.Pos.GetValue(entry))
	if b.Dynamic() {
		b.Vel = ToMetres(components.Vel.GetValue(entry))
	}
	if b.Turns {
		b.Angle, b.Spin = Mirrored(components.Angle.GetValue(entry)), Mirrored(components.Spin.GetValue(entry))
	}
	return b
}

// Bodies returns the scene's bodies as they are now.
func (w *World) Bodies() []Body {
	bodies := make([]Body, len(w.bodies))
	for i := range bodies {
		bodies[i] = w.Body(i)
	}
	return bodies
}

// Respawn removes the i'th body's entity and creates one just like it.
func (w *World) Respawn(i int) {
	b := w.Body(i)
	w.ECS.World.Remove(w.Entities[i])
	w.Entities[i] = w.spawn(b)
}

// options is what a body's optional components follow from.
type options struct {
	Surface
	mass       float64 // 0 if it is that of the default density, 1 kg/m²
	weightless bool
	ghost      bool
	turns      bool
	offCentre  bool // its shapes' centroid is not its origin
	kit        Kit
}

// settings gives a body the components that it needs, and those of its kit.
func (o options) settings() (settings []worldgen.Setting) {
	material := components.Wood()
	material.Friction, material.Restitution = o.Friction, o.Restitution
	if material != components.Wood() {
		settings = append(settings, worldgen.Set(components.Material, material))
	}
	if o.mass != 0 {
		settings = append(settings, worldgen.Set(components.Mass, o.mass))
	}
	if o.weightless {
		settings = append(settings, worldgen.Set(components.GravityScale, 0))
	}
	if o.ghost {
		settings = append(settings, worldgen.Set(components.Layers, components.LayersData{Member: 1}))
	}
	if o.turns {
		settings = append(settings, worldgen.Set(components.Angle, 0), worldgen.Set(components.Spin, 0))
	}
	if o.offCentre {
		settings = append(settings, worldgen.Set(components.CenterOfMass, geom.Vec2{}))
	}
	return o.kit.complete(settings)
}

func (w *World) spawn(b Body) donburi.Entity {
	body := worldgen.Body{Pos: ToPixels(b.Pos), Vel: ToPixels(b.Vel), Collider: b.collider()}
	switch {
	case b.Dynamic():
		body.Kind = worldgen.Dynamic
	case b.Turns:
		body.Kind = worldgen.Kinematic
	}
	area, centroid := 4*b.Half.X*b.Half.Y, geom.Vec2{}
	if b.Parts != nil && b.Dynamic() {
		m := b.moments()
		area, centroid = m.area, m.first.Scale(1/m.area)
	}
	const rounding = 1e-12 // m
	o := options{Surface: b.Surface, weightless: b.Weightless, ghost: b.Ghost, turns: b.Turns, offCentre: centroid.Len() > rounding}
	if b.Dynamic() {
		o.kit = w.kit
	}
	if b.Mass != area {
		o.mass = b.Mass
	}
	body.Settings = w.settings[o]
	if body.Settings == nil {
		body.Settings = o.settings()
		w.settings[o] = body.Settings
	}
	entry := body.Spawn(w.ECS.World)
	if o.turns {
		components.Angle.SetValue(entry, Mirrored(b.Angle))
		components.Spin.SetValue(entry, Mirrored(b.Spin))
	}
	if o.offCentre {
		components.CenterOfMass.SetValue(entry, ToPixels(centroid.Neg()))
	}
	return entry.Entity()
}
