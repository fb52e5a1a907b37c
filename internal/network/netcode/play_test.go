package netcode_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/ballast/ballast/internal/network/netcode"
	"github.com/ballast/ballast/internal/network/wire"
	"github.com/ballast/ballast/plugin/netplay/memnet"
)

func TestEveryShapeOfGameMatchesOffline(t *testing.T) {
	for _, players := range []int{3, 2, 8}[:rounds(3)] {
		for _, window := range []int{0, 1, 8, netcode.MaxWindow} {
			for _, delay := range []int{0, 2, netcode.MaxDelay} {
				t.Run(fmt.Sprintf("%d players, window %d, delay %d", players, window, delay), func(t *testing.T) {
					p := newParty(t, 1, players, rough())
					p.config.Settings.Window, p.config.Delay = window, delay
					peers := p.fill()
					p.until("200 ticks", 10000, func() bool {
						for _, peer := range peers {
							if predicted := peer.Stats().Predicted; predicted > window {
								t.Fatalf("%s predicts %d ticks", peer.name, predicted)
							}
						}
						return peers[0].Confirmed() >= 200
					})
					p.matchOffline(200, mash)
					if n := peers[0].Stats().Rollbacks; window == 0 && n > 0 || window > 0 && delay == 0 && n == 0 {
						t.Fatalf("%d rollbacks", n)
					}
				})
			}
		}
	}
}

func TestTheLargestInputsSpillOverSeveralPackets(t *testing.T) {
	p := newParty(t, 2, 8, memnet.Conditions{Latency: 50 * ms, Loss: 0.05})
	p.config.Settings.InputSize = wire.MaxInput
	restless := func(player int, tick wire.Tick) byte { return byte(tick+wire.Tick(player)) % badInput }
	a, b, watcher := p.add("A", 0, 1, 2, 3, 4, 5, 7), p.add("B", 6), p.add("watcher")
	a.game.script, b.game.script = restless, restless
	p.run(600)
	if watcher.Confirmed() < 500 {
		t.Fatalf("only %d ticks in 600 frames", watcher.Confirmed())
	}
	p.matchOffline(500, restless)
}

func TestATickThatIsBoundToBeReplayedIsNotSaved(t *testing.T) {
	p := newParty(t, 6, 2, memnet.Conditions{Latency: 100 * ms})
	peers := p.fill()
	restless := func(player int, tick wire.Tick) byte { return byte(player + int(tick%3)) }
	peers[0].game.script, peers[1].game.script = restless, restless
	p.run(300)
	game := peers[0].game
	game.saves = 0
	p.run(300)
	if replayed := peers[0].Stats().Replayed; replayed < 1000 || game.saves > 300 {
		t.Fatalf("%d saves in 300 frames, with %d ticks replayed", game.saves, replayed)
	}
	p.matchOffline(500, restless)
}

func TestEveryTickIsCheckedWhenRestlessInputsComeToRest(t *testing.T) {
	bursts := func(player int, tick wire.Tick) byte { return byte(min(tick%wire.Tick(23+8*player), 12)) }
	p := newParty(t, 7, 3, rough())
	for _, peer := range p.fill() {
		peer.game.script = bursts
	}
	p.matchOffline(1000, bursts)
}

func TestSeatsAreDealtToThoseWhoAskForAny(t *testing.T) {
	p := newParty(t, 3, 4, rough())
	fixed := p.add("fixed", 1)
	p.config.AnySeat = true
	a, b, c := p.add("A"), p.add("B"), p.add("C")
	p.matchOffline(100, mash)
	if fixed.Seats() != 0b0010 || a.Seats()|b.Seats()|c.Seats() != 0b1101 {
		t.Fatalf("seats %b %b %b %b", fixed.Seats(), a.Seats(), b.Seats(), c.Seats())
	}
}

func TestALateInputIsAppliedWhileStalled(t *testing.T) {
	p := newParty(t, 4, 2, lan())
	peers := p.fill()
	a, b := peers[0], peers[1]
	const last = 100
	script := func(player int, tick wire.Tick) byte { return byte(player * int(min(tick/(last+1), 1))) }
	a.game.script, b.game.script = script, script
	allowed := wire.Tick(last)
	p.rewrite(b, func(_ string, packet *wire.Packet) bool {
		packet.Rows = packet.Rows[:max(0, min(wire.Tick(len(packet.Rows)), allowed-packet.First+1))]
		return true
	})
	p.run(200)
	if stats := a.Stats(); a.game.tick != last+8 || stats.Stalls == 0 || stats.Rollbacks != 0 {
		t.Fatalf("at tick %d with %+v", a.game.tick, stats)
	}
	allowed++
	p.run(20)
	if a.game.tick != last+9 || a.Stats().Rollbacks != 1 || a.game.states[last+9] != offline(2, last+9, script) {
		t.Fatalf("at tick %d with %+v", a.game.tick, a.Stats())
	}
	p.matchOffline(last+1, script)
}

func TestTheLeaderSlowsSmoothly(t *testing.T) {
	p := newParty(t, 5, 2, memnet.Conditions{Latency: 50 * ms, Jitter: 10 * ms})
	p.config.Settings.Window = 16
	peers := p.fill()
	fast, slow := peers[0], peers[1]
	p.run(120)
	skips, lastSkip, stalls := 0, -100, fast.Stats().Stalls
	for i := range 3000 {
		slow.frozen = i < 2000 && i%50 == 0 // a clock 2% slow
		before := fast.game.tick
		p.run(1)
		if fast.game.tick == before {
			if i-lastSkip < 10 {
				t.Fatalf("frames %d and %d both stood still", lastSkip, i)
			}
			skips, lastSkip = skips+1, i
		}
		if gap := fast.game.tick - slow.game.tick; gap > 3 || gap < -3 {
			t.Fatalf("%d ticks apart on frame %d", gap, i)
		}
	}
	if stats := fast.Stats(); skips < 38 || skips > 44 || stats.Stalls != stalls || math.Abs(stats.Ahead) > 1 {
		t.Fatalf("%d skips for 40 lost frames, and %+v", skips, stats)
	}
}

func TestStatsMeasureTheNetwork(t *testing.T) {
	p := newParty(t, 6, 2, memnet.Conditions{Latency: 45 * ms})
	peers, sent := p.fill(), 0
	p.run(300)
	peers[0].port.onSend = func(_ string, packet []byte) []byte {
		sent += len(packet)
		return packet
	}
	p.run(120)
	s := peers[0].Stats()
	near := func(rate int) bool { return math.Abs(float64(rate)/float64(sent/2)-1) < 0.1 }
	if s.RoundTrip < 90*ms || s.RoundTrip > 90*ms+2*frame || !near(s.SentPerSecond) || !near(s.ReceivedPerSecond) || s.Replayed < s.Rollbacks {
		t.Fatalf("%+v, having sent %d bytes a second", s, sent/2)
	}
}

func TestADesyncIsCaughtOnItsFirstTickWithBothSnapshots(t *testing.T) {
	const glitch, bulk = 150, 50_000
	for seed := range rounds(10) {
		p := newParty(t, seed, 2+int(seed%3), rough())
		peers := p.fill()
		for _, peer := range peers {
			peer.game.bulk = bulk
		}
		peers[1].game.glitch = glitch
		for range 1200 {
			p.run(1)
			for _, peer := range peers {
				peer.frozen = peer.err != nil // the game exits
			}
		}
		right := offline(len(peers), glitch, mash)
		for i, peer := range peers {
			local, remote := snapshotOf(glitch, right, bulk), snapshotOf(glitch, right+1, bulk)
			if i == 1 {
				local, remote = remote, local
			}
			var desync *netcode.Desync
			if !errors.As(peer.err, &desync) || desync.Tick != glitch || !bytes.Equal(desync.Local, local) || !bytes.Equal(desync.Remote, remote) {
				t.Fatalf("seed %d: %s ended with %v", seed, peer.name, peer.err)
			}
		}
	}
}

func TestASpectatorsDesyncStopsOnlyIt(t *testing.T) {
	p := newParty(t, 7, 2, lan())
	peers, watcher := p.fill(), p.add("watcher")
	watcher.game.glitch = 50
	p.confirm(400, peers...)
	var desync *netcode.Desync
	if !errors.As(watcher.err, &desync) || desync.Tick != 50 || desync.Remote == nil {
		t.Fatalf("the spectator ended with %v", watcher.err)
	}
	p.together(0b11, peers...)
}

func TestDesyncsCanBeIgnored(t *testing.T) {
	p := newParty(t, 8, 2, lan())
	p.config.IgnoreDesync = true
	peers := p.fill()
	peers[0].game.glitch = 10
	p.confirm(300, peers...)
	if peers[0].Record(300).Sum == peers[1].Record(300).Sum {
		t.Fatal("the glitch had no effect")
	}
}

func TestNobodyStallsWhileWindowAndDelayCoverTheLatency(t *testing.T) {
	const oneWay = 8 // ticks, with jitter
	for _, c := range []struct{ players, window, delay int }{
		{2, oneWay + 2, 0}, {4, oneWay, 2}, {4, 1, oneWay + 1}, {2, 0, oneWay + 2}, {3, 0, 2*oneWay + 2},
	} {
		p := newParty(t, 9, c.players, memnet.Conditions{Latency: (oneWay - 1) * frame, Jitter: frame})
		p.config.Settings.Window, p.config.Delay = c.window, c.delay
		a := p.fill()[0]
		p.run(400)
		before := a.Stats().Stalls
		p.run(600)
		if stalls := a.Stats().Stalls - before; stalls > 0 {
			t.Errorf("%+v: %d stalls", c, stalls)
		}
	}
}
