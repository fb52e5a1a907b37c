package plugin_test

import (
	"math"
	"slices"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func framedOrTurning() []view { return slices.Concat(framedViews, turningViews[len(turningViews)-1:]) }

func (b body) frozen(frozen bool) body {
	set(b, components.Frozen, frozen)
	return b
}

func TestFrozenBodyHangsInItsFrameAndThawsWithItsVelocity(t *testing.T) {
	inViews(t, framedOrTurning(), sideOn, func(s *scene) {
		ball := s.dynamic(round, square(0, 0, 16)).moving(geom.V(120, -300))
		s.run(5)
		pos, vel := ball.pos(), ball.vel()
		ball.frozen(true)
		s.run(40, func() {
			s.nearVec("frozen place", ball.pos(), pos)
			s.nearVec("frozen Vel", ball.vel(), vel)
		})
		s.expect(ball.asleep(), "it is still awake")
		ball.frozen(false)
		s.run(1)
		s.nearVec("thawed Vel", ball.vel(), vel.Add(geom.V(0, 900*dt)))
		s.nearVec("thawed place", ball.pos(), pos.Add(ball.vel().Scale(dt)))
	})
}

func TestFreezingAloneChangesNoBitOfAFlight(t *testing.T) {
	fly := func(pause int) plugin.Body {
		s := newScene(t, sideOn)
		b := s.dynamic(box, square(0, 0, 16)).moving(geom.V(100, -200)).spinning(3).dragged(0.3)
		s.run(10)
		angle, spin := b.frozen(true).angle(), b.spin()
		s.run(pause, func() {
			s.expect(b.angle() == angle && b.spin() == spin, "it is at %v, with a Spin of %v", b.angle(), b.spin())
		})
		b.frozen(false)
		s.run(10)
		return b.state()
	}
	if got, want := fly(20), fly(0); got != want {
		t.Errorf("it ends as %+v, and with no freeze as %+v", got, want)
	}
}

func TestFrozenBodyHoldsUpALoadAndKeepsItsContacts(t *testing.T) {
	eachCase(t, map[string]bool{"upright": false, "turning": true}, func(t *testing.T, turning bool) {
		inViews(t, framedViews, sideOn, func(s *scene) {
			s.floor()
			stack := s.stack(0, 4)
			stack[3].weighing(1e5)
			for i := 0; turning && i < len(stack); i++ {
				stack[i].spinning(0)
			}
			s.run(30)
			settled := len(s.log)
			for _, frozen := range []bool{true, false} {
				stack[0].frozen(frozen)
				stack[1].frozen(frozen)
				s.run(20, func() { s.near("top", stack[3].feet(), floorY-48) })
			}
			s.expect(len(s.log) == settled, "contacts changed: %v", s.log[settled:])
		})
	})
}

func TestNothingMovesAFrozenBody(t *testing.T) {
	each(t, []float64{0, 1}, func(t *testing.T, spin float64) {
		inViews(t, framedViews, sideOn, func(s *scene) {
			hero := s.dynamic(box, square(0, 0, 16)).frozen(true)
			crate := s.crate(0, -100).weighing(1e6)
			shot := s.dynamic(round, square(-300, 0, 4)).moving(geom.V(20000, 0))
			if spin != 0 {
				hero.spinning(spin)
				crate.spinning(0)
			}
			hero.force(geom.V(1e6, 0))
			s.run(60, func() {
				hero.displace(geom.V(1, 1))
				s.nearVec("hero", hero.pos(), zero)
				s.expect(shot.pos().X < 0, "the shot went through, to %v", shot.pos())
			})
			s.near("crate", crate.feet(), -8)
			s.nearVec("Vel", hero.vel(), zero)
		})
	})
}

func TestKnockbackDuringAFreezeCountsOnTheThaw(t *testing.T) {
	inViews(t, framedOrTurning(), topDown, func(s *scene) {
		b := s.dynamic(box, square(0, 0, 16)).weighing(2).moving(geom.V(10, 0))
		s.run(2)
		pos := b.frozen(true).pos()
		b.impulse(geom.V(100, 0))
		s.run(10)
		b.impulse(geom.V(0, -60))
		s.run(1)
		s.nearVec("Vel after two impulses", b.vel(), geom.V(60, -30))
		b.moving(b.vel().Scale(2))
		s.run(3)
		s.nearVec("place", b.pos(), pos)
		b.frozen(false)
		s.run(1)
		s.nearVec("thawed Vel", b.vel(), geom.V(120, -60))
	})
}

func TestABlowOffCentreSpinsAFrozenBodyOnTheThaw(t *testing.T) {
	s := newScene(t, topDown)
	struck, control := s.dynamic(box, square(0, 0, 16)).spinning(1).frozen(true), s.dynamic(box, square(0, 100, 16)).spinning(1)
	struck.impulseAt(geom.V(500, 0), geom.V(0, 6))
	control.impulseAt(geom.V(500, 0), geom.V(0, 106))
	s.run(5)
	struck.frozen(false)
	s.run(1)
	s.near("spin", struck.spin(), control.spin())
	s.nearVec("velocity", struck.vel(), control.vel())
}

func TestFrozenLiftStopsWithItsRider(t *testing.T) {
	s := newScene(t, sideOn)
	lift := s.dynamic(box, standing(0, floorY+8, 64, 8)).driven(geom.V(60, -200))
	rider := s.crate(0, floorY).moving(geom.V(60, -200))
	s.run(10)
	offset, pos := rider.pos().Sub(lift.pos()), lift.frozen(true).pos()
	rides := func() { s.nearVec("rider", rider.pos().Sub(lift.pos()), offset) }
	s.run(20, rides)
	s.expect(lift.pos() == pos && lift.vel() == geom.V(60, -200) && lift.state().Vel == zero, "the lift is %+v, with a Vel of %v", lift.state(), lift.vel())
	lift.frozen(false)
	s.run(30, rides)
	s.nearVec("lift", lift.pos(), pos.Add(geom.V(30, -100)))
}

func TestFrozenLinkKeepsItsJoints(t *testing.T) {
	s := newScene(t, sideOn)
	upper, lower := s.dynamic(box, geom.R(0, -2, 40, 2)).spinning(0), s.dynamic(box, geom.R(40, -2, 80, 2)).spinning(0)
	closed := expectClosed(hinge(s.post(zero), upper, zero), hinge(upper, lower, geom.V(40, 0)))
	s.run(10, closed)
	pos, angle, swung := upper.frozen(true).pos(), upper.angle(), lower.angle()
	s.run(15, closed)
	s.expect(upper.pos() == pos && upper.angle() == angle && math.Abs(lower.angle()-swung) > 0.1, "the links are at %v and %v", upper.angle(), lower.angle())
	lower.frozen(true)
	s.run(15, closed)
	upper.frozen(false)
	lower.frozen(false)
	s.run(60, closed)
}

func TestFrozenShipStopsWithItsCrewAndTheyWalkOn(t *testing.T) {
	each(t, []float64{0, 1.5}, func(t *testing.T, spin float64) {
		s := newScene(t, topDown)
		ship := s.dynamic(box, geom.R(-200, 0, 200, 16)).moving(geom.V(500, -100)).weighing(1e9)
		set(ship, components.Frame, components.FrameData{Area: geom.R(-200, -100, 200, 8), Gravity: geom.V(0, 900)})
		crew := s.crate(0, 0).slippery().moving(geom.V(530, -100))
		s.run(2)
		if spin != 0 {
			ship.spinning(spin)
		}
		s.run(10)
		pos, walk := ship.frozen(true).pos(), crew.state().LocalVel
		walks := func() { s.nearVec("the crew's velocity aboard", crew.state().LocalVel, walk) }
		s.run(20, walks)
		s.expect(ship.pos() == pos, "the ship has gone from %v to %v", pos, ship.pos())
		ship.frozen(false)
		s.run(20, walks)
		s.nearVec("ship", ship.state().Vel, geom.V(500, -100))
		s.near("spin", ship.state().Spin, spin)
	})
}

func TestFrozenEntityWithNoShapeStops(t *testing.T) {
	s := newScene(t, topDown)
	spark := components.Create(s.world, components.Pos, components.Vel, components.Angle, components.Spin, components.Frozen)
	components.Vel.SetValue(spark, geom.V(60, 0))
	components.Spin.SetValue(spark, 6)
	s.run(10)
	components.Frozen.SetValue(spark, true)
	s.run(10)
	s.nearVec("place", components.Pos.GetValue(spark), geom.V(10, 0))
	s.near("angle", s.physics.InterpolateAngle(spark.Entity(), 0.5), 1)
}

func TestBadVelocityOfAFrozenBodyIsAFault(t *testing.T) {
	s := newScene(t, sideOn)
	b := s.crate(0, 0).frozen(true)
	s.run(2)
	s.expectFaults = true
	set(b, components.Vel, geom.V(math.NaN(), 0))
	s.run(2)
	faults := s.physics.Faults()
	s.expect(len(faults) == 1 && faults[0].Field == "Vel", "the faults are %v", faults)
	set(b, components.Vel, geom.V(5, 0))
	s.expectFaults = false
	s.run(2)
	s.expect(b.pos() == geom.V(0, -8) && b.vel() == geom.V(5, 0), "it is at %v, with a Vel of %v", b.pos(), b.vel())
}

func TestFluidsLeaveAFrozenBodyAlone(t *testing.T) {
	s := newScene(t, sideOn)
	s.pool(geom.R(-4000, 0, 4000, 400), 2, 2, geom.V(50, 0))
	crate := s.crate(0, 100).moving(geom.V(0, 30)).spinning(2).frozen(true)
	s.run(30)
	s.expect(crate.pos() == geom.V(0, 92) && crate.angle() == 0 && crate.vel() == geom.V(0, 30) && crate.spin() == 2, "it is %+v", crate.state())
	crate.frozen(false)
	s.run(60)
	s.expect(crate.pos().Y < 50 && crate.pos().X > 10, "it has only got to %v", crate.pos())
}

func TestAFreezeMakesABlowUnderWaterNoHarder(t *testing.T) {
	s := newScene(t, sideOn)
	s.pool(geom.R(-4000, 0, 4000, 400), 4, 0, zero)
	struck, control := s.crate(0, 100).spinning(0).frozen(true), s.crate(100, 100).spinning(0)
	struck.impulseAt(geom.V(300, 0), struck.pos().Add(geom.V(0, 4)))
	control.impulseAt(geom.V(300, 0), control.pos().Add(geom.V(0, 4)))
	s.run(1)
	s.near("speed", struck.vel().X, control.vel().X)
	s.near("spin", struck.spin(), control.spin())
}

func TestABlowToAFrozenPassengerKeepsItsShipsMomentum(t *testing.T) {
	each(t, []bool{false, true}, func(t *testing.T, turns bool) {
		eachCase(t, map[string]float64{"from aboard": 0, "from outside": 50}, func(t *testing.T, want float64) {
			s := newScene(t, topDown)
			ship := s.dynamic(box, geom.R(-200, 0, 200, 16)).weighing(9)
			set(ship, components.Frame, components.FrameData{Area: geom.R(-200, -100, 200, 8)})
			if turns {
				ship.spinning(0)
			}
			crew := s.crate(0, -20).weighing(1)
			s.run(2)
			if want == 0 {
				s.physics.PushOff(crew.entity, geom.V(0, -50))
			} else {
				crew.impulse(geom.V(0, -50))
			}
			crew.frozen(true).force(geom.V(900, 0))
			s.run(6)
			crew.frozen(false).force(zero)
			s.run(2)
			s.nearVec("the momentum", ship.state().Vel.Scale(9).Add(crew.state().Vel), geom.V(0, -want))
			s.expect(crew.state().LocalVel.Y < -49, "the passenger goes at %v", crew.state().LocalVel)
		})
	})
}
