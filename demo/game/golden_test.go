package game_test

import (
	"testing"

	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/internal/test/golden"
)

var update = golden.UpdateFlag()

func TestGoldenAutopilot(t *testing.T) {
	golden.Check(t, "testdata/golden.txt", *update, []golden.Case{{Name: "autopilot", Build: func(t *testing.T) golden.Run {
		w := newGame(t, 1)
		pilot := game.NewAutopilot(w)
		w.Controls = func(int) game.Input { return pilot.Next() }
		t.Cleanup(func() {
			if stage := w.Stage(); stage != game.Welded {
				t.Errorf("the run ends at stage %d, before the weld", stage)
			}
		})
		return golden.Run{Physics: w.Physics, Ticks: 60 * game.TickRate}
	}}})
}
