package netplay

import (
	"github.com/ballast/ballast/internal/network/wire"
	"github.com/ballast/ballast/internal/storage/plain"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// game is the netcode.Game of a Ballast world.
type game[Input any] struct {
	physics *plugin.Physics
	history *rollback.History
	codec   *plain.Codec[Input]
	read    func(player int, tick uint64) Input

	tick uint64   // where the session left the physics
	sums []uint64 // of the saved ticks: a ring, by tick

	// Of the tick that is running, or else the last.
	inputs  [MaxPlayers]Input
	present wire.Mask
}

func (g *game[Input]) ReadInput(dst []byte, player int, tick wire.Tick) {
	input := g.read(player, uint64(tick))
	g.codec.Append(dst[:0], &input)
}

func (g *game[Input]) CheckInput(input []byte) error { return g.codec.Check(input) }

func (g *game[Input]) Step(row *wire.Row) {
	g.present = row.Present
	for player := range row.Present.All {
		g.inputs[player] = g.decode(row, player)
	}
	g.physics.Step()
	g.tick = g.physics.Tick()
}

func (g *game[Input]) Save() { g.save() }

func (g *game[Input]) Restore(tick wire.Tick) error {
	err := g.history.Restore(uint64(tick))
	g.tick = g.physics.Tick()
	return err
}

func (g *game[Input]) Confirm(tick wire.Tick) uint64 {
	g.history.Confirm(uint64(tick))
	return *g.sum(uint64(tick))
}

func (g *game[Input]) Snapshot(tick wire.Tick) ([]byte, error) {
	return g.history.SnapshotAt(uint64(tick))
}

func (g *game[Input]) Load(snapshot []byte) (wire.Tick, uint64, error) {
	if err := g.history.LoadExact(snapshot); err != nil {
		return 0, 0, err
	}
	g.present = 0
	tick, checksum := g.save()
	return tick, checksum, nil
}

// save takes the checksum now, since a tick whose prediction proves right is never visited again.
func (g *game[Input]) save() (tick wire.Tick, checksum uint64) {
	g.history.Save()
	g.tick, checksum = g.physics.Tick(), g.physics.Checksum()
	*g.sum(g.tick) = checksum
	return wire.Tick(g.tick), checksum
}

func (g *game[Input]) sum(tick uint64) *uint64 { return &g.sums[tick%uint64(len(g.sums))] }

func (g *game[Input]) decode(row *wire.Row, player int) (input Input) {
	_ = g.codec.Decode(row.Input(player), &input) // it passed CheckInput
	return input
}
