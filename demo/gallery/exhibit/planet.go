package exhibit

import (
	"math"

	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

const (
	planetRadius   = 70
	planetFalloff  = 80
	surfaceGravity = 500
)

func planet() *Exhibit {
	e := empty(0)
	e.Title, e.About = "Planet", "Gravity points at the centre. Walk right round, jump to the moon, or put a ball into orbit."
	e.Backdrop, e.ballsRoll = Stars, true
	e.Ammo = Ammo{Radius: 4, Mass: 0.5, Bounce: 0.3, Speed: 160}
	e.fence(e.View)
	centre, moon := geom.V(290, 144), geom.V(476, 124)
	above := func(angle, height float64) geom.Vec2 {
		return centre.Add(geom.V(0, -planetRadius-height).Rotate(angle))
	}

	e.ornament(centre, components.Circle(planetRadius+34).WithValue(Glass), Cyan)
	for _, angle := range [...]float64{-0.5, -0.85, 0.7, 2.3, 3.5, 3.8} {
		e.tree(above(angle, -1), angle)
	}
	e.globe(centre, planetRadius, Earth, components.AttractorData{Radius: 1000, Gravity: surfaceGravity, Falloff: planetFalloff})
	e.globe(moon, 30, Stone, components.AttractorData{Radius: 66, Gravity: surfaceGravity, Falloff: 40})
	e.ornament(moon, flag(22).Moved(geom.V(0, -29)).Turned(0.5), White)
	for _, place := range [...]geom.Vec2{{X: 2.8, Y: 5}, {X: 2.96, Y: 5}, {X: 2.88, Y: 15}, {X: 4.6, Y: 5}} {
		components.Angle.SetValue(e.crate(above(place.X, place.Y), 10, Rust), place.X)
	}
	for i := range 3 {
		e.satellite(centre, above(float64(2.1*float64(i))+1, 46))
	}

	e.addHero(above(0, 8), components.Circle(8))
	platformer.Character.Get(e.Hero).JumpHeight = 66
	e.Physics.AddSystem(plugin.Input, "Stroll", func(*ecs.ECS) {
		if !e.steered {
			platformer.Input.Get(e.Hero).Move = geom.V(0.5, 0)
		}
	})
	e.scatterCoins([]geom.Vec2{above(1.5, 9), above(3.2, 32), above(5, 32), moon.Add(geom.V(39, 0)), moon.Add(geom.V(0, 39))})
	return e
}

func (e *Exhibit) globe(centre geom.Vec2, radius float64, tint Tint, pull components.AttractorData) {
	globe := components.SpawnStatic(e.world, centre, components.Circle(radius), components.Attractor)
	components.Attractor.SetValue(e.show(globe, tint), pull)
}

// satellite starts a body on a circular orbit, and gives it a trail. Beyond the falloff f the pull is g·f²/r², so
//
//	v = f·√(g/r)
func (e *Exhibit) satellite(centre, pos geom.Vec2) {
	out := pos.Sub(centre)
	craft := e.turning(pos, components.Compound(components.Box(18, 4).WithValue(Glass), components.Box(6, 6)), Gold)
	components.Vel.SetValue(craft, out.Unit().Perp().Scale(planetFalloff*math.Sqrt(surfaceGravity/out.Len())))
	components.Spin.SetValue(craft, 1)
	e.after("Trail", func() {
		if e.Physics.Tick()%3 == 0 {
			e.Puffs = append(e.Puffs, Puff{Pos: posOf(craft), Radius: 0.7, Tint: Cyan, life: 0.8})
		}
	})
}
