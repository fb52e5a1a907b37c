package netcode_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/ballast/ballast/internal/network/netcode"
	"github.com/ballast/ballast/internal/network/wire"
)

func TestTheHandshakeSaysWhatDiffers(t *testing.T) {
	for _, c := range []struct {
		change func(*wire.Settings)
		kind   error
		words  string
	}{
		{func(s *wire.Settings) { s.Players++ }, netcode.ErrConfig, "players"},
		{func(s *wire.Settings) { s.Window++ }, netcode.ErrConfig, "window"},
		{func(s *wire.Settings) { s.InputSize++ }, netcode.ErrConfig, "input type"},
		{func(s *wire.Settings) { s.InputLayout++ }, netcode.ErrConfig, "input type"},
		{func(s *wire.Settings) { s.Game++ }, netcode.ErrConfig, "Game"},
		{func(s *wire.Settings) { s.Physics++ }, netcode.ErrConfig, "physics"},
		{func(s *wire.Settings) { s.StartSum++ }, netcode.ErrStartState, "checksum"},
		{func(s *wire.Settings) { s.StartTick++ }, netcode.ErrStartState, "on tick 1"},
		{nil, netcode.ErrVersion, "2, not 1"},
	} {
		p := newParty(t, 1, 2, rough())
		a := p.add("A", 0)
		if c.change != nil {
			c.change(&p.config.Settings)
		}
		b := p.add("B", 1)
		if c.change == nil {
			a.port.onSend = func(_ string, packet []byte) []byte { return slices.Replace(slices.Clone(packet), 2, 3, 2) }
			b.port.onSend = a.port.onSend
		}
		p.run(120)
		for _, peer := range p.peers {
			if !errors.Is(peer.err, c.kind) || !strings.Contains(peer.err.Error(), c.words) || peer.game.tick != 0 {
				t.Errorf("%s ended with %v, want %q", peer.name, peer.err, c.words)
			}
		}
	}
}

func TestAWrongNewcomerDoesNotEndAGame(t *testing.T) {
	p := newParty(t, 2, 2, lan())
	peers := p.fill()
	p.run(60)
	p.config.Settings.Game++
	wrong := p.add("wrong")
	p.together(0b11, peers...)
	if !errors.Is(wrong.err, netcode.ErrConfig) || len(peers[0].saw(netcode.Refused, -1)) == 0 {
		t.Fatalf("error %v, events %v", wrong.err, peers[0].events)
	}
}

type unlisted struct{ netcode.Transport }

func (unlisted) Peers() []string { return nil }

func TestStrangersAreOnlyLetInOnRequest(t *testing.T) {
	for _, accept := range []bool{false, true} {
		p := newParty(t, 3, 2, lan())
		p.config.AcceptStrangers = accept
		host := p.fill()[0]
		host.port.Transport = unlisted{host.port.Transport}
		p.run(120)
		if playing := host.State() == netcode.Playing; playing != accept || !accept && host.Stats().Dropped.Foreign == 0 {
			t.Fatalf("accepting strangers: %v; playing: %v; %+v", accept, playing, host.Stats())
		}
	}
}

func TestBadPacketsAreDroppedAndCounted(t *testing.T) {
	p := newParty(t, 4, 3, lan())
	peers := p.fill()
	a, b := peers[0], peers[1]
	var sent [][]byte
	b.port.onSend = func(to string, packet []byte) []byte {
		if to == "A" {
			sent = append(sent, slices.Clone(packet))
		}
		return packet
	}
	p.run(100)
	codec := wire.NewCodec(3, 1)
	forge := func(edit func(*wire.Packet)) []byte {
		packet, _ := codec.Decode(sent[len(sent)-1])
		packet.Rows = wire.NewRows(20, 3, 1)
		edit(packet)
		data, _ := codec.Encode(packet)
		return slices.Clone(data)
	}
	type dropped = netcode.Dropped
	for _, c := range []struct {
		name, from string
		packet     func() []byte
		want       dropped
	}{
		{"another protocol", "B", func() []byte { return []byte("GET / HTTP/1.1") }, dropped{Foreign: 1}},
		{"too long", "B", func() []byte { return make([]byte, 5000) }, dropped{Oversized: 1}},
		{"cut short", "B", func() []byte { return sent[len(sent)-1][:20] }, dropped{Malformed: 1}},
		{"replayed", "B", func() []byte { return sent[len(sent)-30] }, dropped{Stale: 1}},
		{"unknown address", "X", func() []byte { return sent[len(sent)-1] }, dropped{Foreign: 1}},
		{"another's address", "C", func() []byte { return forge(func(p *wire.Packet) { p.Status.Seats = 0b100 }) }, dropped{Foreign: 1}},
		{"another's input", "B", func() []byte { return forge(func(p *wire.Packet) { p.Status.Seats = 0b110 }) }, dropped{Foreign: 1}},
		{"wrong token", "B", func() []byte { return forge(func(p *wire.Packet) { p.Token++ }) }, dropped{Foreign: 1}},
		{"no such input", "B", func() []byte { return forge(func(p *wire.Packet) { p.Rows[19].Input(1)[0] = badInput }) }, dropped{Malformed: 1}},
		{"a feed for a player", "B", func() []byte { return forge(func(p *wire.Packet) { p.Kind = wire.KindFeed }) }, dropped{Stale: 1}},
		{"a view with no vote", "B", func() []byte {
			return forge(func(p *wire.Packet) {
				p.Status.Epoch, p.Status.View = 2, wire.View{Epoch: 2}
				p.Status.View.Seats[2] = wire.Seat{Owner: 1, From: 1, Until: wire.Forever}
			})
		}, dropped{Malformed: 1}},
	} {
		p.run(5)
		before := a.Stats().Dropped
		a.port.handed = []handed{{c.from, c.packet()}}
		if err := a.Update(p.net.Now(), false); err != nil {
			t.Fatal(err)
		}
		after := a.Stats().Dropped
		got := dropped{
			Malformed: after.Malformed - before.Malformed, Oversized: after.Oversized - before.Oversized,
			Stale: after.Stale - before.Stale, Foreign: after.Foreign - before.Foreign,
		}
		if got != c.want {
			t.Errorf("%s: counted %+v, want %+v", c.name, got, c.want)
		}
	}
	p.matchOffline(400, mash)
}

func TestABadSnapshotIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*wire.Chunk){
		"the limit is":   func(c *wire.Chunk) { c.Total, c.Data = netcode.MaxSnapshot+1, make([]byte, wire.ChunkSize) },
		"short snapshot": func(c *wire.Chunk) { c.Total, c.Data = 1, []byte{0} },
		"out of range":   func(c *wire.Chunk) { c.Data = snapshotOf(-1, 0, 0) },
	} {
		p := newParty(t, 5, 2, lan())
		for _, peer := range p.fill() {
			p.rewrite(peer, func(_ string, packet *wire.Packet) bool {
				spoil(&packet.Chunk)
				return true
			})
		}
		p.run(400)
		late := p.add("late")
		p.run(60)
		if late.err == nil || !strings.Contains(late.err.Error(), want) {
			t.Errorf("ended with %v, want %q", late.err, want)
		}
	}
}

// One machine's packets are damaged, with its tokens left good, while a game starts, loses it and takes it back.
// The toy panics if the others ever break their promises, and no player's input may change but the liar's.
func FuzzLyingPeer(f *testing.F) {
	f.Add(uint8(0), uint8(1), []byte{})
	for i := range uint8(rounds(40)) {
		f.Add(i, 1+i%5, []byte{i, 1 << (i % 8), 3 * i, i})
	}
	f.Fuzz(func(t *testing.T, start, period uint8, damage []byte) {
		p := newParty(t, 6, 3, lan())
		p.config.DropAfter = 600 * ms
		peers := p.fill()
		liar, count := peers[int(period)%2*2], 0
		liar.port.onSend = func(_ string, packet []byte) []byte {
			const header = 12 // through the token
			if count++; count < 4*int(start) || count%(1+int(period)/2) != 0 {
				return packet
			}
			packet = slices.Clone(packet)
			for i := 0; i+1 < len(damage); i += 2 {
				packet[header+int(damage[i])%(len(packet)-header)] ^= damage[i+1]
			}
			return packet
		}
		p.run(100)
		p.isolate(liar)
		p.run(50)
		p.heal()
		p.add("watcher")
		p.run(200)
		honest := peers[1]
		if honest.game.loads > 0 {
			return // it chose to take another machine's word for the past
		}
		for tick := range honest.Confirmed() {
			row := honest.Record(tick + 1)
			for player := range row.Present.All {
				if player != int(liar.name[0]-'A') && row.Input(player)[0] != mash(player, tick+1) && honest.State() == netcode.Playing {
					t.Fatalf("player %d has a false input on tick %d", player, tick+1)
				}
			}
		}
	})
}
