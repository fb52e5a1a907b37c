package plugin_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

var sleepless = plugin.Config{Gravity: sideOn.Gravity, NoSleep: true}

func expectTower(s *scene, crates []body) func() {
	return func() {
		for i, crate := range crates {
			s.nearVec("a crate", crate.pos(), geom.V(0, floorY-8-16*float64(i)))
		}
	}
}

// aMinute is how long a stack has to show that it neither sags nor rings.
func aMinute() int {
	if testing.Short() {
		return 120
	}
	return 3600
}

func TestATowerOfAHundredStandsInAnyCreationOrder(t *testing.T) {
	rising := make([]int, 100)
	for i := range rising {
		rising[i] = i
	}
	falling := slices.Clone(rising)
	slices.Reverse(falling)
	orders := map[string][]int{"bottom first": rising, "top first": falling, "shuffled": rand.New(rand.NewPCG(1, 2)).Perm(100)}
	eachCase(t, orders, func(t *testing.T, order []int) {
		atAnyAngle(t, sleepless, func(s *scene) {
			crates := make([]body, len(order))
			for _, level := range order {
				crates[level] = s.crate(0, floorY-16*float64(level))
			}
			s.tiles(-16, floorY, "##")
			if s.view == plain {
				s.run(aMinute())
			}
			s.run(30, expectTower(s, crates))
		})
	})
}

func TestAHeavyBoxDoesNotSinkIntoAStack(t *testing.T) {
	each(t, []float64{32, 1000}, func(t *testing.T, mass float64) {
		atAnyAngle(t, sleepless, func(s *scene) {
			s.floor()
			crates := s.stack(0, 10)
			crates[9].weighing(mass)
			s.run(aMinute())
			s.run(30, expectTower(s, crates))
			s.nearVec("the top's velocity", crates[9].vel(), zero)
		})
	})
}

func TestAHeavyBoxDroppedOnAStackLaunchesNothing(t *testing.T) {
	atAnyAngle(t, sideOn, func(s *scene) {
		s.tiles(-16, floorY, "##")
		crates := s.stack(0, 9)
		anvil := s.crate(0, -200).weighing(1000)
		s.run(90, expectTower(s, crates))
		s.run(1, expectTower(s, append(crates, anvil)))
	})
}

func TestPushingARowIntoAWallSqueezesNothing(t *testing.T) {
	each(t, []float64{120, 1200}, func(t *testing.T, speed float64) {
		everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
			s.tiles(-64, floorY-16, "..........#", solid(11))
			var row []body
			for x := 84.0; len(row) < 5; x -= 17 {
				row = append(row, s.crate(x, floorY))
			}
			hero := s.hero(form, -20, floorY)
			s.run(300, func() {
				hero.walk(speed)
				for _, b := range append(row, hero) {
					s.near("the height", b.feet(), floorY)
					s.within("the overlap", b.depth(), 0, 0.5)
				}
			})
			for i, crate := range row {
				s.near("a crate's x", crate.pos().X, 88-16*float64(i))
			}
			s.near("the hero's x", hero.pos().X, 10)
		})
	})
}

func TestAnUnpushableBodyStopsAnotherWithoutMoving(t *testing.T) {
	eachCase(t, bothShapes, func(t *testing.T, idleForm shape) {
		eachCase(t, map[string]func(body){
			"by velocity": func(b body) { b.walk(120) },
			"by steps":    func(b body) { b.displace(geom.V(2, 0)) },
		}, func(t *testing.T, walk func(body)) {
			eachCase(t, bothShapes, func(t *testing.T, form shape) {
				inViews(t, framedViews, topDown, func(s *scene) {
					walker := s.dynamic(form, square(0, 0, 12)).with(components.Unpushable)
					idle := s.dynamic(idleForm, square(41, 0, 12)).with(components.Unpushable)
					s.run(120, func() {
						walk(walker)
						s.nearVec("the idle one", idle.pos(), geom.V(41, 0))
					})
					s.nearVec("the walker", walker.pos(), geom.V(29, 0))
				})
			})
		})
	})
}

func TestAnUnpushableBodyPushesCratesAndYieldsToKinematicBodies(t *testing.T) {
	inViews(t, framedViews, topDown, func(s *scene) {
		guard := s.dynamic(box, square(0, 0, 16)).with(components.Unpushable)
		boulder := s.dynamic(box, square(-40, 0, 16)).weighing(1000).moving(geom.V(300, 0))
		s.run(20)
		s.nearVec("the guard", guard.pos(), zero)
		s.nearVec("the boulder", boulder.pos(), geom.V(-16, 0))

		crate := s.dynamic(box, square(16, 0, 16))
		s.run(20, func() { guard.walk(60) })
		s.expect(crate.pos().X > 30, "the crate is only at %v", crate.pos())

		guard.moving(zero)
		ram := s.fixed(box, square(guard.pos().X, -20, 16)).driven(geom.V(0, 60))
		s.run(20)
		s.near("the guard's lead on the ram", guard.pos().Y-ram.pos().Y, 16)
	})
}

func TestABodyInTheFloorSurfacesWithoutBeingThrown(t *testing.T) {
	eachCase(t, map[string]func(*scene){
		"box":   func(s *scene) { s.floor() },
		"tiles": func(s *scene) { s.tiles(-32, floorY, solid(4), solid(4)) },
	}, func(t *testing.T, lay func(*scene)) {
		everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
			lay(s)
			sunk := s.dynamic(form, standing(3, floorY+6, 16, 16))
			s.run(60, func() {
				s.expect(sunk.feet() >= floorY-tolerance, "it was thrown up to %v", sunk.feet())
				s.nearVec("the velocity", sunk.vel(), zero)
			})
			s.nearVec("the position", sunk.pos(), geom.V(3, floorY-8))
		})
	})
}

func TestABuriedBodyComesOutWithoutGainingSpeed(t *testing.T) {
	everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
		s.tiles(-72, floorY-80, append(repeat("..#####..", 5), repeat(solid(9), 5)...)...)
		hero := s.hero(form, 0, floorY-32)
		s.run(240, func() {
			s.near("the sideways speed", hero.vel().X, 0)
			s.expect(hero.vel().Y >= -tolerance && hero.vel().Y < 300, "it moves at %v, faster than its fall", hero.vel())
		})
		s.expect(hero.depth() < tolerance && hero.grounded(), "it is at %v, touching %+v", hero.pos(), hero.contacts())
	})
}

func TestBodiesOnOneSpotPartWithoutSpeed(t *testing.T) {
	everyShapeAtAnyAngle(t, topDown, func(s *scene, form shape) {
		older, newer := s.dynamic(form, square(0, 0, 16)), s.dynamic(form, square(0, 0, 16)).weighing(3)
		s.run(60)
		s.near("the distance", older.pos().Sub(newer.pos()).Len(), 16)
		s.nearVec("the centre of mass", older.pos().Add(newer.pos().Scale(3)), zero)
		s.nearVec("the velocity", older.vel(), zero)
	})
}

func TestAPyramidSettlesAndSleeps(t *testing.T) {
	inViews(t, framedViews, sideOn, func(s *scene) {
		s.tiles(-16, floorY, solid(8))
		var crates []body
		for row := range 5 {
			for col := range 5 - row {
				crates = append(crates, s.crate(float64(18*col+9*row), floorY-float64(18*row)))
			}
		}
		s.run(60)
		s.nearVec("the top", crates[14].pos(), geom.V(36, floorY-72))
		s.expect(!slices.ContainsFunc(crates, func(b body) bool { return !b.asleep() }), "a crate is awake")
	})
}

func TestAHeapOfBallsComesToRestInAPit(t *testing.T) {
	inViews(t, framedViews, sideOn, func(s *scene) {
		s.tiles(-16, -160, append(repeat("#......#", 20), solid(8))...)
		var balls []body
		for i := range 40 {
			balls = append(balls, s.dynamic(round, square(float64(9+i*37%79), 140-float64(7*i), 14)))
		}
		s.run(400)
		for _, ball := range balls {
			s.within("an overlap", ball.depth(), 0, 0.1)
		}
		s.expectAsleep(balls...)
	})
}

func TestAHeapOfHundredsOfBallsComesToRest(t *testing.T) {
	s := newScene(t, sideOn)
	s.tiles(-16, -480, append(repeat("#"+strings.Repeat(".", 40)+"#", 40), solid(42))...)
	var balls []body
	for i := range 600 {
		balls = append(balls, s.dynamic(round, square(float64(9+i%38*16+i/38%2*8+i*7%3), 150-float64(i/38*16), 13)))
	}
	s.run(150)
	for _, ball := range balls {
		s.within("an overlap", ball.depth(), 0, 0.05)
	}
	s.expectAsleep(balls...)
}

func TestABlowTravelsDownARowOfElasticBalls(t *testing.T) {
	each(t, []float64{0.5, 8}, func(t *testing.T, gap float64) {
		everyShapeAtAnyAngle(t, topDown, func(s *scene, form shape) {
			row := []body{s.dynamic(form, square(-40, 0, 16)).elastic().moving(geom.V(300, 0))}
			for i := range 4 {
				row = append(row, s.dynamic(form, square(float64(i)*(16+gap), 0, 16)).elastic())
			}
			s.run(40)
			s.nearVec("the momentum", momentum(row...), geom.V(300, 0))
			squares := 0.0
			for _, ball := range row {
				squares += ball.vel().Dot(ball.vel())
			}
			s.near("the energy", squares, 300*300)
			if gap > 300*dt { // nearer balls meet in one tick, and share the blow
				s.nearVec("the last ball's velocity", row[4].vel(), geom.V(300, 0))
			}
		})
	})
}

func TestABallRestsInAGapNarrowerThanItself(t *testing.T) {
	inViews(t, framedViews, sideOn, func(s *scene) {
		s.tiles(-24, floorY, "#.#")
		ball := s.dynamic(round, square(1, 100, 20)).slippery()
		s.run(90)
		s.nearVec("the position", ball.pos(), geom.V(0, floorY-6))
		s.expectAsleep(ball)
	})
}

func TestABallSlidesOffACornerWithoutGainingEnergy(t *testing.T) {
	atAnyAngle(t, sideOn, func(s *scene) {
		s.tiles(-32, floorY, "##")
		ball := s.dynamic(round, standing(-4, floorY, 16, 16)).slippery().moving(geom.V(20, 0))
		s.run(60, func() {
			s.near("the overlap", ball.depth(), 0)
			s.expect(ball.vel().Dot(ball.vel()) <= 20*20+2*900*(ball.feet()-floorY)+1, "at %v it moves at %v", ball.pos(), ball.vel())
		})
		s.expect(ball.feet() > floorY+50, "it is still at %v", ball.pos())
		// The top is one contact and the corner another. A magnified ball strays over 1/8 px from the curve, which ends one.
		s.expect(len(s.log) <= 4 || s.zoom() > 1, "the events were %v", kinds(s.log))
	})
}

func TestUnpushableBodiesStackAndRide(t *testing.T) {
	inViews(t, framedViews, sideOn, func(s *scene) {
		s.floor()
		cart := s.dynamic(box, standing(0, floorY, 64, 8)).weighing(50)
		lower, upper := s.crate(0, floorY-10).with(components.Unpushable), s.crate(0, floorY-40).with(components.Unpushable)
		s.run(30)
		cart.force(geom.V(52*(450+30), 0))
		s.run(60)
		s.expect(cart.pos().X > 10, "the cart is only at %v", cart.pos())
		s.within("the lower one's slip", lower.offset(cart).Sub(geom.V(0, -12)).Len(), 0, 0.1)
		s.within("the upper one's slip", upper.offset(cart).Sub(geom.V(0, -28)).Len(), 0, 0.1)
	})
}

func TestAPushedCrateCarriesTheOneOnTop(t *testing.T) {
	everywhere(t, sideOn, func(s *scene) {
		s.floor()
		crates := s.stack(0, 3)
		crates[0].force(geom.V(3*(450+60), 0))
		s.run(60)
		s.within("the lowest one's speed", crates[0].vel().X, 60, 0.1)
		s.within("the top one's slip", crates[2].offset(crates[0]).X, 0, 0.1)
	})
}

func TestATallStackPressesOnTheFloorWithItsWholeWeight(t *testing.T) {
	atAnyAngle(t, sideOn, func(s *scene) {
		s.floor()
		crates := s.stack(0, 10)
		s.run(30)
		crates[0].force(geom.V(0.8*10*450, 0)) // less than friction can bear
		s.run(60)
		s.within("the lowest one's x", crates[0].pos().X, 0, 0.1)
	})
}

func TestInATieTheWayOutIsUp(t *testing.T) {
	type tie struct {
		build func(*scene)
		y     float64
	}
	eachCase(t, map[string]tie{
		"an older body": {func(s *scene) { s.dynamic(round, square(0, 0, 16)) }, -8},
		"a static box":  {func(s *scene) { s.fixed(box, square(0, 0, 16)) }, -16},
		"solid tiles":   {func(s *scene) { s.tiles(-40, -40, repeat(solid(5), 5)...) }, -48},
	}, func(t *testing.T, c tie) {
		eachCase(t, bothShapes, func(t *testing.T, form shape) {
			s := newScene(t, topDown)
			c.build(s)
			newcomer := s.dynamic(form, square(0, 0, 16))
			s.run(30)
			s.nearVec("the position", newcomer.pos(), geom.V(0, c.y))
		})
	})
}
