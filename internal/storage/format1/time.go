package format1

// These columns are sparse.
const (
	ClockColumn = "@Clock" // a Clock for the id 0, unless the last tick and the next are at a time scale of 1
	HeldColumn  = "@Held"  // a Held for each frozen body for which it is not all zero
)

// Clock is the time scale, and what is left over from the ticks so far, in full ticks.
type Clock struct {
	Scale, Length, Owed, Phase float64
	Stopped                    bool
}

// Held is the motion that a frozen body will thaw with: in the world, and in its frame.
type Held struct {
	Vel       Vec2
	Spin      float64
	In        uint64
	LocalVel  Vec2
	LocalSpin float64
}
