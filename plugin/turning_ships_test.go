package plugin_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// local returns a body's place in its frame or on its carrier.
func (b body) local() geom.Vec2 { return b.s.unscaled(b.state().LocalPos) }

// onShip returns where a point of a ship, from its origin, now is.
func (b body) onShip(local geom.Vec2) geom.Vec2 { return b.pos().Add(local.Rotate(b.angle())) }

// velAt returns the velocity of a point of a body.
func (b body) velAt(point geom.Vec2) geom.Vec2 {
	return b.vel().Add(point.Sub(b.centre()).Perp().Scale(b.spin()))
}

// stowed adds a crate at rest in a ship that has been read, with its centre at a point of that.
func (b body) stowed(local geom.Vec2) body {
	at := b.onShip(local)
	return b.s.dynamic(box, square(at.X, at.Y, 16)).moving(b.velAt(at))
}

// turningShip adds a ship that has been read.
func (s *scene) turningShip(angle, spin float64) body {
	ship := s.ship(0, 0).angled(angle).spinning(spin)
	s.physics.Sync()
	return ship
}

func TestCargoStandsExactlyAndSleepsInATurningShip(t *testing.T) {
	inSpace(t, func(s *scene) {
		ship := s.turningShip(0.65, 2)
		crates := []body{ship.stowed(geom.V(40, 90)), ship.stowed(geom.V(40, 60)), ship.stowed(geom.V(250, 100)).angled(0.65).spinning(2)}
		s.run(600)
		for i, want := range []geom.Vec2{{X: 40, Y: 104}, {X: 40, Y: 88}, {X: 250, Y: 104}} {
			crate := crates[i]
			s.expectAsleep(crate)
			s.nearVec("its place in the ship", crate.local(), want)
			s.nearVec("its place", crate.pos(), ship.onShip(want))
			s.nearVec("its velocity", crate.vel(), ship.velAt(crate.pos()))
			s.within("its angle half a tick ago", s.physics.InterpolateAngle(crate.entity, 0.5)*s.clockwise(), ship.angle()-dt, angleTolerance)
			s.within("its angle", crate.state().Angle*s.clockwise(), ship.angle(), angleTolerance)
		}
		s.expect(crates[0].local().Y == 104, "an upright crate is at %v", crates[0].local())
		s.about("the ship's spin", ship.spin(), 2, 1e-6)
	})
}

func TestQueriesSeeAPassengerAsItStands(t *testing.T) {
	s := newScene(t, topDown)
	ship := s.turningShip(math.Pi/4, 0)
	crate := ship.stowed(geom.V(100, 104))
	s.run(10)
	s.near("the width of its bounds", crate.state().Bounds.Size().X, 16*math.Sqrt2)
	contacts := s.physics.Contacts(nil, crate.entity)
	s.expect(len(contacts) == 1, "its contacts are %+v", contacts)
	s.nearVec("the deck's normal", contacts[0].Normal, up.Rotate(math.Pi/4))
	s.nearVec("its gravity", crate.state().Gravity, sideOn.Gravity.Rotate(math.Pi/4))
}

func TestPassengersShareTheTurningThatAShipIsGiven(t *testing.T) {
	commands := map[string]func(ship body){
		"torque":  func(ship body) { set(ship, components.Torque, 3e6*ship.s.zoom()*ship.s.zoom()) },
		"spin":    func(ship body) { ship.spinning(3) },
		"thrust":  func(ship body) { ship.impulseAt(geom.V(0, -20000), geom.V(300, 64)) },
		"written": func(ship body) { ship.angled(2).teleport(geom.V(500, 500)) },
	}
	eachCase(t, commands, func(t *testing.T, command func(body)) {
		inSpace(t, func(s *scene) {
			ship := s.turningShip(0, 0)
			crate := ship.stowed(geom.V(40, 104)).slippery()
			s.run(10)
			command(ship)
			s.run(60, func() { s.nearVec("the crate's place in the ship", crate.local(), geom.V(40, 104)) })
			s.expect(math.Abs(ship.angle()) > 0.5, "the ship has turned to %v", ship.angle())
		})
	})
}

func angularMomentum(bodies ...body) (total float64) {
	for _, b := range bodies {
		centre := b.pos()
		if b.HasComponent(components.Spin) {
			centre, total = b.centre(), total+b.inertia()*b.spin()
		}
		total += b.state().Mass * centre.Cross(b.vel())
	}
	return total
}

func TestAGlancingBlowSpinsShipsAndThrowsTheirCargo(t *testing.T) {
	eachCase(t, bothSkins, func(t *testing.T, skin func(body) body) {
		inViews(t, stillViews, topDown, func(s *scene) {
			ship, other := skin(s.turningShip(0, 0)), skin(s.ship(-300, -200).angled(-0.3).spinning(0)).moving(geom.V(50, 300))
			crate := ship.stowed(geom.V(200, 64)).slippery()
			set(ship.framed(zero), components.Mass, 100)
			s.run(1)
			linear, angular := momentum(ship, other, crate), angularMomentum(ship, other, crate)
			for ship.spin() == 0 {
				s.expect(s.tick() < 60, "they never met")
				s.run(1)
			}
			s.within("the speed of the floating crate", crate.vel().Len(), 0, tolerance)
			s.within("the change of momentum", momentum(ship, other, crate).Sub(linear).Len(), 0, 1e-3*linear.Len())
			s.about("the angular momentum", angularMomentum(ship, other, crate), angular, 0.01)
			s.run(300, func() {
				s.expect(geom.R(24, 24, 296, 104).Grow(tolerance).Contains(crate.local()), "the crate is at %v in the ship", crate.local())
			})
		})
	})
}

func TestRunningLapsCannotSpinAShipUp(t *testing.T) {
	inSpace(t, func(s *scene) {
		ship := s.turningShip(0.4, 0).framed(zero)
		runner, fastest := ship.stowed(geom.V(60, 40)).weighing(20), 0.0
		s.run(1)
		run := func(vel geom.Vec2, ticks int) {
			s.run(ticks, func() {
				runner.moving(ship.velAt(runner.pos()).Add(vel.Rotate(ship.angle())))
				fastest = max(fastest, math.Abs(ship.spin()))
			})
		}
		for range 5 {
			run(geom.V(120, 0), 60)
			run(geom.V(0, 60), 40)
			run(geom.V(-240, 0), 30)
			run(geom.V(0, -120), 20)
		}
		run(zero, 3)
		s.expect(fastest > 0.01, "the ship never recoiled")
		s.within("the ship's spin", ship.spin(), 0, 1e-6)
		s.nearVec("the ship's velocity", ship.vel(), zero)
	})
}

func TestLocksAndOneWayFacesAreInTheShipsAxes(t *testing.T) {
	inSpace(t, func(s *scene) {
		ship := s.hulk(0, 0, "######", "#....#", "#....#", "#====#", "#....#", "######").framed(geom.V(300, 900)).angled(2).spinning(1)
		s.physics.Sync()
		upright, turning := ship.stowed(geom.V(30, 30)), ship.stowed(geom.V(60, 30)).angled(2.2).spinning(1)
		set(upright, components.Lock, components.AxisX)
		set(turning, components.Lock, components.AxisX)
		s.run(120)
		s.nearVec("the upright crate", upright.local(), geom.V(30, 40))
		s.near("the turning crate's x", turning.local().X, 60)
		s.within("its y", turning.local().Y, 39, 1.01)
	})
}

func TestATurnedZoneThatCannotMoveHasItsOwnAxes(t *testing.T) {
	inViews(t, stillViews, sideOn, func(s *scene) {
		cell := s.tilemap(nil, 0, 0, room(8, 8)...).framed(sideOn.Gravity).angled(1)
		at := cell.onShip(geom.V(40, 40))
		crate := s.dynamic(box, square(at.X, at.Y, 16))
		s.run(60)
		s.expectAsleep(crate)
		s.nearVec("its place in the room", crate.local(), geom.V(40, 104))
	})
}

func TestAPassengerMeetsWhatIsOutsideItsTurningShip(t *testing.T) {
	inSpace(t, func(s *scene) {
		deck := s.hulk(-64, 16, "########").spinning(0.2).driven(zero)
		set(deck, components.Frame, components.FrameData{Area: geom.Rect{}.Grow(400 * s.zoom())})
		s.physics.Sync()
		crate := deck.stowed(geom.V(64, -40))
		shuttle := s.hulk(-100, -32, "#").framed(zero).weighing(1).moving(geom.V(300, 0)) // a frame enters no other
		s.run(1)
		before := momentum(crate, shuttle)
		for len(s.physics.Contacts(nil, crate.entity)) == 0 {
			s.expect(s.tick() < 60, "they never met")
			before = momentum(crate, shuttle)
			s.run(1)
		}
		// The crate's velocity also turns with the deck for a tick.
		s.within("the change of momentum", momentum(crate, shuttle).Sub(before).Len(), 0, 300*0.2*dt)
		s.about("the crate's speed", crate.vel().X, 150, 0.1)
	})
}

func TestMountsNestAndTurnWithTheirCarriers(t *testing.T) {
	inSpace(t, func(s *scene) {
		ship := s.turningShip(0, 0.5).moving(geom.V(100, 0))
		turret, gun := s.spawn(box, square(100, -10, 12)).spinning(2), s.spawn(box, square(120, -10, 4))
		set(gun, components.Mount, turret.id())
		set(turret, components.Mount, ship.id())
		s.run(120, func() {
			s.nearVec("the turret", turret.pos(), ship.onShip(geom.V(100, -10)))
			s.within("its angle", turret.angle(), 2.5*float64(s.tick())*dt, angleTolerance)
			s.nearVec("the gun", gun.pos(), turret.onShip(geom.V(20, 0)))
		})
		want := ship.velAt(turret.pos()).Add(gun.pos().Sub(turret.pos()).Perp().Scale(2.5))
		s.nearVec("the gun's velocity", s.unscaled(gun.state().Vel.Sub(s.drift)), want)

		ship.angled(1).teleport(geom.V(-700, 300))
		s.physics.Sync()
		s.nearVec("the gun after a teleport", gun.pos(), turret.onShip(geom.V(20, 0)))
		s.nearVec("the turret after it", turret.pos(), ship.onShip(geom.V(100, -10)))
	})
}

func TestMountsInACircleDoNothing(t *testing.T) {
	s := newScene(t, topDown)
	a, b := s.spawn(box, square(0, 0, 4)).spinning(1), s.spawn(box, square(20, 0, 4))
	set(a, components.Mount, b.id())
	set(b, components.Mount, a.id())
	s.run(30)
	s.nearVec("the second", b.pos(), geom.V(20, 0))
}

func TestAWeldedGroupTurnsAsOneBody(t *testing.T) {
	everywhere(t, sideOn, func(s *scene) {
		s.floor()
		handle, head := s.dynamic(box, square(0, 100, 16)).spinning(3), s.dynamic(box, square(24, 116, 16)).weighing(3).spinning(3)
		weld(handle, head)
		s.run(300, func() {
			s.nearVec("the head's place on the handle", head.offset(handle).Rotate(-handle.angle()), geom.V(24, 16))
			s.within("its angle", head.angle(), handle.angle(), 1e-9)
		})
		s.near("the lowest point of the handle", handle.reachAlong(down), floorY)
		s.near("the lowest point of the head", head.reachAlong(down), floorY)
	})
}

func TestWeldingKeepsAngularMomentum(t *testing.T) {
	inViews(t, stillViews, topDown, func(s *scene) {
		a, b := s.crate(0, 8).spinning(4), s.crate(32, 8).weighing(3).spinning(0).moving(geom.V(10, 30))
		s.physics.Sync()
		linear, angular := momentum(a, b), angularMomentum(a, b)
		weld(a, b)
		s.run(120, func() {
			s.nearVec("the momentum", momentum(a, b), linear)
			s.about("the angular momentum", angularMomentum(a, b), angular, 1e-4)
		})
	})
}
