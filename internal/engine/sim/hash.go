package sim

import (
	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/engine/collide"
)

// Checksum is a sum of one hash for each body, so that it updates with what changed.
type Checksum struct {
	Sum    hash.Sum
	bySlot []hash.Sum
}

func (c *Checksum) fit(slots int) {
	c.bySlot = append(c.bySlot, make([]hash.Sum, slots-len(c.bySlot))...)
}

// Update takes in the bodies that may have changed since the last, and returns their slots.
func (c *Checksum) Update(w *World) []Slot {
	c.fit(len(w.Bodies))
	// Bodies of a kind mostly come together, and share their build.
	var last *build
	var options, built hash.Sum
	return w.drain(ChecksumJournal, func(b *Body) {
		var h hash.Sum
		// A body that only has its id is left out, so asking for an id changes no checksum.
		if b.ID != 0 && (b.options.Traits != 0 || b.Flags&^Gone != 0 || b.is(hasTouches)) {
			if b.build != last {
				if last == nil || b.options != last.options {
					options = b.options.hash()
				}
				last, built = b.build, b.Collider.Hash(options)
			}
			h = w.hash(b, built)
		}
		c.Sum, c.bySlot[b.slot] = c.Sum-c.bySlot[b.slot]+h, h
	})
}

// hash folds in all that is saved of a body but its build.
func (w *World) hash(b *Body, h hash.Sum) hash.Sum {
	e := &w.Extras[b.slot]
	// Two short chains of multiplications overlap in the processor; one long one would not.
	motion := hash.Seed.Vec(b.Pos).Vec(b.Vel).Vec(w.LastMove(b))
	h = h.Uint(uint64(b.ID)).Uint(uint64(b.Flags)<<8 | uint64(b.Rest)).Uint(uint64(motion))
	if b.mayCarry() && e.carried() != (Carried{}) {
		h = h.Vec(e.Impulse).Vec(e.Step).Vec(e.Thrust).Uint(uint64(e.Zone)).Float(e.Tension)
	}
	touches := w.Touches(b)
	for i := range touches {
		h = h.Uint(uint64(touches[i].hash()))
	}
	return h
}

func (t *Touch) hash() hash.Sum {
	h := hash.Seed.Uint(uint64(t.Other)).Vec(t.Normal).Float(t.Separation).Float(t.NormalImpulse).Float(t.TangentImpulse)
	return hashFeature(hashFeature(h, t.Mine, t.Loaded), t.Theirs, t.OneWay)
}

func hashFeature(h hash.Sum, f collide.SubShape, flag bool) hash.Sum {
	packed := uint64(uint16(f.Index))<<32 | uint64(uint16(f.Col))<<16 | uint64(uint16(f.Row))
	for i, set := range [...]bool{f.Tile, f.Sensor, flag} {
		if set {
			packed |= 1 << (48 + i)
		}
	}
	return h.Uint(packed).Uint(uint64(uint32(f.Value)))
}

func (o *Options) hash() hash.Sum {
	j := &o.Joint
	return o.Material.Hash(o.Tilemap.Hash()).Uint(uint64(o.Traits)<<16 | uint64(o.OneWay)<<8 | uint64(o.Lock)).
		Float(o.GravityScale).Uint(o.Layers.Member).Uint(o.Layers.Mask).Vec(o.SurfaceVel).Vec(o.Force).
		Float(o.Mass).Float(o.Drag).Float(o.MaxSpeed).Uint(uint64(o.Mount)).
		Vec(o.Frame.Area.Min).Vec(o.Frame.Area.Max).Vec(o.Frame.Gravity).Uint(uint64(o.Frame.Priority)).
		Uint(uint64(j.A)).Uint(uint64(j.B)).Vec(j.AnchorA).Vec(j.AnchorB).Float(j.Length).Float(j.Stiffness).
		Float(j.Damping).Float(j.BreakForce).Uint(uint64(j.Kind)).Bool(j.Broken)
}
