package netcode

import (
	"time"

	"github.com/ballast/ballast/internal/network/wire"
)

// An inquest is the pause between finding a desync and reporting it, in which the two sides swap snapshots.
type inquest struct {
	desync   Desync
	openedAt time.Duration
}

// verified returns the last tick on which every fellow is known to agree. Since the game never gets more than
// Depth ticks past it, both sides of a desync still have its first tick.
func (m *Machine) verified() tick {
	last := m.confirmed
	for _, l := range m.links {
		if m.trusted(l) {
			last = min(last, l.compared)
		}
	}
	return last
}

// compareSums checks a fellow's checksums, in order, against the ticks that are confirmed here too.
func (m *Machine) compareSums(l *link, first tick, sums []uint32) {
	last := min(first+tick(len(sums))-1, m.confirmed)
	for next := l.compared + 1; first <= next && next <= last && m.compare(l, next, sums[next-first]); next++ {
		l.compared = next
	}
}

// compare reports whether play can go on past a confirmed tick, and opens an inquest if not.
func (m *Machine) compare(l *link, at tick, theirs uint32) bool {
	if uint32(m.row(at).Sum) == theirs || m.config.IgnoreDesync {
		return true
	}
	if m.running() {
		local, _ := m.game.Snapshot(at) // without it, the desync is still worth reporting
		m.inquest = &inquest{desync: Desync{Tick: at, Peer: l.address, Local: local}, openedAt: m.now}
		m.startDownload(l, wire.Want{Tick: at})
	}
	return false
}

// investigate ends the session once this machine has the other's snapshot, or cannot get it, and nobody
// seems still to want this one's: a game may well exit on the error.
func (m *Machine) investigate() {
	if m.inquest == nil || m.err != nil || !m.download.complete() && !m.downloadStalled() {
		return
	}
	wantedAt := m.inquest.openedAt
	for _, l := range m.links {
		if l.isFellow() {
			wantedAt = max(wantedAt, l.upload.askedAt)
		}
	}
	const longestWait = 30 * time.Second
	if m.since(wantedAt) < m.config.DropAfter/2 && m.since(m.inquest.openedAt) < longestWait {
		return
	}
	if m.download.complete() {
		m.inquest.desync.Remote = m.download.data
	}
	m.fail(&m.inquest.desync)
}
