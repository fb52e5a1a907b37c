package plugin_test

import (
	"math"
	"slices"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

func TestSlidingMeetsNoSeams(t *testing.T) {
	floors := map[string]func(*scene){
		"tiles":        func(s *scene) { s.tiles(0, floorY, solid(60)) },
		"two tilemaps": func(s *scene) { s.tiles(0, floorY, solid(20)); s.tiles(320, floorY, solid(40)) },
		"one-way":      func(s *scene) { s.tiles(0, floorY, "#==#=#======####====================================####====") },
		"one huge box": func(s *scene) { s.fixed(box, geom.R(-5e7/s.zoom(), floorY, 5e7/s.zoom(), floorY+16)) },
		"boxes": func(s *scene) {
			for x := 0.0; x < 960; x += 16 {
				s.fixed(box, geom.R(x, floorY, x+16, floorY+16))
			}
		},
	}
	eachCase(t, floors, func(t *testing.T, lay func(*scene)) {
		each(t, []float64{120, 1000}, func(t *testing.T, speed float64) {
			everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
				lay(s)
				slider := s.dynamic(form, standing(24, floorY, 12, 12)).slippery().moving(geom.V(speed, 0))
				s.run(int(600*60/speed), func() {
					s.near("the height", slider.feet(), floorY)
					s.nearVec("the velocity", slider.vel(), geom.V(speed, 0))
					s.expect(slider.grounded(), "it is off the ground")
					for _, c := range slider.contacts() {
						s.nearVec("a normal", c.Normal, up)
					}
				})
				s.near("the distance", slider.pos().X-24, 600)
			})
		})
	})
}

func TestJumpingAlongAWallKeepsTheFreeArc(t *testing.T) {
	walls := map[string]func(*scene){
		"tiles": func(s *scene) { s.tiles(32, 0, repeat("#", 10)...) },
		"boxes": func(s *scene) {
			for y := 0.0; y < floorY; y += 16 {
				s.fixed(box, geom.R(32, y, 48, y+16))
			}
		},
	}
	eachCase(t, walls, func(t *testing.T, build func(*scene)) {
		each(t, []float64{120, 3000}, func(t *testing.T, push float64) {
			everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
				s.floor()
				build(s)
				hero := s.hero(form, 26, floorY)
				hero.jump(300)
				for tick := 1; tick <= 45; tick++ {
					hero.walk(push)
					s.run(1)
					height := max(rise(300, tick), 0)
					s.nearVec("the position", hero.pos(), geom.V(26, floorY-8-height))
					s.expect(height < tolerance || !hero.grounded(), "it is grounded in the air")
				}
				s.expect(hero.grounded(), "it has not landed")
			})
		})
	})
}

func TestAnInnerCornerReportsBothSurfacesAndHoldsStill(t *testing.T) {
	everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
		s.tiles(0, floorY-32, "..#", "..#", "###")
		hero := s.hero(form, 26, floorY)
		for _, speed := range []float64{1, 600} {
			for range 120 {
				hero.walk(speed)
				s.run(1)
				s.nearVec("the position", hero.pos(), geom.V(26, floorY-8))
				s.expect(hero.grounded() && hero.pushed(left), "the contacts are %+v", hero.contacts())
			}
		}
	})
}

func TestACircleHoldsStillInAWedge(t *testing.T) {
	legend := map[rune]components.Tile{'v': components.SlopeTile(components.TopRight, 0, 1)}
	atAnyAngle(t, topDown, func(s *scene) {
		s.legend(legend, 0, floorY-32, ".v##", "..v#", "####")
		ball := s.dynamic(round, standing(8, floorY, 12, 12)).slippery()
		push := func(speed float64) { ball.moving(geom.V(speed, speed/4)); s.run(1) }
		for range 30 {
			push(120)
		}
		for _, speed := range []float64{1, 600} {
			for range 120 {
				push(speed)
				s.nearVec("the position", ball.pos(), geom.V(48-6/math.Tan(math.Pi/8), floorY-6))
				s.expect(ball.pushed(up) && ball.pushed(geom.V(-1, 1).Unit()), "the contacts are %+v", ball.contacts())
			}
		}
	})
}

func TestABodyFallsThroughAShaftOfItsOwnWidth(t *testing.T) {
	everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
		s.tiles(0, floorY, repeat("#.#", 4)...)
		faller := s.dynamic(form, standing(24, floorY, 16, 16))
		s.run(40, func() { s.nearVec("the position", faller.pos(), geom.V(24, floorY-8-rise(0, s.tick()))) })
	})
}

func TestABodyRunsThroughACorridorOfItsOwnWidth(t *testing.T) {
	each(t, []float64{0, 300, -3000}, func(t *testing.T, steer float64) {
		everyShapeAtAnyAngle(t, topDown, func(s *scene, form shape) {
			s.tiles(0, 0, solid(20), "....................", solid(20))
			runner := s.dynamic(form, square(-24, 24, 16)).slippery().moving(geom.V(960, 0))
			s.run(3)
			for range 16 {
				runner.moving(geom.V(960, steer))
				s.run(1)
				s.nearVec("the position", runner.pos(), geom.V(16*float64(s.tick())-24, 24))
			}
		})
	})
}

func TestABodyWiderThanAShaftStaysOut(t *testing.T) {
	atAnyAngle(t, sideOn, func(s *scene) {
		s.tiles(0, floorY, repeat("#.#", 4)...)
		wide := s.dynamic(box, standing(24, floorY-40, 16.5, 16))
		s.run(60)
		s.nearVec("the position", wide.pos(), geom.V(24, floorY-8))
	})
}

func TestARestingBodyIsGroundedOnEveryTick(t *testing.T) {
	everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
		s.tiles(0, floorY, solid(4))
		hero := s.hero(form, 32, floorY)
		for range 600 {
			hero.jump(0)
			s.run(1)
			s.expect(hero.grounded(), "it is off the ground")
		}
	})
}

func TestOnePixelOfLedgeHoldsABodyAndItsJump(t *testing.T) {
	atAnyAngle(t, sideOn, func(s *scene) {
		s.tiles(0, floorY, "#.")
		hero := s.hero(box, 21, floorY)
		s.run(30, func() { s.expect(hero.grounded(), "it is off the ground") })
		hero.jump(300)
		s.run(20)
		s.nearVec("the peak", hero.pos(), geom.V(21, floorY-8-rise(300, 20)))
	})
}

func TestACornerThatIsNarrowlyMissedDeflectsNothing(t *testing.T) {
	each(t, []float64{60, 6000}, func(t *testing.T, speed float64) {
		everyShapeAtAnyAngle(t, topDown, func(s *scene, form shape) {
			s.tiles(0, 0, "#")
			// The box's corner clears the tile's by a tenth of a pixel.
			flyer := s.dynamic(form, square(-34.1, 26, 8)).moving(geom.V(speed, -speed))
			s.run(70)
			s.nearVec("the velocity", flyer.vel(), geom.V(speed, -speed))
			s.expect(len(s.log) == 0, "it raised %+v", s.log)
		})
	})
}

func TestARestingBoxSitsExactlyOnItsFloor(t *testing.T) {
	s := newScene(t, sideOn)
	s.tiles(0, floorY, solid(4))
	crates := []body{s.crate(24, 3.3), s.crate(25, -70.7)}
	s.run(120)
	got := []float64{crates[0].feet(), crates[1].feet()}
	s.expect(slices.Equal(got, []float64{floorY, floorY - 16}), "their feet are at %v", got)
}

func TestAnExactCornerHitMeetsTheFaceThatItApproachesMoreSlowly(t *testing.T) {
	type hit struct{ before, after geom.Vec2 }
	eachCase(t, map[string]func(*scene){
		"box":  func(s *scene) { s.fixed(box, geom.R(0, 0, 16, 16)) },
		"tile": func(s *scene) { s.tiles(0, 0, "#") },
	}, func(t *testing.T, build func(*scene)) {
		each(t, []hit{{geom.V(120, 60), geom.V(120, 0)}, {geom.V(60, 120), geom.V(0, 120)}, {geom.V(60, 60), geom.V(60, 0)}}, func(t *testing.T, h hit) {
			inViews(t, stillViews, topDown, func(s *scene) {
				build(s)
				flyer := s.dynamic(box, square(-8, -8, 16).Add(h.before.Scale(-0.1))).slippery().moving(h.before)
				s.run(10)
				s.nearVec("the velocity", flyer.vel(), h.after)
			})
		})
	})
}
