package state

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
	"github.com/ballast/ballast/internal/storage/shadow"
	"github.com/ballast/ballast/internal/storage/snapshot"
)

var placeholder = donburi.NewTag("Placeholder")

// Kinds returns the components that saves, snapshots and the checksum cover, for a game to add to.
func (w *World) Kinds() *shadow.Kinds {
	if k := &w.kept; k.kinds.List == nil {
		k.kinds = shadow.Kinds{List: builtInKinds(), Placeholder: placeholder}
		k.builtIn = len(k.kinds.List)
	}
	return &w.kept.kinds
}

func builtInKinds() []*shadow.Kind {
	return []*shadow.Kind{
		vectorKind(components.Pos), vectorKind(components.Vel), vectorKind(components.Force), vectorKind(components.SurfaceVel),
		shapeKind(components.Collider, snapshot.Colliders(components.Collider.Name()),
			func(c *components.ColliderData) *shape.Collider { return (*shape.Collider)(c) },
			func(h hash.Sum, c *shape.Collider) hash.Sum { return c.Hash(h) }),
		shapeKind(components.Tilemap, snapshot.Tilemaps(components.Tilemap.Name()),
			func(t *components.TilemapData) *tiles.Map { return (*tiles.Map)(t) },
			func(h hash.Sum, t *tiles.Map) hash.Sum { return h.Uint(uint64(t.Hash())) }),
		plainKind(components.Kinematic), plainKind(components.Disabled), plainKind(components.Unpushable),
		plainKind(components.Mass), plainKind(components.GravityScale), plainKind(components.Drag),
		plainKind(components.MaxSpeed), plainKind(components.Lock), plainKind(components.Material),
		plainKind(components.Layers), plainKind(components.OneWayPlatform), plainKind(components.Frame),
		plainKind(components.Mount), plainKind(components.Joint),
		outputKind(components.PrevPos), outputKind(components.Aabb), outputKind(components.Rollback),
	}
}

func plainKind[T any](component *donburi.ComponentType[T]) *shadow.Kind {
	kind, err := shadow.Plain(component)
	if err != nil {
		panic(err)
	}
	return kind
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
