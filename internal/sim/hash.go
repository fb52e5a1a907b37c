package sim

import (
	"github.com/ballast/ballast/internal/collide"
	"github.com/ballast/ballast/internal/hash"
)

// Hash returns a hash of all that is saved of a body, or 0 for a free slot.
func (w *World) Hash(slot Slot) hash.Sum {
	b, e := &w.Bodies[slot], &w.Extras[slot]
	if b.ID == 0 {
		return 0
	}
	h := b.Collider.Hash(b.options.hash()).Uint(uint64(b.ID)).Vec(b.Pos).Vec(b.Vel).Vec(b.Moved).
		Uint(uint64(b.Flags)<<8 | uint64(b.Rest)).
		Vec(e.Impulse).Vec(e.Step).Vec(e.Thrust).Uint(uint64(e.Zone)).Float(e.Tension)
	for _, t := range w.Touches(b) {
		h = h.Uint(uint64(t.Other)).Vec(t.Normal).Float(t.Gap).Float(t.Impulse).Float(t.Grip).Bool(t.Loaded).Bool(t.OneWay)
		h = hashFeature(hashFeature(h, t.Mine), t.Theirs)
	}
	return h
}

func hashFeature(h hash.Sum, f collide.Feature) hash.Sum {
	return h.Uint(uint64(uint32(f.Value))<<16 | uint64(f.Index)).Uint(uint64(f.Col)<<16 | uint64(f.Row)).Bool(f.Tile).Bool(f.Sensor)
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
