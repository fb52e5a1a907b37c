package worldgen

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/plugin"
)

// Editor makes random changes of every kind to a world built from [Busy].
//
// A change depends only on the seed, the tick and the state of the simulation,
// and picks its body by stable id. So two worlds that agree get the same
// change, and so does a tick that is replayed after a rollback.
type Editor struct {
	// Population is the number of entities that it spawns up to. It starts as that of [Busy].
	Population int

	// Log, if set, is told of each change.
	Log func(change string)

	physics *plugin.Physics
	seed    uint64
	turns   bool
	joins   bool
	times   bool
	query   *donburi.Query
	ids     []components.ID
}

// NewEditor returns an editor for one world.
func NewEditor(physics *plugin.Physics, seed uint64) *Editor {
	return &Editor{Population: population, physics: physics, seed: seed, query: donburi.NewQuery(filter.Contains(components.Pos))}
}

// Edit makes the changes for the coming tick; most ticks have none, so that
// bodies can fall asleep. Call it once before each, or from a system in a phase.
func (e *Editor) Edit() {
	r := NewRand(e.seed, e.physics.Tick()+1)
	for r.OneIn(5) {
		e.change(r)
	}
	for e.turns && r.OneIn(6) {
		e.changeTurning(r)
	}
	for e.joins && r.OneIn(8) {
		e.changeJoint(r)
	}
	if e.times {
		e.ChangeTime(r)
	}
}

// Entities returns the entities that have an id, oldest first.
func (e *Editor) Entities() []donburi.Entity {
	entities := make([]donburi.Entity, len(e.list()))
	for i, id := range e.ids {
		entities[i], _ = e.physics.Entity(id)
	}
	return entities
}

func (e *Editor) list() []components.ID {
	e.ids = e.ids[:0]
	e.query.Each(e.physics.ECS().World, func(entry *donburi.Entry) {
		if id := e.physics.ID(entry.Entity()); id != 0 {
			e.ids = append(e.ids, id)
		}
	})
	slices.Sort(e.ids)
	return e.ids
}

func (e *Editor) entry(id components.ID) *donburi.Entry {
	entity, _ := e.physics.Entity(id)
	return e.physics.ECS().World.Entry(entity)
}

func (e *Editor) change(r *Rand) {
	ids := e.list()
	anyID := func() components.ID { return Pick(r, ids...) }
	roll := r.Int(0, 9)
	switch {
	case len(ids) < 2 || roll < 2 && len(ids) < e.Population:
		e.spawn(r, anyID)
	case roll < 2:
		id := Pick(r, ids[1:]...)
		e.log(id, "removed")
		e.entry(id).Remove()
	case roll == 2:
		e.retile(r, Pick(r, ids[0], anyID()))
	case roll < 5:
		e.push(r, Pick(r, ids[1:]...))
	case roll < 7:
		e.strip(r, Pick(r, ids[1:]...))
	default:
		e.write(r, Pick(r, ids[1:]...), r.anySetting(anyID))
	}
}

func (e *Editor) spawn(r *Rand, anyID func() components.ID) {
	add := func(body Body) components.ID {
		id := e.physics.ID(body.Spawn(e.physics.ECS().World).Entity())
		e.log(id, body)
		return id
	}
	id := add(r.anyBody(anyID))
	if r.OneIn(24) {
		for _, body := range r.crewedShip(id + 1) {
			add(body)
		}
	}
}

func (r *Rand) anySetting(anyID func() components.ID) Setting {
	switch r.Int(0, 19) {
	case 0, 1, 2:
		return Set(components.Pos, r.Point(playingField()))
	case 3, 4, 5, 6:
		return Set(components.Vel, r.Vec(Pick(r, 0, 100, 400, 5000)))
	case 7, 8:
		return Set(components.Collider, r.Collider(4, 28))
	case 9:
		return Pick(r, Tag(components.Kinematic), Tag(components.Disabled), Set(components.Mass, -1))
	case 10:
		return Pick(r, r.Zone(), Set(components.Mount, anyID()))
	case 11:
		return r.Joint(anyID(), anyID())
	}
	return r.Option()
}

func (e *Editor) write(r *Rand, id components.ID, setting Setting) {
	if entry := e.entry(id); !entry.HasComponent(setting.Type) && len(optionsOf(entry)) >= mostOptions {
		e.strip(r, id)
		return
	}
	e.apply(r, id, setting)
	e.changed(id)
}

// mostOptions bounds the number of archetypes, which Donburi never frees.
const mostOptions = 2

func optionsOf(entry *donburi.Entry) []donburi.IComponentType {
	return slices.DeleteFunc([]donburi.IComponentType{
		components.Kinematic, components.Disabled, components.Unpushable, components.Mass, components.GravityScale,
		components.Force, components.Drag, components.MaxSpeed, components.Lock, components.Material, components.Layers,
		components.OneWayPlatform, components.SurfaceVel, components.Frame, components.Mount, components.Joint,
	}, func(t donburi.IComponentType) bool { return !entry.HasComponent(t) })
}

// strip removes a component, but leaves the body its place and its shapes.
func (e *Editor) strip(r *Rand, id components.ID) {
	entry := e.entry(id)
	optional := optionsOf(entry)
	if r.OneIn(8) {
		optional = append(optional, components.Vel)
	}
	if len(optional) > 0 {
		component := Pick(r, optional...)
		e.log(id, "without "+component.Name())
		store.Remove(entry, component)
		e.changed(id)
	}
}

// retile changes a cell of a ship, or one inside the level's border.
func (e *Editor) retile(r *Rand, id components.ID) {
	entry := e.entry(id)
	if !entry.HasComponent(components.Tilemap) {
		return
	}
	tilemap, border := components.Tilemap.Get(entry), 0
	cols, rows := tilemap.Grid(0).Size()
	if cols == levelCols {
		border = 1
	}
	col, row, tile := r.Int(border, cols-1-border), r.Int(border, rows-1-border), components.Tile{}
	if r.OneIn(8) {
		tile = r.Tile()
	}
	e.log(id, fmt.Sprintf("tile %d, %d: %v", col, row, tile.Outline()))
	if err := tilemap.SetTile(col, row, tile); err != nil {
		panic(err)
	}
	e.changed(id)
}

func (e *Editor) push(r *Rand, id components.ID) {
	entity, by := e.entry(id).Entity(), r.Vec(300)
	switch r.Int(0, 3) {
	case 0:
		e.log(id, "drops")
		e.physics.DropThrough(entity)
	case 1:
		e.log(id, fmt.Sprint("steps ", by.Scale(1.0/16)))
		e.physics.Displace(entity, by.Scale(1.0/16))
	default:
		e.log(id, fmt.Sprint("impulse ", by))
		e.physics.Impulse(entity, by)
	}
}

func (e *Editor) changed(id components.ID) {
	if e.physics.Config().ManualChanges {
		e.physics.Changed(e.entry(id).Entity())
	}
}

func (e *Editor) log(id components.ID, change any) {
	if e.Log != nil {
		e.Log(fmt.Sprintf("tick %d, id %d: %v", e.physics.Tick(), id, change))
	}
}
