package platformer

import "math"

// timer is a number of ticks of simulated time, which slow motion counts down in fractions.
//
// Saved games hold it as an int32 of whole ticks. So a time with a fraction takes the negative
// numbers, which those never use: it is stored as minus its count of 2⁻¹⁶ ticks.
type timer int32

const timerSteps = 1 << 16 // in a tick

func (t timer) running() bool { return t != 0 }

func (t timer) ticks() float64 {
	if t < 0 {
		return -float64(t) / timerSteps
	}
	return float64(t)
}

// countDown takes some ticks off the timer. It rounds down, so that every timer ends.
func (t *timer) countDown(ticks float64) {
	if !t.running() {
		return
	}
	left := max(t.ticks()-ticks, 0)
	if steps := math.Floor(left * timerSteps); left != math.Floor(left) && steps <= math.MaxInt32 {
		*t = timer(-steps)
	} else {
		*t = timer(left)
	}
}
