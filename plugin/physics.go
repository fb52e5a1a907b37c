package plugin

import (
	"time"

	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/events"
	"github.com/ballast/ballast/internal/engine/save"
	"github.com/ballast/ballast/internal/engine/state"
	"github.com/ballast/ballast/internal/engine/step"
	"github.com/ballast/ballast/systems"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
)

// Physics is the plugin in one world. Between ticks, any number of goroutines
// may make queries at once, [Physics.Contacts] and [Physics.Body] among them;
// every other method needs the world to itself.
type Physics struct {
	queries
	step     *step.Step
	log      *events.Log
	engine   *systems.Engine
	ecs      *ecs.ECS
	config   Config
	schedule schedule
	behind   time.Duration // times the tick rate, so that a tick is exactly a second
	events   []Event
	reports  reports
	visits   []visit     // scratch of EachByID
	blasted  rigidGroups // scratch of Explode
}

// Add installs the physics in a world, so that each Update of the ECS that is
// not paused is one tick. It panics if the world has it already, or if the
// configuration is out of range.
//
// Worlds may run on separate goroutines, but calls of donburi.NewWorld race with
// each other: make them on one goroutine, or under a lock.
func Add(world *ecs.ECS, config Config) *Physics {
	p := &Physics{ecs: world, config: config.withDefaults()}
	if save.Of(world.World) != nil {
		misuse("plugin.Add was called twice on one world: keep the *Physics from the first call, and pass it around")
	}
	bodies := state.New(world.World, p.config.forStore())
	bodies.ManualChanges = config.ManualChanges
	p.step = step.New(bodies.Store, p.config.Workers)
	p.log = events.NewLog(p.step)
	p.world = save.Attach(bodies, p.log)
	p.engine = systems.NewEngine(p.world, p.step, p.log)
	p.addOwnSystems()
	if !config.ManualStep {
		world.AddSystem(func(*ecs.ECS) {
			if !world.IsPaused() {
				p.Step()
			}
		})
	}
	return p
}

// ECS returns the ECS that the physics was added to.
func (p *Physics) ECS() *ecs.ECS { return p.ecs }

// Config returns the configuration, with its defaults filled in.
func (p *Physics) Config() Config { return p.config }

// Tick returns how many ticks have been simulated. Ticks are numbered from 1, so
// during tick n it is n-1 in the phases before the physics, and n in those after.
func (p *Physics) Tick() uint64 { return p.world.Store.Tick }

// Checksum returns a hash of the whole simulation. It is the same on every
// platform, and asking for it changes nothing.
func (p *Physics) Checksum() uint64 { return p.world.Checksum() }

// Advance runs as many ticks as fit in the time that has passed, and keeps the
// remainder. It returns how many, and does nothing while the ECS is paused.
func (p *Physics) Advance(elapsed time.Duration) (ticks int) {
	if p.ecs.IsPaused() {
		return 0
	}
	p.behind += min(max(elapsed, 0), time.Hour) * time.Duration(p.config.TickRate)
	ticks = int(min(p.behind/time.Second, time.Duration(p.config.MaxCatchUp)))
	p.behind %= time.Second
	for range ticks {
		p.Step()
	}
	return ticks
}

// Alpha returns the remainder that [Physics.Advance] has kept, as a fraction of a tick.
func (p *Physics) Alpha() float64 { return p.behind.Seconds() }

// Sync reads the components now, as the next tick would. Until one or the other
// happens, queries see neither new bodies nor the game's writes. It is a part
// of the simulation: in a networked game, every peer must call it alike.
func (p *Physics) Sync() {
	systems.Read(p.engine)
	p.step.Pool.Park()
}

// Changed tells the plugin that the game has changed an entity's components.
// It is needed only with [Config.ManualChanges].
func (p *Physics) Changed(entity donburi.Entity) { p.world.MarkChanged(entity) }

// ID returns an entity's stable id. Ids go in order of creation to entities
// that have a Collider, Tilemap, Frame, Mount, Joint or Rollback; any other has the id 0.
//
// Asking before an entity's first tick hands out its id early, along with those
// of all created so far. So in a networked game every peer must do that alike.
func (p *Physics) ID(entity donburi.Entity) components.ID {
	slot := p.world.Identify(entity)
	return components.ID(p.world.Store.Bodies[slot].ID)
}

// Entity returns the entity with an id, unless it has been removed.
func (p *Physics) Entity(id components.ID) (donburi.Entity, bool) {
	b := p.world.Store.Find(body.ID(id))
	if b.ID == 0 || b.Flags&body.Removed != 0 {
		return donburi.Null, false
	}
	return donburi.Entity(b.Key), true
}
