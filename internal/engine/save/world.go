// Package save is a world's checksum, its history for rollback, and its snapshots.
//
// What is saved has two layers: the engine's own view of each body, and the components
// as the game left them. Neither is derived from the other, so saving never has to
// read the components into the bodies, and a write made after the tick is saved as just that.
package save

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/events"
	"github.com/ballast/ballast/internal/engine/patch"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/state"
	"github.com/ballast/ballast/internal/engine/tiles"
	"github.com/ballast/ballast/internal/storage/shadow"
	"github.com/ballast/ballast/internal/storage/snapshot"
	"github.com/ballast/ballast/internal/storage/store"
)

// World is a state.World with what saving it needs. It costs nothing until that is first used.
type World struct {
	*state.World
	log *events.Log // emptied by a restore

	kinds     shadow.Kinds
	builtIn   int         // how many of the kinds are not the game's
	listeners [2]*tracker // the checksum's and the history's, if they exist
	listening bool
	bodySums  bodySums
	history   *History
	Hooks
}

const forChecksum, forHistory = 0, 1

var (
	attachment  = donburi.NewComponentType[struct{ *World }]()
	placeholder = donburi.NewTag("Placeholder")
)

// Attach makes a World that Of finds from then on.
func Attach(world *state.World, log *events.Log) *World {
	w := &World{World: world, log: log}
	store.Attachment(world.Entities, attachment).World = w
	return w
}

// Of returns the World that has been attached to a Donburi world, or nil.
func Of(entities donburi.World) *World { return store.Attachment(entities, attachment).World }

// Renumber follows the bodies to new slots. The past is renumbered too, so a restored body still has a slot to go back to.
func (w *World) Renumber(to []body.Slot) {
	w.bodySums.renumber(to)
	if h := w.history; h != nil && h.bodies != nil {
		h.bodies.renumber(to)
	}
}

// Kinds returns the components that saves, snapshots and the checksum cover, for a game to add to.
func (w *World) Kinds() *shadow.Kinds {
	if w.kinds.List == nil {
		w.kinds = shadow.Kinds{List: format1Kinds(), Placeholder: placeholder}
		w.kinds.List = append(w.kinds.List, shadow.MustPlain(components.Angle), shadow.MustPlain(components.Spin))
		for _, o := range w.Options {
			if o.Sparse != nil {
				w.kinds.List = append(w.kinds.List, o.Sparse.Component)
			}
		}
		w.builtIn = len(w.kinds.List)
		// No tick reads it, so it is followed as a game's own components are.
		w.kinds.List = append(w.kinds.List, shadow.Encoded(components.Patches, patch.Encode, patch.Decode))
	}
	return &w.kinds
}

// format1Kinds is frozen, for checksums depend on its order.
func format1Kinds() []*shadow.Kind {
	return []*shadow.Kind{
		vectorKind(components.Pos), vectorKind(components.Vel), vectorKind(components.Force), vectorKind(components.SurfaceVel),
		shapeKind(components.Collider, snapshot.Colliders(components.Collider.Name()),
			func(c *components.ColliderData) *shape.Collider { return (*shape.Collider)(c) },
			func(h hash.Sum, c *shape.Collider) hash.Sum { return c.Hash(h) }),
		shapeKind(components.Tilemap, snapshot.Tilemaps(components.Tilemap.Name()),
			func(t *components.TilemapData) *tiles.Map { return (*tiles.Map)(t) },
			func(h hash.Sum, t *tiles.Map) hash.Sum { return h.Uint(uint64(t.Hash())) }),
		shadow.MustPlain(components.Kinematic), shadow.MustPlain(components.Disabled), shadow.MustPlain(components.Unpushable),
		shadow.MustPlain(components.Mass), shadow.MustPlain(components.GravityScale), shadow.MustPlain(components.Drag),
		shadow.MustPlain(components.MaxSpeed), shadow.MustPlain(components.Lock), shadow.MustPlain(components.Material),
		shadow.MustPlain(components.Layers), shadow.MustPlain(components.OneWayPlatform), shadow.MustPlain(components.Frame),
		shadow.MustPlain(components.Mount), shadow.MustPlain(components.Joint),
		outputKind(components.PrevPos), outputKind(components.Aabb), outputKind(components.Rollback),
	}
}

// vectorKind hashes without encoding first, since positions change on every tick.
func vectorKind(component *donburi.ComponentType[geom.Vec2]) *shadow.Kind {
	codec := snapshot.Records(component.Name(), snapshot.Fields[geom.Vec2]())
	return shadow.Value(component, codec, func(h hash.Sum, v *geom.Vec2) hash.Sum { return h.Vec(*v) })
}

func outputKind[T any](component *donburi.ComponentType[T]) *shadow.Kind {
	return shadow.Value(component, snapshot.Records(component.Name(), snapshot.Fields[T]()), nil)
}

// shapeKind returns the kind of a component that is an internal type under a public name.
func shapeKind[T, S any](component *donburi.ComponentType[T], codec *snapshot.Codec[S], inner func(*T) *S,
	sum func(hash.Sum, *S) hash.Sum,
) *shadow.Kind {
	return shadow.Value(component, &snapshot.Codec[T]{
		Schema: codec.Schema,
		Put:    func(s *snapshot.Snapshot, value *T) snapshot.Ref { return codec.Put(s, inner(value)) },
		Get:    func(s *snapshot.Snapshot, ref snapshot.Ref, value *T) error { return codec.Get(s, ref, inner(value)) },
	}, func(h hash.Sum, value *T) hash.Sum { return sum(h, inner(value)) })
}
