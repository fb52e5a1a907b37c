package exhibit

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
	"github.com/ballast/ballast/plugin/rollback"
)

// acrobatData is what the abilities remember. It is a component, so that it would roll back in a networked game.
type acrobatData struct {
	Dashed bool
	Rope   components.ID // the joint
}

var acrobat = donburi.NewComponentType[acrobatData]().SetName("Acrobat")

func abilities() *Exhibit {
	e := empty(900)
	e.Title, e.About = "Abilities", "Dive under the wall, catch the ledges, dash over one gap and swing over the next. Hold the hook."
	e.Backdrop, e.ballsRoll = Dusk, true
	places := e.lay("@oc",
		`########################################`,
		`#......................................#`,
		`#..........................o...........#`,
		`#......................................#`,
		`#......................................#`,
		`#..o...................................#`,
		`########...........####........####....#`,
		`#######F......o....####........####....#`,
		`#...................##.................#`,
		`#...................##...............o.#`,
		`#...................##..............####`,
		`#...................##..............####`,
		`#............c..c...##..............####`,
		`#.@.................##..............####`,
		`#########...........##.......###########`,
		`#########....................###########`,
		`##########\..........o....../###########`,
		`########################################`,
	)
	e.caption("swim", 272, 250)
	e.caption("ledge grab", 524, 176)
	e.caption("dash", 432, 84)
	e.caption("grappling hook", 208, 148)
	e.lake(geom.R(144, 228, 464, 272))
	e.ornament(geom.V(28, 96), flag(32), White)
	for _, pos := range places['c'] {
		e.crate(pos, 14, Rust)
	}

	rollback.Register(e.Physics, acrobat)
	e.addHero(places['@'][0], components.Box(12, 16), acrobat, platformer.Ability)
	dash, hook := e.button("dash"), e.button("hook")
	e.before("Abilities", func() {
		e.dash(dash.pressed())
		e.grabLedge()
		e.grapple(hook.Held)
	})
	e.scatterCoins(places['o'])
	return e
}

// dash sends the hero 60 px in a level line, once between two landings.
func (e *Exhibit) dash(pressed bool) {
	own, state, ability := acrobat.Get(e.Hero), platformer.State.Get(e.Hero), platformer.Ability.Get(e.Hero)
	if ability.Ticks > 0 {
		if !ability.Vel.IsZero() {
			e.Puffs = append(e.Puffs, Puff{Pos: posOf(e.Hero), Radius: 5, Tint: Cyan, life: 0.3, growth: -12})
		}
		return
	}
	if state.Grounded || state.Mode == platformer.Swimming {
		own.Dashed = false
	}
	if pressed && !own.Dashed {
		*ability = platformer.AbilityData{Ticks: 10, Takes: platformer.Run | platformer.Fall, Vel: state.Facing.Scale(360)}
		own.Dashed = true
	}
}

// grabLedge hangs the hero from a ledge that it falls past. The controller does the jump from there, and down lets go.
func (e *Exhibit) grabLedge() {
	state, ability := platformer.State.Get(e.Hero), platformer.Ability.Get(e.Hero)
	if e.Input.Move.Y > 0.5 || e.holdsHero() {
		if ability.On != 0 {
			*ability = platformer.AbilityData{}
		}
		return
	}
	if state.Grounded || state.Mode != platformer.Walking || state.Walls == 0 || state.Vel.Y <= 0 || ability.Ticks > 0 {
		return
	}
	// A hand comes down just ahead of it, from 8 px above its head.
	hand := posOf(e.Hero).Add(geom.V(float64(7*state.Facing.X), -16))
	if ledge, found := e.Physics.RayCast(hand, geom.V(0, 8), plugin.Filter{As: e.Hero.Entity()}); found && ledge.Tile {
		*ability = platformer.AbilityData{Ticks: 1e9, Takes: platformer.Run | platformer.Fall, On: ledge.ID}
		e.Physics.Displace(e.Hero.Entity(), geom.V(0, ledge.Distance-8)) // its head is now level with the ledge
	}
}

func (e *Exhibit) holdsHero() bool {
	held, ok := e.Held()
	return ok && held == e.Hero.Entity()
}

// grapple ropes the hero to what is up and ahead of it. On a taut rope the controller leaves the swing to the engine.
func (e *Exhibit) grapple(held bool) {
	own := acrobat.Get(e.Hero)
	switch rope, tied := e.Physics.Entity(own.Rope); {
	case held && !tied:
		from, aim := posOf(e.Hero), geom.V(platformer.State.Get(e.Hero).Facing.X, -1)
		if hit, found := e.Physics.RayCast(from, aim.Scale(120), plugin.Filter{As: e.Hero.Entity()}); found {
			joint := e.Physics.Join(e.world.Entry(hit.Entity), e.Hero).Rope(hit.Point, from)
			own.Rope = e.Physics.ID(joint.Entity())
		}
	case !held && tied:
		e.world.Remove(rope)
		// It flies on unbraked for a third of a second.
		platformer.Ability.SetValue(e.Hero, platformer.AbilityData{Ticks: 20, Takes: platformer.Run, Free: true})
	}
}
