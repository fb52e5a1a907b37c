package pairs

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/step"
)

// markCrowded flags the crowded solver bodies as squeezed. Two with one centre get no contact, and are
// left to Scatter: every such contact would push upwards, and part the crowd into a line.
func (f *Finder) markCrowded() {
	s, c := f.s, &f.crowds
	for i := range c.crowded.Items {
		s.SolverBodies[s.Store.SolverIndex[c.crowded.Items[i].Index]].Flags |= step.Squeezed
	}
	for i := 0; len(c.crowded.Items) > 0 && i < len(s.Pairs); i++ {
		if p := &s.Pairs[i]; f.isAmongCrowd(p) && f.coincides(p) {
			p.Flags &^= step.Solid
		}
	}
}

func (f *Finder) isAmongCrowd(p *step.Pair) bool {
	return f.crowds.isCrowded(f.s.SolverBodies[p.A].Slot) && f.crowds.isCrowded(p.Other)
}

// coincides reports whether a pair of crowded bodies is two awake, solid shapes with one centre.
func (f *Finder) coincides(p *step.Pair) bool {
	a, b := f.s.Body(p.A), f.s.Body(p.B)
	return f.crowds.tallies[a.Slot].center == f.crowds.tallies[b.Slot].center && a.IsLone() && b.IsLone() && p.NodeA != p.NodeB
}

// Scatter displaces, on the next tick, each crowded body that is deep in another, since their
// contacts alone would part them slowly. Each goes its own way, so together they fill a growing disc.
func (f *Finder) Scatter() {
	s, c := f.s, &f.crowds
	for i := 0; len(c.crowded.Items) > 0 && i < len(s.Pairs); i++ {
		if p := &s.Pairs[i]; f.isAmongCrowd(p) && (f.coincides(p) || f.isDeep(i)) {
			c.scatter(s.SolverBodies[p.A].Slot, p.Other)
			c.scatter(p.Other, s.SolverBodies[p.A].Slot)
		}
	}
}

// isDeep reports whether a pair of crowded bodies overlaps by more than the core of the thinner.
func (f *Finder) isDeep(pair int) bool {
	s, p := f.s, &f.s.Pairs[pair]
	least := 0.0
	if p.Flags&step.SoftPair != 0 {
		least = float64(min(s.Soft[pair].First.Separation, s.Soft[pair].Second.Separation))
	}
	for at := p.FirstContact; at != 0; at = s.Contacts[at-1].Next {
		least = min(least, s.Contacts[at-1].Separation)
	}
	return least < -min(f.crowds.tallies[s.SolverBodies[p.A].Slot].core, f.crowds.tallies[p.Other].core)
}

// scatter spares a body that is much the heavier, as a player may be among those that were spawned on it.
func (c *crowds) scatter(slot, from body.Slot) {
	t, b := &c.tallies[slot], &c.s.Bodies[slot]
	if t.scattered || b.Kind != body.Dynamic || b.Mass > 2*c.s.Bodies[from].Mass {
		return
	}
	t.scattered = true
	random := hash.Seed.Uint(uint64(b.ID))
	share, turn := float64(uint32(random))/(1<<32), float64(random>>32)*(2*math.Pi/(1<<32))
	most := min(exact.DepenetrationSpeed*c.s.DT, t.size)
	c.s.Store.Push(slot, geom.Vec2{}, exact.RoundVec(geom.V(most*math.Sqrt(share), 0).Rotate(float64(turn))))
}
