package ldtk

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// Ship says how to spawn a level as a moving body. The zero Ship is dynamic, at rest at the origin, and
// weightless inside.
type Ship struct {
	Pos, Vel   geom.Vec2                // Pos is the level's top-left corner
	Gravity    geom.Vec2                // inside it; zero for a top-down deck
	Kinematic  bool                     // moved by its velocity alone
	NoInterior bool                     // it is no frame of reference: an asteroid, say
	With       []donburi.IComponentType // more components for its body, unset

	// ID is the physics' method of that name. With it, [Static] and [Sensor] entities are mounted on the ship.
	ID func(donburi.Entity) components.ID

	// Angle turns the ship about Pos. With a Spin, it turns about its centre of mass, whose velocity is Vel.
	// Turns lets a ship that has no Spin yet be turned by thrust and by blows.
	Angle, Spin float64
	Turns       bool
}

// SpawnShip is [Level.Spawn] for a level that moves. Beside its tilemap, the body has:
//
//   - a [components.Frame] over the level's rectangle, or over its entities named Interior if it has any;
//   - a [components.Collider] of hull boxes, with which it meets other tilemaps: its entities named Hull,
//     or else up to 8 boxes that cover all its blocking tiles. With neither, it has no collider.
func (l *Level) SpawnShip(world donburi.World, mapping Mapping, ship Ship) (*Instance, error) {
	collision, err := l.Collision(mapping)
	if err != nil {
		return nil, err
	}
	return collision.populate(collision.launch(world, ship))
}

// launch creates the body of a ship, and returns it with the site of its entities.
func (c *Collision) launch(world donburi.World, ship Ship) (*donburi.Entry, Site) {
	hull := c.hull()
	types := append([]donburi.IComponentType{components.Vel}, ship.With...)
	if ship.Kinematic {
		types = append(types, components.Kinematic)
	}
	types = append(types, ship.turning()...)
	if !ship.NoInterior {
		types = append(types, components.Frame)
	}
	if hull != (components.ColliderData{}) {
		types = append(types, components.Collider)
	}

	body := components.SpawnTilemap(world, ship.Pos, c.Tilemap, types...)
	components.Vel.SetValue(body, ship.Vel)
	if !ship.NoInterior {
		components.Frame.SetValue(body, components.FrameData{Area: c.Level.interior(), Gravity: ship.Gravity})
	}
	if hull != (components.ColliderData{}) {
		components.Collider.SetValue(body, hull)
	}
	site := Site{Origin: ship.Pos, Vel: ship.Vel, Angle: ship.Angle, Spin: ship.Spin}
	site.turn(body)
	if ship.ID != nil {
		site.Carrier = ship.ID(body.Entity())
	}
	return body, site
}

// turning returns the components that the ship needs in order to turn as it is told.
func (s Ship) turning() []donburi.IComponentType {
	switch {
	case s.Turns || s.Spin != 0:
		return []donburi.IComponentType{components.Angle, components.Spin}
	case s.Angle != 0:
		return []donburi.IComponentType{components.Angle}
	default:
		return nil
	}
}

func (l *Level) interior() geom.Rect {
	marked := l.marked("interior")
	if len(marked) == 0 {
		return geom.Rect{Max: vec(l.Bounds.Size())}
	}
	area := marked[0]
	for _, rect := range marked {
		area = area.Union(rect)
	}
	return area
}

func (c *Collision) hull() components.ColliderData {
	if marked := c.Level.marked("hull"); len(marked) > 0 {
		return hullCollider(marked)
	}
	return c.Tilemap.Hull()
}

// marked returns the bounds of the entities with a name, in a level whose layers have been read.
func (l *Level) marked(name string) []geom.Rect {
	entities, _ := l.Entities()
	var rects []geom.Rect
	for _, entity := range entities {
		if splitName(entity.Name).is(name) {
			rects = append(rects, entity.Bounds)
		}
	}
	return rects
}

func hullCollider(boxes []geom.Rect) components.ColliderData {
	parts := make([]components.ColliderData, len(boxes))
	for i, box := range boxes {
		parts[i] = components.Box(box.Size().X, box.Size().Y).Moved(box.Center())
	}
	return components.Compound(parts...).AsHull()
}
