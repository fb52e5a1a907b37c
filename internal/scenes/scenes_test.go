package scenes_test

import (
	"testing"

	"github.com/ballast/ballast/internal/scenes"
)

func named(tb testing.TB, name string) scenes.Scene {
	tb.Helper()
	s, err := scenes.Named(name)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

// The checksums come from an independent implementation of the scenes.
func TestChecksums(t *testing.T) {
	for want, s := range map[string]scenes.Scene{
		"5907af4133f7": scenes.Swarm(1000),
		"d44f721c9b6c": scenes.Swarm(5000),
		"2edcb039eec4": scenes.Swarm(25000),
		"d3abfc634b48": scenes.Swarm(100000),
		"56f4b156d1de": scenes.Pile(1000),
		"219f26a79da6": scenes.Pile(10000),
		"2eae1ff8dcc0": scenes.Brick(1000),
		"2ce13241cf68": scenes.Brick(10000),
		"9305982a9a31": scenes.Sleepy(10000),
		"9cd14417c1d3": scenes.Tower(5),
		"87d565f22549": scenes.Tower(20),
		"77d4581d58db": scenes.Tower(100),
		"1298f7b23ea7": scenes.Ratio(),
		"3f74a4e29633": scenes.Bullets(0),
	} {
		if got := s.Checksum(); got != want {
			t.Errorf("%s has the checksum %s, want %s", s.Name, got, want)
		}
	}
}
