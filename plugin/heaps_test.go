package plugin_test

import (
	"testing"

	"github.com/ballast/ballast/components"
)

// heap adds enough balls to be solved as one, closely packed, between x=-240 and x=240.
func (s *scene) heap(feet float64) (balls []body) {
	for row := range 10 {
		for col := range 30 - row%2 {
			balls = append(balls, s.dynamic(round, square(float64(col*16+row%2*8-232), feet-8-float64(float64(row)*13.86), 16)))
		}
	}
	return balls
}

func TestTheHighestFrictionHoldsAHeapTogether(t *testing.T) {
	s := newScene(t, sideOn)
	balls := s.heap(floorY)
	for _, b := range append(balls, s.floor()) {
		set(b, components.Material, components.MaterialData{Friction: 1e24})
	}
	s.run(60)
	s.within("the last ball of the bottom row", balls[29].pos().X, 232, 2)
}
