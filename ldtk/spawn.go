package ldtk

import (
	"errors"
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// Spawn creates the level as a static body at its place in its world, and then its entities, in the file's
// order. All is there for the next tick. After a failure, which is an [*Error], nothing is.
//
// The instance does not roll back, and is in no saved game. For one that is, use [Levels.Spawn].
func (l *Level) Spawn(world donburi.World, mapping Mapping) (*Instance, error) {
	return l.SpawnAt(world, mapping, vec(l.Bounds.Min))
}

// SpawnAt is [Level.Spawn] with the level's top-left corner at pos. A level can be spawned many times.
func (l *Level) SpawnAt(world donburi.World, mapping Mapping, pos geom.Vec2) (*Instance, error) {
	collision, err := l.Collision(mapping)
	if err != nil {
		return nil, err
	}
	return collision.populate(components.SpawnTilemap(world, pos, collision.Tilemap), Site{Origin: pos})
}

// populate spawns the entities of a level whose body exists.
func (c *Collision) populate(body *donburi.Entry, site Site) (*Instance, error) {
	in := &Instance{Collision: c, World: body.World, Body: body.Entity(), spawned: map[*Entity]donburi.Entity{}}
	err := in.spawnEach(c.spawns, site, func(entity *Entity, entry *donburi.Entry) {
		in.Adopt(entry)
		in.spawned[entity] = entry.Entity()
	})
	if err != nil {
		in.Remove()
		return nil, err
	}
	return in, nil
}

// spawnEach hands keep what each function makes, up to the first error. site says where the level is and how its
// centre of mass moves.
func (in *Instance) spawnEach(spawns []pendingSpawn, site Site, keep func(*Entity, *donburi.Entry)) error {
	site.Instance, site.World = in, in.World
	shipVel, center := site.Vel, in.Tilemap.CenterOfMass()
	for _, s := range spawns {
		site.Entity, site.Pos = s.entity, site.ToWorld(s.entity.Bounds.Center())
		// v = v₀ + ω × r, with r from the centre of mass
		site.Vel = shipVel.Add(s.entity.Bounds.Center().Sub(center).Rotate(site.Angle).Perp().Scale(site.Spin))
		entry, err := s.spawn(site)
		if entry != nil {
			keep(s.entity, entry)
		}
		if err != nil {
			return s.entity.Layer.fail(fmt.Errorf("entity %q at %v: %w", s.entity.Name, s.entity.Bounds.Min, err))
		}
	}
	return nil
}

// SpawnFunc creates the game's counterpart of an entity. The entry that it returns belongs to the level, and
// is removed with it; return nil for one that should outlive the level, such as the player.
type SpawnFunc func(Site) (*donburi.Entry, error)

// Site is an entity together with the place where it is being spawned.
type Site struct {
	*Entity
	Instance *Instance // its body exists; later entities do not yet
	World    donburi.World
	Origin   geom.Vec2     // the level's top-left corner in the world; see [Site.ToWorld]
	Pos      geom.Vec2     // the entity's centre in the world
	Vel      geom.Vec2     // of the ship at Pos; zero in a static level
	Carrier  components.ID // the ship, for a [components.Mount]; zero in a static level or without [Ship.ID]

	Angle, Spin float64 // of the ship; zero in a static level
}

// ToWorld returns where a point of the level, such as a [Field.Point], is in the world.
func (s Site) ToWorld(point geom.Vec2) geom.Vec2 { return s.Origin.Add(point.Rotate(s.Angle)) }

// turn gives an entry the ship's angle and spin, if it has components for them. A mount's spin is relative to its carrier.
func (s Site) turn(entry *donburi.Entry) {
	if entry.HasComponent(components.Angle) {
		components.Angle.SetValue(entry, s.Angle)
	}
	if entry.HasComponent(components.Spin) && !entry.HasComponent(components.Mount) {
		components.Spin.SetValue(entry, s.Spin)
	}
}

// Box returns a collider of the entity's size.
func (s Site) Box() components.ColliderData { return components.Box(s.Size.X, s.Size.Y) }

// Static spawns each entity as a box that does not move, with any extra components unset. On a ship it is
// mounted, which needs [Ship.ID], and turns with it.
func Static(extra ...donburi.IComponentType) SpawnFunc {
	return func(s Site) (*donburi.Entry, error) { return s.spawnFixed(s.Box(), extra) }
}

// Sensor is [Static] for a box that reports overlaps and blocks nothing.
func Sensor(extra ...donburi.IComponentType) SpawnFunc {
	return func(s Site) (*donburi.Entry, error) { return s.spawnFixed(s.Box().AsSensor(), extra) }
}

func (s Site) spawnFixed(collider components.ColliderData, extra []donburi.IComponentType) (*donburi.Entry, error) {
	if s.Carrier != 0 {
		entry := components.SpawnStatic(s.World, s.Pos, collider, append(slices.Clip(extra), components.Mount)...)
		components.Mount.SetValue(entry, s.Carrier)
		s.turn(entry)
		return entry, nil
	}
	if ship := s.Instance.Entry(); ship != nil && ship.HasComponent(components.Vel) {
		return nil, errors.New("the ship would leave a static body behind; set Ship.ID to physics.ID, so that it can be mounted")
	}
	return components.SpawnStatic(s.World, s.Pos, collider, extra...), nil
}

// Dynamic spawns each entity as a box that falls and collides, with any extra components unset. On a ship it
// starts at rest in the ship and upright in it. With Angle and Spin among the extra components it can tumble.
func Dynamic(extra ...donburi.IComponentType) SpawnFunc {
	return func(s Site) (*donburi.Entry, error) {
		entry := components.SpawnDynamic(s.World, s.Pos, s.Box(), extra...)
		components.Vel.SetValue(entry, s.Vel)
		s.turn(entry)
		return entry, nil
	}
}
