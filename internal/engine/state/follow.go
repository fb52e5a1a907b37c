package state

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/engine/sim"
	"github.com/ballast/ballast/internal/storage/shadow"
	"github.com/ballast/ballast/internal/storage/undo"
)

// What is saved has two layers: the simulation's own view of each body, and the
// components as the game left them. Neither is derived from the other, so saving
// never has to Read, and a write made after the tick is saved as just that.

// kept is what saves and the checksum add to a World.
type kept struct {
	kinds     shadow.Kinds
	builtIn   int // how many of the kinds are not the game's
	followers [sim.Journals]*follower
	hooked    bool
	bodies    sim.Checksum
	history   *History
}

// follower keeps a mirror of the entities that have an id, or are due one.
type follower struct {
	*shadow.Shadow
	world      *World
	known      int              // kinds at the last update, or 0 before the first
	unnumbered []donburi.Entity // in the order of their ids to come
	strays     []donburi.Entity // they have an id, but have lost every component that calls for one

	// Under ManualChanges, the entities that were created or named since the last update.
	touched undo.Set
	latest  []donburi.Entity // by Entity.Id

	others  []donburi.Entity // scratch
	created undo.Set         // scratch
}

func (w *World) newFollower() *follower {
	return &follower{Shadow: shadow.New(w.Entities, w.view, w.Kinds()), world: w}
}

// scanned returns a copy of the entities as they are now, which hears of no later change.
func (w *World) scanned() *follower {
	f := w.newFollower()
	f.update(nil)
	return f
}

// attach makes f a journal's follower, which hears of every change from now on.
func (w *World) attach(journal sim.Journal, f *follower) {
	if w.kept.followers[journal] = f; w.kept.hooked {
		return
	}
	w.kept.hooked = true
	w.Entities.OnCreate(func(_ donburi.World, entity donburi.Entity) { w.touch(entity) })
	w.Entities.OnRemove(func(_ donburi.World, entity donburi.Entity) {
		for _, f := range w.kept.followers {
			if f != nil {
				f.Removing(entity)
			}
		}
	})
}

// touch tells the followers of an entity that they would not scan by themselves.
func (w *World) touch(entity donburi.Entity) {
	for _, f := range w.kept.followers {
		if f != nil && w.ManualChanges && w.Entities.Valid(entity) {
			f.touch(entity)
		}
	}
}

func (f *follower) touch(entity donburi.Entity) {
	for len(f.latest) <= int(entity.Id()) {
		f.latest = append(f.latest, donburi.Null)
	}
	f.touched.Add(int32(entity.Id()))
	f.latest[entity.Id()] = entity
}

// update brings the mirror up to date, given the bodies that may have changed. It alters nothing else.
func (f *follower) update(changed []sim.Slot) {
	w := f.world
	f.others = append(append(f.others[:0], f.unnumbered...), f.strays...)
	f.unnumbered, f.strays = f.unnumbered[:0], f.strays[:0]
	// Walking whole tables costs an eighth as much for each body as looking bodies up.
	if kinds := len(w.kept.kinds.List); w.ManualChanges && f.known == kinds && 8*max(len(changed), len(w.Sim.Roster())) < w.numbered {
		f.scanNamed(changed)
		f.putOthers()
	} else {
		f.scanAll()
		f.known = kinds
	}
	f.touched.Clear()
	f.putUnnumbered()
}

func (f *follower) scanTable(t *table) (rows int) {
	rows = len(f.world.view.Entities(t.index))
	f.others = f.Scan(f.others, t.index, 0, rows)
	return rows
}

func (f *follower) scanAll() {
	w, rows := f.world, 0
	for _, t := range w.allTables() {
		if t.numbered {
			rows += f.scanTable(t)
		}
	}
	if f.putOthers(); rows-len(f.unnumbered)+len(f.strays) == w.numbered {
		return
	}
	// There is a new stray.
	for slot := range w.Sim.Bodies {
		if b := &w.Sim.Bodies[slot]; b.ID != 0 && b.Flags&sim.Gone == 0 {
			if t, _ := w.locate(donburi.Entity(b.Key)); !t.numbered {
				f.others = append(f.others, donburi.Entity(b.Key))
			}
		}
	}
	f.putOthers()
}

// scanNamed spares the static and sleeping bodies that have only built-in components, as Read does.
func (f *follower) scanNamed(changed []sim.Slot) {
	w := f.world
	for _, t := range w.allTables() {
		if t.numbered && (t.traits&sim.Placed == 0 || f.Follows(t.index, w.kept.builtIn)) {
			f.scanTable(t)
		}
	}
	f.touchBodies(w.Sim.Roster(), sim.Asleep)
	f.touchBodies(changed, 0)
	f.touchBodies(w.Sim.Faults(), 0)
	f.touchBodies(w.Sim.Joints(), 0)
	for _, id := range f.touched.List {
		if entity := f.latest[id]; !w.Entities.Valid(entity) {
			continue
		} else if t, row := w.locate(entity); t.numbered {
			f.others = f.Scan(f.others, t.index, row, row+1)
		} else {
			f.others = append(f.others, entity)
		}
	}
}

func (f *follower) touchBodies(slots []sim.Slot, unless sim.Flags) {
	for _, slot := range slots {
		if b := &f.world.Sim.Bodies[slot]; b.ID != 0 && b.Flags&(unless|sim.Gone) == 0 {
			f.touch(donburi.Entity(b.Key))
		}
	}
}

// putOthers deals with the entities that a scan could not just compare.
func (f *follower) putOthers() {
	w := f.world
	for _, entity := range f.others {
		if !w.Entities.Valid(entity) {
			continue
		}
		switch t, _ := w.locate(entity); {
		case w.slots[entity.Id()] != 0:
			f.Put(entity, shadow.Identity{ID: uint64(w.Sim.Bodies[w.slots[entity.Id()]].ID)}, w.born[entity.Id()])
			if !t.numbered {
				f.strays = append(f.strays, entity)
			}
		case t.numbered:
			f.unnumbered = append(f.unnumbered, entity)
		default:
			f.Drop(entity)
		}
	}
	f.others, f.unnumbered, f.strays = f.others[:0], w.byBirth(f.unnumbered), w.byBirth(f.strays)
}

// putUnnumbered copies the entities that have no id yet, under the ids that the next tick would give them.
func (f *follower) putUnnumbered() {
	w := f.world
	if len(f.unnumbered) == 0 {
		return
	}
	for _, entity := range w.created {
		if w.Entities.Valid(entity) {
			f.created.Add(int32(entity.Id()))
		}
	}
	for i, entity := range f.unnumbered {
		as := shadow.Identity{ID: uint64(w.Sim.LastID) + uint64(i) + 1, Stage: shadow.Promoted}
		if f.created.Has(int32(entity.Id())) {
			as.Stage = shadow.Created
		}
		f.Put(entity, as, w.born[entity.Id()])
	}
	f.created.Clear()
}

// byBirth sorts valid entities in the order of creation, and drops repeats.
func (w *World) byBirth(entities []donburi.Entity) []donburi.Entity {
	slices.SortFunc(entities, func(a, b donburi.Entity) int { return cmp.Compare(w.born[a.Id()], w.born[b.Id()]) })
	return slices.Compact(entities)
}
