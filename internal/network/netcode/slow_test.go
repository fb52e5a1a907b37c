package netcode_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ballast/ballast/internal/network/netcode"
	"github.com/ballast/ballast/internal/network/wire"
	"github.com/ballast/ballast/plugin/netplay/memnet"
)

// split returns the peers that are in a set, and the rest.
func split(peers []*peer, set wire.Mask) (in, out []*peer) {
	for i, peer := range peers {
		if set.Has(i) {
			in = append(in, peer)
		} else {
			out = append(out, peer)
		}
	}
	return in, out
}

func wantNoLoads(t *testing.T, peers ...*peer) {
	t.Helper()
	for _, peer := range peers {
		if peer.game.loads != 0 {
			t.Errorf("%s gave up its game", peer.name)
		}
	}
}

func TestThrottledMachinesStandAsideAndComeBack(t *testing.T) {
	for seed, c := range []struct {
		players   int
		throttled wire.Mask
		every     int
	}{{3, 0b100, 60}, {3, 0b001, 60}, {2, 0b01, 60}, {3, 0b011, 60}, {3, 0b010, 110}, {3, 0b010, 30}, {3, 0b001, 15}, {2, 0b01, 150}} {
		for _, conditions := range []memnet.Conditions{lan(), rough()} {
			t.Run(fmt.Sprintf("%+v, loss %v", c, conditions.Loss), func(t *testing.T) {
				p := newParty(t, uint64(seed), c.players, conditions)
				slow, quick := split(p.fill(), c.throttled)
				p.confirm(200, p.peers...)
				for _, peer := range slow {
					peer.every = c.every
				}
				p.run(360)
				from := quick[0].Confirmed()
				p.run(1440)
				if ran := quick[0].Confirmed() - from; ran < 1400 {
					t.Errorf("the others ran %d ticks in 1440 frames", ran)
				}
				for _, peer := range slow {
					peer.every = 0
				}
				all := wire.Only(c.players) - 1
				p.until("the return", 300, func() bool { return quick[0].present() == all })
				p.together(all, p.peers...)
				wantNoLoads(t, quick...)
			})
		}
	}
}

func TestSlownessAloneCostsNoSeat(t *testing.T) {
	for name, slowDown := range map[string]func(p *party){
		"everyone is throttled": func(p *party) { p.peers[0].every, p.peers[1].every = 60, 30 },
		"ten frames a second":   func(p *party) { p.peers[0].every = 6 },
		"paused and throttled":  func(p *party) { p.peers[0].every, p.peers[0].paused = 60, true },
		"long frames now and then": func(p *party) {
			for range 10 {
				p.peers[0].frozen = true
				p.run(100)
				p.peers[0].frozen = false
				p.run(30)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t, 1, 2, lan())
			peers := p.fill()
			p.run(120)
			slowDown(p)
			p.run(1200)
			for _, peer := range peers {
				peer.every, peer.paused = 0, false
			}
			p.matchOffline(peers[0].Confirmed()+100, mash)
		})
	}
}

// forget loses the packets that have been waiting for a peer, as a full buffer does.
func (p *peer) forget() {
	for ok := true; ok; {
		_, _, ok = p.port.Receive(make([]byte, wire.MaxPacket))
	}
}

func TestSleepersYieldToOneThatPlayed(t *testing.T) {
	for seed := range rounds(48) {
		players := 3 + int(seed%2)
		awake, forgets, late := int(seed/2)%players, seed/8%2 == 1, int(seed/16)
		t.Run(fmt.Sprintf("%d of %d awake, buffers lost %v, %d links late", awake, players, forgets, late), func(t *testing.T) {
			p := newParty(t, seed, players, rough())
			played, sleepers := split(p.fill(), wire.Only(awake))
			p.confirm(200, p.peers...)
			for _, peer := range sleepers {
				peer.frozen = true
			}
			p.run(1800)
			for i, peer := range sleepers {
				if peer.frozen = false; forgets {
					peer.forget()
				}
				if i < late {
					p.cut(peer, played[0])
					p.cut(played[0], peer)
				}
			}
			for _, peer := range sleepers[:late] {
				p.run(400)
				p.net.SetConditions(peer.name, played[0].name, p.conditions)
				p.net.SetConditions(played[0].name, peer.name, p.conditions)
			}
			p.together(wire.Only(players)-1, p.peers...)
			wantNoLoads(t, played...)
		})
	}
}

func TestSleepersThatWillNotYieldAreJoinedInTheEnd(t *testing.T) {
	p := newParty(t, 1, 3, lan())
	peers := p.fill()
	p.run(200)
	peers[1].frozen, peers[2].frozen = true, true
	p.run(600)
	p.rewrite(peers[0], func(_ string, packet *wire.Packet) bool {
		packet.Lobby.Lapsed = true // so the sleepers go by size
		return true
	})
	for _, peer := range peers[1:] {
		peer.frozen = false
		peer.forget()
	}
	p.run(300)
	wantNoLoads(t, peers...)
	p.together(0b111, peers...)
}

func TestALateJoinOutlastsTheBacklog(t *testing.T) {
	p := newParty(t, 1, 3, lan())
	p.config.Quorum = 2
	a, b := p.add("A", 0), p.add("B", 1)
	for _, host := range []*peer{a, b} {
		host.game.bulk = 300 << 10
		var sentAt time.Time
		p.rewrite(host, func(_ string, packet *wire.Packet) bool { // 2 KiB a second
			if packet.Kind != wire.KindChunk {
				return true
			}
			due := p.net.Now().Sub(sentAt) >= 500*ms
			if due {
				sentAt = p.net.Now()
			}
			return due
		})
	}
	p.confirm(400, a, b)
	late := p.add("late", 2)
	p.until("the download", 20000, func() bool { return late.game.loads == 1 })
	if behind := a.Confirmed() - late.Confirmed(); behind < 2*netcode.Backlog {
		t.Fatalf("the download took only %d ticks", behind)
	}
	late.frozen = true // a large world is slow to load
	p.run(300)
	late.frozen = false
	p.until("the seat", 5000, func() bool { return a.present() == 0b111 })
	p.together(0b111, a, b, late)
	if late.game.loads != 1 || slices.ContainsFunc(p.peers, func(peer *peer) bool { return peer.Record(peer.Confirmed()-netcode.Backlog) != nil }) {
		t.Fatalf("%d loads, or a record from before the backlog", late.game.loads)
	}
	for at := a.Confirmed() - netcode.Backlog + 1; at <= a.Confirmed(); at++ {
		if got := a.Record(at).Input(1)[0]; got != mash(1, at) {
			t.Fatalf("the record of tick %d has the input %d", at, got)
		}
	}
}
