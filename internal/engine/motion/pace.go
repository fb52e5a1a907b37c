package motion

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/field"
	"github.com/ballast/ballast/internal/engine/step"
)

// Pacer gives each tick its length, and carries over what depends on that.
type Pacer struct {
	s      *step.Step
	editor *body.Editor

	held  []bool     // scratch, by slot: something besides gravity acts on it
	loads []impulses // scratch, by contact: what the cache held
}

// impulses is a contact's warm start.
type impulses struct {
	normal, tangent float64
	body.ExtraImpulses
}

// NewPacer returns the stage.
func NewPacer(s *step.Step, editor *body.Editor) *Pacer { return &Pacer{s: s, editor: editor} }

// Reserve makes room for a load, in a world that has had a time scale.
func (p *Pacer) Reserve(room step.Load) {
	if cap(p.loads) > 0 {
		buffer.Reserve(room.Contacts, &p.loads)
	}
}

// Begin runs the clock.
func (p *Pacer) Begin() {
	s, store := p.s, p.s.Store
	clock, lastDT := store.Clock, store.DT
	whole := clock.Run()
	store.SetClock(clock)
	if !clock.Stopped {
		store.Moves++
	}
	s.Pace = step.Pace{Length: clock.Length, WholeTicks: whole, LastDT: lastDT}
	s.DT, s.Fall = store.DT, store.Config.Gravity.Scale(store.DT)
	if s.DT != lastDT {
		p.keepArcs(float64((lastDT - s.DT) / 2))
	}
}

// keepArcs keeps each body in free flight on its parabola, when the ticks change in length. A stored velocity is the
// mean over the last tick, and so the true one of half a tick ago. That moment now moves by some time:
//
//	v += g·(last dt − dt)/2
//
// Without it, slowing down a rising ball would lift its peak, and a bouncing one could gain on each bounce.
func (p *Pacer) keepArcs(time float64) {
	store := p.s.Store
	p.findHeld()
	// Ships go first, since a passenger is left alone while its ship's velocity is being written.
	for _, passengers := range [...]bool{false, true} {
		for _, slot := range store.AwakeSet() {
			b := &store.Bodies[slot]
			if b.Kind != body.Dynamic || p.held[slot] || !b.OnlyGravity() || b.Flags&(body.Asleep|body.Removed|body.HasPending) != 0 {
				continue
			}
			gravity, in := store.Config.Gravity, store.FrameOf(b)
			if in != nil {
				gravity = store.Rot(in).Apply(in.Options().Frame.Gravity)
			}
			gravity = field.PullOn(store, b).Over(gravity)
			if (in != nil) != passengers || in != nil && !store.Cold[store.Base(in).Slot].VelChange.IsZero() {
				continue
			}
			if gain := b.WrittenAxes().Zero(gravity.Scale(b.Options().GravityScale).Scale(time)); gain != (geom.Vec2{}) {
				p.editor.SetVel(slot, step.Capped(b.Vel.Add(gain)))
			}
		}
	}
}

// findHeld marks the bodies that are on a joint, bear on something, or are in a sensor, which may be a fluid.
func (p *Pacer) findHeld() {
	store := p.s.Store
	p.held = buffer.Resize(p.held, len(store.Bodies))
	clear(p.held)
	for _, slot := range store.Joints {
		if a, b, holds := store.JointEnds(&store.Bodies[slot].Options().Joint); holds {
			p.held[a.Slot], p.held[b.Slot] = true, true
		}
	}
	for _, slot := range store.AwakeSet() {
		contacts := store.Contacts(&store.Bodies[slot])
		for i := range contacts {
			if c := &contacts[i]; c.NormalImpulse > 0 || c.Sensor() {
				p.held[slot], p.held[store.Find(c.Other).Slot] = true, true
			}
		}
	}
}

// ScaleWarmStart gives the contacts and their rows this tick's share of the cached impulses. See step.Pace.
func (p *Pacer) ScaleWarmStart() {
	s := p.s
	if s.Length == 1 {
		return
	}
	p.loads = buffer.Resize(p.loads, len(s.Contacts))
	share := func(load float32) float32 { return float32(s.Share(float64(load))) }
	for i := range s.Contacts {
		c := &s.Contacts[i]
		p.loads[i] = impulses{c.NormalImpulse, c.TangentImpulse, c.ExtraImpulses}
		c.NormalImpulse, c.TangentImpulse = s.Share(c.NormalImpulse), s.Share(c.TangentImpulse)
		c.SecondImpulse, c.RollingImpulse, c.Means = share(c.SecondImpulse), share(c.RollingImpulse), [2]float32{share(c.Means[0]), share(c.Means[1])}
		r := &s.Solver.Rows[c.Row]
		r.NormalImpulse, r.TangentImpulse = s.Share(r.NormalImpulse), s.Share(r.TangentImpulse)
	}
}

// AverageWarmStart is the reverse, for the cache.
func (p *Pacer) AverageWarmStart() {
	s := p.s
	if s.Length == 1 {
		return
	}
	average := func(load, impulse float32) float32 { return float32(s.Average(float64(load), float64(impulse))) }
	for i := range p.loads { // later contacts have no warm start yet
		c, load := &s.Contacts[i], &p.loads[i]
		c.NormalImpulse, c.TangentImpulse = s.Average(load.normal, c.NormalImpulse), s.Average(load.tangent, c.TangentImpulse)
		c.SecondImpulse, c.RollingImpulse = average(load.SecondImpulse, c.SecondImpulse), average(load.RollingImpulse, c.RollingImpulse)
		for k, mean := range c.Means { // which follow slowly by themselves
			c.Means[k] = float32(float64(mean) / s.Length)
		}
	}
}
