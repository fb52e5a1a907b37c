package ldtk

import (
	"errors"
	"iter"
	"maps"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// Tracking says how [Levels] spawns and keeps levels. The functions must depend on their arguments alone.
type Tracking struct {
	// Mapping serves every level, unless MappingFor is set to choose one for each.
	Mapping    Mapping
	MappingFor func(*Level) Mapping

	// Remember chooses the levels that stay as the players left them. Such a level is not removed, but lies dormant:
	// its body and its entities are [components.Disabled] until someone comes back. The rest come back as the file has them.
	Remember func(*Level) bool

	// Once chooses the entities that stay gone when the game has removed them, such as keys, in levels that are not remembered.
	Once func(*Entity) bool

	// MoreProjects is for a game whose levels are in several files.
	MoreProjects []*Project
}

// Levels is the levels of one world, as a part of its state. Which are spawned, which entity came from where, and
// what has been collected or edited all roll back, count in the checksum, and are in snapshots. Its methods may
// be called inside a tick.
type Levels struct {
	physics   *plugin.Physics
	world     donburi.World
	tracking  Tracking
	catalogue *catalogue

	ledgers, patched *donburi.Query
	spawning         int // how many calls that spawn are under way, since a SpawnFunc may make another

	// Caches, which are checked on each use.
	keeper    donburi.Entity // has the ledger
	instances map[components.ID]*Instance
	ids       map[donburi.Entity]components.ID

	// Scratch.
	blank     ledger
	anchors   []anchor
	instanced []*Instance
}

// tracked marks a world that has a Levels. Its entity has no id, so a load leaves it alone.
var tracked = donburi.NewTag("ldtk.Tracked")

// Track makes a project's levels a part of a world's state. It spawns nothing, and changes no checksum until a level
// is spawned. Call it once for a world, and before loading a snapshot; a load then fails, naming the level, if the
// snapshot has one that the project lacks.
func Track(physics *plugin.Physics, project *Project, tracking Tracking) *Levels {
	world := physics.ECS().World
	if _, again := donburi.NewQuery(filter.Contains(tracked)).First(world); again {
		panic("ballast: ldtk.Track was called twice for one world: share its result, and list other projects in Tracking.MoreProjects")
	}
	components.Create(world, tracked)
	if tracking.MappingFor == nil {
		tracking.MappingFor = func(*Level) Mapping { return tracking.Mapping }
	}
	l := &Levels{
		physics: physics, world: world, tracking: tracking,
		catalogue: newCatalogue(append([]*Project{project}, tracking.MoreProjects...), tracking.MappingFor),
		ledgers:   donburi.NewQuery(filter.Contains(ledgerComponent)),
		patched:   donburi.NewQuery(filter.Contains(components.Patches)),
		instances: map[components.ID]*Instance{}, ids: map[donburi.Entity]components.ID{},
	}
	rollback.RegisterFunc(physics, ledgerComponent, encodeLedger, func(src []byte, g *ledger) error { return l.catalogue.decode(src, g) })
	rollback.AfterRestore(physics, func(bool) {
		for _, in := range l.instances {
			in.Entry() // which brings its Body up to date
		}
	})
	return l
}

// ledger returns the ledger, or a blank one that must stay so.
func (l *Levels) ledger() *ledger {
	if !l.world.Valid(l.keeper) {
		entry, ok := l.ledgers.First(l.world)
		if !ok {
			return &l.blank
		}
		l.keeper = entry.Entity()
	}
	return ledgerComponent.Get(l.world.Entry(l.keeper))
}

// open returns the ledger to write to.
func (l *Levels) open() *ledger {
	if l.ledger() == &l.blank {
		l.keeper = components.Create(l.world, ledgerComponent, components.Rollback).Entity()
	}
	return l.ledger()
}

// Spawn is [Level.Spawn] for a level that rolls back. It stays until it is removed, whoever is followed.
func (l *Levels) Spawn(level *Level) (*Instance, error) {
	return l.SpawnAt(level, vec(level.Bounds.Min))
}

// SpawnAt is [Levels.Spawn] with the level's top-left corner at pos.
func (l *Levels) SpawnAt(level *Level, pos geom.Vec2) (*Instance, error) {
	return l.spawnOne(level, l.standAt(pos))
}

// SpawnShip is [Level.SpawnShip] for a ship that rolls back. It needs no [Ship.ID].
func (l *Levels) SpawnShip(level *Level, ship Ship) (*Instance, error) {
	ship.ID = l.physics.ID
	return l.spawnOne(level, func(c *Collision) (*donburi.Entry, Site) { return c.launch(l.world, ship) })
}

// Claim puts a level's body on record, for a game that was saved before it used [Track]. A static body at the level's
// own place then comes and goes with the players. The level's entities are not known: see [Instance.Adopt].
// It returns the instance that the body already has, if any.
func (l *Levels) Claim(level *Level, body donburi.Entity) (*Instance, error) {
	if err := l.prepare(level); err != nil {
		return nil, err
	}
	if !l.world.Valid(body) || !l.world.Entry(body).HasComponent(components.Tilemap) || !l.world.Entry(body).HasComponent(components.Pos) {
		return nil, level.fail(errors.New("the entity to claim is no body with a tilemap"))
	}
	entry, p := l.world.Entry(body), place{body: l.physics.ID(body), level: level}
	g := l.open()
	if known := g.place(p.body); known != nil {
		return l.instance(*known), nil
	}
	p.streamed = !entry.HasComponent(components.Vel) && components.Pos.GetValue(entry) == vec(level.Bounds.Min) && g.streamedPlace(level) == nil
	g.add(p)
	return l.instance(p), nil
}

// Instances returns the levels and ships that are in play, in the order of spawning. The next call reuses the slice.
func (l *Levels) Instances() []*Instance {
	l.instanced = l.instanced[:0]
	for _, p := range l.ledger().places {
		if in := l.instance(p); in.Entry() != nil {
			l.instanced = append(l.instanced, in)
		}
	}
	return l.instanced
}

// All is [Levels.Instances], and also the levels that are dormant, and those whose body is gone but whose tiles or
// entities are not, as after a weld. Do not spawn or remove levels while it runs.
func (l *Levels) All() iter.Seq[*Instance] {
	return func(yield func(*Instance) bool) {
		for _, p := range l.ledger().places {
			if !yield(l.instance(p)) {
				return
			}
		}
	}
}

// Instance returns the first copy of a level that is in play, or nil.
func (l *Levels) Instance(level *Level) *Instance {
	for _, p := range l.ledger().places {
		if p.level == level && l.instance(p).Entry() != nil {
			return l.instance(p)
		}
	}
	return nil
}

// instance returns one pointer for as long as a place lasts, so that a renderer can keep its pictures by it.
func (l *Levels) instance(p place) *Instance {
	in := l.instances[p.body]
	if in == nil || in.Level != p.level {
		if len(l.instances) > 2*len(l.ledger().places)+64 { // the spare ones serve a rollback
			maps.DeleteFunc(l.instances, func(_ components.ID, old *Instance) bool { return old.place() == nil })
		}
		collision, _ := l.catalogue.collision(p.level) // it was worked out before the place was spawned or loaded
		in = &Instance{Collision: collision, World: l.world, levels: l, id: p.body}
		l.instances[p.body] = in
	}
	in.Body, _ = l.physics.Entity(p.body)
	return in
}

// Forget has a level that comes and goes with the players start afresh: it drops the dormant copy, and the record of
// what [Tracking.Once] keeps gone. It does nothing while the level is in play.
func (l *Levels) Forget(level *Level) {
	g := l.ledger()
	if p := g.streamedPlace(level); p != nil && !p.dormant {
		return
	} else if p != nil {
		l.remove(p.body)
	}
	g.members = slices.DeleteFunc(g.members, func(m member) bool {
		return m.origin.level == level && m.origin.home == 0 && !l.exists(m.id)
	})
	g.changed()
	l.tidy()
}

func (l *Levels) exists(id components.ID) bool {
	_, ok := l.physics.Entity(id)
	return ok
}

// entry returns nil for an entity that is gone.
func (l *Levels) entry(id components.ID) *donburi.Entry {
	if entity, ok := l.physics.Entity(id); ok {
		return l.world.Entry(entity)
	}
	return nil
}
