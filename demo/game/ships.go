package game

import (
	"errors"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
)

const (
	deckGravity = 900 // px/s²
	haulerDrag  = 0.4 // low enough to coast while the pilot runs to another terminal
	mooringDrag = 2   // the other ships soon stop when they are rammed
	mooredMass  = 2000
)

func (w *World) spawnShips(project *ldtk.Project) (err error) {
	w.Hauler, err = w.spawnShip(project, "Hauler", geom.V(0, 0), haulerDrag, Helm, Mission, components.Force, components.Joint)
	if err != nil {
		return err
	}
	if w.Derelict, err = w.spawnShip(project, "Derelict", geom.V(2400, -240), mooringDrag); err != nil {
		return err
	}
	if w.Outpost, err = w.spawnShip(project, "Outpost", geom.V(4200, 420), mooringDrag); err != nil {
		return err
	}
	components.Mass.SetValue(w.Entry(w.Derelict), mooredMass)
	components.Mass.SetValue(w.Entry(w.Outpost), mooredMass)
	return nil
}

// spawnShip makes a level a dynamic body with gravity inside.
func (w *World) spawnShip(project *ldtk.Project, name string, pos geom.Vec2, drag float64, extra ...donburi.IComponentType) (components.ID, error) {
	level, err := project.Level(name)
	if err != nil {
		return 0, err
	}
	instance, err := level.SpawnShip(w.ECS.World, w.shipMapping(), ldtk.Ship{
		Pos:     pos,
		Gravity: geom.V(0, deckGravity),
		With:    append(extra, Ship, components.Drag, components.Mass),
		ID:      w.Physics.ID,
	})
	if err != nil {
		return 0, err
	}
	w.Levels = append(w.Levels, instance)

	entry := instance.Entry()
	ship := Ship.Get(entry)
	ship.Name, ship.Size = name, instance.Tilemap.Bounds().Size()
	components.Drag.SetValue(entry, drag)
	return w.id(entry), nil
}

// shipMapping says what a ship's tiles and entities become. The other tiles go by their names.
func (w *World) shipMapping() ldtk.Mapping {
	return ldtk.Mapping{
		Tiles: []ldtk.Rule{{Value: "Ladder", Tile: components.SolidTile().AsSensor().WithValue(ladder)}},
		Entities: map[string]ldtk.SpawnFunc{
			"Crate":    ldtk.Dynamic(Crate),
			"Cargo":    func(site ldtk.Site) (*donburi.Entry, error) { return w.spawnCargo(site.Pos), nil },
			"Terminal": w.spawnTerminal,
			"Thruster": fitting(Thruster),
			"Lift":     spawnLift,
			"Hatch":    place(func(ship *ShipData, site ldtk.Site) { ship.Hatch = site.Bounds.Center() }),
			"Hold":     place(func(ship *ShipData, site ldtk.Site) { ship.Hold = site.Bounds }),
			"Player": place(func(ship *ShipData, site ldtk.Site) {
				if index, _ := site.Fields.Get("index").Int(); index >= 0 && index < MaxPlayers {
					ship.Cabin[index] = site.Bounds.Center()
				}
			}),
		},
	}
}

func (w *World) spawnTerminal(site ldtk.Site) (*donburi.Entry, error) {
	entry, err := fitting(Terminal)(site)
	if err == nil {
		w.terminals = append(w.terminals, w.id(entry))
	}
	return entry, err
}

// fitting spawns a sensor that is mounted on the ship and has an action.
func fitting(kind *donburi.ComponentType[assets.Action]) ldtk.SpawnFunc {
	return func(site ldtk.Site) (*donburi.Entry, error) {
		action, ok := site.Fields.Get("action").Text()
		if !ok {
			return nil, errors.New(`it needs an "action"`)
		}
		entry, err := ldtk.Sensor(kind)(site)
		if err == nil {
			kind.SetValue(entry, assets.Action(action))
		}
		return entry, err
	}
}

// place spawns nothing, for an entity that only marks a part of its ship.
func place(note func(*ShipData, ldtk.Site)) ldtk.SpawnFunc {
	return func(site ldtk.Site) (*donburi.Entry, error) {
		note(Ship.Get(site.Instance.Entry()), site)
		return nil, nil
	}
}
