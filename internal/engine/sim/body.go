package sim

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/shape"
)

// ID is a body's stable id. Zero is none.
type ID uint64

// Slot is where a body is stored. Zero is none. Slots are reused, and differ between peers.
type Slot int32

// Kind is what a body's components make it.
type Kind uint8

// The kinds.
const (
	Inert Kind = iota // disabled, set aside, or an entity with an id and no place
	Static
	Kinematic
	Dynamic
)

// Flags is a body's saved switches.
type Flags uint8

// The flags.
const (
	WroteX   Flags = 1 << iota // the game has written this axis of Vel since the last tick
	WroteY                     //
	Nudged                     // its Pending is not zero
	Dropping                   // it ignores the one-way surfaces under it for a tick
	Asleep                     //
	Linked                     // to a frame, a joint or a mount, so it is a mover even in its sleep
	Outside                    // of the world's bounds, and reported
	Gone                       // its entity was removed; it lasts until its contacts have ended
)

// Body is the part of a body that every tick reads. Going through all of them
// is much of a large world's tick, so each fits one cache line.
type Body struct {
	Pos, Vel geom.Vec2 // saved
	*build             // saved
	ID       ID        // saved
	Key      uint64    // rebuilt: what the caller knows it by
	slot     Slot      // rebuilt
	Flags    Flags     // saved
	Rest     uint8     // saved: ticks spent at rest, up to exact.RestTicks
	Kind     Kind      // rebuilt
	marks    marks     // rebuilt
}

// marks is a body's switches that are not saved. The lowest say which journals list it.
type marks uint8

const (
	inJournals marks = 1<<Journals - 1

	listed     marks = 1 << (iota + Journals - 1) // it is on the roster
	dozing                                        // and asleep
	common                                        // it is dynamic and bare, and only falls
	hasTouches                                    // it owns some
	hasCarried                                    // its Zone or Tension has been set, at some time
	coasting                                      // see coast
)

func (b *Body) is(m marks) bool { return b.marks&m != 0 }

func (b *Body) mark(m marks, set bool) {
	if b.marks &^= m; set {
		b.marks |= m
	}
}

// trail is what the last tick left of a body, which a coasting one need not read. It is saved.
type trail struct {
	moved   geom.Vec2
	touches span // the contacts that it owns
}

// LastMove returns how far the last tick moved a body.
func (w *World) LastMove(b *Body) geom.Vec2 { return w.trails[b.slot].moved }

// Options returns the body's options, which must not be changed.
func (b *Body) Options() *Options { return &b.options.Options }

// Pending is what has been asked of a body for the next tick. All of it is saved.
type Pending struct {
	Impulse geom.Vec2
	Step    geom.Vec2
	Thrust  geom.Vec2 // the game's change to Vel, which passengers and riders inherit
}

// Extra is the part of a body that most ticks leave alone.
type Extra struct {
	Pending
	Zone    ID      // saved: the frame that it was in on the last tick
	Tension float64 // saved: its joint's last impulse

	leaf broad.Leaf // rebuilt
	tree treeIndex  // rebuilt
}

// Present reports whether the body takes part in the simulation.
func (b *Body) Present() bool { return b.Kind != Inert && b.Flags&Gone == 0 }

func (b *Body) movable() bool { return b.Kind >= Kinematic && b.Flags&Gone == 0 }

func (b *Body) asleep() bool { return b.Flags&Asleep != 0 }

func (b *Body) has(t Traits) bool { return b.options.Traits&t != 0 }

func (b *Body) shaped() bool { return b.has(HasCollider | HasTilemap) }

func (b *Body) tiled() bool { return b.form != nil && len(b.form.Grids) > 0 }

func (b *Body) senses() bool { return b.form != nil && b.form.sensors }

// Bounds returns the body's bounds in the world.
func (b *Body) Bounds() geom.Rect {
	if b.form != nil {
		return b.form.Bounds.Add(b.Pos)
	}
	half, _ := b.Collider.PrimitiveSize()
	return geom.Rect{Min: b.Pos.Sub(half), Max: b.Pos.Add(half)}
}

// Layers returns all the layers that any of its pieces is on, and meets.
func (b *Body) Layers() shape.Layers {
	if b.form != nil {
		return b.form.allLayers
	}
	return b.options.Layers
}

// MountOf returns the body that b is mounted on, or nil if there is none that counts.
func (w *World) MountOf(b *Body) *Body {
	if b.options.Mount == 0 {
		return nil
	}
	if carrier := &w.Bodies[w.Find(b.options.Mount)]; carrier.Present() && carrier.options.Mount == 0 {
		return carrier
	}
	return nil
}

// WorldVel returns a body's velocity in the world.
func (w *World) WorldVel(b *Body) geom.Vec2 {
	if carrier := w.MountOf(b); carrier != nil {
		return b.Vel.Add(carrier.Vel)
	}
	return b.Vel
}

// Surface returns the material of one of a body's pieces, and how fast its surface runs.
func (b *Body) Surface(feature collide.SubShape) (shape.Material, geom.Vec2) {
	if b.form != nil {
		if p, ok := b.form.Child(feature); ok {
			return p.MaterialOr(b.options.Material), p.SurfaceVel.Add(b.options.SurfaceVel)
		}
	}
	return b.options.Material, b.options.SurfaceVel
}

// ZoneOf returns the frame that a body was in on the last tick, or nil.
func (w *World) ZoneOf(slot Slot) *Body {
	if zone := &w.Bodies[w.Find(w.Extras[slot].Zone)]; zone.Present() && zone.options.framed {
		return zone
	}
	return nil
}
