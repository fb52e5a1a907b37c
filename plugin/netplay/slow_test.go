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
