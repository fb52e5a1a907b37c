package rollback_test

import (
	"errors"
	"fmt"
	"io"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/rollback"
)

// slowGame is at a quarter of full speed, and has a spinning crate frozen in flight.
func slowGame(t *testing.T) *game {
	g := newGame(falling(), 8)
	crate := g.crate(0, 0, components.Angle, components.Spin, components.Frozen)
	components.Vel.SetValue(crate, geom.V(30, -40))
	components.Spin.SetValue(crate, 2)
	components.Frozen.SetValue(crate, true)
	g.crate(100, 0)
	must(t, g.SetTimeScale(0.25))
	g.run(3)
	return g
}

// The fixture is a snapshot of a slowGame.
func TestASnapshotInSlowMotionStillLoads(t *testing.T) {
	g := newGame(falling(), 8)
	must(t, g.Load(fixture(t, "time.snapshot")))
	crate := g.entry(t, 1)
	g.run(5)
	components.Frozen.SetValue(crate, false)
	g.run(1)
	if vel, spin := components.Vel.GetValue(crate), components.Spin.GetValue(crate); g.TimeScale() != 0.25 || vel != geom.V(30, -40+900.0/240) || spin != 2 {
		t.Errorf("the time scale is %v, and the crate thawed with %v and a spin of %v", g.TimeScale(), vel, spin)
	}
	must(t, g.Load(newGame(falling(), 8).Snapshot()))
	if g.TimeScale() != 1 {
		t.Errorf("a snapshot with no time scale left it at %v", g.TimeScale())
	}
}

func TestTheTimeScaleIsInTheChecksumAndTheDiff(t *testing.T) {
	g := slowGame(t)
	before, sum := g.Snapshot(), g.Checksum()
	must(t, g.SetTimeScale(0.5))
	if got, err := rollback.Diff(before, g.Snapshot()); err != nil || fmt.Sprint(got) != "[entity 0: @Clock.Scale: 0.25 != 0.5]" || g.Checksum() == sum {
		t.Errorf("got %v (%v), and the checksum went from %x to %x", got, err, sum, g.Checksum())
	}
}

func TestATickAtFullSpeedLeavesNoTraceOfTheTimeScale(t *testing.T) {
	slowed, plain := newGame(falling(), 8), newGame(falling(), 8)
	for _, scale := range []float64{0.3, 0, 0.0001, 1} {
		must(t, slowed.SetTimeScale(scale))
		slowed.run(1)
		plain.run(1)
	}
	if wantSame(t, "at full speed again", slowed.Snapshot(), plain.Snapshot()); slowed.Checksum() != plain.Checksum() {
		t.Error("the checksums differ")
	}
}

func TestASnapshotWithAnImpossibleTimeScaleIsRefused(t *testing.T) {
	g := slowGame(t)
	s := decoded(t, g.Snapshot())
	s.Value(s.Find("@Clock").Entries[0].Value)[7] |= 0x80 // the sign of the scale
	wantError(t, g.Load(s.Encode()), "time scale is impossible")
}

func TestAReplayFollowsTheTimeScale(t *testing.T) {
	pace := func(g *game) func(pad) {
		return func(input pad) { must(t, g.SetTimeScale(float64(input.Move)/4)) }
	}
	g, other := slowGame(t), newGame(falling(), 8)
	recorder := rollback.NewRecorder[pad](g.History)
	for frame := range 70 {
		input := pad{Move: int8(frame % 5)}
		pace(g)(input)
		g.run(1)
		must(t, recorder.Record(input))
	}
	player, err := rollback.NewPlayer(other.History, recorder.Bytes(), pace(other))
	for err == nil {
		err = player.Step()
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	wantSame(t, "at the end", other.Snapshot(), g.Snapshot())
}
