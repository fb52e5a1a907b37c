package plugin_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// wallOfCrates lays turning crates like bricks, too many to be solved exactly. The last is in the middle of the top row.
func (s *scene) wallOfCrates() (crates []body) {
	const rows, top = 7, 5
	for row := range rows {
		count := top + rows - 1 - row
		for i := range count {
			place := (i + (count+1)/2) % count
			crates = append(crates, s.crate(float64(16*place-8*(count-1)), floorY-16*float64(row)).spinning(0))
		}
	}
	return crates
}

func restless(t *testing.T) *scene {
	config := sideOn
	config.NoSleep = true
	return newScene(t, config)
}

// The ball weighs as much as the crate that it strikes. Were that crate alone, the ball would stop dead.
func TestABallBouncesOffAWideHeapAsAWhole(t *testing.T) {
	s := restless(t)
	s.floor()
	crates := s.wallOfCrates()
	s.run(30)
	top := crates[len(crates)-1].pos()
	ball := s.ball(top.X, top.Y-8-8-9, 8).weighing(1).elastic().moving(geom.V(0, 600))
	s.run(2)
	s.expect(ball.vel().Y < -200, "the ball leaves at %v", ball.vel())
}

func TestAWideHeapRidesALiftThatReverses(t *testing.T) {
	s := restless(t)
	lift := s.spawn(box, geom.R(-200, floorY, 200, floorY+16)).driven(zero)
	crates := s.wallOfCrates()
	top := crates[len(crates)-1]
	s.run(30)
	height := top.offset(lift).Y
	for _, speed := range []float64{-200, 200, 0} {
		lift.moving(geom.V(0, speed))
		s.run(10, func() { s.within("the top crate's height over the lift", top.offset(lift).Y, height, 0.1) })
	}
}

// Substeps could not hold this load, so what is left of a heap must go back to being solved exactly.
func TestWhatIsLeftOfAWideHeapBearsAnyLoad(t *testing.T) {
	s := restless(t)
	s.floor()
	crates := s.wallOfCrates()
	s.run(30)
	var upper body
	for _, crate := range crates {
		switch at := crate.pos(); {
		case math.Abs(at.X) < 1 && at.Y < floorY-32 && at.Y > floorY-48:
			upper = crate
		case math.Abs(at.X) > 17 || at.Y < floorY-32:
			crate.Remove()
		}
	}
	s.run(5)
	set(upper, components.Mass, 1000)
	s.run(30, func() { s.within("the loaded crate's feet", upper.feet(), floorY-32, 0.05) })
}

func TestTurningBodiesMeetByTheirOwnLayers(t *testing.T) {
	each(t, []uint64{2, 4}, func(t *testing.T, mask uint64) {
		s := restless(t)
		left := s.crate(-20, 0).spinning(1).on(2, mask).moving(geom.V(120, 0))
		right := s.crate(20, 0).spinning(1).on(2, mask).moving(geom.V(-120, 0))
		s.run(20)
		s.expect(left.pos().X < right.pos().X == (mask == 2), "they are at %v and %v", left.pos(), right.pos())
	})
}
