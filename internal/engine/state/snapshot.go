package state

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/sim"
	"github.com/ballast/ballast/internal/engine/tiles"
	"github.com/ballast/ballast/internal/storage/snapshot"
)

// header is the value of the world itself.
type header struct {
	Counters counters
	Config   settings
}

// settings is the part of the configuration that decides results.
type settings struct {
	Gravity  geom.Vec2
	TickRate int32
	NoSleep  bool
	Bounds   geom.Rect
}

func (w *World) settings() settings {
	c := &w.Sim.Config
	return settings{c.Gravity, int32(c.TickRate), c.NoSleep, c.Bounds}
}

// options is sim.Options as snapshots hold it, without the tilemap. Its
// fields are the format, so it is a type of its own and sim.Options can change.
type options struct {
	Traits       sim.Traits
	OneWay       shape.Sides
	Lock         sim.Axes
	GravityScale float64
	Material     shape.Material
	Layers       shape.Layers
	SurfaceVel   geom.Vec2
	Force        geom.Vec2
	Mass         float64
	Drag         float64
	MaxSpeed     float64
	Mount        sim.ID
	Frame        sim.Frame
	Joint        sim.Joint
}

func plainOptions(o *sim.Options) options {
	return options{
		o.Traits, o.OneWay, o.Lock, o.GravityScale, o.Material, o.Layers, o.SurfaceVel, o.Force,
		o.Mass, o.Drag, o.MaxSpeed, o.Mount, o.Frame, o.Joint,
	}
}

func (p *options) fill(o *sim.Options) {
	o.Traits, o.OneWay, o.Lock, o.GravityScale, o.Material, o.Layers = p.Traits, p.OneWay, p.Lock, p.GravityScale, p.Material, p.Layers
	o.SurfaceVel, o.Force, o.Mass, o.Drag, o.MaxSpeed = p.SurfaceVel, p.Force, p.Mass, p.Drag, p.MaxSpeed
	o.Mount, o.Frame, o.Joint = p.Mount, p.Frame, p.Joint
}

// hidden is the columns that hold the simulation's own state.
type hidden struct {
	world    *snapshot.Codec[header]
	motion   *snapshot.Codec[sim.Motion]
	carried  *snapshot.Codec[sim.Carried]
	options  *snapshot.Codec[sim.Options]
	collider *snapshot.Codec[shape.Collider]
	tilemap  *snapshot.Codec[tiles.Map]
	touches  *snapshot.Codec[[]sim.Touch]
}

func hiddenColumns() hidden {
	const at = snapshot.Reserved
	plain, scratch := snapshot.Records(at+"Options", snapshot.Fields[options]()), new(options)
	return hidden{
		world:   snapshot.Records(at+"World", snapshot.Fields[header]()),
		motion:  snapshot.Records(at+"Motion", snapshot.Fields[sim.Motion]()),
		carried: snapshot.Records(at+"Pending", snapshot.Fields[sim.Carried]()),
		options: &snapshot.Codec[sim.Options]{
			Schema: plain.Schema,
			Put: func(s *snapshot.Snapshot, o *sim.Options) snapshot.Ref {
				*scratch = plainOptions(o)
				return plain.Put(s, scratch)
			},
			Get: func(s *snapshot.Snapshot, ref snapshot.Ref, o *sim.Options) error {
				err := plain.Get(s, ref, scratch)
				scratch.fill(o)
				return err
			},
		},
		collider: snapshot.Colliders(at + "Collider"),
		tilemap:  snapshot.Tilemaps(at + "Tilemap"),
		touches:  snapshot.Lists[sim.Touch](at + "Contacts"),
	}
}

// encode returns a snapshot of a save, given the way to visit its bodies.
func (w *World) encode(at Mark, entities *follower, eachBody func(visit func(*sim.Record))) []byte {
	s, columns := new(snapshot.Snapshot), hiddenColumns()
	columns.world.Write(s, 0, &header{at.counters, w.settings()})
	eachBody(func(r *sim.Record) {
		id := uint64(r.ID)
		columns.motion.Write(s, id, &r.Motion)
		columns.carried.Write(s, id, &r.Carried)
		columns.options.Write(s, id, &r.Options)
		columns.collider.Write(s, id, &r.Collider)
		columns.tilemap.Write(s, id, &r.Options.Tilemap)
		columns.touches.Write(s, id, &r.Touches)
	})
	entities.Write(s, at.epoch)
	return s.Encode()
}

// Snapshot encodes the world as it is.
func (w *World) Snapshot() []byte {
	return w.encode(Mark{counters: w.counters()}, w.scanned(), w.Sim.Each)
}

// SnapshotAt encodes a save.
func (h *History) SnapshotAt(at Mark) []byte {
	return h.world.encode(at, h.entities, func(visit func(*sim.Record)) { h.bodies.Each(at.epoch, at.Tick, visit) })
}
