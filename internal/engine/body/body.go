package body

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/broad"
)

// ID is a body's stable id. Zero is none.
type ID uint64

// Slot is where a body is stored. Zero is none. Slots are reused, and differ between peers.
type Slot int32

// Body is the part of a body that every tick reads. Going through all of them
// is much of a large world's tick, so each fits one cache line.
type Body struct {
	Pos, Vel    geom.Vec2 // saved
	*Definition           // saved
	ID          ID        // saved
	Key         uint64    // rebuilt: what the caller knows it by
	Slot        Slot      // rebuilt
	Flags       Flags     // saved
	RestTicks   uint8     // saved: spent at rest, up to exact.RestTicks
	Kind        Kind      // rebuilt
	Marks       Marks     // rebuilt
}

// Kind is what a body's components make it.
type Kind uint8

// The kinds.
const (
	Inactive Kind = iota // disabled, quarantined for a bad value, or an entity with an id and no place
	Static
	Kinematic
	Dynamic
)

// Flags is a body's saved switches. Snapshots and checksums hold their values.
type Flags uint8

// The flags.
const (
	WroteVelX   Flags = 1 << iota // the game has written this axis of Vel since the last tick
	WroteVelY                     // likewise
	HasPending                    // its Pending is not zero
	Dropping                      // it ignores the one-way surfaces under it for a tick
	Asleep                        // at rest in its frame, and not simulated
	Linked                        // to a moving frame, a joint or a mount, or under a moving sensor, so it stays in the awake set even when asleep
	OutOfBounds                   // and reported
	Removed                       // its entity is gone; it lasts until its contacts have ended
)

// Marks is a body's switches that are not saved.
type Marks uint8

// The marks.
const (
	DirtyForChecksum Marks = 1 << iota // it is on that list of DirtyLists
	DirtyForHistory                    // likewise
	InAwakeSet                         // see Store.AwakeSet
	LinkedSleeper                      // it is in the awake set, but asleep
	FastPath                           // it is dynamic and one primitive with default collision, and only gravity acts on it
	OwnsContacts                       // in the ContactCache
	UsedColdState                      // its ColdState has been set, at some time
	ConstantVel                        // see Store.Coast

	dirty = DirtyForChecksum | DirtyForHistory
)

// LastTick is what the last tick left of a body, which one at constant velocity need not read. It is saved.
type LastTick struct {
	Delta    geom.Vec2 // how far it moved
	Contacts Span      // those that it owns
}

// Cold is the part of a body that most ticks leave alone. It is two cache lines, and
// a tick reads the second only for a frozen body.
type Cold struct {
	leaf      broad.Leaf // rebuilt
	tree      treeIndex  // rebuilt
	ColdState            // saved
}

// ColdState is what is saved of Cold.
type ColdState struct {
	Pending
	Frame        ID      // the reference frame that it was in on the last tick
	JointImpulse float64 // unused, but snapshots of format 1 hold it, and their checksums
	Held         Held
}

// Pending is what the game has asked of a body for the next tick.
type Pending struct {
	Impulse      geom.Vec2
	Displacement geom.Vec2
	VelChange    geom.Vec2 // by a write to Vel; passengers and riders inherit it
}

// Is reports whether the body has any of some marks.
func (b *Body) Is(m Marks) bool { return b.Marks&m != 0 }

func (b *Body) setMark(m Marks, set bool) {
	b.Marks &^= m
	if set {
		b.Marks |= m
	}
}

// Present reports whether the body takes part in the simulation.
func (b *Body) Present() bool { return b.Kind != Inactive && b.Flags&Removed == 0 }

// Movable reports whether the body is present, and kinematic or dynamic.
func (b *Body) Movable() bool { return b.Kind >= Kinematic && b.Flags&Removed == 0 }

// Asleep reports whether the body has that flag.
func (b *Body) Asleep() bool { return b.Flags&Asleep != 0 }

// MayHaveColdState is false for most bodies, which spares reading theirs.
func (b *Body) MayHaveColdState() bool { return b.Is(UsedColdState) || b.Flags&HasPending != 0 }

// WrittenAxes returns the axes of its velocity that the game has just set. Those are meant as given, and inherit nothing.
func (b *Body) WrittenAxes() (axes Axes) {
	if b.Flags&WroteVelX != 0 {
		axes |= AxisX
	}
	if b.Flags&WroteVelY != 0 {
		axes |= AxisY
	}
	return axes
}

// FreeFallVel returns the velocity over a tick of a body on which only the world's gravity acts, given g·dt.
func (b *Body) FreeFallVel(fall geom.Vec2) geom.Vec2 {
	return b.Vel.Add(fall.Scale(b.options.GravityScale))
}
