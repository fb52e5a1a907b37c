package match_test

import (
	"flag"
	"testing"

	"github.com/ballast/ballast/demo/match"
)

var remake = flag.Bool("remake", false, "write again the fixtures that no release has written")

// The player holds the game to the checksums in the file, so to play it to its end is the test.
func TestAStoredReplayOfTheTurningGameStillPlays(t *testing.T) {
	const file, ticks = "testdata/turning.replay", 180
	if *remake {
		m := open(t, match.Options{Players: 2, Record: file})
		run(t, m, ticks)
		if err := m.Close(); err != nil {
			t.Fatal(err)
		}
	}
	m := open(t, match.Options{Replay: file})
	if run(t, m, ticks); !m.Over() || m.World().Physics.Tick() != ticks || len(m.Players()) != 2 {
		t.Errorf("it ended on tick %d, with %d players", m.World().Physics.Tick(), len(m.Players()))
	}
}
