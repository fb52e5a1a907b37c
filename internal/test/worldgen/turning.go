package worldgen

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/plugin"
)

// Turning returns b with an Angle and a Spin.
func (b Body) Turning(angle, spin float64) Body {
	return b.With(Set(components.Angle, angle), Set(components.Spin, spin))
}

// Angle returns the angle that b starts at.
func (b Body) Angle() float64 {
	for _, setting := range slices.Backward(b.Settings) {
		if angle, ok := setting.value.(float64); ok && setting.Type == components.Angle {
			return angle
		}
	}
	return 0
}

// Angle returns the angle of the scene's i'th body, which is zero if it has none.
func (w *World) Angle(i int) float64 { return numberOf(w.Entries[i], components.Angle) }

// Spin returns the spin of the scene's i'th body, which is zero if it has none.
func (w *World) Spin(i int) float64 { return numberOf(w.Entries[i], components.Spin) }

func numberOf(entry *donburi.Entry, component *donburi.ComponentType[float64]) float64 {
	if !entry.HasComponent(component) {
		return 0
	}
	return component.GetValue(entry)
}

// Spin returns a spin within a limit. Some are none, and some are slow.
func (r *Rand) Spin(limit float64) float64 {
	return Pick(r, 0, r.Float(-1, 1), r.Float(-limit, limit), r.Float(-limit, limit))
}

// TurningOption returns a valid setting of any component that tunes how a body turns.
func (r *Rand) TurningOption() Setting {
	return Pick(r, Set(components.Torque, r.Pixels(-3000, 3000)), Set(components.AngularDrag, r.Pixels(0, 8)),
		Set(components.Inertia, Pick(r, 0, 5, 100, 1e5)), Set(components.CenterOfMass, r.Vec(3)),
		Set(components.RollingResistance, r.Float(0, 0.3)))
}

// BusyTurning is [Busy] with bodies that turn among the upright ones, on a level that may be
// tilted: polygons, terrain, spinning tilemaps, paddles, and a ship with loose cargo.
func BusyTurning(seed uint64) Scene {
	r := NewRand(seed, 1<<32) // the editor has the streams below
	s := Scene{Config: plugin.Config{
		Gravity: Pick(r, geom.V(0, 900), geom.V(0, 900), geom.V(-300, 400), geom.Vec2{}),
		Bounds:  playingField().Grow(8 * TileSize), RemoveOutOfBounds: true,
	}}
	level := Body{Tilemap: r.Room(levelCols, levelRows, r.Tile)}
	if r.OneIn(4) {
		level = level.With(Set(components.Angle, r.Float(-0.1, 0.1)))
	}
	s.Add(level)
	ship := r.crewedShip(2)
	ship[3] = ship[3].Turning(r.Angle(), r.Spin(20))
	s.Add(ship...)
	for len(s.Bodies) < population {
		s.Add(r.anyTurningBody(func() components.ID { return components.ID(r.Int(1, len(s.Bodies))) }))
	}
	return s
}

// anyTurningBody returns a body of any kind. Most turn, some only have an angle, and some are upright.
func (r *Rand) anyTurningBody(other func() components.ID) Body {
	b := r.anyBody(other)
	switch r.Int(0, 15) {
	case 0, 1, 2:
		return b
	case 3:
		return b.With(Set(components.Angle, r.Angle()))
	case 4:
		terrain := Body{Pos: b.Pos, Collider: components.Polyline(r.Hills(r.Int(2, 8), 1)...)}
		return Pick(r, terrain, terrain.With(Set(components.Angle, r.Angle())), terrain.Turning(r.Angle(), r.Spin(2)))
	case 5:
		b.Collider = components.ColliderData{}
		b.Tilemap = Tiles(r.Int(1, 3), r.Int(1, 3), func(int, int) components.Tile { return r.Tile() })
		return b.Turning(r.Angle(), r.Spin(6))
	case 6:
		paddle := Body{Kind: Kinematic, Pos: b.Pos, Collider: components.Box(r.Pixels(24, 80), r.Pixels(2, 8))}
		face := Pick(r, Set(components.OneWayPlatform, r.direction()), Set(components.SurfaceVel, r.Vec(90)), Set(components.Material, r.Material()))
		return paddle.Turning(r.Angle(), r.Spin(10)).With(face)
	case 7, 8, 9, 10:
		b.Collider = r.General(4, 28)
	}
	if len(b.Settings) < mostOptions && r.OneIn(3) {
		b = b.With(r.TurningOption())
	}
	return b.Turning(r.Angle(), r.Spin(Pick[float64](r, 10, 10, 300)))
}

// Heap returns a room, which is the first body, with rows of turning bodies that fall into one island.
func (r *Rand) Heap(cols, rows int) (s Scene) {
	s.Config.Gravity = geom.V(0, 900)
	s.Add(Body{Tilemap: r.Room(cols+2, rows+2, nil)})
	for i := range cols * rows {
		// Each fits its own tile at any angle.
		collider := Pick(r, r.Rounded(9, 11), components.Circle(r.Pixels(6, 8)), components.Polygon(r.Star(r.Int(3, 6), 6, 8)...))
		place := geom.V(float64(i%cols)+1.5, float64(i/cols)+1.5).Scale(TileSize)
		s.Add(Body{Kind: Dynamic, Pos: place, Vel: r.Vec(60), Collider: collider}.Turning(r.Angle(), r.Spin(10)))
	}
	return s
}

// NewTurningEditor returns an editor for a world built from [BusyTurning], which also changes all that turns.
func NewTurningEditor(physics *plugin.Physics, seed uint64) *Editor {
	e := NewEditor(physics, seed)
	e.turns = true
	return e
}

func (e *Editor) changeTurning(r *Rand) {
	ids := e.list()
	if len(ids) < 2 {
		return
	}
	id := Pick(r, ids[1:]...)
	entry := e.entry(id)
	switch r.Int(0, 7) {
	case 0:
		if len(ids) <= e.Population {
			body := r.anyTurningBody(func() components.ID { return Pick(r, ids...) })
			e.log(e.physics.ID(body.Spawn(e.physics.ECS().World).Entity()), body)
		}
	case 1:
		impulse, point := r.Vec(300), components.Pos.GetValue(entry).Add(r.Vec(12))
		e.log(id, "impulse off centre")
		e.physics.ImpulseAt(entry.Entity(), impulse, point)
	case 2:
		// Without its Angle, a body that has a Spin is set aside until it gets one again.
		component := Pick[donburi.IComponentType](r, components.Angle, components.Spin, components.Spin, r.TurningOption().Type)
		e.log(id, "without "+component.Name())
		store.Remove(entry, component)
	case 3:
		e.apply(r, id, Set(components.Collider, r.General(4, 28)))
	case 4:
		e.apply(r, id, r.TurningOption())
	case 5:
		e.apply(r, id, Set(components.Angle, r.Angle()))
	default:
		store.Add(entry, components.Angle)
		e.apply(r, id, Set(components.Spin, r.Spin(Pick[float64](r, 10, 300))))
	}
	e.changed(id)
}

func (e *Editor) apply(r *Rand, id components.ID, setting Setting) {
	e.log(id, setting)
	setting.Apply(e.entry(id), Way(r.Int(0, 2)))
}
