package netcode

import (
	"fmt"

	"github.com/ballast/ballast/internal/network/wire"
)

// simulate corrects the past before it asks whether there is room for a future, so that a stalled session
// still takes in a late input.
func (m *Machine) simulate(advance bool) {
	m.rollBack()
	m.confirm()
	if !advance {
		return
	}
	for i := range m.ticksDue() {
		if !m.running() {
			return
		}
		m.readInputs()
		if m.current >= m.limit() {
			if i == 0 && m.State() != Connecting {
				m.stats.Stalls++
			}
			return
		}
		m.step()
		m.confirm()
	}
}

func (m *Machine) rollBack() {
	if m.unsaved <= m.known() {
		m.doubt(m.unsaved) // even if it was predicted rightly after all
	}
	if m.wrong == wire.Forever {
		return
	}
	last := m.current
	m.rewind(min(m.wrong, m.unsaved) - 1)
	m.stats.Rollbacks++
	m.stats.Replayed += uint64(last - m.current)
	for m.current < last {
		m.step()
	}
}

func (m *Machine) rewind(to tick) {
	if err := m.game.Restore(to); err != nil {
		m.fail(fmt.Errorf("rolling back to tick %d: %w", to, err))
		return
	}
	m.current, m.wrong, m.unsaved = to, wire.Forever, wire.Forever
}

func (m *Machine) step() {
	m.current++
	m.fresh = false
	m.game.Step(m.complete(m.current, m.view.Seats[:m.config.Settings.Players]))
	switch {
	case m.unsaved < m.current: // it will be replayed with that tick
	case m.expectsReplay():
		m.unsaved = m.current
	default:
		m.game.Save()
	}
}

// expectsReplay reports whether the current tick rests on a prediction that is likely to be wrong. Its save and
// checksum would then be wasted, and they cost more than the tick.
func (m *Machine) expectsReplay() bool {
	for player := range m.view.Taken().All {
		if m.misses[player] == restless && m.held[player] < m.current {
			return m.current > m.known()
		}
	}
	return false
}

// known returns the last tick that needs no prediction.
func (m *Machine) known() tick { return max(m.allHeld(), m.final()) }

// readInputs asks the game for its players' inputs, as far as the delay reaches past the next tick.
func (m *Machine) readInputs() {
	for player := range m.seats.All {
		for m.held[player] <= m.current+tick(m.config.Delay) {
			m.held[player]++
			m.game.ReadInput(m.row(m.held[player]).Input(player), player, m.held[player])
		}
	}
}

// limit returns the last tick that may be simulated.
func (m *Machine) limit() tick {
	if m.fed < m.base {
		return m.fed
	}
	window := m.config.Settings.Window
	limit := m.verified() + tick(Depth(window, m.config.Delay))
	if m.proposal.Joiner != 0 {
		limit = min(limit, m.proposal.Horizon+joinGrace)
	}
	if window == 0 {
		// Lockstep never rolls back, so it cannot use an input that a vote might yet cut off.
		return min(limit, m.heldByAll(m.view.Taken()&^m.seats))
	}
	return min(limit, m.allHeld()+tick(window))
}

// allHeld returns the last tick for which this machine has every input.
func (m *Machine) allHeld() tick {
	last := wire.Forever
	for player := range m.view.Taken().All {
		last = min(last, m.held[player])
	}
	return last
}

// heldByAll returns the last tick for which every machine has the inputs of some players.
func (m *Machine) heldByAll(players mask) tick {
	last := wire.Forever
	for player := range players.All {
		last = min(last, m.held[player])
		for _, l := range m.links {
			if l.isFellow() && !l.seats.Has(player) {
				last = min(last, l.held[player])
			}
		}
	}
	return last
}

// final returns the last tick whose inputs nothing can change.
func (m *Machine) final() tick {
	switch {
	case m.fed < m.base:
		return m.fed
	case m.proposal.Leavers != 0:
		return m.confirmed // a leaver's link, and what it held, may be gone
	case m.proposal.Joiner != 0:
		return min(m.heldByAll(m.view.Taken()), m.proposal.Horizon)
	default:
		return m.heldByAll(m.view.Taken())
	}
}

func (m *Machine) confirm() {
	for last := min(m.final(), m.current, m.unsaved-1); m.confirmed < last && m.running(); {
		m.confirmed++
		row := m.row(m.confirmed)
		fedSum := row.Sum
		row.Sum = m.game.Confirm(m.confirmed)
		if m.confirmed <= m.base {
			m.compare(m.follower.sponsor, m.confirmed, uint32(fedSum))
		}
		m.emit(Left, m.present&^row.Present, m.confirmed-1)
		m.emit(Joined, row.Present&^m.present, m.confirmed)
		m.present = row.Present
	}
}
