package state

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/sim"
	"github.com/ballast/ballast/internal/engine/tiles"
	"github.com/ballast/ballast/internal/storage/store"
)

// table is what the simulation knows of the entities that have one set of components.
type table struct {
	index    int
	traits   sim.Traits
	numbered bool // its entities get ids
	watched  bool // it is read: it is numbered, or an entity that has an id has moved into it
	drifts   bool // its entities move themselves

	spare []donburi.Entity // scratch: see store.View.Reorder

	// Zero unless its entities have a place in the simulation.
	pos, vel store.Column[geom.Vec2]
	collider store.Column[components.ColliderData]
	material store.Column[components.MaterialData]
	options  []option // the rarer ones

	prevPos  store.Column[geom.Vec2]
	aabb     store.Column[geom.Rect]
	rollback store.Column[components.ID]
	joint    store.Column[components.JointData]
}

// option is a column that fills a field of sim.Options.
type option struct {
	read    func(row int, into *sim.Options)
	differs func(row int, from *sim.Options) bool
}

func addOption[C any, F comparable](t *table, view store.View, component *donburi.ComponentType[C], trait sim.Traits,
	field func(*sim.Options) *F, convert func(*C) F,
) {
	column := store.ColumnOf(view, t.index, component)
	if !column.Exists() {
		return
	}
	t.traits |= trait
	t.options = append(t.options, option{
		read:    func(row int, into *sim.Options) { *field(into) = convert(column.Rows()[row]) },
		differs: func(row int, from *sim.Options) bool { return *field(from) != convert(column.Rows()[row]) },
	})
}

func same[T any](value *T) T { return *value }

func newTable(view store.View, index int) *table {
	t := &table{
		index:    index,
		prevPos:  store.ColumnOf(view, index, components.PrevPos),
		aabb:     store.ColumnOf(view, index, components.Aabb),
		rollback: store.ColumnOf(view, index, components.Rollback),
		joint:    store.ColumnOf(view, index, components.Joint),
	}
	has := func(c donburi.IComponentType) bool { return view.Has(index, c) }
	if has(components.Disabled) {
		t.traits |= sim.HasDisabled
	}
	addOption(t, view, components.Joint, sim.HasJoint, func(o *sim.Options) *sim.Joint { return &o.Joint }, jointOf)
	placed := has(components.Collider) || has(components.Tilemap) || has(components.Frame) || has(components.Mount)
	if placed {
		t.addBodyColumns(view)
	}
	t.numbered = placed || t.joint.Exists() || t.rollback.Exists()
	t.watched, t.drifts = t.numbered, !placed && has(components.Pos) && has(components.Vel) && !has(components.Disabled)
	return t
}

func (t *table) addBodyColumns(view store.View) {
	t.pos, t.vel = store.ColumnOf(view, t.index, components.Pos), store.ColumnOf(view, t.index, components.Vel)
	t.collider, t.material = store.ColumnOf(view, t.index, components.Collider), store.ColumnOf(view, t.index, components.Material)
	for _, c := range [...]struct {
		component donburi.IComponentType
		trait     sim.Traits
	}{
		{components.Pos, sim.HasPos}, {components.Vel, sim.HasVel}, {components.Collider, sim.HasCollider},
		{components.Material, sim.HasMaterial}, {components.Kinematic, sim.HasKinematic}, {components.Unpushable, sim.HasUnpushable},
	} {
		if view.Has(t.index, c.component) {
			t.traits |= c.trait
		}
	}
	addOption(t, view, components.Mass, sim.HasMass, func(o *sim.Options) *float64 { return &o.Mass }, same)
	addOption(t, view, components.GravityScale, sim.HasGravityScale, func(o *sim.Options) *float64 { return &o.GravityScale }, same)
	addOption(t, view, components.Force, sim.HasForce, func(o *sim.Options) *geom.Vec2 { return &o.Force }, same)
	addOption(t, view, components.Drag, sim.HasDrag, func(o *sim.Options) *float64 { return &o.Drag }, same)
	addOption(t, view, components.MaxSpeed, sim.HasMaxSpeed, func(o *sim.Options) *float64 { return &o.MaxSpeed }, same)
	addOption(t, view, components.SurfaceVel, sim.HasSurfaceVel, func(o *sim.Options) *geom.Vec2 { return &o.SurfaceVel }, same)
	addOption(t, view, components.Lock, sim.HasLock, func(o *sim.Options) *sim.Axes { return &o.Lock },
		func(c *components.Axes) sim.Axes { return sim.Axes(*c) })
	addOption(t, view, components.Layers, sim.HasLayers, func(o *sim.Options) *shape.Layers { return &o.Layers },
		func(c *components.LayersData) shape.Layers { return shape.Layers(*c) })
	addOption(t, view, components.OneWayPlatform, sim.HasOneWay, func(o *sim.Options) *shape.Sides { return &o.OneWay }, blocksOf)
	addOption(t, view, components.Tilemap, sim.HasTilemap, func(o *sim.Options) *tiles.Map { return &o.Tilemap },
		func(c *components.TilemapData) tiles.Map { return tiles.Map(*c) })
	if tilemap := store.ColumnOf(view, t.index, components.Tilemap); tilemap.Exists() {
		// Equal tiles are no change: which maps are one value does not survive a snapshot.
		t.options[len(t.options)-1].differs = func(row int, from *sim.Options) bool {
			return tiles.Map(*tilemap.Rows()[row]).Hash() != from.Tilemap.Hash()
		}
	}
	addOption(t, view, components.Frame, sim.HasFrame, func(o *sim.Options) *sim.Frame { return &o.Frame },
		func(c *components.FrameData) sim.Frame { return sim.Frame(*c) })
	addOption(t, view, components.Mount, sim.HasMount, func(o *sim.Options) *sim.ID { return &o.Mount },
		func(c *components.ID) sim.ID { return sim.ID(*c) })
}

// blocksOf makes a platform that blocks on every face an ordinary body.
func blocksOf(faces *components.Direction) shape.Sides {
	if shape.Sides(*faces) == shape.AllSides {
		return 0
	}
	return shape.Sides(*faces)
}

func jointOf(j *components.JointData) sim.Joint {
	return sim.Joint{
		A: sim.ID(j.A), B: sim.ID(j.B), AnchorA: j.AnchorA, AnchorB: j.AnchorB,
		Length: j.Length, Stiffness: j.Stiffness, Damping: j.Damping, BreakForce: j.BreakForce,
		Kind: sim.JointKind(j.Kind), Broken: j.Broken,
	}
}

// allTables returns a table for each of Donburi's.
func (w *World) allTables() []*table {
	for index := len(w.tables); index < w.view.Tables(); index++ {
		w.tables = append(w.tables, newTable(w.view, index))
	}
	return w.tables
}

func (w *World) locate(entity donburi.Entity) (*table, int) {
	index, row := w.view.Locate(entity)
	if index >= len(w.tables) {
		w.allTables()
	}
	return w.tables[index], row
}
