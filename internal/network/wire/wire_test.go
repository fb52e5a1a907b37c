package wire_test

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/ballast/ballast/internal/network/wire"
)

const players, inputSize = 3, 2

// samples returns a packet of each kind, with every field of its body set.
func samples() []wire.Packet {
	view := wire.View{Epoch: 4, Base: 90}
	view.Seats[0] = wire.Seat{Owner: 7, From: 1, Until: wire.Forever}
	view.Seats[2] = wire.Seat{Owner: 9, From: 151, Until: 300}
	hello := wire.Hello{Machine: 7, Token: 8, Answer: true, Settings: wire.Settings{
		Players: 3, Window: 8, InputSize: 2, InputLayout: 1, Game: 2, Physics: 3, StartTick: 4, StartSum: 5,
	}}
	inputs, feed := wire.NewRows(3, players, inputSize), wire.NewRows(2, players, inputSize)
	inputs[0].Input(0)[1], inputs[1].Input(0)[1], inputs[1].Input(2)[0] = 5, 5, 6
	feed[0].Present, feed[0].Sum, feed[1].Input(1)[0] = 0b101, 77, 3
	packets := []wire.Packet{
		{Kind: wire.KindHello, Hello: hello},
		{Kind: wire.KindRefusal, Hello: hello},
		{Kind: wire.KindLobby, Lobby: wire.Lobby{
			View: view, Confirmed: 5, Lapsed: true, Fresh: true, Wants: 2, AnySeat: true, Quorum: 3, Follows: 9, Reach: []wire.Machine{1, 2},
		}},
		{Kind: wire.KindStatus, First: 12, Rows: inputs, Status: wire.Status{
			Epoch: 4, View: view, Seats: 0b101, Tick: 1 << 40, Lead: -300, Held: [8]wire.Tick{1, 2, 3},
			Proposal: wire.Proposal{Leavers: 4, Joiner: 5, Seats: 2, Horizon: 6}, Compared: 7, FirstSum: 8, Sums: []uint32{9, 10},
		}},
		{Kind: wire.KindFollow, First: 12, Before: 99},
		{Kind: wire.KindFeed, First: 12, Rows: feed},
		{Kind: wire.KindWant, Want: wire.Want{Transfer: 1, Latest: true, Tick: 2, Chunks: []int{0, 700}}},
		{Kind: wire.KindChunk, Chunk: wire.Chunk{Transfer: 1, Total: wire.ChunkSize + 2, Index: 1, Data: []byte{1, 2}}},
		{Kind: wire.KindBye},
	}
	for i := range packets {
		p := &packets[i]
		p.Version, p.Token, p.Sent, p.Echo = wire.Version, 1<<63, time.Hour, time.Microsecond
	}
	return packets
}

func encode(p *wire.Packet) []byte {
	data, _ := wire.NewCodec(players, inputSize).Encode(p)
	return data
}

func TestEveryKindSurvivesTheTrip(t *testing.T) {
	for _, want := range samples() {
		got, err := wire.NewCodec(players, inputSize).Decode(encode(&want))
		if err != nil || !reflect.DeepEqual(*got, want) {
			t.Errorf("got %+v, %v\nwant %+v", got, err, want)
		}
	}
}

func TestCutPacketsAreRefused(t *testing.T) {
	codec := wire.NewCodec(players, inputSize)
	for _, p := range samples() {
		p.Rows = nil // a packet may end after any row
		data := encode(&p)
		for size := range data {
			if _, err := codec.Decode(data[:size]); !errors.Is(err, wire.ErrMalformed) && !errors.Is(err, wire.ErrForeign) {
				t.Errorf("kind %d cut to %d bytes: %v", p.Kind, size, err)
			}
		}
	}
}

func TestTheFullestPacketsFit(t *testing.T) {
	const late = wire.Forever - 1
	view := wire.View{Epoch: 1 << 62, Base: late}
	status := wire.Status{
		Epoch: view.Epoch, Seats: 0xff, Tick: late, Compared: late, FirstSum: late, Sums: make([]uint32, wire.MaxSums),
		Proposal: wire.Proposal{Joiner: 1, Seats: 1, Horizon: late},
	}
	rows := wire.NewRows(2, wire.MaxPlayers, wire.MaxInput)
	for player := range wire.MaxPlayers {
		view.Seats[player] = wire.Seat{Owner: 1, From: late, Until: wire.Forever}
		status.Held[player], rows[0].Input(player)[0] = late, 1
	}
	status.View = view
	codec := wire.NewCodec(wire.MaxPlayers, wire.MaxInput)
	for _, p := range []wire.Packet{
		{Kind: wire.KindStatus, Status: status, First: late, Rows: rows},
		{Kind: wire.KindChunk, Chunk: wire.Chunk{Transfer: 1 << 62, Total: 1 << 30, Index: 1 << 19, Data: make([]byte, wire.ChunkSize)}},
	} {
		p.Sent, p.Echo = 1<<59, 1<<59
		data, fitted := codec.Encode(&p)
		if _, err := codec.Decode(data); err != nil || fitted != len(p.Rows)/2 {
			t.Errorf("kind %d: %d bytes, %d rows, %v", p.Kind, len(data), fitted, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, p := range samples() {
		f.Add(encode(&p))
	}
	codec := wire.NewCodec(players, inputSize)
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := codec.Decode(data)
		if err != nil {
			return
		}
		first, rows := codec.Encode(p)
		if rows != len(p.Rows) {
			t.Fatalf("%d of %d rows fitted", rows, len(p.Rows))
		}
		first = slices.Clone(first)
		if p, err = codec.Decode(first); err != nil {
			t.Fatal(err)
		}
		if second, _ := codec.Encode(p); !bytes.Equal(first, second) {
			t.Fatalf("%x became %x", first, second)
		}
	})
}
