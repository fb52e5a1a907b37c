package save

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ballast/ballast/internal/storage/family"
	"github.com/ballast/ballast/internal/storage/shadow"
	"github.com/ballast/ballast/internal/storage/snapshot"
	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/internal/storage/undo"
)

// features is what a snapshot holds of Donburi's hierarchies and ecs layers, which a game cannot register.
type features struct {
	links  family.Links
	layers map[uint64]*uint16 // by id
}

// maxLayers limits the layers in a snapshot, since each becomes a component type for the life of the process.
const maxLayers = 256

// layerColumn is an output: layers are for drawing, which a server may not do.
func layerColumn() *snapshot.Codec[uint16] {
	codec := snapshot.Records(snapshot.Reserved+"EcsLayer", snapshot.Fields[uint16]())
	codec.Output = true
	return codec
}

// BeginTick says that what the game does from now until the next save would be replayed after a restore.
func (w *World) BeginTick() {
	if w.history != nil {
		w.history.family.BeginTick()
	}
}

// HasHistory reports whether a tick could ever be undone.
func (w *World) HasHistory() bool { return w.history != nil }

// hasID reports whether a valid entity has an id, or is due one.
func (w *World) hasID(entity donburi.Entity) bool {
	table, _ := w.Locate(entity)
	return table.NeedsID || w.Body(entity).ID != 0
}

// TransformRegistered reports whether the game has registered Donburi's Transform.
func (w *World) TransformRegistered() bool { return w.kinds.Has(transform.Transform) }

// writeFeatures is given an epoch of the entities, and the one of the hierarchies that goes with it.
func (w *World) writeFeatures(s *snapshot.Snapshot, entities *tracker, epoch, linksEpoch undo.Epoch) {
	tree, layers, ids := w.history.family, layerColumn(), map[donburi.Entity]uint64{}
	linkable := false
	entities.EachAt(epoch, func(entity donburi.Entity, id uint64, types []donburi.IComponentType) {
		if layer, ok := store.LayerOf(types); ok {
			written := layer // so that only this copy escapes
			layers.Write(s, id, &written)
		}
		if tree.InUse() {
			ids[entity] = id
		}
		linkable = linkable || slices.Contains(types, donburi.IComponentType(transform.Transform))
	})
	tree.Write(s, linksEpoch, ids, linkable)
}

func (f *features) read(s *snapshot.Snapshot) (err error) {
	f.layers = map[uint64]*uint16{}
	f.links, err = family.Read(s)
	return cmp.Or(err, layerColumn().Read(s, func(id uint64) *uint16 {
		f.layers[id] = new(uint16)
		return f.layers[id]
	}))
}

func idsOf(decoded []shadow.Decoded) []uint64 {
	ids := make([]uint64, len(decoded))
	for i := range decoded {
		ids[i] = decoded[i].ID
	}
	return ids
}

func (f *features) check(ids []uint64) error {
	distinct := map[uint16]bool{}
	for id, layer := range f.layers {
		if _, found := slices.BinarySearch(ids, id); !found {
			return errors.New("it is corrupt: an entity that is not there is on a layer")
		}
		distinct[*layer] = true
	}
	if len(distinct) > maxLayers {
		return fmt.Errorf("it is too large: its entities are on more than %d layers", maxLayers)
	}
	if err := f.links.Check(ids); err != nil {
		return fmt.Errorf("it is corrupt: %w", err)
	}
	return nil
}

// apply follows the loading of the entities. A snapshot with no layers at all may be from before they were saved, so it changes none.
func (f *features) apply(ids []uint64, loaded *tracker, tree *family.Tree) {
	w, entities := loaded.world, make(map[uint64]donburi.Entity, len(ids))
	loaded.Each(func(entity donburi.Entity, as shadow.Identity) { entities[as.ID] = entity })
	for _, id := range ids {
		if entity := entities[id]; len(f.layers) > 0 && w.Entities.Valid(entity) {
			store.SetLayer(w.Entities.Entry(entity), *cmp.Or(f.layers[id], new(uint16)), f.layers[id] != nil)
		}
	}
	tree.Load(f.links, ids, entities, w.TransformRegistered())
}
