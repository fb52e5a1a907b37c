package plugin

import (
	"fmt"

	"github.com/ballast/ballast/internal/engine/exact"
)

// SetTimeScale sets how fast the world's time runs: 1 is full speed, 0.25 slow motion, and 0 stops it. Ticks come
// as often as before, with all their systems, and each simulates scale/TickRate seconds. Velocities and forces keep their units.
//
// It counts from the next time that the physics runs, so a system before that changes its own tick.
// It is a part of the simulation: it rolls back and is saved, and in a networked game every peer must call it alike.
//
// The range is from 0 to 4, and no tick may last over a second. Any other value is refused, and the scale stays as it was.
func (p *Physics) SetTimeScale(scale float64) error {
	store := p.world.Store
	if most := store.Config.MaxScale(); !exact.Between(scale, 0, most) {
		return fmt.Errorf("ballast: the time scale is %v: give a number from 0 to %v", scale, most)
	}
	store.Clock.Scale = max(scale, 0) // which is never −0
	return nil
}

// TimeScale returns what [Physics.SetTimeScale] last accepted. It starts at 1.
func (p *Physics) TimeScale() float64 { return p.world.Store.Clock.Scale }

// DeltaTime returns the seconds that the running tick simulates, or between ticks the next one. A game's
// systems multiply by it whatever should follow slow motion. It is 0 while time is stopped, so do not divide by it.
//
// It is TimeScale/TickRate, except under a scale of 1/1024: time is then saved up, and most ticks simulate none.
func (p *Physics) DeltaTime() float64 {
	store := p.world.Store
	switch physicsHasRun := p.schedule.running && p.world.Running == store.Tick; {
	case !physicsHasRun:
		return store.Config.Seconds(store.Clock.Next())
	case store.Clock.Stopped:
		return 0
	}
	return store.DT
}
