package plugin_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

const degree = math.Pi / 180

// bar adds one of 32 by 4 px, with a mass of 0.5 and an inertia of 43.33.
func (s *scene) bar(x, y float64) body { return s.dynamic(box, standing(x, y+2, 32, 4)).spinning(0) }

func TestAServoSettlesAtEachTarget(t *testing.T) {
	everywhere(t, topDown, func(s *scene) {
		bar := s.bar(0, 0)
		servo := hinge(s.post(zero), bar, zero)
		for _, target := range []float64{45, 90, 135, 179, -500} {
			servo.motor(components.MotorData{Target: target * degree, Gain: 10, MaxForce: 1e5})
			s.run(90)
			s.within("the angle", bar.angle(), target*degree, 0.1*degree)
			s.within("the joint's angle", servo.read().Angle, bar.angle(), 1e-9)
		}
	})
}

func TestAServoThatIsTooWeakForItsGainStillSettles(t *testing.T) {
	s := newScene(t, topDown)
	bar := s.bar(0, 0)
	hinge(s.post(zero), bar, zero).motor(components.MotorData{Target: 3, Gain: 10, MaxForce: 433.3})
	s.run(480, func() { s.within("the angle", bar.angle(), 3, 3) })
	s.within("the angle", bar.angle(), 3, 0.1*degree)
}

func TestAServoKeepsToItsTopSpeedUnderALoad(t *testing.T) {
	inViews(t, framedViews, sideOn, func(s *scene) {
		lift := s.crate(0, 0)
		servo := slider(s.post(zero), lift, up).motor(components.MotorData{Target: 100, Gain: 10, Speed: 60, MaxForce: 1e5})
		rider := s.crate(0, -16)
		s.run(60)
		s.near("the travel", servo.read().Travel, 60)
		s.run(180)
		s.near("the travel", servo.read().Travel, 100)
		s.about("the force", servo.read().Force.Y, -1800, 0.01)
		s.expectAsleep(lift, rider)
	})
}

func TestAMotorGivesNoMoreThanItsTorque(t *testing.T) {
	everywhere(t, topDown, func(s *scene) {
		bar := s.bar(0, 0)
		motor := hinge(s.post(zero), bar, zero).motor(components.MotorData{Speed: 5, MaxForce: 433.3})
		s.run(29, func() {
			s.about("the spin", bar.spin(), 10*dt*float64(s.tick()), 0.001)
			s.about("the torque", motor.read().Torque, 433.3, 0.001)
		})
		s.run(60, func() { s.about("the spin", bar.spin(), 5, 0.001) })
		s.near("the torque", motor.read().Torque, 0)
	})
}

func TestALimitStopsABarAndBearsIt(t *testing.T) {
	inViews(t, framedViews, sideOn, func(s *scene) {
		bar := s.bar(16, 0)
		limit, fastest := hinge(s.post(zero), bar, zero).limited(-30*degree, 45*degree), 0.0
		for bar.angle() < 45*degree-angleTolerance {
			fastest = bar.spin()
			s.run(1)
			s.expect(s.tick() < 20, "it has stopped at %v", bar.angle())
		}
		// The last whole tick had the speed of its middle, and the limit is met up to a tick and a half later.
		s.within("the spin before the limit", fastest, 7.7-0.4, 0.45)
		s.run(60, func() { s.within("the angle", bar.angle(), 45*degree, angleTolerance) })
		s.about("the torque", limit.read().Torque, -5091, 0.01)
		s.about("the force", limit.read().Force.Y, -450, 0.01)
		s.expectAsleep(bar)
	})
}

func TestEqualLimitsLockAJoint(t *testing.T) {
	everywhere(t, sideOn, func(s *scene) {
		bar, crate := s.bar(16, 0), s.crate(0, 100)
		hinge(s.post(zero), bar, zero).limited(0, 0)
		slider(s.post(zero), crate, down).limited(0, 0)
		s.run(60, func() {
			s.within("the angle", bar.angle(), 0, angleTolerance)
			s.near("the crate's feet", crate.feet(), 100)
		})
	})
}

func TestLimitsMaySpanManyTurns(t *testing.T) {
	each(t, []float64{20, 400}, func(t *testing.T, spin float64) {
		everywhere(t, topDown, func(s *scene) {
			bar := s.bar(0, 0)
			hinge(s.post(zero), bar, zero).limited(-7, 15)
			for _, end := range []float64{15, -7} {
				bar.spinning(math.Copysign(spin, end))
				s.run(90, func() { s.within("the angle", bar.angle(), 4, 11+angleTolerance) })
				s.within("the angle at the end", bar.angle(), end, angleTolerance)
			}
		})
	})
}

func TestAHingesSpringSwingsAboutItsRestAngle(t *testing.T) {
	everywhere(t, topDown, func(s *scene) {
		bar := s.bar(0, 0).angled(1)
		spring := hinge(s.post(zero), bar, zero).sprung(130.0/3*math.Pi*math.Pi, 0) // a period of 2 s
		bar.angled(1.5)
		for _, angle := range []float64{0.5, 1.5, 0.5} {
			s.run(60)
			s.within("the angle", bar.angle(), angle, 0.005)
		}
		spring.sprung(4000, 800)
		s.run(120)
		s.within("the damped angle", bar.angle(), 1, angleTolerance)
	})
}

func TestASliderKeepsToItsAxisAndItsAngle(t *testing.T) {
	everywhere(t, sideOn, func(s *scene) {
		bar, axis := s.bar(10, 20).angled(0.4).spinning(3), geom.V(0.8, 0.6)
		rail := slider(s.post(zero).angled(1), bar, axis).limited(-10, 50)
		s.run(10, func() { s.nearVec("the velocity", bar.vel(), axis.Scale(540*dt*float64(s.tick()))) })
		s.run(60, expectClosed(rail), func() { s.within("the angle", bar.angle(), 0.4, angleTolerance) })
		s.nearVec("the place", bar.pos(), geom.V(50, 50))
		s.near("the travel", rail.read().Travel, 50)
	})
}

func TestASpringsLimitAndMotorActOnItsLength(t *testing.T) {
	everywhere(t, sideOn, func(s *scene) {
		crate := s.dynamic(box, square(0, 50, 16))
		winch := rod(components.SpringJoint, s.post(zero), crate).limited(20, 60)
		s.run(60)
		s.nearVec("the crate at one limit", crate.pos(), geom.V(0, 60))
		winch.motor(components.MotorData{Speed: -60, MaxForce: 1e4})
		s.run(30)
		s.nearVec("the crate on its way", crate.pos(), geom.V(0, 30))
		s.run(30)
		s.nearVec("the crate at the other", crate.pos(), geom.V(0, 20))
	})
}

// A rod is pulled ever more squarely into a wall, along which its ball could escape only ever faster.
func TestAJammedMechanismLaunchesNothing(t *testing.T) {
	each(t, []float64{1e-5, 1e-3, 0.1}, func(t *testing.T, offset float64) {
		everywhere(t, topDown, func(s *scene) {
			s.fixed(box, geom.R(4, -4000, 20, 4000))
			ball := s.ball(0, offset, 4).slippery()
			rod(components.DistanceJoint, s.post(geom.V(60, 0)).driven(geom.V(100, 0)), ball)
			s.run(60, func() {
				s.expect(ball.pos().X <= tolerance && ball.vel().Len() < 2000, "it is at %v, and moves at %v", ball.pos(), ball.vel())
			})
		})
	})
}
