package plugin_test

import (
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// ledges builds a one-way surface from x = 0 to 48, with its top at y.
var ledges = map[string]func(s *scene, y float64) body{
	"body":  func(s *scene, y float64) body { return s.fixed(box, geom.R(0, y, 48, y+4)).oneWay(components.Up) },
	"tiles": func(s *scene, y float64) body { return s.tiles(0, y, "===") },
}

func everyLedge(t *testing.T, test func(s *scene, form shape, ledge func(y float64) body)) {
	t.Helper()
	eachCase(t, ledges, func(t *testing.T, build func(*scene, float64) body) {
		everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
			test(s, form, func(y float64) body { return build(s, y) })
		})
	})
}

func TestARisingOneWayPlatformCatchesAndCarries(t *testing.T) {
	type start struct{ height, rising float64 }
	eachCase(t, map[string]start{"aboard": {0, 0}, "falling": {40, -200}, "overtaken": {0.25, 30}}, func(t *testing.T, from start) {
		each(t, []float64{60, 240, 960}, func(t *testing.T, speed float64) {
			everyLedge(t, func(s *scene, form shape, ledge func(float64) body) {
				ledge(floorY).driven(geom.V(0, -speed))
				hero := s.hero(form, 24, floorY-from.height)
				hero.jump(from.rising)
				top := func() float64 { return floorY - speed*dt*float64(s.tick()) }
				s.run(15, func() { s.expect(hero.feet() <= top()+tolerance, "it sank to %v, below %v", hero.feet(), top()) })
				s.run(15, func() {
					s.near("the feet", hero.feet(), top())
					s.expect(hero.grounded(), "it is off the ground")
				})
			})
		})
	})
}

func TestAJumpThatFallsShortOfAOneWayLedgeIsNotLifted(t *testing.T) {
	each(t, []float64{8, 2, 0.25}, func(t *testing.T, short float64) {
		everyLedge(t, func(s *scene, form shape, ledge func(float64) body) {
			ledge(floorY - rise(300, 20) - short)
			hero := s.hero(form, 24, floorY)
			hero.jump(300)
			s.run(38, func() {
				s.near("the feet", hero.feet(), floorY-rise(300, s.tick()))
				s.expect(len(hero.contacts()) == 0, "it touches %+v", hero.contacts())
			})
		})
	})
}

func TestAJumpThatClearsAOneWayLedgeLandsOnTheWayDown(t *testing.T) {
	everyLedge(t, func(s *scene, form shape, ledge func(float64) body) {
		top := floorY - rise(300, 20) + 0.25
		ledge(top)
		hero := s.hero(form, 24, floorY)
		hero.jump(300)
		s.run(20, func() {
			s.near("the feet", hero.feet(), floorY-rise(300, s.tick()))
			s.expect(!hero.grounded(), "it is grounded on the way up")
		})
		s.run(10)
		s.near("the feet", hero.feet(), top)
		s.expect(hero.grounded(), "it has not landed")
	})
}

func TestDroppingThroughPassesOneLedgeAndOneBody(t *testing.T) {
	each(t, []int{1, 60}, func(t *testing.T, wait int) {
		everyLedge(t, func(s *scene, form shape, ledge func(float64) body) {
			for _, y := range []float64{96, 104, 112} {
				ledge(y)
			}
			hero, crate := s.hero(form, 16, 96), s.crate(30, 96)
			for _, landing := range []float64{104, 112} {
				s.run(wait)
				s.physics.DropThrough(hero.entity)
				s.run(30)
				s.near("the hero's feet", hero.feet(), landing)
				s.near("the crate's feet", crate.feet(), 96)
			}
		})
	})
}

func TestDroppingThroughSolidGroundDoesNothing(t *testing.T) {
	everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
		s.tiles(0, floorY, "=#=")
		hero := s.hero(form, 18, floorY)
		s.run(10, func() { s.physics.DropThrough(hero.entity) })
		s.nearVec("the position", hero.pos(), geom.V(18, floorY-8))
	})
}

func TestJumpingThroughAOneWayLedgeBesideAWall(t *testing.T) {
	everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
		s.tiles(0, floorY-80, "..#", "..#", "..#", "==#", "..#", "###")
		hero := s.hero(form, 26, floorY)
		hero.jump(300)
		hero.walk(120)
		s.run(20, func() {
			s.near("the feet", hero.feet(), floorY-rise(300, s.tick()))
			s.expect(!hero.grounded(), "it is grounded on the way up")
			hero.walk(120)
		})
		s.run(30, func() { hero.walk(120) })
		s.nearVec("the landing", hero.pos(), geom.V(26, floorY-40))
	})
}

func TestAOneWaySurfaceBlocksOnlyOnItsFace(t *testing.T) {
	faces := map[components.Direction]geom.Vec2{components.Up: up, components.Down: down, components.Left: left, components.Right: right}
	gates := map[string]func(*scene, components.Direction){
		"body": func(s *scene, face components.Direction) { s.fixed(box, square(0, 0, 16)).oneWay(face) },
		"tile": func(s *scene, face components.Direction) {
			s.legend(map[rune]components.Tile{'g': components.SolidTile().OneWay(face)}, -8, -8, "g")
		},
	}
	eachCase(t, gates, func(t *testing.T, build func(*scene, components.Direction)) {
		each(t, []components.Direction{components.Up, components.Down, components.Left, components.Right}, func(t *testing.T, face components.Direction) {
			everyShapeAtAnyAngle(t, topDown, func(s *scene, form shape) {
				build(s, face)
				for _, side := range []geom.Vec2{up, down, left, right} {
					walker := s.dynamic(form, square(0, 0, 8).Add(side.Scale(40))).moving(side.Scale(-240))
					s.run(20)
					want := side.Scale(-40)
					if side == faces[face] {
						want = side.Scale(12)
					}
					s.nearVec("the walker", walker.pos(), want)
					walker.Remove()
				}
			})
		})
	})
}

func TestABodyHalfwayIntoAGateIsNotThrownBack(t *testing.T) {
	everyShapeAtAnyAngle(t, topDown, func(s *scene, form shape) {
		s.fixed(box, geom.R(0, -32, 16, 32)).oneWay(components.Right)
		hero := s.hero(form, 16, 8).moving(geom.V(-120, 0))
		s.run(30, func() { s.nearVec("the position", hero.pos(), geom.V(16-2*float64(s.tick()), 0)) })
	})
}

func TestADynamicOneWayPlatformBearsWhatLandsOnIt(t *testing.T) {
	everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
		s.floor()
		table := s.dynamic(box, standing(0, floorY, 48, 24)).oneWay(components.Up)
		hero := s.hero(form, 0, floorY)
		hero.jump(300)
		s.run(60)
		s.near("the hero's feet", hero.feet(), floorY-24)
		s.nearVec("the table", table.pos(), geom.V(0, floorY-12))
	})
}
