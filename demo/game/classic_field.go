package game

import (
	"math"
	"math/rand/v2"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
)

func (w classic) spawnField(project *ldtk.Project) error {
	dice := rand.NewPCG(7, 0) // the same on every platform, as whole numbers
	roll := func(sides int) int { return int(dice.Uint64() % uint64(sides)) }
	const drifting = 14
	const kinds = "AADDEEFFBGC" // the small ones are twice as common

	for plot := range fieldCols * fieldRows {
		level, err := project.Level("Asteroid_" + string(kinds[roll(len(kinds))]))
		if err != nil {
			return err
		}
		width, height := level.Bounds.Dx(), level.Bounds.Dy()
		x := fieldLeft + plot%fieldCols*plotSide + roll(plotSide-width)
		y := fieldTop + plot/fieldCols*plotSide + roll(plotSide-height)
		bounds := geom.R(float64(x), float64(y), float64(x+width), float64(y+height))
		drift := geom.V(float64(roll(2*drifting)-drifting), float64(roll(2*drifting)-drifting))
		if w.reserved(bounds) {
			continue
		}
		if err := w.spawnRock(level, bounds.Min, drift); err != nil {
			return err
		}
	}
	return nil
}

func (w classic) spawnRock(level *ldtk.Level, pos, vel geom.Vec2) error {
	instance, err := level.SpawnShip(w.ECS.World, ldtk.Mapping{}, ldtk.Ship{
		Pos: pos, Vel: vel, NoInterior: true,
		With: []donburi.IComponentType{Rock, components.Material, components.Drag, components.Force},
	})
	if err != nil {
		return err
	}
	// To ships a rock is round, so that it glances off. To an astronaut it is its tiles.
	bounds := instance.Tilemap.Bounds()
	size := bounds.Size()
	hull := components.RoundedBox(size.X, size.Y, min(size.X, size.Y)/2).Moved(bounds.Center()).AsHull()
	components.Collider.SetValue(instance.Entry(), hull)
	components.Material.SetValue(instance.Entry(), components.MaterialData{Friction: 0.02, Restitution: 0.7})
	components.Drag.SetValue(instance.Entry(), 0.1)
	w.Levels = append(w.Levels, instance)
	return nil
}

// reserved reports whether a rock would start too near a ship.
func (w classic) reserved(rock geom.Rect) bool {
	return rock.Touches(w.bounds(w.Hauler).Grow(70)) || rock.Touches(w.harbour(w.Derelict)) || rock.Touches(w.harbour(w.Outpost))
}

func (w classic) bounds(ship components.ID) geom.Rect {
	return geom.Rect{Max: Ship.Get(w.Entry(ship)).Size}.Add(w.Pos(ship))
}

// harbour returns the space that a port and a docked hauler take up.
func (w classic) harbour(port components.ID) geom.Rect {
	return w.bounds(port).Union(w.Berth(port)).Grow(60)
}

// clearBerths pushes rocks up or down out of the harbours, so that none is wedged between two ships.
func (w classic) clearBerths() ecs.System {
	rocks := donburi.NewQuery(filter.Contains(Rock))
	return func(e *ecs.ECS) {
		harbours := [...]geom.Rect{w.harbour(w.Derelict), w.harbour(w.Outpost)}
		for entry := range rocks.Iter(e.World) {
			rock := components.Tilemap.Get(entry).Bounds().Add(components.Pos.GetValue(entry))
			var push geom.Vec2
			for _, harbour := range harbours {
				if rock.Touches(harbour) {
					push.Y = math.Copysign(150, rock.Center().Y-harbour.Center().Y)
				}
			}
			w.accelerate(entry, push)
		}
	}
}
