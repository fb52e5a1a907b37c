package plugin

import (
	"slices"
	"time"

	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/systems"
)

// Phase is a place in the tick for a game's own systems. They run whenever a
// tick does, so rollback replays them; systems added to the ECS itself do not.
type Phase int

// The phases, in order. The physics runs between Drive and Sense.
const (
	// Input turns the players' input into components.
	Input Phase = iota + 1
	// BeforePhysics is for game logic that the physics should act on in this tick.
	BeforePhysics
	// Drive is for controllers, which turn intentions into impulses.
	Drive
	// Sense is for controllers to take in the result.
	Sense
	// AfterPhysics is for game logic that reacts to the tick and its events.
	AfterPhysics
)

type schedule struct {
	steps   []scheduled
	timings []Timing // of each step
	running bool
	epoch   time.Time
}

type scheduled struct {
	order int // twice the phase, so that the physics fits between two
	run   func()
}

const (
	physicsOrder = 2*int(Drive) + 1
	lastOrder    = 2*int(AfterPhysics) + 1
)

func (s *schedule) add(order int, name string, run func()) {
	at := len(s.steps)
	for at > 0 && s.steps[at-1].order > order {
		at--
	}
	s.steps, s.timings = slices.Insert(s.steps, at, scheduled{order, run}), slices.Insert(s.timings, at, Timing{Name: name})
}

func (p *Physics) addOwnSystems() {
	p.schedule.epoch = time.Now()
	for _, system := range systems.InOrder() {
		p.schedule.add(physicsOrder, system.Name, func() { system.Run(p.engine) })
	}
	p.schedule.add(physicsOrder, "Events", p.deliverEvents)
	if p.config.RemoveOutOfBounds {
		p.schedule.add(lastOrder, "RemoveOutOfBounds", p.removeOutOfBounds)
	}
}

// AddSystem adds a system to a phase of every tick, after those already in it.
// The name labels its time in the diagnostics.
func (p *Physics) AddSystem(phase Phase, name string, system ecs.System) {
	switch {
	case phase < Input || phase > AfterPhysics:
		misuse("AddSystem(%d, %q): use one of the phases, such as plugin.BeforePhysics", phase, name)
	case system == nil:
		misuse("AddSystem(%q) was given no function", name)
	case p.schedule.running:
		misuse("AddSystem(%q) was called during a tick: add systems before the first, or between two", name)
	}
	p.schedule.add(2*int(phase), name, func() { system(p.ecs) })
}

// Step runs one tick, with the systems of every phase, even if the ECS is paused.
func (p *Physics) Step() {
	s := &p.schedule
	if s.running {
		misuse("Step was called during a tick: call it from the game's loop, not from a system in a phase")
	}
	s.running, p.events = true, p.events[:0]
	p.reports.beginTick()
	p.world.BeginTick()
	p.world.Running = p.Tick() + 1
	defer func() { s.running, p.world.Running = false, 0 }()
	start := time.Since(s.epoch)
	for i := range s.steps {
		p.world.Ending = i == len(s.steps)-1 && s.steps[i].order%2 == 0
		s.steps[i].run()
		end := time.Since(s.epoch)
		s.timings[i].Duration, start = end-start, end
	}
	for _, hook := range p.world.AfterTick {
		hook()
	}
	p.reports.endTick()
}
