package plugin

import "time"

// Diagnostics describes the last tick.
type Diagnostics struct {
	Bodies   int      // entities with an id
	Awake    int      // dynamic bodies that were simulated
	Pairs    int      // that the broadphase found
	Contacts int      // and sensor overlaps, among the bodies that were simulated
	Systems  []Timing // in order, the game's included; the next tick overwrites it
}

// Timing is how long a system took, by the wall clock.
type Timing struct {
	Name     string
	Duration time.Duration
}

// Diagnostics returns counts and timings for the last tick.
func (p *Physics) Diagnostics() Diagnostics {
	counts := p.step.Counts
	return Diagnostics{p.world.Store.Len(), counts.Awake, counts.Pairs, counts.Contacts, p.schedule.timings}
}
