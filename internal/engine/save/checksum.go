package save

import (
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/base/permute"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/option"
)

// Checksum returns a hash of all that a save would hold, outputs apart. It is a
// sum over bodies and components, so only what has changed is hashed again.
func (w *World) Checksum() uint64 {
	t := w.listeners[forChecksum]
	if t == nil {
		t = w.newTracker()
		t.Hashing = true
		w.listen(forChecksum, t)
	}
	t.update(w.bodySums.update(w.Store, w.Options))
	ids := uint64(w.Store.LastID) + uint64(len(t.awaitingID))
	return uint64(hashClock(w.bodySums.total.Uint(uint64(t.Sum)).Uint(w.Store.Tick).Uint(ids).Uint(w.Random), &w.Store.Clock))
}

// bodySums is one hash for each body, and their sum.
type bodySums struct {
	total  hash.Sum
	bySlot []hash.Sum
}

func (c *bodySums) fit(slots int) {
	c.bySlot = append(c.bySlot, make([]hash.Sum, slots-len(c.bySlot))...)
}

func (c *bodySums) renumber(to []body.Slot) {
	if c.bySlot != nil {
		c.fit(len(to))
		permute.Apply(c.bySlot, to)
	}
}

// update takes in the bodies that may have changed since the last update, and returns their slots.
func (c *bodySums) update(s *body.Store, options []option.Option) []body.Slot {
	c.fit(len(s.Bodies))
	// Identical bodies mostly come together, and share their definition.
	var last *body.Definition
	var optionsSum, definitionSum hash.Sum
	return s.DrainDirty(body.DirtyForChecksum, func(b *body.Body) {
		var h hash.Sum
		// A body that only has its id is left out, so asking for an id changes no checksum.
		if b.ID != 0 && (b.Options().Components != 0 || b.Flags&^body.Removed != 0 || b.Is(body.OwnsContacts)) {
			if b.Definition != last {
				if last == nil || b.Options() != last.Options() {
					optionsSum = hashOptions(b.Options(), options)
				}
				last, definitionSum = b.Definition, b.Collider.Hash(optionsSum)
			}
			h = hashBody(s, b, definitionSum)
		}
		c.total, c.bySlot[b.Slot] = c.total-c.bySlot[b.Slot]+h, h
	})
}

// Replays hold checksums, so the hashes below are frozen as format 1 is: new state is folded in only where it is present.

// hashBody folds in all that is saved of a body but its definition.
func hashBody(s *body.Store, b *body.Body, h hash.Sum) hash.Sum {
	// Two short chains of multiplications overlap in the processor; one long one would not.
	motion := hash.Seed.Vec(b.Pos).Vec(b.Vel).Vec(s.Last[b.Slot].Delta)
	h = h.Uint(uint64(b.ID)).Uint(uint64(b.Flags)<<8 | uint64(b.RestTicks)).Uint(uint64(motion))
	if cold := &s.Cold[b.Slot].ColdState; b.MayHaveColdState() && *cold != (body.ColdState{}) {
		h = h.Vec(cold.Impulse).Vec(cold.Displacement).Vec(cold.VelChange).Uint(uint64(cold.Frame)).Float(cold.JointImpulse)
		h = hashHeld(h, &cold.Held)
	}
	if s.Poses != nil {
		if r := &s.Poses[b.Slot].Rotation; *r != (body.Rotation{}) {
			h = h.Float(r.Angle).Float(r.Spin).Float(r.Delta).Vec(r.Impulse).Float(r.Moment)
			if seat := &r.Seat; seat.On != 0 {
				h = h.Uint(uint64(seat.On)).Vec(seat.Pos).Vec(seat.Vel).Float(seat.Angle).Float(seat.Spin).Float(seat.CarrierSpin)
				if !seat.Effort.IsZero() {
					h = h.Vec(seat.Effort)
				}
			}
		}
	}
	if s.JointStates != nil && s.JointStates[b.Slot].Impulses != [body.JointConstraints]float64{} { // its force and torque are outputs
		for _, impulse := range s.JointStates[b.Slot].Impulses {
			h = h.Float(impulse)
		}
	}
	contacts := s.Contacts(b)
	for i := range contacts {
		c := &contacts[i]
		sum := hash.Seed.Uint(uint64(c.Other)).Vec(c.Normal).Float(c.Separation).Float(c.NormalImpulse).Float(c.TangentImpulse)
		if c.IsGeneral() {
			sum = sum.Uint(uint64(c.Age)<<41 | uint64(c.Points)<<33 | uint64(branchless.Count(c.Soft))<<32 | uint64(c.IDs[0])<<16 | uint64(c.IDs[1])).
				Float(float64(c.SecondImpulse)).Float(float64(c.RollingImpulse)).Float(float64(c.Means[0])).Float(float64(c.Means[1]))
		}
		if c.OwnEvents != (body.OwnEvents{}) {
			sum = sum.Bool(c.OwnEvents.Mine).Bool(c.OwnEvents.Theirs)
		}
		h = h.Uint(uint64(hashSubShape(hashSubShape(sum, c.Mine, c.Pushed), c.Theirs, c.OneWay)))
	}
	return h
}

func hashSubShape(h hash.Sum, sub collide.SubShape, flag bool) hash.Sum {
	flags := uint64(branchless.Count(sub.Tile) | branchless.Count(sub.Sensor)<<1 | branchless.Count(flag)<<2)
	return h.Uint(flags<<48 | uint64(uint16(sub.Index))<<32 | uint64(uint16(sub.Col))<<16 | uint64(uint16(sub.Row))).Uint(uint64(uint32(sub.Value)))
}

func hashOptions(o *body.Options, options []option.Option) hash.Sum {
	j := &o.Joint
	h := o.Material.Hash(o.Tilemap.Hash()).Uint(uint64(o.Components)<<16 | uint64(o.OneWay)<<8 | uint64(o.Lock)).
		Float(o.GravityScale).Uint(o.Layers.Member).Uint(o.Layers.Mask).Vec(o.SurfaceVel).Vec(o.Force).
		Float(o.Mass).Float(o.Drag).Float(o.MaxSpeed).Uint(uint64(o.Mount)).
		Vec(o.Frame.Area.Min).Vec(o.Frame.Area.Max).Vec(o.Frame.Gravity).Uint(uint64(o.Frame.Priority)).
		Uint(uint64(j.A)).Uint(uint64(j.B)).Vec(j.AnchorA).Vec(j.AnchorB).Float(j.Length).Float(j.Stiffness).
		Float(j.Damping).Float(j.BreakForce).Uint(uint64(j.Kind)).Bool(j.Broken)
	for i := 0; o.Components&^option.Format1 != 0 && i < len(options); i++ {
		if options[i].Sparse != nil && o.Components&options[i].Bit != 0 {
			h = options[i].Sparse.Hash(h, o)
		}
	}
	return h
}
