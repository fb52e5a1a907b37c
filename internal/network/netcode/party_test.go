package netcode_test

import (
	"slices"
	"testing"
	"time"

	"github.com/ballast/ballast/internal/network/netcode"
	"github.com/ballast/ballast/internal/network/wire"
	"github.com/ballast/ballast/plugin/netplay/memnet"
)

const (
	frame = time.Second / 60
	ms    = time.Millisecond
)

func lan() memnet.Conditions { return memnet.Conditions{Latency: 20 * ms} }

func rough() memnet.Conditions {
	return memnet.Conditions{Latency: 60 * ms, Jitter: 30 * ms, Loss: 0.1, Duplication: 0.05, Reordering: 0.05}
}

// rounds shrinks a number of repeats under -short.
func rounds(n uint64) uint64 {
	if testing.Short() {
		return 1 + n/20
	}
	return n
}

// A party is some machines on one network.
type party struct {
	t          testing.TB
	net        *memnet.Network
	conditions memnet.Conditions
	config     netcode.Config
	peers      []*peer
	frames     int
}

type peer struct {
	*netcode.Machine
	name   string
	game   *toy
	port   *tap
	frozen bool
	every  int // frames from one update to the next, if it is throttled
	paused bool
	events []netcode.Event
	err    error
}

// A tap lets a test see and change what a peer sends, and hand it packets.
type tap struct {
	netcode.Transport
	onSend func(to string, packet []byte) []byte
	handed []handed
}

type handed struct {
	from   string
	packet []byte
}

func (t *tap) Send(to string, packet []byte) {
	if t.onSend != nil {
		packet = t.onSend(to, packet)
	}
	if packet != nil {
		t.Transport.Send(to, packet)
	}
}

func (t *tap) Receive(buffer []byte) (int, string, bool) {
	if len(t.handed) == 0 {
		return t.Transport.Receive(buffer)
	}
	h := t.handed[0]
	t.handed = t.handed[1:]
	return copy(buffer, h.packet), h.from, true
}

func newParty(t testing.TB, seed uint64, players int, conditions memnet.Conditions) *party {
	return &party{t: t, net: memnet.New(seed, conditions), conditions: conditions, config: netcode.Config{
		Settings: wire.Settings{Players: players, Window: 8, InputSize: 1},
		Quorum:   players, WarnAfter: 500 * ms, DropAfter: 2 * time.Second,
	}}
}

// add starts a machine, in place of any of the same name. With no players it watches.
func (p *party) add(name string, players ...int) *peer {
	config := p.config
	for _, player := range players {
		config.Seats |= wire.Only(player)
	}
	depth := netcode.Depth(config.Settings.Window, config.Delay)
	added := &peer{name: name, port: &tap{Transport: p.net.Join(name)}}
	added.game = &toy{states: map[wire.Tick]uint64{0: 0}, unsaved: map[wire.Tick]bool{}, depth: wire.Tick(depth), script: mash}
	added.Machine = netcode.New(config, added.game, added.port)
	added.Start(config.Settings.StartTick, config.Settings.StartSum)
	p.peers = append(slices.DeleteFunc(p.peers, func(old *peer) bool { return old.name == name }), added)
	return added
}

// fill gives each player a machine.
func (p *party) fill() []*peer {
	for player := range p.config.Settings.Players {
		p.add(string(rune('A'+player)), player)
	}
	return slices.Clone(p.peers)
}

func (p *party) run(frames int) {
	for range frames {
		p.net.Advance(frame)
		p.frames++
		for _, peer := range p.peers {
			if !peer.frozen && p.frames%max(peer.every, 1) == 0 {
				peer.err = peer.Update(p.net.Now(), !peer.paused)
				peer.events = append(peer.events, peer.Events()...)
			}
		}
	}
}

func (p *party) until(what string, frames int, done func() bool) {
	p.t.Helper()
	for ; !done(); frames-- {
		if frames == 0 {
			for _, peer := range p.peers {
				p.t.Logf("%s: state %d, tick %d, confirmed %d, present %b, error %v",
					peer.name, peer.State(), peer.game.tick, peer.Confirmed(), peer.present(), peer.err)
			}
			p.t.Fatalf("never happened: %s", what)
		}
		p.run(1)
	}
}

func (p *party) confirm(tick wire.Tick, peers ...*peer) {
	p.t.Helper()
	p.until("confirming the tick", 4*int(tick)+2000, func() bool {
		return !slices.ContainsFunc(peers, func(peer *peer) bool { return peer.Confirmed() < tick })
	})
}

// together waits until the peers have exactly the given players, plays on, and checks that they agree.
func (p *party) together(players wire.Mask, peers ...*peer) {
	p.t.Helper()
	p.until("playing together", 3600, func() bool {
		return !slices.ContainsFunc(peers, func(peer *peer) bool {
			return peer.present() != players || peer.State() == netcode.Connecting
		})
	})
	var tick wire.Tick
	for _, peer := range peers {
		tick = max(tick, peer.Confirmed()+100)
	}
	p.confirm(tick, peers...)
	for _, peer := range peers {
		tick = max(tick, peer.Confirmed()) // a snapshot may have skipped it
	}
	p.confirm(tick, peers...)
	for _, peer := range peers {
		got, want := peer.Record(tick), peers[0].Record(tick)
		if peer.err != nil || got.Sum != want.Sum || got.Present != players {
			p.t.Fatalf("%s has %x with players %b and error %v; want %x with %b", peer.name, got.Sum, got.Present, peer.err, want.Sum, players)
		}
	}
}

func (p *party) cut(from, to *peer) {
	p.net.SetConditions(from.name, to.name, memnet.Conditions{Loss: 1})
}

func (p *party) isolate(lonely *peer) {
	for _, other := range p.peers {
		p.cut(lonely, other)
		p.cut(other, lonely)
	}
}

func (p *party) heal() {
	for _, a := range p.peers {
		for _, b := range p.peers {
			p.net.SetConditions(a.name, b.name, p.conditions)
		}
	}
}

// rewrite has a peer's packets pass through edit, which may return false to lose one.
func (p *party) rewrite(from *peer, edit func(to string, packet *wire.Packet) bool) {
	codec := wire.NewCodec(p.config.Settings.Players, p.config.Settings.InputSize)
	from.port.onSend = func(to string, data []byte) []byte {
		packet, err := codec.Decode(data)
		if err != nil {
			p.t.Fatalf("%s sent a bad packet: %v", from.name, err)
		}
		if !edit(to, packet) {
			return nil
		}
		data, _ = codec.Encode(packet)
		return data
	}
}

func (p *peer) present() wire.Mask { return p.Record(p.Confirmed()).Present }

// saw returns the ticks of the peer's events of one kind about one player.
func (p *peer) saw(kind netcode.EventKind, player int) (ticks []wire.Tick) {
	for _, e := range p.events {
		if e.Kind == kind && e.Player == player {
			ticks = append(ticks, e.Tick)
		}
	}
	return ticks
}

// offline plays the script with no network.
func offline(players int, ticks wire.Tick, script func(int, wire.Tick) byte) (state uint64) {
	row := &wire.NewRows(1, players, 1)[0]
	row.Present = wire.Only(players) - 1
	for tick := range ticks {
		for player := range players {
			row.Input(player)[0] = script(player, tick+1)
		}
		state = next(state, row)
	}
	return state
}

func (p *party) matchOffline(tick wire.Tick, script func(int, wire.Tick) byte) {
	p.t.Helper()
	p.confirm(tick, p.peers...)
	want := offline(p.config.Settings.Players, tick, script)
	for _, peer := range p.peers {
		if got := peer.Record(tick).Sum; got != want || peer.err != nil {
			p.t.Fatalf("%s has %x and error %v; offline has %x", peer.name, got, peer.err, want)
		}
	}
}
