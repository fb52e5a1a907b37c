package exhibit

import (
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

func course() *Exhibit {
	e := empty(900)
	e.Title, e.About = "Course", "The character controller on each kind of ground. Collect the coins: the last is at the top right."
	places := e.lay("@oc",
		`########################################`,
		`#......................................#`,
		`#...................o................o.#`,
		`#.......o.........................######`,
		`#...#######..====..====...........7#####`,
		`#...#F.................................#`,
		`#.o.#..................................#`,
		`#...#..................................#`,
		`#...#..................................#`,
		`#.......................o..............#`,
		`#.........c............................#`,
		`########>>>>>>>>####.........########T##`,
		`#####F...............................H.#`,
		`#......o.............................H.#`,
		`#....................................H.#`,
		`#...../#])..........o..........o.....H.#`,
		`#.@../####])......................c..H.#`,
		`###############~~~~~~~~~###<<<<<<<<#####`,
	)
	e.caption("slopes", 176, 232)
	e.caption("ice", 280, 244)
	e.caption("conveyor", 456, 244)
	e.caption("ladder", 568, 216)
	e.caption("ferry", 392, 204)
	e.caption("wall jumps", 112, 120)
	e.caption("one-way", 280, 86)
	e.caption("lift", 460, 96)

	e.addHero(places['@'][0], components.Box(12, 16))
	tuning := platformer.Character.Get(e.Hero)
	tuning.LadderValue, tuning.WallSlideSpeed, tuning.WallJumpSpeed = Ladder, 60, 150
	for _, pos := range places['c'] {
		e.body(pos, components.Box(14, 14), Rust)
	}
	e.lift(geom.V(392, 179), geom.V(48, 0), 240)
	e.lift(geom.V(444, 72), geom.V(56, -20), 300)
	e.scatterCoins(places['o'])
	return e
}

// addHero spawns a character that obeys the exhibit's Input.
func (e *Exhibit) addHero(pos geom.Vec2, shape components.ColliderData, extra ...donburi.IComponentType) {
	platformer.Add(e.Physics)
	e.Hero = platformer.Spawn(e.world, pos, shape, extra...)
	e.Physics.AddSystem(plugin.Input, "Steer", func(*ecs.ECS) {
		platformer.Input.SetValue(e.Hero, platformer.InputData{Move: e.Input.Move, Jump: e.Input.Jump})
	})
}

// lift swings a platform to either side of a point. It is steered by its velocity, so it carries its riders.
func (e *Exhibit) lift(middle, swing geom.Vec2, period uint64) {
	lift := e.show(components.SpawnKinematic(e.world, middle, geom.Vec2{}, components.Box(48, 6), components.OneWayPlatform), Green)
	e.before("Lift", func() {
		goal := middle.Add(swing.Scale(e.wave(period)))
		components.Vel.SetValue(lift, goal.Sub(posOf(lift)).Scale(float64(e.Physics.Config().TickRate)))
	})
	e.annotate(func(n *Notes) {
		n.Lines = append(n.Lines, Line{From: middle.Sub(swing), To: middle.Add(swing), Tint: Green, Faded: 0.7})
	})
}

// scatterCoins spawns sensors that go when the hero enters them.
func (e *Exhibit) scatterCoins(places []geom.Vec2) {
	var coins []donburi.Entity
	for _, pos := range places {
		coin := components.SpawnStatic(e.world, pos, components.Circle(4).AsSensor()).Entity()
		coins, e.Props = append(coins, coin), append(e.Props, Prop{Entity: coin, Tint: Gold, Round: true})
	}
	e.after("Coins", func() {
		for _, event := range e.Physics.Events() {
			event, mine := event.For(e.Hero.Entity())
			if i := slices.Index(coins, event.B.Entity); mine && event.Kind == plugin.SensorEntered && i >= 0 {
				e.burst(posOf(e.world.Entry(coins[i])), 8, Puff{Radius: 1.5, Tint: Gold, life: 0.4}, 60)
				e.remove(coins[i])
				coins = slices.Delete(coins, i, i+1)
			}
		}
	})
	e.annotate(func(n *Notes) {
		n.read("coins left", len(coins))
		if len(coins) == 0 {
			n.Labels = append(n.Labels, Label{"All of them!", posOf(e.Hero).Sub(geom.V(0, 16)), Gold})
		}
	})
}
