package netplay_test

import (
	"slices"
	"testing"
	"time"

	"github.com/ballast/ballast/plugin/netplay"
	"github.com/ballast/ballast/plugin/netplay/internal/arena"
	"github.com/ballast/ballast/plugin/netplay/memnet"
)

const ms = time.Millisecond

// A match is some arenas on one network.
type match struct {
	t       testing.TB
	network *memnet.Network
	players int
	peers   []*peer
	frames  int
}

type peer struct {
	*arena.Arena
	name   string
	events []netplay.Event
	err    error
	every  int // frames from one update to the next, if it is throttled
}

func newMatch(t testing.TB, players int, conditions memnet.Conditions) *match {
	return &match{t: t, network: memnet.New(1, conditions), players: players}
}

func (m *match) add(name string, config netplay.Config) *peer {
	m.t.Helper()
	p := &peer{Arena: arena.New(m.players), name: name}
	config.Now = m.network.Now
	if err := p.Connect(m.network.Join(name), config); err != nil {
		m.t.Fatal(err)
	}
	m.peers = append(m.peers, p)
	return p
}

// fill gives each player a machine.
func (m *match) fill(config netplay.Config) []*peer {
	for player := range m.players {
		config.Local = []int{player}
		m.add(string(rune('A'+player)), config)
	}
	return slices.Clone(m.peers)
}

func (m *match) run(frames int) {
	for range frames {
		m.network.Advance(time.Second / 60)
		m.frames++
		for _, p := range m.peers {
			if m.frames%max(p.every, 1) != 0 {
				continue
			}
			p.err = p.Session.Update()
			p.events = append(p.events, p.Session.Events()...)
		}
	}
}

// agree plays until the peers have confirmed a tick, and returns their one checksum for it.
func (m *match) agree(tick uint64, peers ...*peer) uint64 {
	m.t.Helper()
	var sums []uint64
	for _, p := range peers {
		for frames := 0; p.Session.Confirmed() < tick; frames++ {
			if m.run(1); p.err != nil || frames > 10*int(tick)+600 {
				m.t.Fatalf("%s is %v at tick %d: %v", p.name, p.Session.State(), p.Session.Confirmed(), p.err)
			}
		}
		sum, ok := p.Session.ChecksumAt(tick)
		if sums = append(sums, sum); !ok || sum != sums[0] {
			m.t.Fatalf("%s differs on tick %d: %x", p.name, tick, sums)
		}
	}
	return sums[0]
}

func (m *match) matchOffline(tick uint64) {
	m.t.Helper()
	if got, want := m.agree(tick, m.peers...), arena.Offline(m.players, tick); got != want {
		m.t.Fatalf("tick %d has checksum %x, and %x offline", tick, got, want)
	}
}

func (m *match) connect(a, b *peer, conditions memnet.Conditions) {
	m.network.SetConditions(a.name, b.name, conditions)
	m.network.SetConditions(b.name, a.name, conditions)
}

// saw returns the ticks of the peer's events of one kind about one player.
func (p *peer) saw(kind netplay.EventKind, player int) (ticks []uint64) {
	for _, e := range p.events {
		if e.Kind == kind && e.Player == player {
			ticks = append(ticks, e.Tick)
		}
	}
	return ticks
}
