package plugin

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
)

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
	counts := p.world.Sim.Counts()
	return Diagnostics{p.world.Sim.Len(), counts.Awake, counts.Pairs, counts.Contacts, p.schedule.timings}
}

// Fault is a bad value, and the entity that has it.
type Fault struct {
	Entity donburi.Entity
	ID     components.ID
	Field  string // the component, such as "Vel", or the method that was given it
	Reason error
}

// Error names the entity, the field and what is wrong.
func (f Fault) Error() string {
	return fmt.Sprintf("ballast: body %d: %s: %v", f.ID, f.Field, f.Reason)
}

// Faults returns the bodies that are set aside, by id. Each stays where it is
// and meets nothing until its value is mended. After them come the calls of
// [Physics.Impulse] and [Physics.Displace] that were refused since the last tick began.
func (p *Physics) Faults() []Fault {
	var faults []Fault
	for _, slot := range p.world.Sim.Faults() {
		b := &p.world.Sim.Bodies[slot]
		fault := b.Fault()
		faults = append(faults, Fault{donburi.Entity(b.Key), components.ID(b.ID), fault.Component, fault.Reason})
	}
	return append(faults, p.refused...)
}
