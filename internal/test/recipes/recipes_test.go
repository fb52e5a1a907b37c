package recipes_test

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
	"github.com/ballast/ballast/plugin/rollback"
)

type ActorData struct {
	Health, Breath float64
	Dashed         bool
	Rope, Grip     components.ID // joints
	HitStop        int32         // ticks
}

var Actor = donburi.NewComponentType[ActorData](ActorData{Health: 100}).SetName("Actor")

const hurtbox = 1

func setUp(physics *plugin.Physics) {
	platformer.Add(physics)
	rollback.Register(physics, Actor)
}

func spawnActor(world donburi.World, pos geom.Vec2) *donburi.Entry {
	shape := components.Compound(components.Box(12, 16), components.Box(10, 14).AsSensor().WithValue(hurtbox))
	return platformer.Spawn(world, pos, shape, Actor, platformer.Ability, components.Frozen)
}

func dash(hero *donburi.Entry, pressed bool) {
	actor, state, ability := Actor.Get(hero), platformer.State.Get(hero), platformer.Ability.Get(hero)
	if ability.Ticks > 0 {
		return
	}
	if state.Grounded {
		actor.Dashed = false
	}
	if pressed && !actor.Dashed {
		*ability = platformer.AbilityData{Ticks: 10, Takes: platformer.Run | platformer.Fall, Vel: state.Facing.Scale(360)}
		actor.Dashed = true
		state.RefillAirJumps()
	}
}

func grabLedge(physics *plugin.Physics, hero *donburi.Entry) {
	state, ability := platformer.State.Get(hero), platformer.Ability.Get(hero)
	if platformer.Input.Get(hero).Move.Y > 0.5 { // down lets go
		if ability.On != 0 {
			*ability = platformer.AbilityData{}
		}
		return
	}
	if state.Grounded || state.Walls == 0 || state.Vel.Y <= 0 || ability.Ticks > 0 {
		return
	}
	// A hand comes down just ahead of it, from 8 px above its head.
	body, _ := physics.Body(hero.Entity())
	hand := body.Pos.Add(geom.V(float64(7*state.Facing.X), -16).Rotate(body.FrameAngle))
	down := body.Gravity.Unit()
	if ledge, found := physics.RayCast(hand, down.Scale(8), plugin.Filter{As: hero.Entity()}); found {
		*ability = platformer.AbilityData{Ticks: 1e9, Takes: platformer.Run | platformer.Fall, On: ledge.ID}
		physics.Displace(hero.Entity(), down.Scale(ledge.Distance-8)) // its head is now level with the ledge
	}
}

func grapple(physics *plugin.Physics, hero *donburi.Entry, held bool) {
	actor := Actor.Get(hero)
	switch rope, tied := physics.Entity(actor.Rope); {
	case held && !tied:
		body, _ := physics.Body(hero.Entity())
		aim := geom.V(platformer.State.Get(hero).Facing.X, -1).Rotate(body.FrameAngle)
		if hit, found := physics.RayCast(body.Pos, aim.Scale(120), plugin.Filter{As: hero.Entity()}); found {
			joint := physics.Join(hero.World.Entry(hit.Entity), hero).Rope(hit.Point, body.Pos)
			actor.Rope = physics.ID(joint.Entity())
		}
	case !held && tied:
		hero.World.Remove(rope)
		// It flies on unbraked for a third of a second.
		platformer.Ability.SetValue(hero, platformer.AbilityData{Ticks: 20, Takes: platformer.Run, Free: true})
	}
}

func carry(physics *plugin.Physics, hero *donburi.Entry, held bool) {
	actor, world, others := Actor.Get(hero), hero.World, plugin.Filter{As: hero.Entity()}
	body, _ := physics.Body(hero.Entity())
	ahead, up := platformer.State.Get(hero).Facing.Rotate(body.FrameAngle), body.Gravity.Unit().Neg()
	switch grip, holding := physics.Entity(actor.Grip); {
	case held && !holding:
		hit, _ := physics.RayCast(body.Pos, ahead.Scale(12), others)
		if load, _ := physics.Body(hit.Entity); !load.Dynamic || hit.Tile || load.Mass > 4*body.Mass {
			return
		}
		crate, overhead := world.Entry(hit.Entity), body.Pos.Add(up.Scale(17))
		if len(physics.Overlap(nil, components.Collider.Get(crate).Turned(body.FrameAngle), overhead, others)) == 0 {
			components.Pos.SetValue(crate, overhead)
			actor.Grip = physics.ID(physics.Join(hero, crate).Fixed().Entity())
		}
	case !held && holding:
		crate, _ := physics.Entity(components.Joint.Get(world.Entry(grip)).B)
		load, _ := physics.Body(crate)
		world.Remove(grip)
		physics.PushOff(crate, ahead.Scale(240).Add(up.Scale(150)).Scale(load.Mass))
	}
}

func strike(physics *plugin.Physics, attacker *donburi.Entry) {
	body, _ := physics.Body(attacker.Entity())
	ahead := platformer.State.Get(attacker).Facing.Rotate(body.FrameAngle)
	blade := components.Box(20, 4).Moved(geom.V(0, -4)).Turned(body.FrameAngle) // at the height of a head
	sensors := plugin.Filter{As: attacker.Entity(), Sensors: true, SkipSolids: true}
	for _, hit := range physics.Overlap(nil, blade, body.Pos.Add(ahead.Scale(16)), sensors) {
		if hit.Value == hurtbox && !hit.Tile {
			victim := attacker.World.Entry(hit.Entity)
			Actor.Get(victim).Health -= 10
			knockBack(physics, attacker, victim, ahead)
		}
	}
}

func knockBack(physics *plugin.Physics, attacker, victim *donburi.Entry, away geom.Vec2) {
	body, _ := physics.Body(victim.Entity())
	physics.PushOff(victim.Entity(), away.Scale(180).Sub(body.Gravity.Unit().Scale(150)).Scale(body.Mass))
	stun(victim)
	Actor.Get(attacker).HitStop, Actor.Get(victim).HitStop = 6, 6
}

func stun(victim *donburi.Entry) {
	platformer.Ability.SetValue(victim, platformer.AbilityData{Ticks: 18, Takes: platformer.Run | platformer.Jump, Free: true})
}

// runHitStop is for every actor, after the strikes of a tick.
func runHitStop(entry *donburi.Entry) {
	actor := Actor.Get(entry)
	components.Frozen.SetValue(entry, actor.HitStop > 0)
	actor.HitStop = max(actor.HitStop-1, 0)
}

func patrol(physics *plugin.Physics, enemy *donburi.Entry) {
	state, others := platformer.State.Get(enemy), plugin.Filter{As: enemy.Entity()}
	body, _ := physics.Body(enemy.Entity())
	way, ahead := state.Facing, state.Facing.Rotate(body.FrameAngle)
	wall, blocked := physics.RayCast(body.Pos, ahead.Scale(8), others)
	blocked = blocked && wall.Normal.Dot(ahead) < -0.9 // and not a slope
	_, floor := physics.RayCast(body.Pos.Add(ahead.Scale(7)), body.Gravity.Unit().Scale(24), others)
	if state.Grounded && (blocked || !floor) {
		way = way.Neg()
	}
	platformer.Input.Get(enemy).Move = way.Scale(0.5)
}

func spawnPool(world donburi.World, middle, size geom.Vec2, level components.ID) {
	pool := components.SpawnStatic(world, middle, components.Box(size.X, size.Y).AsSensor(), components.Fluid, components.Mount)
	components.Fluid.SetValue(pool, components.Water())
	components.Mount.SetValue(pool, level) // so that it goes along, if the level is a ship
}

func breathe(physics *plugin.Physics, hero *donburi.Entry) {
	actor := Actor.Get(hero)
	body, _ := physics.Body(hero.Entity())
	switch {
	case platformer.State.Get(hero).Mode != platformer.Swimming || body.Submerged < 1:
		actor.Breath = 2 // seconds
	case actor.Breath > 0:
		actor.Breath -= physics.DeltaTime()
	default:
		actor.Health -= float64(20 * physics.DeltaTime())
	}
}

func detonate(physics *plugin.Physics, bomb *donburi.Entry) {
	world := bomb.World
	body, _ := physics.Body(bomb.Entity())
	world.Remove(bomb.Entity())
	blast := plugin.Explosion{Pos: body.Pos, Radius: 96, Core: 16, Impulse: 300, Shelter: true, Aboard: body.Carrier}
	for _, blow := range physics.Explode(nil, blast) {
		if victim := world.Entry(blow.Entity); victim.HasComponent(Actor) {
			Actor.Get(victim).Health -= float64(50 * blow.Strength)
			stun(victim)
		}
	}
}
