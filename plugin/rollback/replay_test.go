package rollback_test

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/plugin/rollback"
)

type pad struct {
	Move int8
	Jump bool
}

// steering returns the function that applies an input to the crate with the id 17.
func (g *game) steering(speed float64) func(pad) {
	return func(input pad) {
		if entity, ok := g.Entity(17); ok && g.world.Entry(entity).HasComponent(components.Vel) {
			vel := components.Vel.Get(g.world.Entry(entity))
			if vel.X = float64(speed * float64(input.Move)); input.Jump {
				vel.Y = -200
			}
		}
	}
}

// recorded returns a replay of 150 ticks with some rewinding, and the state that it ends in.
func recorded(t testing.TB) (replay, end []byte) {
	g := newGame(falling(), 0)
	g.pyramid()
	g.crate(-40, 152)
	g.run(10)
	recorder := rollback.NewRecorder[pad](g.History)
	for frame := 0; g.Tick() < 160; frame++ {
		if frame%25 == 24 {
			must(t, g.Rewind(g.Tick()-7))
		}
		input := pad{Move: int8(1 - frame/10%3), Jump: frame%40 == 0}
		g.steering(120)(input)
		g.run(1)
		must(t, recorder.Record(input))
	}
	return recorder.Bytes(), g.Snapshot()
}

func TestAReplayEndsWhereTheRecordingDid(t *testing.T) {
	replay, end := recorded(t)
	g := newGame(falling(), 0)
	player, err := rollback.NewPlayer(g.History, replay, g.steering(120))
	must(t, err)
	clear(replay)
	for range 65 {
		must(t, player.Step())
	}
	must(t, g.Restore(g.Tick()-8))
	for err == nil {
		err = player.Step()
	}
	if !errors.Is(err, io.EOF) || player.Len() != 150 {
		t.Fatalf("a replay of %d ticks ended with %v", player.Len(), err)
	}
	wantSame(t, "at the end", g.Snapshot(), end)
}

func TestAReplayReportsAGameThatHasChanged(t *testing.T) {
	replay, _ := recorded(t)
	g := newGame(falling(), 0)
	player, err := rollback.NewPlayer(g.History, replay, g.steering(121))
	for err == nil {
		err = player.Step()
	}
	if wantError(t, err, "by tick 70"); !errors.Is(err, rollback.ErrDiverged) {
		t.Errorf("got %v", err)
	}
	must(t, player.Step())
}

func TestAReplayOfVersion1StillPlays(t *testing.T) {
	g := newGame(falling(), 0)
	var inputs []pad
	player, err := rollback.NewPlayer(g.History, fixture(t, "version1.replay"), func(input pad) {
		inputs = append(inputs, input)
		g.steering(120)(input)
	})
	for err == nil {
		err = player.Step()
	}
	if !errors.Is(err, io.EOF) || len(inputs) != 150 || inputs[0] != (pad{1, true}) || inputs[10] != (pad{}) {
		t.Errorf("it ended with %v, after the inputs %v", err, inputs)
	}
}

func TestABadReplayIsRefusedAndChangesNothing(t *testing.T) {
	replay, end := recorded(t)
	g := newGame(falling(), 0)
	before := g.Snapshot()
	_, err := rollback.NewPlayer(g.History, replay, func(struct{ Move int16 }) {})
	wantError(t, err, `"Move" (int8) where this program has "Move" (int16)`)
	badJump := append([]byte(nil), replay...)
	badJump[len(badJump)-4-3*8-1] = 2 // before the CRC and three checksums
	for want, data := range map[string][]byte{
		"cut short":         replay[:len(replay)-1],
		"BALLASTR":          end,
		"bytes are missing": resealed(replay[:len(replay)-1]),
		"field Jump":        resealed(badJump),
	} {
		_, err := rollback.NewPlayer(g.History, data, g.steering(120))
		wantError(t, err, want)
	}
	wantSame(t, "after the errors", g.Snapshot(), before)
}

func TestARecorderRefusesATickThatDoesNotFollow(t *testing.T) {
	g := newGame(falling(), 0)
	recorder := rollback.NewRecorder[pad](g.History)
	wantError(t, recorder.Record(pad{}), "cannot record tick 0")
	g.run(2)
	wantError(t, recorder.Record(pad{}), "cannot record tick 2")
	must(t, g.Load(g.Snapshot()))
	wantError(t, recorder.Record(pad{}), "a snapshot was loaded")
	player, err := rollback.NewPlayer(g.History, recorder.Bytes(), func(pad) {})
	if must(t, err); !errors.Is(player.Step(), io.EOF) {
		t.Error("an empty replay has a tick")
	}
}

func TestARecordingThatEndsInARewindLeavesOutTheUndoneTicks(t *testing.T) {
	g := newGame(falling(), 20)
	g.crate(0, 0)
	recorder := rollback.NewRecorder[pad](g.History)
	var want []byte
	for tick := range 65 {
		g.run(1)
		if must(t, recorder.Record(pad{Move: int8(tick / 4)})); g.Tick() == 55 {
			want = recorder.Bytes()
		}
	}
	whole := recorder.Bytes()
	must(t, g.Restore(55))
	if !bytes.Equal(recorder.Bytes(), want) {
		t.Error("the replay is not that of the first 55 ticks")
	}
	if g.run(10); !bytes.Equal(recorder.Bytes(), whole) {
		t.Error("asking for the replay changed the recording")
	}
}

func TestARecorderStopsOnceItsStartHasBeenRewritten(t *testing.T) {
	for _, rewritten := range []bool{false, true} {
		g := newGame(falling(), 0)
		crate := g.crate(0, 0)
		g.run(3)
		recorder := rollback.NewRecorder[pad](g.History)
		g.run(1)
		must(t, recorder.Record(pad{}))
		want := recorder.Bytes()
		if must(t, g.Restore(2)); rewritten {
			components.Vel.Get(crate).X = 60
		}
		g.run(1)
		wantError(t, recorder.Record(pad{}), "cannot record tick 3")
		g.run(1)
		if err := recorder.Record(pad{}); (err != nil) != rewritten || !bytes.Equal(recorder.Bytes(), want) {
			t.Errorf("rewritten %v: the error is %v, or the replay has changed", rewritten, err)
		}
	}
}

func FuzzReplay(f *testing.F) {
	replay, _ := recorded(f)
	f.Add(replay)
	f.Add(rollback.NewRecorder[pad](newGame(falling(), 0).History).Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		g := newGame(falling(), 0)
		player, err := rollback.NewPlayer(g.History, resealed(data), g.steering(120))
		if err != nil {
			return
		}
		for range min(player.Len(), 200) {
			if err := player.Step(); err != nil && !errors.Is(err, rollback.ErrDiverged) {
				t.Fatalf("an accepted replay fails: %v", err)
			}
		}
	})
}
