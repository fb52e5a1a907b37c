package netcode

// A machine's lead over a fellow is its own tick less the fellow's last known one. Latency adds the same to the
// leads on both sides, so half their difference is how far one is really ahead. The one ahead predicts more and
// rolls back more, so it gives up an update now and then until they are level.
const (
	leadUnit      = 256.0    // parts of a tick, in a packet
	leadSmoothing = 1.0 / 16 // of the error, each update
	aheadAllowed  = 0.75     // ticks: two frame clocks are out of phase by up to this
	slowdownGain  = 0.015    // updates given up, each update, for each tick ahead; more would overshoot
	maxSlowdown   = 0.1      // never more than one update in ten

	fellowSlack   = 2 // ticks behind what every fellow is known to have simulated, before hurrying
	followerSlack = 8 // fed ticks kept in hand against jitter, before hurrying
)

// ticksDue returns how many new ticks this update should simulate.
func (m *Machine) ticksDue() int {
	if m.fed < m.base {
		return catchUp(m.fed - m.current - followerSlack)
	}
	slowest, anyone := tick(0), false
	for _, l := range m.links {
		if !m.trusted(l) || !m.underWay(l) {
			continue
		}
		l.lead += float64((float64(m.current-l.tick) - l.lead) * leadSmoothing)
		if !anyone || l.tick < slowest {
			slowest, anyone = l.tick, true
		}
	}
	if behind := slowest - m.current - fellowSlack; anyone && behind > 0 {
		return catchUp(behind)
	}
	if ahead := m.ahead(); ahead > aheadAllowed {
		m.debt += min(ahead*slowdownGain, maxSlowdown)
	}
	if m.debt >= 1 {
		m.debt--
		return 0
	}
	return 1
}

func catchUp(behind tick) int { return int(min(1+max(behind, 0), maxCatchUp)) }

// underWay reports whether a fellow has reached its first tick. Until then it is catching up, and sets no pace.
func (m *Machine) underWay(l *link) bool { return l.tick >= m.view.Seats[l.seats.First()].From }

// ahead returns how many ticks this machine is ahead of the slowest fellow.
func (m *Machine) ahead() float64 {
	most, anyone := 0.0, false
	for _, l := range m.links {
		if ahead := (l.lead - l.remoteLead) / 2; m.trusted(l) && (!anyone || ahead > most) {
			most, anyone = ahead, true
		}
	}
	return most
}
