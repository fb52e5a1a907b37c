package ldtk

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// builder creates a level's body, and returns it with the site of its entities.
type builder func(*Collision) (*donburi.Entry, Site)

func (l *Levels) standAt(pos geom.Vec2) builder {
	return func(c *Collision) (*donburi.Entry, Site) {
		return components.SpawnTilemap(l.world, pos, c.Tilemap), Site{Origin: pos}
	}
}

// prepare finds whatever is wrong with a level's file or its mapping, before anything has changed.
func (l *Levels) prepare(level *Level) error {
	if err := l.catalogue.check(level); err != nil {
		return err
	}
	_, err := l.catalogue.collision(level)
	return err
}

func (l *Levels) spawnOne(level *Level, build builder) (in *Instance, err error) {
	if err := l.prepare(level); err != nil {
		return nil, err
	}
	err = l.allOrNothing(func() error {
		in, err = l.spawn(place{level: level}, build)
		return err
	})
	l.tidy()
	if err != nil {
		return nil, err
	}
	return in, nil
}

// allOrNothing runs a function that spawns levels. If it fails, all that it spawned is removed again.
func (l *Levels) allOrNothing(spawn func() error) error {
	l.tidy()
	g := l.open()
	places, members := len(g.places), len(g.members)
	l.spawning++
	defer func() { l.spawning-- }()
	err := spawn()
	if err == nil {
		return nil
	}
	for i := members; i < len(g.members); i++ {
		if g.members[i].origin.level != nil { // even if it has been released
			l.cull(i)
		}
	}
	for i := places; i < len(g.places); i++ {
		l.remove(g.places[i].body)
	}
	g.places, g.members = g.places[:places], g.members[:members]
	g.disown()
	return err
}

// spawn creates a prepared level. It leaves out each entity that is still on record: one that lives on elsewhere,
// or that was collected for good.
func (l *Levels) spawn(p place, build builder) (*Instance, error) {
	g := l.open()
	collision, _ := l.catalogue.collision(p.level)
	body, site := build(collision)
	p.body = l.physics.ID(body.Entity())
	g.add(p)

	in := l.instance(p)
	spawns := slices.DeleteFunc(slices.Clone(collision.spawns), func(s pendingSpawn) bool {
		return g.memberFrom(l.originIn(p, s.entity)) != nil
	})
	return in, in.spawnEach(spawns, site, func(entity *Entity, entry *donburi.Entry) {
		if !entry.Valid() {
			return
		}
		m, known := l.enrol(entry)
		if m.origin = l.originIn(p, entity); !known { // or else the function has chosen its owner
			m.owner = p.body
		}
		g.put(m)
	})
}

// remove takes a place's body and members out of the world. The records wait for tidy. Here and below, the lists
// are read afresh at each step, since the game's OnRemove callbacks may release or adopt.
func (l *Levels) remove(body components.ID) {
	g := l.open()
	for i := 0; i < len(g.members); i++ {
		if g.members[i].owner == body {
			l.cull(i)
		}
	}
	if entry := l.entry(body); entry != nil {
		l.world.Remove(entry.Entity())
	}
}

func (l *Levels) cull(member int) {
	g := l.open()
	m := &g.members[member]
	entry := l.entry(m.id)
	m.culled, g.encoded = m.culled || entry != nil, nil
	if id := m.id; entry != nil {
		l.world.Remove(entry.Entity())
		if g.place(id) != nil { // a ship that a level has adopted takes its own entities with it
			l.remove(id)
		}
	}
}

// setDormant takes a place and its members out of play, or puts them back.
func (l *Levels) setDormant(p *place, dormant bool) {
	if p.dormant == dormant {
		return
	}
	g := l.open()
	p.dormant, g.encoded = dormant, nil
	if entry := l.entry(p.body); entry != nil {
		l.disable(entry, dormant)
	}
	for i := range g.members {
		if g.members[i].owner == p.body {
			l.pause(&g.members[i], dormant)
		}
	}
}

// tidy drops the records that can no longer matter, so that the ledger does not grow as levels come and go.
// It waits while levels are being spawned, so that a failure can tell which records are new.
func (l *Levels) tidy() {
	if l.spawning > 0 {
		return
	}
	g := l.ledger()
	places, members := len(g.places), len(g.members)
	l.tidyPlaces(g)
	homes := map[origin]bool{}
	for _, p := range g.places {
		homes[origin{level: p.level, home: p.home()}] = true
	}
	g.members = slices.DeleteFunc(g.members, func(m member) bool {
		return !l.exists(m.id) && !homes[origin{level: m.origin.level, home: m.origin.home}] && !l.goneForGood(m)
	})
	if g.encoded = nil; len(g.places) != places || len(g.members) != members {
		g.disown()
	}
}

// tidyPlaces keeps a place whose body is gone only while it owns an entity, or a piece of it needs its art.
func (l *Levels) tidyPlaces(g *ledger) {
	if !slices.ContainsFunc(g.places, func(p place) bool { return !l.exists(p.body) }) {
		return
	}
	drawn, owning := map[components.ID]bool{}, map[components.ID]bool{}
	for entry := range l.patched.Iter(l.world) {
		for _, patch := range components.Patches.GetValue(entry) {
			drawn[patch.Source] = true
		}
	}
	for _, m := range g.members {
		if !l.exists(m.owner) && l.exists(m.id) {
			owning[m.owner] = true
		}
	}
	g.places = slices.DeleteFunc(g.places, func(p place) bool { return !l.exists(p.body) && !owning[p.body] && !drawn[p.body] })
	for i := range g.places {
		if p := &g.places[i]; !l.exists(p.body) && !owning[p.body] {
			p.streamed, p.dormant = false, false // only its art is left, so the level can be spawned again
		}
	}
}

// goneForGood reports whether the record of a removed entity must outlast its level.
func (l *Levels) goneForGood(m member) bool {
	if m.culled || m.origin.home != 0 || l.tracking.Once == nil {
		return false
	}
	entity := l.catalogue.entity(m.origin)
	return entity != nil && l.tracking.Once(entity)
}
