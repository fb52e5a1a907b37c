package netcode

import "time"

// A clock is a machine's own time. It rises with every update, so it also orders packets, and it leaves out
// the machine's own pauses, which are no reason to drop anyone else.
type clock struct {
	now     time.Duration
	last    time.Time
	lapseAt time.Duration // the last pause, or run of slow frames, that was long enough to cost this machine its seat

	overdue time.Duration // real time lost to slow frames, less what quick ones have made up
	slowAt  time.Duration // the last slow frame since overdue reached the limit
}

const (
	slowFrame    = time.Second / 8 // at 60 ticks a second, slower frames cannot run even half of them
	steadyPeriod = time.Second     // without a slow frame, after which a machine is no longer throttled
)

// clockStart makes a time of 0, which means never, long ago.
const clockStart = 24 * time.Hour

func (c *clock) advanceClock(now time.Time, dropAfter time.Duration) {
	if c.now == 0 {
		c.now, c.last = clockStart, now
	}
	step := now.Sub(c.last)
	c.last = now
	c.now += min(max(step, time.Microsecond), maxClockStep).Truncate(time.Microsecond)
	c.overdue = max(0, c.overdue+min(step-slowFrame, dropAfter))
	if step > slowFrame && (c.overdue >= dropAfter || c.throttled()) {
		c.slowAt, c.overdue = c.now, 0
	}
	if step >= dropAfter || c.slowAt == c.now {
		c.lapseAt = c.now
	}
}

// throttled reports whether this machine's frames have lately been far too slow, as in a window that is hidden.
func (c *clock) throttled() bool { return c.since(c.slowAt) < steadyPeriod }

func (c *clock) since(then time.Duration) time.Duration { return c.now - then }

// due reports whether a period has passed since *last, and if so starts the next.
func (c *clock) due(last *time.Duration, period time.Duration) bool {
	if c.since(*last) < period {
		return false
	}
	*last = c.now
	return true
}

// lasted reports whether a condition has held at every call for a period. It keeps the start in *since.
func (c *clock) lasted(since *time.Duration, holds bool, period time.Duration) bool {
	if !holds {
		*since = 0
	} else if *since == 0 {
		*since = c.now
	}
	return holds && c.since(*since) >= period
}
