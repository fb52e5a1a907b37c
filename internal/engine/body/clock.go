package body

import (
	"errors"
	"math"

	"github.com/ballast/ballast/internal/engine/exact"
)

// The limits of a tick's length, in full ticks. A full tick is 1/TickRate s.
const (
	MaxTimeScale = 4

	// ShortestTick keeps a slow body's delta well above the number grid. Less time is saved up until there is this much.
	ShortestTick = 1.0 / 1024
)

// Clock says how much time each tick simulates. All of it is saved, and in full ticks.
type Clock struct {
	Scale   float64 // what the game has asked for
	Length  float64 // of the last tick that was not stopped
	Owed    float64 // saved up, towards a ShortestTick
	Phase   float64 // simulated since the last whole tick was counted
	Stopped bool    // the last tick simulated nothing
}

// FullSpeed returns the clock of a world that has no time scale. One that has had one returns to it after a tick at 1.
func FullSpeed() Clock { return Clock{Scale: 1, Length: 1} }

// MaxScale returns the highest time scale. No tick lasts over a second, so that a delta is within the range of a speed.
func (c *Config) MaxScale() float64 { return min(MaxTimeScale, float64(c.TickRate)) }

// Next returns the length of the next tick, which may be 0.
func (c *Clock) Next() float64 {
	switch {
	case c.Scale >= ShortestTick:
		return c.Scale
	case c.Owed+c.Scale >= ShortestTick:
		return ShortestTick
	}
	return 0
}

// Check returns why no world with some settings could have the clock, or nil.
func (c *Clock) Check(config *Config) error {
	if !exact.Between(c.Scale, 0, config.MaxScale()) || !exact.Between(c.Length, ShortestTick, config.MaxScale()) ||
		!exact.Between(c.Owed, 0, ShortestTick) || !exact.Between(c.Phase, 0, 1) || c.Owed == ShortestTick || c.Phase == 1 {
		return errors.New("its time scale is impossible")
	}
	return nil
}

// Seconds converts a length in full ticks.
func (c *Config) Seconds(length float64) float64 { return length / float64(c.TickRate) }

// Run runs the clock for a tick. It returns how many whole ticks of simulated time end in that one.
func (c *Clock) Run() (whole int) {
	length := c.Next()
	c.Owed, c.Stopped = c.Owed+c.Scale-length, length == 0
	if c.Scale >= ShortestTick {
		c.Owed = 0
	}
	if !c.Stopped {
		elapsed := c.Phase + length
		c.Length, c.Phase, whole = length, elapsed-math.Floor(elapsed), int(elapsed)
	}
	if length == 1 {
		c.Phase, whole = 0, 1
	}
	return whole
}

// SetClock replaces the clock. At another pace no body repeats its last delta.
func (s *Store) SetClock(c Clock) {
	if c.Length != s.Clock.Length || c.Stopped != s.Clock.Stopped {
		for _, slot := range s.AwakeSet() {
			s.MarkDirty(slot)
		}
	}
	s.Clock, s.DT = c, s.Config.Seconds(c.Length)
}

// Steer notes that the game moves a body itself on the next tick, though it may have asked for no change.
// That only matters to one which is awake, when the ticks are about to change in length.
func (e *Editor) Steer(slot Slot) {
	s := e.Store
	b, next := &s.Bodies[slot], s.Clock.Next()
	if next != 0 && next != s.Clock.Length && b.Kind == Dynamic && !b.Asleep() {
		b.Flags |= HasPending
		s.MarkDirty(slot)
	}
}
