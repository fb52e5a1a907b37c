package netplay_test

import (
	"math"
	"slices"
	"testing"

	"github.com/ballast/ballast/plugin/netplay"
	"github.com/ballast/ballast/plugin/netplay/memnet"
)

func TestOnePlaysOnWhileOthersAreThrottledOrAsleep(t *testing.T) {
	for name, every := range map[string][3]int{
		"one gets a frame a second": {60, 1, 1},
		"two are suspended":         {math.MaxInt, math.MaxInt, 1},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMatch(t, 3, memnet.Conditions{Latency: 20 * ms})
			peers := m.fill(netplay.Config{})
			awake := peers[2]
			m.run(180)
			for i, p := range peers {
				p.every = every[i]
			}
			m.run(1800)
			for _, p := range peers {
				p.every = 1
			}
			m.run(300)
			tick := awake.Session.Confirmed()
			t.Logf("tick %d after %d frames", tick, m.frames)
			reloaded := slices.ContainsFunc(awake.events, func(e netplay.Event) bool { return e.Kind == netplay.Reloaded })
			if lost := m.frames - int(tick); reloaded || lost > 240 {
				t.Fatalf("it lost %d frames; gave up its game: %v", lost, reloaded)
			}
			m.agree(tick+60, peers...)
			for player := range peers {
				if !awake.Session.Present(player) {
					t.Errorf("player %d has not come back", player)
				}
			}
		})
	}
}

func TestAGuestThatStartsAGameOfItsOwnYieldsToTheHost(t *testing.T) {
	for _, seats := range [][2][]int{{{0}, {1}}, {{1}, {0}}, {nil, nil}} {
		m := newMatch(t, 2, memnet.Conditions{Latency: 20 * ms})
		host := m.add("host", netplay.Config{MinPlayers: 1, Local: seats[0]})
		m.run(900)
		guest := m.add("guest", netplay.Config{MinPlayers: 1, Local: seats[1]})
		m.run(300)
		if len(host.saw(netplay.Reloaded, -1)) > 0 || !host.Session.Present(0) || !host.Session.Present(1) {
			t.Fatalf("seats %v: the host is on tick %d, after %v", seats, host.Session.Confirmed(), host.events)
		}
		m.agree(host.Session.Confirmed()+60, host, guest)
	}
}

func TestTwoGamesMergeWhateverTheirAges(t *testing.T) {
	for lead := 290; lead <= 310; lead += 2 {
		m := newMatch(t, 2, memnet.Conditions{Latency: 80 * ms})
		host := m.add("host", netplay.Config{MinPlayers: 1, Local: []int{1}})
		m.run(lead)
		guest := m.add("guest", netplay.Config{MinPlayers: 1, Local: []int{0}})
		if m.run(900); !host.Session.Present(0) || !guest.Session.Present(1) {
			t.Fatalf("with a lead of %d they stay apart", lead)
		}
		m.agree(host.Session.Confirmed()+10, host, guest)
	}
}
