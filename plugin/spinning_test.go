package plugin_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// The ball leaves at twice the speed of the point that strikes it, even if the two overlap at no tick's end.
func TestAFlipperStrikesABall(t *testing.T) {
	each(t, []float64{0, 0.1, 0.25, 0.4, 0.75}, func(t *testing.T, ahead float64) {
		everywhere(t, topDown, func(s *scene) {
			flipper := s.fixed(box, geom.R(0, -2, 48, 2)).driven(zero).slippery().centred(geom.V(-24, 0)).spinning(30)
			start := geom.V(40, 5).Rotate(ahead)
			ball := s.ball(start.X, start.Y, 3).elastic()
			s.run(2)
			flipper.spinning(0)
			s.within("the flipper's angle", flipper.angle(), 1, angleTolerance)
			s.about("the ball's speed", ball.vel().Len(), 2400, 0.05)
			s.within("its heading", ball.vel().Angle(), ahead+math.Pi/2, 0.05)
			s.run(2)
			s.about("the ball's later speed", ball.vel().Len(), 2400, 0.05)
			s.expect(ball.pos().Rotate(-1).Y > 5, "it is behind the flipper, at %v", ball.pos())
		})
	})
}

// A corner strikes with a lever of 21.19 px.
func TestASpinningBarBouncesOffAThinWall(t *testing.T) {
	everywhere(t, topDown, func(s *scene) {
		s.fixed(box, geom.R(-200, 24, 200, 26))
		bar := s.dynamic(box, geom.R(-32, -1, 32, 1)).elastic().spinning(120)
		s.physics.Sync()
		s.about("the inertia", bar.inertia(), 170.8, 0.001)
		energy := bar.kineticEnergy()
		s.run(3, func() {
			s.expect(bar.reachAlong(down) <= 24+tolerance, "it reaches %v", bar.reachAlong(down))
			s.expect(bar.kineticEnergy() <= energy*(1+1e-6), "its energy rose from %v to %v", energy, bar.kineticEnergy())
		})
		s.near("the speed along the wall", bar.vel().X, 0)
		s.about("the speed from the wall", bar.vel().Y, -2198, 0.05)
		s.within("the spin", bar.spin(), -16, 6)
	})
}

func TestASpinBeyondItsRangeIsReported(t *testing.T) {
	s := newScene(t, topDown)
	s.expectFaults = true
	ball := s.ball(0, 0, 4).spinning(1e9)
	s.run(1)
	s.expectFault(ball.entity, "Spin")
	s.expect(ball.spin() == 1e9 && ball.angle() == 0, "it spins at %v, and has turned by %v", ball.spin(), ball.angle())
}

func TestAnAngleIsDrawnAlongTheTurnThatWasMade(t *testing.T) {
	spinners := map[string]func(*scene) body{
		"dynamic":   func(s *scene) body { return s.crate(0, 0) },
		"kinematic": func(s *scene) body { return s.fixed(box, square(0, 0, 16)).driven(zero) },
		"shapeless": (*scene).shapeless,
	}
	eachCase(t, spinners, func(t *testing.T, spawn func(*scene) body) {
		each(t, []float64{10, 240, -1000}, func(t *testing.T, spin float64) {
			inViews(t, stillViews, topDown, func(s *scene) {
				b := spawn(s).angled(3.1).spinning(spin)
				drawn := func() float64 { return s.physics.InterpolateAngle(b.entity, 0.5) * s.clockwise() }
				s.run(1)
				s.within("the drawn angle", drawn(), 3.1+spin*dt/2, angleTolerance)
				if b.HasComponent(components.Collider) { // one with no shape keeps no past
					b.angled(-1)
					s.within("the drawn angle after a write", drawn(), -1, 0)
				}
			})
		})
	})
}

func (s *scene) shapeless() body {
	entry := components.Create(s.world, components.Pos)
	return body{s: s, Entry: entry, entity: entry.Entity()}
}

func TestAnEntityWithNoShapeTurnsItself(t *testing.T) {
	s := newScene(t, sideOn)
	coin, spark := s.shapeless().spinning(7), s.shapeless().moving(geom.V(60, 0)).spinning(-400)
	s.run(60)
	s.within("the coin's angle", coin.angle(), 7, 1e-9)
	s.within("the spark's angle", spark.angle(), -400, 1e-9)
	s.nearVec("the coin's position", coin.pos(), zero)
	s.nearVec("the spark's position", spark.pos(), geom.V(60, 0))
	s.expect(coin.id() == 0 && spark.id() == 0, "one has an id")
}

func TestALongSpinKeepsItsRateAndItsShape(t *testing.T) {
	ticks := 1_000_000
	if testing.Short() {
		ticks = 10_000
	}
	s := newScene(t, topDown)
	crate := s.crate(0, 8).spinning(7)
	for range ticks {
		s.physics.Step()
	}
	s.within("the spin", crate.spin(), 7, 0)
	s.near("the angle", crate.angle(), 7*float64(ticks)/60)
	s.expect(crate.pos() == zero, "it has moved to %v", crate.pos())
	for quarter := range 4 {
		sin, cos := math.Sincos(crate.angle() + math.Pi/4 + float64(quarter)*math.Pi/2)
		from := geom.V(cos, sin).Scale(20)
		hit, found := s.ray(from, from.Neg(), anySolid)
		s.expect(found, "a ray misses it")
		s.near("a corner's distance", hit.Point.Len(), 8*math.Sqrt2)
	}
}

func TestABodyTurnsAboutItsCentreOfMass(t *testing.T) {
	everywhere(t, topDown, func(s *scene) {
		ell := s.tilemap(nil, 0, 0, "#.", "##").moving(zero).spinning(0)
		s.physics.Sync()
		centre, area := geom.V(40.0/3, 56.0/3), s.zoom()*s.zoom()
		s.near("the mass", ell.state().Mass/area, 3)
		s.nearVec("the centre", ell.centre(), centre)
		s.about("the inertia", ell.inertia()/area, 469.3, 0.001)
		ell.impulseAt(geom.V(0, -30*area), geom.V(32, 24))
		s.run(360, func() {
			s.nearVec("the velocity", ell.vel(), geom.V(0, -10))
			s.within("the spin", ell.spin(), -1.193, angleTolerance)
			s.nearVec("the centre", ell.centre(), centre.Add(geom.V(0, -10*dt*float64(s.tick()))))
			s.nearVec("the origin", ell.pos(), ell.centre().Sub(centre.Rotate(ell.angle())))
		})
	})
}

func TestATriangleTumblesAlikeHoweverItIsGiven(t *testing.T) {
	everywhere(t, sideOn, func(s *scene) {
		s.floor()
		var triangles []body
		for i, points := range [][]geom.Vec2{
			outline(0, 0, 48, 0, 0, 32), outline(0, 32, 48, 0, 0, 0), outline(0, 0, 48, 0, 48, 0, 0, 32), outline(0, 0, 24, 0, 48, 0, 0, 32),
		} {
			triangles = append(triangles, s.polygon(geom.V(200*float64(i), 100), points))
		}
		s.physics.Sync()
		for _, b := range triangles {
			area := s.zoom() * s.zoom()
			s.near("the mass", b.state().Mass/area, 3)
			s.nearVec("the centre", b.centre().Sub(b.pos()), geom.V(16, 32.0/3))
			s.about("the inertia", b.inertia()/area, 554.7, 0.001)
		}
		s.run(180)
		for i, b := range triangles {
			s.within("the angle", b.angle(), math.Atan2(32, 48), angleTolerance) // on its long side
			s.near("the height", b.centre().Y, floorY-32*48/math.Hypot(32, 48)/3)
			s.near("the place", b.pos().X-200*float64(i), triangles[0].pos().X)
		}
	})
}

func TestACrateFallsStraightIntoACup(t *testing.T) {
	everywhere(t, sideOn, func(s *scene) {
		const rim = floorY - 48
		s.floor()
		cup := s.polygon(geom.V(-32, rim), outline(0, 0, 8, 0, 8, 40, 56, 40, 56, 0, 64, 0, 64, 48, 0, 48))
		crate := s.crate(0, rim+28).spinning(0)
		s.run(60, func() {
			s.near("the crate's place", crate.pos().X, 0)
			s.within("its angle", crate.angle(), 0, angleTolerance)
		})
		s.near("its depth", crate.pos().Y, rim+32)
		s.near("the cup's mass", cup.state().Mass/(s.zoom()*s.zoom()), 4.5)
		s.nearVec("the cup's centre", cup.centre(), geom.V(0, rim+92.0/3))
	})
}
