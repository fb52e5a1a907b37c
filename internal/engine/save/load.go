package save

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/option"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
	"github.com/ballast/ballast/internal/storage/format1"
	"github.com/ballast/ballast/internal/storage/shadow"
	"github.com/ballast/ballast/internal/storage/snapshot"
)

// image is a snapshot that has been checked, and is ready to be applied.
type image struct {
	format1.World
	clock    body.Clock
	bodies   []body.Record // by id
	entities *tracker
	decoded  []shadow.Decoded // by id
	features features
}

// Load replaces the world's state with a snapshot's, and empties the history.
// After an error nothing has changed. Unless it is exact, the game's components may be of an earlier version.
func (h *History) Load(data []byte, exact bool) error {
	w := h.world
	im, err := w.decode(data, exact)
	if err != nil {
		return err
	}
	r := restorer{im.entities}
	h.family.Begin()
	im.admit(r)
	w.listen(forHistory, nil)
	w.Store.Load(im.Counters.Tick, body.ID(im.Counters.LastID), im.bodies)
	w.Store.SetClock(im.clock)
	w.Random, w.log.Events = im.Counters.Random, w.log.Events[:0]
	im.entities.Apply(len(w.kinds.List), r)
	im.features.apply(idsOf(im.decoded), im.entities, h.family)
	r.finish()
	h.entities, h.bodies = im.entities, nil
	w.listen(forHistory, h.entities)
	return nil
}

// admit finds the entities that can stand for the snapshot's, and removes the rest.
func (im *image) admit(r restorer) {
	w, stays, staying := r.world, make([]donburi.Entity, len(im.decoded)), map[donburi.Entity]bool{}
	present := w.scanned()
	present.Each(func(entity donburi.Entity, as shadow.Identity) {
		i, found := slices.BinarySearchFunc(im.decoded, as.ID, func(a shadow.Decoded, id uint64) int { return cmp.Compare(a.ID, id) })
		if found && r.Resembles(entity, &im.decoded[i]) {
			stays[i], staying[entity] = entity, true
		}
	})
	untilQuiet(func() (removed bool) {
		present.Each(func(entity donburi.Entity, _ shadow.Identity) {
			if !staying[entity] {
				w.Entities.Remove(entity)
				removed = true
			}
		})
		// A game that does not rebuild its sprites may be holding on to them.
		if len(w.OnRebuild) > 0 && w.history.family.RemoveOrphans() {
			removed = true
		}
		if removed {
			present = w.scanned()
		}
		return removed
	})
	for i := range im.decoded {
		if w.Entities.Valid(stays[i]) {
			r.Release(stays[i])
			w.arrivals = append(w.arrivals, arrival{entity: stays[i], cause: Overwritten})
		}
		w.Births++
		r.Admit(&im.decoded[i], stays[i], w.Births)
	}
}

func (w *World) decode(data []byte, exact bool) (*image, error) {
	s, err := snapshot.Decode(data)
	if err != nil {
		return nil, err
	}
	im := &image{entities: w.newTracker()}
	if err := im.readHidden(s); err != nil {
		return nil, err
	}
	if im.Config != w.settings() {
		return nil, fmt.Errorf("it was made with the settings %+v, but this world has %+v", im.Config, w.settings())
	}
	if err := im.features.read(s); err != nil {
		return nil, err
	}
	if !exact {
		if err := w.kinds.Upgrade(s); err != nil {
			return nil, err
		}
	}
	im.decoded, err = im.entities.Read(s)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(im.check(), im.clock.Check(&w.Store.Config)); err != nil {
		return nil, fmt.Errorf("it is corrupt: %w", err)
	}
	if err := im.features.check(idsOf(im.decoded)); err != nil {
		return nil, err
	}
	return im, w.kinds.Check(s)
}

func (im *image) readHidden(s *snapshot.Snapshot) error {
	columns := hiddenColumns()
	if c := s.Find(columns.world.Name); c == nil || len(c.Entries) != 1 || c.Entries[0].ID != 0 {
		return errors.New("it is corrupt: it does not describe one world")
	}
	// The options are the largest value that each body has, so their limit bounds this allocation.
	if c := s.Find(columns.options.Name); c != nil && c.Matches(&columns.options.Schema) == nil {
		im.bodies = make([]body.Record, len(c.Entries))
		for i, e := range c.Entries {
			im.bodies[i].ID = body.ID(e.ID)
		}
	}
	err := cmp.Or(
		columns.world.Read(s, func(uint64) *format1.World { return &im.World }),
		readPart(s, im, columns.options, func(r *body.Record) *body.Options { return &r.Options }),
		readPart(s, im, columns.motion, func(r *body.Record) *body.Motion { return &r.Motion }),
		readPart(s, im, columns.cold, func(r *body.Record) *body.ColdState { return &r.ColdState }),
		readPart(s, im, columns.collider, func(r *body.Record) *shape.Collider { return &r.Collider }),
		readPart(s, im, columns.tilemap, func(r *body.Record) *tiles.Map { return &r.Options.Tilemap }),
		readPart(s, im, columns.contacts, func(r *body.Record) *[]body.CachedContact { return &r.Contacts }),
	)
	return cmp.Or(err, im.readSparse(s), im.readTurning(s, columns), im.readTime(s, columns),
		im.readBesideContacts(s, columns.ownEvents, "marks of tiles", func(c, from *body.CachedContact) { c.OwnEvents = from.OwnEvents }))
}

// find returns the body with an id, or nil.
func (im *image) find(id uint64) *body.Record {
	i, found := slices.BinarySearchFunc(im.bodies, id, func(r body.Record, id uint64) int { return cmp.Compare(uint64(r.ID), id) })
	if !found {
		return nil
	}
	return &im.bodies[i]
}

// readTurning reads the columns of the bodies that turn, and of the general solver's joints and contacts.
func (im *image) readTurning(s *snapshot.Snapshot, columns hidden) error {
	return cmp.Or(columns.rotation.Read(s, func(id uint64) *body.Rotation {
		if r := im.find(id); r != nil {
			return &r.Rotation
		}
		return nil
	}), columns.seat.Read(s, im.find), columns.joint.Read(s, func(id uint64) *body.JointState {
		if r := im.find(id); r != nil {
			return &r.JointState
		}
		return nil
	}), im.readBesideContacts(s, columns.manifolds, "manifolds", func(c, from *body.CachedContact) {
		c.Features, c.ExtraImpulses = from.Features, from.ExtraImpulses
	}))
}

// readBesideContacts reads a sparse column that has an item for each of a body's contacts, and fills each from its own.
func (im *image) readBesideContacts(s *snapshot.Snapshot, column *snapshot.Codec[[]body.CachedContact], items string, fill func(c, from *body.CachedContact)) error {
	type listOf struct {
		owner *body.Record
		list  []body.CachedContact
	}
	var all []*listOf
	err := column.Read(s, func(id uint64) *[]body.CachedContact {
		if r := im.find(id); r != nil {
			all = append(all, &listOf{owner: r})
			return &all[len(all)-1].list
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, l := range all {
		if len(l.list) != len(l.owner.Contacts) {
			return fmt.Errorf("it is corrupt: body %d has %d %s for %d contacts", l.owner.ID, len(l.list), items, len(l.owner.Contacts))
		}
		for i := range l.list {
			fill(&l.owner.Contacts[i], &l.list[i])
		}
	}
	return nil
}

// readSparse reads the columns in which only the bodies that have an option have a value.
func (im *image) readSparse(s *snapshot.Snapshot) error {
	known := option.Format1 | body.HasAngle | body.HasSpin
	for _, o := range im.entities.world.Options {
		if o.Sparse == nil {
			continue
		}
		known |= o.Bit
		err := o.Sparse.Column.Read(s, func(id uint64) *body.Options {
			if r := im.find(id); r != nil && (r.Options.Components|option.Implied)&o.Bit != 0 {
				r.Options.Components |= o.Bit
				return &r.Options
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	for i := range im.bodies {
		if im.bodies[i].Options.Components&^known != 0 {
			return fmt.Errorf("it is corrupt: body %d has a component that does not exist", im.bodies[i].ID)
		}
	}
	return nil
}

// readPart reads a column in which each body has a value.
func readPart[T any](s *snapshot.Snapshot, im *image, codec *snapshot.Codec[T], part func(*body.Record) *T) error {
	left := im.bodies
	err := codec.Read(s, func(id uint64) *T {
		if len(left) == 0 || uint64(left[0].ID) != id {
			return nil
		}
		record := &left[0]
		left = left[1:]
		return part(record)
	})
	if err == nil && len(left) > 0 {
		return fmt.Errorf("it is corrupt: body %d has no %s", left[0].ID, codec.Name)
	}
	return err
}

// check returns why the two layers do not make one world, or nil.
func (im *image) check() error {
	lastID, decoded := body.ID(im.Counters.LastID), im.decoded
	if im.Counters.Tick > snapshot.MaxID || lastID > snapshot.MaxID {
		return errors.New("its tick or its last id is beyond 2^62")
	}
	for i := range im.bodies {
		r := &im.bodies[i]
		if r.ID == 0 || r.ID > lastID {
			return fmt.Errorf("body %d has an id that was never given out", r.ID)
		}
		if err := r.Check(); err != nil {
			return fmt.Errorf("body %d: %w", r.ID, err)
		}
		if r.Flags&body.Removed != 0 {
			continue
		}
		if len(decoded) == 0 || decoded[0].Identity != (shadow.Identity{ID: uint64(r.ID)}) {
			return fmt.Errorf("body %d has no entity", r.ID)
		}
		decoded = decoded[1:]
	}
	identifying := idComponents()
	for i := range decoded {
		a := &decoded[i]
		if a.Stage != shadow.Created && a.Stage != shadow.Promoted || a.ID != uint64(lastID)+uint64(i)+1 || !slices.ContainsFunc(identifying[:], a.Has) {
			return fmt.Errorf("entity %d has no body, and is not next in line for one", a.ID)
		}
	}
	return nil
}
