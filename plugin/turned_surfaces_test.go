package plugin_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

var someAngles = []float64{0.4, math.Pi / 2, math.Pi, -2, 100}

// asUprightAndTurning runs a test with a function that leaves a body upright, and with one that lets it turn.
func asUprightAndTurning(t *testing.T, test func(*testing.T, func(body) body)) {
	t.Helper()
	eachCase(t, map[string]func(body) body{"upright": func(b body) body { return b }, "turning": func(b body) body { return b.spinning(0) }}, test)
}

func TestAOneWayFaceTurnsWithItsBody(t *testing.T) {
	// The top of each runs along the x axis, through its origin or 8 px above it.
	gates := map[string]func(*scene) (gate body, top float64){
		"body": func(s *scene) (body, float64) { return s.fixed(box, geom.R(-128, -8, 128, 8)).oneWay(components.Up), 8 },
		"tiles": func(s *scene) (body, float64) {
			return s.legend(map[rune]components.Tile{'#': components.SolidTile().OneWay(components.Up)}, 0, 0, solid(8)), 0
		},
	}
	eachCase(t, gates, func(t *testing.T, build func(*scene) (body, float64)) {
		each(t, someAngles, func(t *testing.T, angle float64) {
			asUprightAndTurning(t, func(t *testing.T, freed func(body) body) {
				everywhere(t, topDown, func(s *scene) {
					gate, top := build(s)
					gate.angled(angle)
					throw := func(from, vel geom.Vec2) body {
						from = from.Rotate(angle)
						return freed(s.dynamic(round, square(from.X, from.Y, 8))).moving(vel.Rotate(angle))
					}
					stopped, passing := throw(geom.V(32, -50), geom.V(0, 300)), throw(geom.V(80, 50), geom.V(0, -300))
					s.run(20)
					s.nearVec("the ball from its front", stopped.pos().Rotate(-angle), geom.V(32, -top-4))
					s.nearVec("the ball from behind", passing.pos().Rotate(-angle), geom.V(80, -50))
				})
			})
		})
	})
}

func TestAConveyorTurnsWithItsBody(t *testing.T) {
	// The top of each runs along the x axis, through its origin or 8 px above it.
	belts := map[string]func(*scene) (belt body, top float64){
		"body": func(s *scene) (body, float64) {
			belt := s.fixed(box, geom.R(-320, -8, 320, 8))
			set(belt, components.SurfaceVel, geom.V(90, 0).Mul(s.scale))
			return belt, 8
		},
		"tiles": func(s *scene) (body, float64) {
			return s.legend(map[rune]components.Tile{'#': components.SolidTile().WithSurfaceVel(geom.V(90*s.zoom(), 0))}, 0, 0, solid(20)), 0
		},
	}
	eachCase(t, belts, func(t *testing.T, lay func(*scene) (body, float64)) {
		each(t, someAngles, func(t *testing.T, angle float64) {
			config := sideOn
			config.Gravity = config.Gravity.Rotate(angle - 0.2) // so that it runs downhill
			everywhere(t, config, func(s *scene) {
				belt, top := lay(s)
				belt.angled(angle)
				start := geom.V(32, -top-8).Rotate(angle)
				crate := s.crate(start.X, start.Y+8).angled(angle).spinning(0)
				s.run(60)
				s.nearVec("the velocity", crate.vel(), geom.V(90, 0).Rotate(angle))
				s.within("the angle", crate.angle(), angle, angleTolerance)
			})
		})
	})
}

// With no friction it slides at g·sin θ.
func TestATurnedTilemapIsASmoothRamp(t *testing.T) {
	const slope = 0.3
	asUprightAndTurning(t, func(t *testing.T, freed func(body) body) {
		everywhere(t, sideOn, func(s *scene) {
			s.tiles(0, 0, solid(40), solid(40)).angled(slope)
			start := geom.V(16, -6).Rotate(slope)
			ball := freed(s.dynamic(round, square(start.X, start.Y, 12))).slippery()
			s.run(100, func() {
				s.near("its height on the ramp", ball.pos().Rotate(-slope).Y, -6)
				s.about("its speed", ball.vel().Len(), 900*math.Sin(slope)*dt*float64(s.tick()), 0.01)
			})
		})
	})
}

func TestATurningDrumOfTilesKeepsAndStirsItsLoad(t *testing.T) {
	asUprightAndTurning(t, func(t *testing.T, freed func(body) body) {
		everywhere(t, sideOn, func(s *scene) {
			drum := s.tiles(-64, -64, room(8, 8)...).driven(zero).spinning(1)
			load := []body{freed(s.crate(-20, 48)), freed(s.crate(20, 48)), freed(s.dynamic(round, square(0, 0, 12)))}
			s.run(240, func() {
				s.nearVec("the drum's centre", drum.centre(), zero)
				for _, b := range load {
					place := b.pos().Rotate(-drum.angle())
					s.expect(max(math.Abs(place.X), math.Abs(place.Y)) <= 48-b.size.X/2+tolerance, "a body is at %v in the drum", place)
				}
			})
			s.within("the drum's angle", drum.angle(), 4, angleTolerance)
			for _, b := range load { // they began on the side that is now the roof
				s.expect(b.pos().Rotate(-drum.angle()).Y < 0, "a body has stuck to the drum, at %v", b.pos())
			}
		})
	})
}

func TestADynamicTilemapTopplesAndSleeps(t *testing.T) {
	eachCase(t, pavements, func(t *testing.T, pave func(*scene)) {
		inViews(t, framedViews, sideOn, func(s *scene) {
			pave(s)
			column := s.tilemap(nil, 100, floorY-80, "#", "#", "#", "#").moving(zero).angled(0.6).spinning(0)
			s.run(180)
			s.within("the angle", column.angle(), math.Pi/2, angleTolerance)
			s.near("the height", column.centre().Y, floorY-8)
			s.expectAsleep(column)
		})
	})
}
