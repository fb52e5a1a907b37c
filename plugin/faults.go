package plugin

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
)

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

// Faults lists all that is wrong, by id:
//
//   - the bodies that are set aside, each of which stays where it is and meets
//     nothing until its value is mended;
//   - refused calls of [Physics.Impulse], [Physics.ImpulseAt] and [Physics.Displace], and
//     whatever was given to [Physics.Report], such as a character's bad tuning.
func (p *Physics) Faults() []Fault {
	var faults []Fault
	for _, slot := range p.world.Store.Faults {
		b := &p.world.Store.Bodies[slot]
		fault := p.world.Store.Fault(b)
		faults = append(faults, Fault{donburi.Entity(b.Key), components.ID(b.ID), fault.Component, fault.Reason})
	}
	faults = append(faults, p.reports.faults...)
	slices.SortStableFunc(faults, func(a, b Fault) int { return cmp.Compare(a.ID, b.ID) })
	return faults
}

// Report lets a controller add a fault of its own to [Physics.Faults], and so to
// the debug panel. It does not set the body aside. The fault belongs to the tick
// that is running, or between ticks to the next, and is listed until the one
// after that begins. It asks for the entity's [Physics.ID].
func (p *Physics) Report(entity donburi.Entity, field string, reason error) {
	p.reports.faults = append(p.reports.faults, Fault{entity, p.ID(entity), field, reason})
}

// reports holds the faults that leave no mark on a body. One made between ticks
// outlasts the next tick, since a game looks for faults after that, when it draws.
type reports struct {
	faults []Fault
	spent  int // how many of them belong to a tick that has ended
}

func (r *reports) beginTick() { r.faults, r.spent = slices.Delete(r.faults, 0, r.spent), 0 }
func (r *reports) endTick()   { r.spent = len(r.faults) }
