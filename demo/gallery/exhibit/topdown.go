package exhibit

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

func topDown() *Exhibit {
	e := empty(0)
	e.Title, e.About = "Top-down", "Drag stands in for the floor's friction. Push a crate onto each sensor pad to let the drones out."
	places := e.lay("@cpd",
		`########################################`,
		`##F..........7##F.........7##F.......7##`,
		`#F............##...........##.........7#`,
		`#.............##...........##..d.d.d.d.#`,
		`#....c....p...##...........##..........#`,
		`#.............7F......./\..##..d.d.d.d.#`,
		`#......................7F..##..........#`,
		`#..............................d.d.d.d.#`,
		`#..@.c....p............................#`,
		`#..............................d.d.d.d.#`,
		`#......................................#`,
		`#....................../\..##..d.d.d.d.#`,
		`#....c....p.../\.......7F..##..........#`,
		`#.............##...........##..d.d.d.d.#`,
		`#.............##...........##..........#`,
		`#\............##...........##........./#`,
		`##\........../##\........./##\......./##`,
		`########################################`,
	)
	e.addHero(places['@'][0], components.Box(12, 16))
	platformer.Character.Get(e.Hero).InSpace = platformer.TopDown
	var crates []donburi.Entity
	for _, pos := range places['c'] {
		crate := e.body(pos, components.Box(16, 16), Orange)
		components.Drag.SetValue(crate, 10)
		crates = append(crates, crate.Entity())
	}
	e.rack(geom.V(288, 144))
	e.caption("push", 128, 44)
	e.caption("bounce", 336, 44)
	e.caption("chase", 560, 256)
	e.gate(geom.R(444, 112, 452, 176), places['p'], crates)
	e.drones(places['d'])
	return e
}

// rack sets out a triangle of billiard balls from its tip.
func (e *Exhibit) rack(tip geom.Vec2) {
	tints := [...]Tint{Gold, White, Green, Orange}
	for col := range 5 {
		for i := range col + 1 {
			ball := e.body(cell(tip, geom.V(11, 6.5), col, 2*i-col), components.Circle(6), tints[(col+2*i)%len(tints)])
			components.Material.SetValue(ball, components.MaterialData{Restitution: 0.9})
			components.Drag.SetValue(ball, 0.6)
		}
	}
}

// gate is a door that opens for good once a crate lies on each of its pads.
func (e *Exhibit) gate(doorway geom.Rect, places []geom.Vec2, crates []donburi.Entity) {
	door, open := e.wall(doorway, Red).Entity(), false
	var pads []*donburi.Entry
	for _, pos := range places {
		pads = append(pads, components.SpawnStatic(e.world, pos, components.Box(24, 24).AsSensor()))
	}
	isCrate := func(touch plugin.Contact) bool { return slices.Contains(crates, touch.Other.Entity) }
	var touches []plugin.Contact
	pressed := make([]bool, len(pads))
	e.after("Gate", func() {
		for i, pad := range pads {
			touches = e.Physics.Contacts(touches[:0], pad.Entity())
			pressed[i] = slices.ContainsFunc(touches, isCrate)
		}
		if !open && !slices.Contains(pressed, false) {
			e.remove(door)
			open = true
		}
	})
	e.annotate(func(n *Notes) {
		left := len(pads)
		for i, pad := range pads {
			tint := Gold
			if pressed[i] {
				tint, left = Green, left-1
			}
			n.Boxes = append(n.Boxes, Box{components.Collider.Get(pad).Bounds().Add(posOf(pad)), tint})
		}
		n.read("pads left", left)
	})
}

// drones fly straight at the hero, and the physics does the rest: they jostle, and slide along walls.
func (e *Exhibit) drones(places []geom.Vec2) {
	const thrust = 30
	var drones []*donburi.Entry
	for _, pos := range places {
		drone := e.body(pos, components.Circle(5), Cyan)
		components.Material.SetValue(drone, components.MaterialData{Restitution: 0.9})
		components.Drag.SetValue(drone, 0.5)
		drones = append(drones, drone)
	}
	e.before("Drones", func() {
		for _, drone := range drones {
			components.Force.SetValue(drone, posOf(e.Hero).Sub(posOf(drone)).Unit().Scale(thrust))
		}
	})
}
