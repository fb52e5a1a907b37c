package platformer

import (
	"errors"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// controller moves the characters of one world. Nothing in it outlasts a tick.
type controller struct {
	physics   *plugin.Physics
	tick      float64 // seconds, at full speed
	timeScale float64 // of this tick
	dt        float64 // the simulated seconds that it lasts
	complete  *donburi.Query
	lacking   *donburi.Query // a component that they need
	recoils   []recoil
	hops      []hop
	waiting   []shove // of characters whose mass has just changed
	contacts  []plugin.Contact
	hits      []plugin.Hit
	rigging   rigging
	postures  postures
	frozen    map[donburi.Entity]bool // as the physics found them: an event's handler may freeze one before Sense
}

const driveName, senseName = "platformer.Drive", "platformer.Sense"

// Add installs the controller, in the phases Drive and Sense, and registers its
// components for rollback. It panics if the world has it already.
//
// A character with a bad tuning or a missing component still falls and collides,
// but gets no control. [plugin.Physics.Faults] lists it.
func Add(physics *plugin.Physics) {
	if slices.ContainsFunc(physics.Diagnostics().Systems, func(t plugin.Timing) bool { return t.Name == driveName }) {
		panic("ballast: platformer.Add was called twice on one world: one call serves every character")
	}
	needed := filter.Contains(components.Pos, components.Vel, components.Collider, components.Material, Input, State)
	c := &controller{
		physics:  physics,
		tick:     1 / float64(physics.Config().TickRate),
		complete: donburi.NewQuery(filter.And(filter.Contains(Character), needed)),
		lacking:  donburi.NewQuery(filter.And(filter.Contains(Character), filter.Not(needed))),
		rigging:  newRigging(),
		postures: newPostures(),
		frozen:   map[donburi.Entity]bool{},
	}
	rollback.Register(physics, Character)
	rollback.Register(physics, Input)
	rollback.Register(physics, State)
	rollback.Register(physics, Ability)
	rollback.Register(physics, Swim)
	rollback.RegisterFunc(physics, postureComponent, encodePosture, decodePosture)
	physics.AddSystem(plugin.Drive, driveName, c.driveAll)
	physics.AddSystem(plugin.Sense, senseName, c.senseAll)
}

// Spawn creates a character with the default tuning, and any extra components
// unset. It takes in its surroundings on its first tick, and obeys from its second.
func Spawn(world donburi.World, pos geom.Vec2, collider components.ColliderData, extra ...donburi.IComponentType) *donburi.Entry {
	extra = append(slices.Clip(extra), Character, Input, State, components.Material)
	entry := components.SpawnDynamic(world, pos, collider, extra...)
	components.Material.Get(entry).Friction = 0
	return entry
}

var errLacking = errors.New("it also needs Pos, Vel, Collider, Material, Input and State: create it with platformer.Spawn")

// loadSettings reports whether all that the game has set is in range. If not, it lists a fault.
func (c *character) loadSettings() bool {
	sound := func(component donburi.IComponentType, fault error) bool {
		if fault != nil {
			c.physics.Report(c.entry.Entity(), component.Name(), fault)
		}
		return fault == nil
	}
	if c.swimming = DefaultSwim(); c.entry.HasComponent(Swim) {
		c.swimming = Swim.GetValue(c.entry)
	}
	return sound(Character, c.tuning.check()) && sound(Ability, c.ability.check()) && sound(Swim, c.swimming.check())
}

func (c *controller) driveAll(world *ecs.ECS) {
	c.recoils, c.hops, c.waiting, c.rigging.listed = c.recoils[:0], c.hops[:0], c.waiting[:0], false
	c.dt = c.physics.DeltaTime()
	c.timeScale = c.dt / c.tick
	clear(c.frozen)
	c.postures.list(c.physics)
	c.lacking.Each(world.World, func(entry *donburi.Entry) { c.physics.Report(entry.Entity(), Character.Name(), errLacking) })
	c.complete.Each(world.World, func(entry *donburi.Entry) {
		var ch character
		ch.load(c, entry)
		ch.Events = 0
		sound := ch.loadSettings()
		if sound {
			ch.noteJumpButton(Input.Get(entry).Jump) // in a pause too, or a hit-stop would swallow a press
		}
		if entry.HasComponent(components.Frozen) && components.Frozen.GetValue(entry) {
			c.frozen[entry.Entity()] = true
		} else if sound && c.dt > 0 {
			ch.drive()
		}
	})
	c.postures.store(world.World)
	c.giveWaiting()
	c.passOnRecoils()
}

func (c *controller) senseAll(world *ecs.ECS) {
	if c.dt = c.physics.DeltaTime(); c.dt == 0 {
		return
	}
	c.rigging.listed = false
	c.complete.Each(world.World, func(entry *donburi.Entry) {
		var ch character
		ch.load(c, entry)
		ch.sense()
	})
}
