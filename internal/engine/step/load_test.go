package step_test

import (
	"testing"

	"github.com/ballast/ballast/internal/engine/step"
)

func TestBuffersGrowSeldomUnderARisingLoad(t *testing.T) {
	var c step.Capacity
	growths := 0
	for pairs := 1000; pairs <= 16000; pairs += 150 {
		if c.Update(step.Load{Pairs: pairs}) {
			growths++
		}
		if c.Room.Pairs > 2*pairs {
			t.Fatalf("there is room for %d pairs, for a load of %d", c.Room.Pairs, pairs)
		}
	}
	if growths > 8 {
		t.Errorf("the buffers grew %d times while the load rose 16 times over", growths)
	}
}

func TestOneJumpOfTheLoadIsNotTakenForARise(t *testing.T) {
	var c step.Capacity
	for _, pairs := range []int{0, 10000, 10000, 10000} {
		c.Update(step.Load{Pairs: pairs})
	}
	if c.Room.Pairs < 10000 || c.Room.Pairs > 13000 {
		t.Errorf("there is room for %d pairs, for a steady load of 10,000", c.Room.Pairs)
	}
}
