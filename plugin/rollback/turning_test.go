package rollback_test

import (
	"errors"
	"io"
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/rollback"
)

// The ids in a turningGame.
const (
	wheelID components.ID = iota + 2
	paddleID
	cupID
)

// turningGame has bodies of every shape and with every option that turn in a valley, and an impulse that has yet to act.
func turningGame() *game {
	g, v := newGame(falling(), 8), geom.V
	components.SpawnStatic(g.world, v(0, 160), components.Polyline(v(-150, -400), v(-150, -30), v(-60, 0), v(60, 0), v(150, -30), v(150, -400)))

	wheel := components.SpawnDynamic(g.world, v(-100, 120), components.Circle(8), components.Angle, components.Spin,
		components.Torque, components.AngularDrag, components.Inertia, components.CenterOfMass, components.RollingResistance)
	components.Torque.SetValue(wheel, 100)
	components.AngularDrag.SetValue(wheel, 0.5)
	components.Inertia.SetValue(wheel, 40)
	components.CenterOfMass.SetValue(wheel, v(1, 2))
	components.RollingResistance.SetValue(wheel, 0.05)

	paddle := components.SpawnKinematic(g.world, v(0, -50), geom.Vec2{}, components.Capsule(40, 4).Turned(0.25), components.Angle, components.Spin)
	components.Spin.SetValue(paddle, 3)
	cup := components.Polygon(v(0, 0), v(4, 0), v(4, 12), v(20, 12), v(20, 0), v(24, 0), v(24, 16), v(0, 16))
	components.SpawnDynamic(g.world, v(100, 110), cup, components.Angle, components.Spin)

	// Enough for an island that is solved in substeps.
	for i := range 60 {
		g.crate(float64(i%6*16+i/6%2*8-48), float64(152-i/6*16), components.Angle, components.Spin)
	}
	g.run(20)
	g.ImpulseAt(wheel.Entity(), v(30, 0), components.Pos.GetValue(wheel).Add(v(0, -8)))
	return g
}

// driving returns the function that applies an input to the wheel.
func (g *game) driving(t *testing.T) func(pad) {
	return func(input pad) { components.Torque.SetValue(g.entry(t, wheelID), 2000*float64(input.Move)) }
}

func turningReplay(t *testing.T) (replay, end []byte) {
	g := turningGame()
	recorder := rollback.NewRecorder[pad](g.History)
	for frame := range 90 {
		input := pad{Move: int8(1 - frame/30)}
		g.driving(t)(input)
		g.run(1)
		must(t, recorder.Record(input))
	}
	return recorder.Bytes(), g.Snapshot()
}

func TestAReplayOfTurningBodiesEndsWhereTheRecordingDid(t *testing.T) {
	replay, end := turningReplay(t)
	g := newGame(falling(), 8)
	player, err := rollback.NewPlayer(g.History, replay, g.driving(t))
	for err == nil {
		err = player.Step()
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	wantSame(t, "at the end", g.Snapshot(), end)
}

// wantTurningGame checks what a turningGame must be like on any tick, whatever the solver's last bits.
func wantTurningGame(t *testing.T, g *game) {
	t.Helper()
	if got, want := components.Angle.GetValue(g.entry(t, paddleID)), 3*float64(g.Tick())/60; math.Abs(got-want) > 1e-9 {
		t.Errorf("the paddle's angle is %v, want %v", got, want)
	}
	wheel, _ := g.Body(g.entry(t, wheelID).Entity())
	cup, _ := g.Body(g.entry(t, cupID).Entity())
	if wheel.Inertia != 40 || math.Abs(wheel.CenterOfMass.Sub(wheel.Pos).Len()-math.Sqrt(5)) > 1e-6 || cup.Mass != 0.75 {
		t.Errorf("the wheel is %+v, and the cup %+v", wheel, cup)
	}
	for id := wheelID; id <= cupID+60; id++ {
		if pos := components.Pos.GetValue(g.entry(t, id)); !geom.R(-150, -240, 150, 160.01).Contains(pos) {
			t.Errorf("id %d has left the valley, and is at %v", id, pos)
		}
	}
	if faults := g.Faults(); len(faults) > 0 {
		t.Error(faults)
	}
}

// The fixture is a snapshot of a turningGame.
func TestASnapshotOfTurningBodiesStillLoads(t *testing.T) {
	g := newGame(falling(), 8)
	must(t, g.Load(fixture(t, "turning.snapshot")))
	wantTurningGame(t, g)
	g.run(120)
	wantTurningGame(t, g)
}

// The fixture is a turningReplay. Its checksums are of the solver that recorded it, so it may diverge.
func TestAReplayOfTurningBodiesStillPlays(t *testing.T) {
	g := newGame(falling(), 8)
	player, err := rollback.NewPlayer(g.History, fixture(t, "turning.replay"), g.driving(t))
	must(t, err)
	for err == nil || errors.Is(err, rollback.ErrDiverged) {
		err = player.Step()
	}
	if torque := components.Torque.GetValue(g.entry(t, wheelID)); !errors.Is(err, io.EOF) || g.Tick() != 110 || torque != -2000 {
		t.Errorf("it ended on tick %d with %v, and a torque of %v", g.Tick(), err, torque)
	}
	wantTurningGame(t, g)
}
