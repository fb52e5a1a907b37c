package plugin_test

import (
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// heap adds enough balls to be solved as one, closely packed, between x=-240 and x=240.
func (s *scene) heap(feet float64) (balls []body) {
	for row := range 10 {
		for col := range 30 - row%2 {
			balls = append(balls, s.dynamic(round, square(float64(col*16+row%2*8-232), feet-8-float64(float64(row)*13.86), 16)))
		}
	}
	return balls
}

func TestTheHighestFrictionHoldsAHeapTogether(t *testing.T) {
	s := newScene(t, sideOn)
	balls := s.heap(floorY)
	for _, b := range append(balls, s.floor()) {
		set(b, components.Material, components.MaterialData{Friction: 1e24})
	}
	s.run(60)
	s.within("the last ball of the bottom row", balls[29].pos().X, 232, 2)
}

func TestACartOfBallsGivesWayToAGentlePush(t *testing.T) {
	const mass, gentle = 400, 45 // px/s², a twentieth of gravity
	pushes := map[string]func(*scene, body, float64){
		"force": func(_ *scene, cart body, push float64) { set(cart, components.Force, geom.V(mass*push, 0)) },
		"slope": func(s *scene, _ body, push float64) {
			zone := components.Create(s.world, components.Pos, components.Frame)
			components.Frame.SetValue(zone, components.FrameData{Area: geom.Rect{}.Grow(4000), Gravity: geom.V(push, 900)})
		},
	}
	eachCase(t, pushes, func(t *testing.T, push func(*scene, body, float64)) {
		each(t, []float64{0, 0.1}, func(t *testing.T, friction float64) {
			s := newScene(t, sideOn)
			cart, side := s.crate(0, floorY), box(16, 200)
			set(cart, components.Collider, components.Compound(box(512, 16), side.Moved(geom.V(-248, -108)), side.Moved(geom.V(248, -108))))
			set(cart, components.Mass, float64(mass-len(s.heap(floorY-16))))
			for _, b := range []body{cart, s.floor()} {
				set(b, components.Material, components.MaterialData{Friction: friction})
			}
			s.run(90)
			push(s, cart, gentle+float64(900*friction))
			s.run(60)
			s.within("the cart's speed", cart.vel().X, gentle, 3)
		})
	})
}
