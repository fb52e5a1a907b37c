package save

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/state"
	"github.com/ballast/ballast/internal/storage/shadow"
	"github.com/ballast/ballast/internal/storage/undo"
)

// tracker keeps a shadow copy of the entities that have an id, or are due one.
type tracker struct {
	*shadow.Shadow
	world      *World
	known      int              // kinds at the last update, or 0 before the first
	awaitingID []donburi.Entity // in the order of their ids to come
	stripped   []donburi.Entity // they have an id, but have lost every component that calls for one

	// Under ManualChanges, the entities that were created or marked since the last update.
	marked undo.Set
	latest []donburi.Entity // by Entity.Id

	others  []donburi.Entity // scratch
	created undo.Set         // scratch
}

func (w *World) newTracker() *tracker {
	return &tracker{Shadow: shadow.New(w.Entities, w.View, w.Kinds()), world: w}
}

// scanned returns a copy of the entities as they are now, which hears of no later change.
func (w *World) scanned() *tracker {
	t := w.newTracker()
	t.update(nil)
	return t
}

// listen makes t the tracker of forChecksum or forHistory, which hears of every change from now on.
func (w *World) listen(reader int, t *tracker) {
	w.listeners[reader] = t
	if w.listening {
		return
	}
	w.listening, w.OnChanged = true, w.mark
	w.Entities.OnCreate(func(_ donburi.World, entity donburi.Entity) {
		w.mark(entity)
		if w.history != nil {
			w.history.family.Created(entity)
		}
	})
	w.Entities.OnRemove(func(_ donburi.World, entity donburi.Entity) {
		if w.history != nil {
			w.history.family.Removing(entity)
		}
		for _, t := range w.listeners {
			if t != nil {
				t.Removing(entity)
			}
		}
	})
}

// mark tells the listeners of an entity that they would not scan by themselves.
func (w *World) mark(entity donburi.Entity) {
	for _, t := range w.listeners {
		if t != nil && w.ManualChanges && w.Entities.Valid(entity) {
			t.mark(entity)
		}
	}
}

func (t *tracker) mark(entity donburi.Entity) {
	for len(t.latest) <= int(entity.Id()) {
		t.latest = append(t.latest, donburi.Null)
	}
	t.marked.Add(int32(entity.Id()))
	t.latest[entity.Id()] = entity
}

// update brings the shadow copy up to date, given the bodies that may have changed. It alters nothing else.
func (t *tracker) update(changed []body.Slot) {
	w := t.world
	t.others = append(append(t.others[:0], t.awaitingID...), t.stripped...)
	t.awaitingID, t.stripped = t.awaitingID[:0], t.stripped[:0]
	// Walking whole tables costs an eighth as much for each body as looking bodies up.
	if kinds := len(w.kinds.List); w.ManualChanges && t.known == kinds && 8*max(len(changed), len(w.Store.AwakeSet())) < w.WithID {
		t.scanMarked(changed)
		t.putOthers()
	} else {
		t.scanAll()
		t.known = kinds
	}
	t.marked.Clear()
	t.putAwaitingID()
}

func (t *tracker) scanTable(table *state.Table) {
	t.others = t.Scan(t.others, table.Index, 0, t.world.Rows(table))
}

func (t *tracker) scanAll() {
	w, rows := t.world, 0
	for _, table := range w.Tables() {
		if table.NeedsID {
			t.scanTable(table)
			rows += w.Rows(table)
		}
	}
	t.putOthers()
	if rows-len(t.awaitingID)+len(t.stripped) == w.WithID {
		return
	}
	// There is a new stripped entity.
	for slot := range w.Store.Bodies {
		if b := &w.Store.Bodies[slot]; b.ID != 0 && b.Flags&body.Removed == 0 {
			if table, _ := w.Locate(donburi.Entity(b.Key)); !table.NeedsID {
				t.others = append(t.others, donburi.Entity(b.Key))
			}
		}
	}
	t.putOthers()
}

// scanMarked spares the static and sleeping bodies that have only built-in components, as Read does.
func (t *tracker) scanMarked(changed []body.Slot) {
	w := t.world
	for _, table := range w.Tables() {
		if table.NeedsID && (table.Components&body.Placed == 0 || t.Follows(table.Index, w.builtIn)) {
			t.scanTable(table)
		}
	}
	t.markBodies(w.Store.AwakeSet(), body.Asleep)
	t.markBodies(changed, 0)
	t.markBodies(w.Store.Faults, 0)
	t.markBodies(w.Store.Joints, 0)
	for _, id := range t.marked.List {
		entity := t.latest[id]
		if !w.Entities.Valid(entity) {
			continue
		}
		if table, row := w.Locate(entity); table.NeedsID {
			t.others = t.Scan(t.others, table.Index, row, row+1)
		} else {
			t.others = append(t.others, entity)
		}
	}
}

func (t *tracker) markBodies(slots []body.Slot, unless body.Flags) {
	for _, slot := range slots {
		if b := &t.world.Store.Bodies[slot]; b.ID != 0 && b.Flags&(unless|body.Removed) == 0 {
			t.mark(donburi.Entity(b.Key))
		}
	}
}

// putOthers deals with the entities that a scan could not just compare.
func (t *tracker) putOthers() {
	w := t.world
	for _, entity := range t.others {
		if !w.Entities.Valid(entity) {
			continue
		}
		switch table, _ := w.Locate(entity); {
		case w.Slots[entity.Id()] != 0:
			t.Put(entity, shadow.Identity{ID: uint64(w.Store.Bodies[w.Slots[entity.Id()]].ID)}, w.Born[entity.Id()])
			if !table.NeedsID {
				t.stripped = append(t.stripped, entity)
			}
		case table.NeedsID:
			t.awaitingID = append(t.awaitingID, entity)
		default:
			t.Drop(entity)
		}
	}
	t.others, t.awaitingID, t.stripped = t.others[:0], w.ByBirth(t.awaitingID), w.ByBirth(t.stripped)
}

// putAwaitingID copies the entities that have no id yet, under the ids that the next tick would give them.
func (t *tracker) putAwaitingID() {
	w := t.world
	if len(t.awaitingID) == 0 {
		return
	}
	for _, entity := range w.Created {
		if w.Entities.Valid(entity) {
			t.created.Add(int32(entity.Id()))
		}
	}
	for i, entity := range t.awaitingID {
		as := shadow.Identity{ID: uint64(w.Store.LastID) + uint64(i) + 1, Stage: shadow.Promoted}
		if t.created.Has(int32(entity.Id())) {
			as.Stage = shadow.Created
		}
		t.Put(entity, as, w.Born[entity.Id()])
	}
	t.created.Clear()
}
