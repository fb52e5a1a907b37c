package plugin_test

import (
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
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

const (
	cartMass = 400 // with its load
	gentle   = 45  // px/s², a twentieth of gravity
)

// cartOfBalls adds a floor, and on it a heap in a tray.
func (s *scene) cartOfBalls(friction float64) body {
	cart, side := s.crate(0, floorY), box(16, 200)
	set(cart, components.Collider, components.Compound(box(512, 16), side.Moved(geom.V(-248, -108)), side.Moved(geom.V(248, -108))))
	set(cart, components.Mass, float64(cartMass-len(s.heap(floorY-16))))
	for _, b := range []body{cart, s.floor()} {
		set(b, components.Material, components.MaterialData{Friction: friction})
	}
	return cart
}

// tilt adds a sideways part to gravity.
func (s *scene) tilt(pull float64) {
	zone := components.Create(s.world, components.Pos, components.Frame)
	components.Frame.SetValue(zone, components.FrameData{Area: geom.Rect{}.Grow(4000), Gravity: geom.V(pull, 900)})
}

func TestACartOfBallsGivesWayToAGentlePush(t *testing.T) {
	pushes := map[string]func(body, float64){
		"force": func(cart body, push float64) { set(cart, components.Force, geom.V(cartMass*push, 0)) },
		"slope": func(cart body, push float64) { cart.s.tilt(push) },
	}
	eachCase(t, pushes, func(t *testing.T, push func(body, float64)) {
		each(t, []float64{0, 0.1}, func(t *testing.T, friction float64) {
			s := newScene(t, sideOn)
			cart := s.cartOfBalls(friction)
			s.run(90)
			push(cart, gentle+float64(900*friction))
			s.run(60)
			s.within("the cart's speed", cart.vel().X, gentle, 3)
		})
	})
}

func TestAHeapAtRestDoesNotStopOneElsewhere(t *testing.T) {
	s := newScene(t, plugin.Config{Gravity: sideOn.Gravity, NoSleep: true})
	s.fixed(box, geom.R(-4000, 1000, 4000, 1016))
	s.fixed(box, geom.R(-256, 700, -240, 1000))
	s.fixed(box, geom.R(240, 700, 256, 1000))
	s.heap(1000)
	cart := s.cartOfBalls(0)
	s.run(60)
	s.tilt(gentle)
	s.run(60)
	s.within("the cart's speed", cart.vel().X, gentle, 3)
}
