package netcode

// A machine that gets a frame now and then is never silent for long enough to be dropped, yet holds the others to
// its own pace. From outside it looks like a game that is paused, or a link that loses packets. Only the machine
// itself knows better, so it is the one to act: it gives up its seat, and follows until its frames are quick again.
// It yields only to a machine that is much quicker, so a game that is slow everywhere goes on.

const tempoSmoothing = 1.0 / 8 // of the error, each update

// watchTempo has a throttled machine stand aside, unless the game is paused here, and come back when it can.
func (m *Machine) watchTempo(advance bool) {
	holdsUp := false
	for _, l := range m.links {
		l.tempo += float64((float64(l.updates) - l.tempo) * tempoSmoothing)
		l.updates = 0
		holdsUp = holdsUp || m.trusted(l) && m.outpacedBy(l)
	}
	m.lagging = m.lagging || m.playing() && m.throttled()
	switch f := &m.follower; {
	case holdsUp && advance && m.slowAt == m.now:
		m.standUp()
	case m.lagging && !m.throttled():
		m.lagging = false
		if !m.playing() && f.inStep && f.sponsor.lobby.Confirmed-m.current > replayReach {
			m.adopt(f.sponsor) // a new snapshot is quicker than all the ticks that it has fallen behind by
		}
	}
}

// outpacedBy reports whether this machine is throttled, and a link runs more ticks than it could catch up with.
func (m *Machine) outpacedBy(l *link) bool { return m.throttled() && l.tempo > maxCatchUp }
