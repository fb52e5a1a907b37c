package plugin_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// pavements are floors that run from x=-80 to x=880.
var pavements = map[string]func(*scene){
	"one box": func(s *scene) { s.floor() },
	"tiles":   func(s *scene) { s.tiles(-80, floorY, solid(60)) },
	"boxes": func(s *scene) {
		for i := range 60 {
			s.fixed(box, square(float64(16*i-72), floorY+8, 16))
		}
	},
	"polyline": func(s *scene) {
		var points []geom.Vec2
		for i := range 61 {
			points = append(points, geom.V(float64(16*i-80), 0))
		}
		set(s.fixed(box, square(0, floorY, 1)), components.Collider, components.Polyline(s.scaled(points)...))
	},
}

func onEveryPavement(t *testing.T, test func(*scene)) {
	t.Helper()
	eachCase(t, pavements, func(t *testing.T, pave func(*scene)) {
		everywhere(t, sideOn, func(s *scene) {
			pave(s)
			test(s)
		})
	})
}

// expectLevel checks that a body keeps its height, and is pushed only upwards.
func expectLevel(b body) func() {
	return func() {
		b.s.near("its feet", b.feet(), floorY)
		for _, c := range b.contacts() {
			b.s.within("the sideways part of a normal", c.Normal.X, 0, angleTolerance)
		}
	}
}

func TestABallRollsOverSeamsForEver(t *testing.T) {
	onEveryPavement(t, func(s *scene) {
		ball := s.ball(0, floorY-6, 6).moving(geom.V(120, 0)).spinning(20)
		s.run(300, expectLevel(ball))
		s.near("the distance", ball.pos().X, 600)
		s.within("the angle", ball.angle(), 100, angleTolerance)
		s.nearVec("the velocity", ball.vel(), geom.V(120, 0))
	})
}

// It skids for v/(3·μ·g).
func TestASkiddingBallRollsOnAtTwoThirdsOfItsSpeed(t *testing.T) {
	onEveryPavement(t, func(s *scene) {
		ball := s.ball(0, floorY-6, 6).moving(geom.V(180, 0))
		slip := func() float64 { return ball.vel().X - 6*ball.spin() }
		s.run(7, expectLevel(ball))
		s.about("the slip", slip(), 180.0/8, 0.01)
		s.run(293, expectLevel(ball), func() {
			s.near("the slip", slip(), 0)
			s.near("the speed", ball.vel().X, 120)
		})
	})
}

func TestASquatBoxSlidesOverSeamsWithoutTipping(t *testing.T) {
	onEveryPavement(t, func(s *scene) {
		crate := s.crate(0, floorY).spinning(0).moving(geom.V(300, 0))
		level := func() { s.within("the angle", crate.angle(), 0, angleTolerance) }
		s.run(39, expectLevel(crate), level)
		s.about("the last speed", crate.vel().X, 7.5, 0.01)
		s.run(1, level)
		s.nearVec("the velocity", crate.vel(), zero)
		s.within("the distance", crate.pos().X, 100, 3)
	})
}

func TestATallBoxTipsForwardsAlikeOnAnyFloor(t *testing.T) {
	launch := func(s *scene) body {
		return s.dynamic(box, standing(0, floorY, 8, 32)).spinning(0).moving(geom.V(300, 0))
	}
	onEveryPavement(t, func(s *scene) {
		model := s.scene(s.T, sideOn)
		model.floor()
		tall, want := launch(s), launch(model)
		s.run(15, func() { // it has yet to land on its side
			model.run(1)
			s.within("the angle", tall.angle(), want.angle(), angleTolerance)
			s.nearVec("the position", tall.pos(), want.pos())
		})
		s.expect(tall.angle() > 1, "it has tipped by %v", tall.angle())
		s.run(120, func() { model.run(1) })
		s.within("the last angle", tall.angle(), math.Pi/2, angleTolerance)
		s.near("the last height", tall.pos().Y, floorY-4)
		// The end of a tile is a second point of contact, which may catch its fall a part of a tick sooner.
		s.within("the distance", tall.pos().X, want.pos().X, 0.5)
	})
}

func TestABallRollsAtMoreThanATurnATick(t *testing.T) {
	everywhere(t, sideOn, func(s *scene) {
		s.floor()
		ball := s.ball(0, floorY-4, 4).moving(geom.V(1600, 0)).spinning(400)
		s.run(60, expectLevel(ball))
		s.nearVec("the velocity", ball.vel(), geom.V(1600, 0))
		s.within("the spin", ball.spin(), 400, angleTolerance)
		s.near("the distance", ball.pos().X, 1600)
		s.within("the angle", ball.angle(), 400, angleTolerance)
	})
}

// It slows by (2/3)·0.05·g, whatever its radius.
func TestRollingResistanceStopsABall(t *testing.T) {
	each(t, []float64{6, 20}, func(t *testing.T, radius float64) {
		inViews(t, framedViews, sideOn, func(s *scene) {
			s.tiles(-80, floorY, solid(60))
			ball := s.ball(0, floorY-radius, radius).moving(geom.V(120, 0)).spinning(120 / radius)
			set(ball, components.RollingResistance, 0.05)
			forwards := func() { s.expect(ball.vel().X > -tolerance, "it rolls back at %v", ball.vel()) }
			s.run(120, forwards)
			s.about("the speed half way", ball.vel().X, 60, 0.01)
			s.run(120, forwards)
			s.nearVec("the velocity", ball.vel(), zero)
			s.run(10, forwards)
			s.within("the distance", ball.pos().X, 240, 2)
			s.expectAsleep(ball)
		})
	})
}

// With the centre of mass e from the middle, ω² = m·g·e/(I + m·(r − e)²).
func TestAWeightedBallRocks(t *testing.T) {
	everywhere(t, sideOn, func(s *scene) {
		s.floor()
		ball := s.ball(0, floorY-16, 16).weighing(4).centred(geom.V(0, 4)).angled(0.1)
		set(ball, components.Inertia, 400*s.zoom()*s.zoom())
		var turns []int
		lastAngle, lastSpin := 0.1, -1.0
		s.run(500, func() {
			if ball.spin()*lastSpin < 0 {
				s.within("the end of a swing", math.Abs(lastAngle), 0.1, angleTolerance)
				turns = append(turns, s.tick())
			}
			lastAngle, lastSpin = ball.angle(), ball.spin()
			s.within("the way it has rolled", ball.pos().X, 16*(ball.angle()-0.1), 0.05)
		})
		s.expect(len(turns) == 10, "it turned back on the ticks %v", turns)
		s.within("the period", float64(turns[8]-turns[0])/4, 98, 2)
	})
}

// A disc rolls down at (2/3)·g·sin θ.
func TestABallDoesNotSleepOnAHill(t *testing.T) {
	each(t, []float64{0.002, 0.05, 0.5}, func(t *testing.T, slope float64) {
		inViews(t, framedViews, sideOn, func(s *scene) {
			s.fixed(box, geom.R(-1000, -8, 1000, 8)).angled(slope)
			start := geom.V(0, -14).Rotate(slope)
			ball := s.ball(start.X, start.Y, 6)
			s.run(60, func() { s.expect(!ball.asleep(), "it sleeps at %v", ball.pos()) })
			s.about("the speed", ball.vel().Dot(right.Rotate(slope)), 600*math.Sin(slope), 0.02)
			s.about("the speed of its rim", 6*ball.spin(), ball.vel().Len(), 0.01)
		})
	})
}

func TestAPlankFallsOnlyIfItsCentreOverhangs(t *testing.T) {
	cliffs := map[string]func(*scene){
		"box":   func(s *scene) { s.fixed(box, geom.R(-160, floorY, 0, floorY+16)) },
		"tiles": func(s *scene) { s.tiles(-160, floorY, solid(10)) },
	}
	eachCase(t, cliffs, func(t *testing.T, build func(*scene)) {
		each(t, []float64{39, 41, 79}, func(t *testing.T, overhang float64) {
			inViews(t, framedViews, sideOn, func(s *scene) {
				build(s)
				plank := s.dynamic(box, standing(overhang-40, floorY, 80, 4)).spinning(0)
				s.run(180)
				if overhang > 40 {
					s.expect(plank.pos().Y > floorY+100 && plank.angle() > 0, "it is at %v, turned by %v", plank.pos(), plank.angle())
					return
				}
				s.nearVec("the position", plank.pos(), geom.V(overhang-40, floorY-2))
				s.expectAsleep(plank)
			})
		})
	})
}
