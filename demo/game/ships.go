package game

import (
	"errors"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
)

const (
	deckGravity  = 900  // px/s²
	derelictSpin = 0.05 // rad/s: a turn in two minutes
	mooringDrag  = 2    // the ports soon stop when they are rammed
	mooredMass   = 2000
)

func (w *World) spawnShips(project *ldtk.Project) error {
	// With Rooms, gravity reaches as far as the walls do, however they are cut or added to.
	hauler, err := w.spawnShip(project, "Salvager", "Hauler", w.shipMapping(), ldtk.Ship{
		Turns: true, With: []donburi.IComponentType{components.Rooms, components.Joint, Helm, Mission, Salvage, Socket},
	})
	if err != nil {
		return err
	}
	w.Hauler = w.id(hauler)
	Salvage.Get(hauler).Stage = Attached

	w.Derelict, err = w.spawnPort(project, "Wreck", "Derelict", ldtk.Ship{Pos: geom.V(2300, -420), Angle: -0.7, Spin: derelictSpin})
	if err != nil {
		return err
	}
	w.booster = w.thrusters[len(w.thrusters)-1]

	w.Outpost, err = w.spawnPort(project, "Outpost", "Outpost", ldtk.Ship{Pos: geom.V(4300, 520), Angle: 0.4, Turns: true})
	return err
}

func (w *World) spawnPort(project *ldtk.Project, level, name string, ship ldtk.Ship) (components.ID, error) {
	ship.With = []donburi.IComponentType{
		components.Rooms, components.Layers, components.Mass, components.Drag, components.AngularDrag, components.Torque,
	}
	entry, err := w.spawnShip(project, level, name, w.shipMapping(), ship)
	if err != nil {
		return 0, err
	}
	components.Mass.SetValue(entry, mooredMass)
	components.Drag.SetValue(entry, mooringDrag)
	components.AngularDrag.SetValue(entry, mooringDrag)
	return w.id(entry), nil
}

// spinDerelict brings the derelict back to its spin, when it is rammed or has the hauler to swing round too.
func (w *World) spinDerelict(*ecs.ECS) {
	const gain = 30 // far above its drag
	body := w.body(w.Derelict)
	components.Torque.SetValue(w.Entry(w.Derelict), body.Inertia*gain*(derelictSpin-body.Spin))
}

// spawnShip makes a level a dynamic body with gravity inside.
func (w *World) spawnShip(project *ldtk.Project, levelName, name string, mapping ldtk.Mapping, ship ldtk.Ship) (*donburi.Entry, error) {
	level, err := project.Level(levelName)
	if err != nil {
		return nil, err
	}
	ship.Gravity, ship.ID, ship.With = geom.V(0, deckGravity), w.Physics.ID, append(ship.With, Ship)
	instance, err := level.SpawnShip(w.ECS.World, mapping, ship)
	if err != nil {
		return nil, err
	}
	w.Levels = append(w.Levels, instance)
	entry := instance.Entry()
	Ship.Get(entry).Name, Ship.Get(entry).Size = name, instance.Tilemap.Bounds().Size()
	return entry, nil
}

// shipMapping says what a ship's tiles and entities become. The other tiles go by their names.
func (w *World) shipMapping() ldtk.Mapping {
	return ldtk.Mapping{
		Tiles: []ldtk.Rule{
			{Value: "Ladder", Tile: components.SolidTile().AsSensor().WithValue(ladder)},
			{Value: "Strut", Tile: components.SolidTile().WithValue(strut)},
			{Value: "Module", Tile: components.SolidTile()},
		},
		Entities: map[string]ldtk.SpawnFunc{
			"Crate":    ldtk.Dynamic(Crate, components.Angle, components.Spin),
			"Cargo":    w.spawnLoad,
			"Terminal": w.listed(&w.terminals, fitting(Terminal)),
			"Thruster": w.listed(&w.thrusters, fitting(Thruster, Throttle)),
			"Lift":     spawnCrewLift,
			"Hatch":    place(func(ship *donburi.Entry, site ldtk.Site) { Ship.Get(ship).Hatch = site.Bounds.Center() }),
			"Hold":     place(func(ship *donburi.Entry, site ldtk.Site) { Ship.Get(ship).Hold = site.Bounds }),
			"Socket":   place(func(ship *donburi.Entry, site ldtk.Site) { Socket.SetValue(ship, site.Bounds) }),
			"Player": place(func(ship *donburi.Entry, site ldtk.Site) {
				if index, _ := site.Fields.Get("index").Int(); index >= 0 && index < MaxPlayers {
					Ship.Get(ship).Cabin[index] = site.Bounds.Center()
				}
			}),
		},
	}
}

// spawnLoad spawns cargo that can tumble, at rest in its ship.
func (w *World) spawnLoad(site ldtk.Site) (*donburi.Entry, error) {
	entry := w.spawnCargo(site.Pos, components.Angle, components.Spin)
	components.Vel.SetValue(entry, site.Vel)
	components.Angle.SetValue(entry, site.Angle)
	components.Spin.SetValue(entry, site.Spin)
	return entry, nil
}

// listed notes the id of each entity that is spawned.
func (w *World) listed(list *[]components.ID, spawn ldtk.SpawnFunc) ldtk.SpawnFunc {
	return func(site ldtk.Site) (*donburi.Entry, error) {
		entry, err := spawn(site)
		if err == nil {
			*list = append(*list, w.id(entry))
		}
		return entry, err
	}
}

// fitting spawns a sensor that is mounted on the ship and has an action.
func fitting(kind *donburi.ComponentType[assets.Action], extra ...donburi.IComponentType) ldtk.SpawnFunc {
	spawn := ldtk.Sensor(append(extra, kind)...)
	return func(site ldtk.Site) (*donburi.Entry, error) {
		action, ok := site.Fields.Get("action").Text()
		if !ok {
			return nil, errors.New(`it needs an "action"`)
		}
		entry, err := spawn(site)
		if err == nil {
			kind.SetValue(entry, assets.Action(action))
		}
		return entry, err
	}
}

// place spawns nothing, for an entity that only marks a part of its ship.
func place(note func(ship *donburi.Entry, site ldtk.Site)) ldtk.SpawnFunc {
	return func(site ldtk.Site) (*donburi.Entry, error) {
		note(site.Instance.Entry(), site)
		return nil, nil
	}
}
