package netcode_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ballast/ballast/internal/network/netcode"
	"github.com/ballast/ballast/internal/network/wire"
)

func TestSurvivorsAgreeOnTheLastTickAndTheLeaverReturns(t *testing.T) {
	p := newParty(t, 1, 3, lan())
	peers := p.fill()
	a, b, c := peers[0], peers[1], peers[2]
	p.rewrite(c, func(to string, packet *wire.Packet) bool {
		last := map[string]wire.Tick{"A": 200, "B": 197}[to]
		packet.Rows = packet.Rows[:max(0, min(wire.Tick(len(packet.Rows)), last-packet.First+1))]
		return true
	})
	p.until("A holding tick 200", 400, func() bool { return a.game.tick == 208 })
	p.isolate(c)
	c.port.onSend = nil
	p.confirm(800, a, b)
	for _, peer := range peers[:2] {
		if left := peer.saw(netcode.Left, 2); !slices.Equal(left, []wire.Tick{197}) {
			t.Fatalf("%s saw C leave on %v", peer.name, left)
		}
	}
	p.together(0b011, a, b)

	p.heal()
	stalls := a.Stats().Stalls
	p.together(0b111, a, b, c)
	if a.game.loads+b.game.loads != 0 || c.game.loads != 1 || a.Stats().Stalls != stalls {
		t.Fatalf("loads %d %d %d, and %d stalls", a.game.loads, b.game.loads, c.game.loads, a.Stats().Stalls-stalls)
	}
}

func TestSilenceWarnsThenDrops(t *testing.T) {
	p := newParty(t, 2, 2, lan())
	peers := p.fill()
	a, b := peers[0], peers[1]
	expect := func(frames int, kind netcode.EventKind, count int) {
		t.Helper()
		p.run(frames)
		if got := len(a.saw(kind, 1)); got != count {
			t.Fatalf("%d events of kind %d, want %d", got, kind, count)
		}
	}
	p.run(100)
	b.frozen = true
	expect(29, netcode.Interrupted, 0)
	expect(5, netcode.Interrupted, 1)
	b.frozen = false
	expect(60, netcode.Resumed, 1)
	b.frozen = true
	expect(119, netcode.Left, 0)
	expect(5, netcode.Left, 1)
}

func TestAGoodbyeNeedsNoWait(t *testing.T) {
	p := newParty(t, 3, 3, lan())
	peers := p.fill()
	p.run(100)
	peers[0].Close()
	p.run(10)
	if peers[1].present() != 0b110 || !errors.Is(peers[0].err, netcode.ErrClosed) {
		t.Fatalf("players %b, error %v", peers[1].present(), peers[0].err)
	}
	p.together(0b110, peers[1:]...)
}

func TestLockstepDoesNotRollBackForALeaverOrAJoiner(t *testing.T) {
	p := newParty(t, 4, 3, rough())
	p.config.Settings.Window, p.config.Delay = 0, 6
	peers := p.fill()
	p.run(200)
	p.cut(peers[2], peers[1])
	p.run(20)
	p.isolate(peers[2])
	p.together(0b011, peers[:2]...)
	p.heal()
	p.together(0b111, peers...)
	for _, peer := range peers {
		if n := peer.Stats().Rollbacks; n != 0 {
			t.Fatalf("%s rolled back %d times", peer.name, n)
		}
	}
}

func TestADeafMachineTakesNobodyWithIt(t *testing.T) {
	for seed := range rounds(10) {
		p := newParty(t, seed, 3, rough())
		peers := p.fill()
		p.run(200)
		p.cut(peers[1], peers[0])
		p.run(5)
		p.cut(peers[2], peers[0])
		p.together(0b110, peers[1:]...)
	}
}

func TestAMachineThatWasSuspendedYieldsToOneThatPlayedOn(t *testing.T) {
	p := newParty(t, 5, 2, lan())
	peers := p.fill()
	p.run(100)
	peers[0].frozen = true
	p.run(600)
	peers[0].frozen = false
	p.run(30)
	p.together(0b11, peers...)
	if peers[0].game.loads != 1 || peers[1].game.loads != 0 {
		t.Fatalf("loads %d and %d", peers[0].game.loads, peers[1].game.loads)
	}
}

func TestLateJoinersLoadALargeSnapshot(t *testing.T) {
	p := newParty(t, 6, 4, rough())
	p.config.Quorum = 1
	host := p.add("host", 0)
	host.game.bulk = 1 << 20
	p.confirm(5000, host)
	p.config.Quorum = 4
	a, b, watcher := p.add("A", 1), p.add("B", 2, 3), p.add("watcher")
	p.together(0b1111, host, a, b, watcher)
	if joined := host.saw(netcode.Joined, 3); len(joined) != 1 || !slices.Equal(joined, b.saw(netcode.Joined, 3)) || watcher.game.loads != 1 {
		t.Fatalf("joined on %v and %v; the spectator loaded %d times", joined, b.saw(netcode.Joined, 3), watcher.game.loads)
	}
}

func TestARestartedGameTakesItsSeatBack(t *testing.T) {
	p := newParty(t, 7, 2, rough())
	peers := p.fill()
	p.run(600)
	again := p.add("A", 0)
	p.until("the drop", 200, func() bool { return peers[1].present() == 0b10 })
	p.together(0b11, again, peers[1])
}

func TestSpectatorsHoldNobodyUpAndOutliveTheirSponsor(t *testing.T) {
	p := newParty(t, 8, 3, lan())
	peers, watcher := p.fill(), p.add("watcher")
	p.matchOffline(200, mash)
	watcher.frozen = true
	stalls := peers[0].Stats().Stalls
	p.run(netcode.Backlog + 100)
	watcher.frozen = false
	if watcher.game.loads != 0 || peers[0].Stats().Stalls != stalls {
		t.Fatalf("%d loads, %d stalls", watcher.game.loads, peers[0].Stats().Stalls-stalls)
	}
	p.together(0b111, peers[2], watcher)
	peers[0].frozen, peers[1].frozen = true, true
	p.together(0b100, peers[2], watcher)
}

func TestASeatCannotBeHadTwice(t *testing.T) {
	p := newParty(t, 9, 2, lan())
	a, rival := p.add("A", 0), p.add("rival", 0)
	p.run(300)
	if errors.Is(a.err, netcode.ErrNoSeat) == errors.Is(rival.err, netcode.ErrNoSeat) {
		t.Fatalf("errors %v and %v, want one refusal", a.err, rival.err)
	}

	p = newParty(t, 9, 2, lan())
	peers := p.fill()
	p.run(60)
	p.config.AnySeat = true
	extra := p.add("extra")
	p.run(300)
	if !errors.Is(extra.err, netcode.ErrNoSeat) {
		t.Fatalf("a third of two ended with %v", extra.err)
	}
	p.together(0b11, peers...)
}

// Links break one way or both, and games freeze and restart, at random. Nobody may ever see a desync, and once
// the trouble stops all end up in one game. (Rarely, and not with these seeds, restarts leave two groups that have
// never played together, which stay apart.)
func TestChaosHeals(t *testing.T) {
	for seed := range rounds(40) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1))
			players := 2 + random.IntN(4)
			p := newParty(t, seed, players, rough())
			p.config.Settings.Window, p.config.Delay = []int{0, 2, 8, 8}[random.IntN(4)], random.IntN(4)
			p.fill()
			p.add("watcher")
			for range 25 {
				p.run(random.IntN(200))
				a, b := p.peers[random.IntN(len(p.peers))], p.peers[random.IntN(len(p.peers))]
				switch random.IntN(8) {
				case 0:
					p.isolate(a)
				case 1, 2:
					p.cut(a, b)
				case 3:
					a.frozen = !a.frozen
				case 4:
					if a.err != nil {
						t.Fatalf("%s ended with %v", a.name, a.err)
					}
					if a.name != "watcher" {
						p.add(a.name, int(a.name[0]-'A'))
					}
				default:
					p.heal()
				}
			}
			p.heal()
			for _, peer := range p.peers {
				peer.frozen = false
			}
			p.run(1200)
			p.together(wire.Only(players)-1, p.peers...)
		})
	}
}

func TestOneBrokenLinkCostsOnePlayer(t *testing.T) {
	p := newParty(t, 10, 3, lan())
	peers := p.fill()
	p.run(100)
	p.cut(peers[2], peers[0])
	p.run(200)
	p.together(0b011, peers[:2]...)
	p.heal()
	p.together(0b111, peers...)
}

func TestLinksAreLimitedAndSilentOnesMakeRoom(t *testing.T) {
	p := newParty(t, 11, 2, lan())
	host := p.fill()[0]
	p.run(30)
	for i := range netcode.MaxLinks {
		watcher := p.add(fmt.Sprint(i))
		for _, other := range p.peers[1:] {
			p.cut(watcher, other)
		}
		p.run(10)
	}
	last := p.peers[len(p.peers)-1]
	p.run(100)
	if last.State() != netcode.Connecting {
		t.Fatalf("a machine past the limit is in state %d", last.State())
	}
	p.peers[2].frozen = true
	p.together(0b11, host, last)
}
