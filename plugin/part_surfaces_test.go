package plugin_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// lift adds one body: a solid floor whose top is at floorY, and a shelf whose top is 40 px above it.
func (s *scene) lift(shelf func(components.ColliderData) components.ColliderData) {
	b := s.floor()
	top := shelf(box(200*s.zoom(), 4*s.zoom())).Moved(geom.V(0, -46).Mul(s.scale))
	set(b, components.Collider, components.Compound(components.Collider.GetValue(b.Entry), top))
}

func TestOnePartIsOneWay(t *testing.T) {
	everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
		s.lift(func(c components.ColliderData) components.ColliderData { return c.OneWay(s.facing(components.Up)) })
		hero := s.hero(form, 0, floorY)
		s.run(2)
		hero.jump(350)
		s.run(60)
		s.near("its feet after a jump", hero.feet(), floorY-40)
		s.physics.DropThrough(hero.entity)
		s.run(40)
		s.near("its feet after a drop", hero.feet(), floorY)
		s.physics.DropThrough(hero.entity)
		s.run(10)
		s.near("its feet on the solid part", hero.feet(), floorY)
	})
}

func TestOnePartIsAConveyor(t *testing.T) {
	atAnyAngle(t, sideOn, func(s *scene) {
		s.lift(func(c components.ColliderData) components.ColliderData {
			return c.WithSurfaceVel(geom.V(40, 0).Mul(s.scale))
		})
		above, below := s.crate(0, floorY-40), s.crate(0, floorY)
		s.run(40)
		s.nearVec("the velocity on the belt", above.vel(), geom.V(40, 0))
		s.nearVec("the velocity on the floor", below.vel(), zero)
	})
}

func TestSurfacesOfAPartTurnWithIt(t *testing.T) {
	belt := func(c components.ColliderData) components.ColliderData {
		return c.OneWay(components.Up).WithSurfaceVel(geom.V(40, 0))
	}
	for _, angle := range []float64{0.3, math.Pi / 4, 1, math.Pi / 2, 3, -2} {
		for name, place := range map[string]func(body){
			"part": func(b body) { set(b, components.Collider, belt(box(400, 4)).Turned(angle)) },
			"in steps": func(b body) {
				set(b, components.Collider, belt(box(400, 4)).Turned(angle/4).Turned(angle/4).Turned(angle/2))
			},
			"polygon": func(b body) {
				set(b, components.Collider, belt(components.Polygon(geom.V(-200, -2), geom.V(200, -2), geom.V(0, 2))).Turned(angle))
			},
			"body": func(b body) { set(b.angled(angle), components.Collider, belt(box(400, 4))) },
		} {
			t.Run(name, func(t *testing.T) {
				config := sideOn
				config.Gravity = config.Gravity.Rotate(angle)
				s := newScene(t, config)
				place(s.fixed(box, square(0, 0, 1)))
				start := geom.V(0, 20).Rotate(angle)
				crate := s.dynamic(box, square(start.X, start.Y, 10)).angled(angle).moving(geom.V(0, -300).Rotate(angle))
				s.run(90)
				s.within("its height over the belt", crate.pos().Rotate(-angle).Y, -7, 0.02)
				s.nearVec("its velocity", crate.vel().Rotate(-angle), geom.V(40, 0))
			})
		}
	}
}
