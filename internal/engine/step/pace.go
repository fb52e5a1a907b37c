package step

// Pace is how a tick's length stands to that of a full one, which is 1/TickRate s.
//
// What lasts between ticks does not depend on it: a saved impulse is a load, that of a full tick. A short tick
// starts from its share of that, and its result is averaged back in. Were the result scaled up instead,
// a blow in slow motion would pass for a vast force, and be dealt again in full when time sped up.
type Pace struct {
	Length     float64 // in full ticks: the time scale
	WholeTicks int     // how many full ticks of simulated time end in this one; what is counted in ticks goes by it
	LastDT     float64 // s: the length of the last tick that moved the bodies
}

// Share returns the impulse that a load gives over this tick.
func (p *Pace) Share(load float64) float64 { return float64(load * p.Length) }

// Average returns a load after this tick has given some impulse. It forgets the old one in about a full tick:
//
//	load = (1 − length)·load + impulse
func (p *Pace) Average(load, impulse float64) float64 {
	if p.Length >= 1 {
		return impulse / p.Length
	}
	return float64((1-p.Length)*load) + impulse
}
