package plugin_test

import (
	"testing"

	"github.com/ballast/ballast/geom"
)

func TestARiderStaysOnALiftThatReverses(t *testing.T) {
	each(t, []float64{180, 1200}, func(t *testing.T, fastest float64) {
		everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
			lift := s.fixed(box, geom.R(-24, floorY, 24, floorY+8)).driven(zero)
			hero, load := s.hero(form, -12, floorY), s.stack(12, 2)[1]
			s.run(30)
			for leg, speed := 0, fastest; leg < 10; leg, speed = leg+1, -speed {
				lift.moving(geom.V(0, speed))
				s.run(60, func() {
					s.near("the hero's feet", hero.feet(), lift.pos().Y-4)
					s.near("the upper crate's feet", load.feet(), lift.pos().Y-20)
					s.expect(hero.grounded(), "the hero is off the ground")
				})
			}
		})
	})
}

func TestARiderDoesNotDriftOnAPlatformThatReverses(t *testing.T) {
	everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
		platform := s.fixed(box, geom.R(-48, floorY, 48, floorY+8)).driven(zero)
		hero, crate := s.hero(form, 0, floorY), s.crate(-30, floorY)
		s.run(1)
		for leg, speed := 0, 90.0; leg < 20; leg, speed = leg+1, -speed {
			platform.moving(geom.V(speed, 0))
			s.run(45, func() {
				s.near("the hero's offset", hero.pos().X-platform.pos().X, 0)
				s.near("the crate's offset", crate.pos().X-platform.pos().X, -30)
			})
		}
		platform.moving(zero)
		hero.walk(120)
		s.run(10)
		s.near("the walk", hero.pos().X-platform.pos().X, 20)
	})
}

func TestACrushIsReportedAndTheLevelWins(t *testing.T) {
	eachCase(t, map[string]geom.Vec2{"downwards": down, "sideways": right}, func(t *testing.T, way geom.Vec2) {
		each(t, []float64{60, 480}, func(t *testing.T, speed float64) {
			everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
				s.tiles(-48, -48, "...#", "...#", "...#", "####")
				victim := s.dynamic(form, square(-8, -8, 16)).slippery()
				start := victim.pos().Sub(way.Scale(32))
				press := s.fixed(box, square(start.X, start.Y, 16)).driven(way.Scale(speed))
				s.run(int(32*60/speed), func() {
					s.nearVec("the victim", victim.pos(), geom.V(-8, -8))
					if squeeze := max(press.pos().Sub(start).Len()-16, 0); squeeze < 8.5 {
						s.near("the reported depth", victim.depth(), squeeze)
					}
				})
				press.Remove()
				s.run(10)
				s.nearVec("the freed victim", victim.pos(), geom.V(-8, -8))
			})
		})
	})
}

func TestAMovingWallPushesWithoutSlowingAFall(t *testing.T) {
	each(t, []float64{90, 6000}, func(t *testing.T, speed float64) {
		each(t, []float64{0, 900}, func(t *testing.T, gravity float64) {
			config := topDown
			config.Gravity.Y = gravity
			everyShapeAtAnyAngle(t, config, func(s *scene, form shape) {
				s.fixed(box, geom.R(-16, -1000, 0, 1000)).driven(geom.V(speed, 0))
				hero := s.hero(form, 10, 8)
				s.run(60, func() {
					s.nearVec("the position", hero.pos(), geom.V(max(10, 6+speed*dt*float64(s.tick())), -rise(0, s.tick())*gravity/900))
				})
			})
		})
	})
}

func TestNothingStopsAKinematicBody(t *testing.T) {
	atAnyAngle(t, sideOn, func(s *scene) {
		s.tiles(32, -8, "##")
		s.fixed(box, square(90, 0, 16)).driven(geom.V(-30, 0))
		ghost := s.fixed(box, square(0, 0, 16)).driven(geom.V(120, 0))
		s.run(60)
		s.nearVec("the position", ghost.pos(), geom.V(120, 0))
	})
}

func TestARiderIsScrapedOffByAWall(t *testing.T) {
	atAnyAngle(t, sideOn, func(s *scene) {
		s.fixed(box, geom.R(-200, floorY, 48, floorY+8)).driven(geom.V(90, 0))
		s.tiles(32, floorY-32, "#", "#")
		crate := s.crate(0, floorY)
		s.run(90)
		s.nearVec("the crate", crate.pos(), geom.V(24, floorY-8))
	})
}
