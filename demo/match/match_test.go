package match_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/match"
)

// open starts a match whose people play the drill.
func open(t *testing.T, options match.Options) match.Match {
	t.Helper()
	var m match.Match
	m, err := match.Open(options, func(nth int) game.Input { return game.Drill(nth, m.World().Physics.Tick()) })
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func run(t *testing.T, m match.Match, updates int) match.Result {
	t.Helper()
	for range updates {
		if err := m.Update(); err != nil {
			t.Fatal(err)
		}
	}
	return m.Result()
}

func rewind(t *testing.T, m match.Match, ticks uint64) match.Result {
	t.Helper()
	if err := m.(*match.Local).Rewind(ticks); err != nil {
		t.Fatal(err)
	}
	return m.Result()
}

func TestRewindReturnsToEarlierTicks(t *testing.T) {
	for _, syncTest := range []bool{false, true} {
		m := open(t, match.Options{Players: 2, SyncTest: syncTest})
		start, middle, end := m.Result(), run(t, m, 60), run(t, m, 40)
		if got := rewind(t, m, 40); got != middle {
			t.Errorf("rewound to %v, want %v", got, middle)
		}
		if got := run(t, m, 40); got != end {
			t.Errorf("played again to %v, want %v", got, end)
		}
		if got := rewind(t, m, 1000); got != start {
			t.Errorf("rewound past the start to %v, want %v", got, start)
		}
	}
}

func TestReplayEndsWhereTheRecordingDid(t *testing.T) {
	for players := 1; players <= game.MaxPlayers; players++ {
		file := filepath.Join(t.TempDir(), "replay")
		m := open(t, match.Options{Players: players, Record: file})
		run(t, m, 200)
		want := rewind(t, m, 50)
		if err := m.Close(); err != nil {
			t.Fatal(err)
		}
		replay := open(t, match.Options{Replay: file})
		if got := run(t, replay, 200); got != want || !replay.Over() || len(replay.Players()) != players {
			t.Errorf("%d players replayed to %v, want %v", len(replay.Players()), got, want)
		}
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	folder := t.TempDir()
	junk, missing := filepath.Join(folder, "junk"), filepath.Join(folder, "absent", "file")
	if err := os.WriteFile(junk, []byte("junk"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, options := range []match.Options{{Replay: junk}, {Replay: missing}, {Record: missing}, {Project: junk}, {Project: missing}} {
		name := filepath.Base(options.Replay + options.Record + options.Project)
		if _, err := match.Open(options, nil); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%+v gave the error %v", options, err)
		}
	}
}
