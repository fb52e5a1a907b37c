package plugin_test

import (
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func TestABulletStopsAtTheNearFaceOfAWall(t *testing.T) {
	type aim struct{ y, slope float64 }
	eachCase(t, map[string]aim{"centre": {8, 0}, "seam": {16, 0}, "seam aslant": {16, 1}}, func(t *testing.T, at aim) {
		each(t, []float64{600, 6000, 60000}, func(t *testing.T, speed float64) {
			everyShapeAtAnyAngle(t, topDown, func(s *scene, form shape) {
				wall := s.tiles(100, -160, repeat("#", 20)...)
				grippy := components.MaterialData{Friction: 8}
				bullet := s.dynamic(form, square(4, at.y-95*at.slope, 2)).madeOf(grippy).moving(geom.V(speed, speed*at.slope))
				s.run(15)
				s.nearVec("the position", bullet.pos(), geom.V(99, at.y))
				s.nearVec("the velocity", bullet.vel(), zero)
				hits := s.events(plugin.ContactBegan, bullet, wall)
				s.expect(len(hits) == 1, "there were %d hits", len(hits))
				s.near("the impact speed", hits[0].Speed, speed)
				s.nearVec("the normal", hits[0].Normal, left)
			})
		})
	})
}

func TestEveryBulletHitsItsMovingTarget(t *testing.T) {
	eachCase(t, map[string]func(*scene, geom.Rect) body{
		"static":    func(s *scene, r geom.Rect) body { return s.fixed(box, r) },
		"kinematic": func(s *scene, r geom.Rect) body { return s.fixed(box, r).driven(geom.V(-3000, 0)) },
		"resting":   func(s *scene, r geom.Rect) body { return s.dynamic(box, r) },
		"oncoming":  func(s *scene, r geom.Rect) body { return s.dynamic(round, r).moving(geom.V(-9000, 0)) },
	}, func(t *testing.T, target func(*scene, geom.Rect) body) {
		everyShapeAtAnyAngle(t, topDown, func(s *scene, form shape) {
			var bullets, targets [100]body
			for i := range bullets {
				n := float64(i)
				bullets[i] = s.dynamic(form, square(0, 20*n, 2)).moving(geom.V(3000+570*n, 0))
				targets[i] = target(s, standing(500+n, 20*n+4, 2, 8))
			}
			s.run(12)
			for i, bullet := range bullets {
				s.expect(len(s.events(plugin.ContactBegan, bullet, targets[i])) == 1, "bullet %d did not hit once", i)
				s.near("a bullet's distance from its target", targets[i].pos().X-bullet.pos().X, 2)
			}
		})
	})
}

func TestFastBodiesOnCrossingPathsMeetOnlyIfOnTime(t *testing.T) {
	everyShapeAtAnyAngle(t, topDown, func(s *scene, form shape) {
		east := s.dynamic(form, square(-50, 0, 4)).moving(geom.V(6000, 0))
		onTime := s.dynamic(form, square(0, -49, 4)).moving(geom.V(0, 6000))
		s.dynamic(form, square(950, 0, 4)).moving(geom.V(6000, 0))
		late := s.dynamic(form, square(1000, -80, 4)).moving(geom.V(0, 6000))
		s.run(1)
		s.expectEvents(plugin.ContactBegan, east, onTime, 1)
		s.nearVec("the late one", late.pos(), geom.V(1000, 20))
	})
}

func TestAStruckCrateIsNotDrivenThroughAWall(t *testing.T) {
	each(t, []float64{0, 5}, func(t *testing.T, gap float64) {
		everyShapeAtAnyAngle(t, topDown, func(s *scene, form shape) {
			s.fixed(box, geom.R(100, -50, 101, 50))
			crate := s.dynamic(form, square(96-gap, 0, 8))
			hammer := s.dynamic(box, square(0, 0, 16)).weighing(1e4).moving(geom.V(60000, 0))
			s.run(10, func() { s.expect(crate.pos().X <= 96+tolerance, "the crate is at %v", crate.pos()) })
			s.nearVec("the crate", crate.pos(), geom.V(96, 0))
			s.nearVec("the hammer", hammer.pos(), geom.V(84, 0))
		})
	})
}

func TestABodyAgainstAWallBouncesFirstAndIsSweptAlongItsNewPath(t *testing.T) {
	everyShapeAtAnyAngle(t, topDown, func(s *scene, form shape) {
		s.tiles(0, -8, "#")
		far := s.fixed(box, geom.R(-41, -8, -40, 8))
		ball := s.dynamic(form, square(-2, 0, 4)).elastic().moving(geom.V(6000, 0))
		s.run(1)
		s.expectEvents(plugin.ContactBegan, ball, far, 1)
		s.run(50, func() {
			s.within("x", ball.pos().X, -20, 18+tolerance)
			s.near("the speed", ball.vel().Len(), 6000)
		})
	})
}
