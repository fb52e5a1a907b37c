package netcode_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/network/wire"
)

// A toy is a game whose whole state is a hash of every input so far. It panics when the protocol breaks a promise.
type toy struct {
	tick, confirmed wire.Tick
	states          map[wire.Tick]uint64 // the last depth+1 only
	unsaved         map[wire.Tick]bool   // since their last step
	saves           int
	depth           wire.Tick
	script          func(player int, tick wire.Tick) byte
	bulk            int       // extra bytes in a snapshot
	glitch          wire.Tick // a tick to get wrong
	loads           int
}

const badInput = 0xff

// mash changes each player's input every few ticks.
func mash(player int, tick wire.Tick) byte {
	return byte(hash.Seed.Uint(uint64(player)).Uint(uint64(tick)/uint64(3+player))) % badInput
}

func next(state uint64, row *wire.Row) uint64 {
	h := hash.Sum(state).Uint(uint64(row.Present))
	for player := range row.Present.All {
		h = h.Uint(uint64(row.Input(player)[0]))
	}
	return uint64(h)
}

func (g *toy) ReadInput(dst []byte, player int, tick wire.Tick) {
	for i := range dst {
		dst[i] = g.script(player, tick)
	}
}

func (g *toy) CheckInput(input []byte) error {
	if input[0] == badInput {
		return errors.New("bad input")
	}
	return nil
}

func (g *toy) Step(row *wire.Row) {
	g.tick++
	g.states[g.tick] = next(g.states[g.tick-1], row)
	if g.tick == g.glitch {
		g.states[g.tick]++
	}
	delete(g.states, g.tick-g.depth-1)
	g.unsaved[g.tick] = true
}

func (g *toy) Save() {
	delete(g.unsaved, g.tick)
	g.saves++
}

func (g *toy) Restore(tick wire.Tick) error {
	if _, kept := g.states[tick]; !kept || g.unsaved[tick] || tick < g.confirmed || tick > g.tick {
		panic(fmt.Sprintf("restoring %d, with %d confirmed at %d", tick, g.confirmed, g.tick))
	}
	g.tick = tick
	return nil
}

func (g *toy) Confirm(tick wire.Tick) uint64 {
	if _, kept := g.states[tick]; !kept || g.unsaved[tick] || tick != g.confirmed+1 || tick > g.tick {
		panic(fmt.Sprintf("confirming %d after %d at %d", tick, g.confirmed, g.tick))
	}
	g.confirmed = tick
	return g.states[tick]
}

func (g *toy) Snapshot(tick wire.Tick) ([]byte, error) {
	state, kept := g.states[tick]
	if !kept {
		return nil, errors.New("forgotten")
	}
	return snapshotOf(tick, state, g.bulk), nil
}

func snapshotOf(tick wire.Tick, state uint64, bulk int) []byte {
	snapshot := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(tick)), state)
	for i := range bulk {
		snapshot = append(snapshot, byte(i%251)^byte(state))
	}
	return snapshot
}

func (g *toy) Load(snapshot []byte) (wire.Tick, uint64, error) {
	if len(snapshot) < 16 {
		return 0, 0, errors.New("short snapshot")
	}
	tick, state := wire.Tick(binary.LittleEndian.Uint64(snapshot)), binary.LittleEndian.Uint64(snapshot[8:])
	if !bytes.Equal(snapshot, snapshotOf(tick, state, len(snapshot)-16)) {
		return 0, 0, errors.New("damaged snapshot")
	}
	g.tick, g.confirmed, g.states = tick, tick, map[wire.Tick]uint64{tick: state}
	clear(g.unsaved)
	g.loads++
	return tick, state, nil
}
