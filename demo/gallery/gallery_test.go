package gallery_test

import (
	"strings"
	"testing"

	"github.com/ballast/ballast/demo/gallery"
)

func TestEachSceneStepsWithNoDisplay(t *testing.T) {
	seen := map[uint64]string{}
	for _, name := range gallery.Names() {
		g, err := gallery.New(name)
		if err != nil {
			t.Fatal(err)
		}
		g.Step()
		g.Step()
		if g.Tick() != 2 {
			t.Errorf("%s is at tick %d after two steps", name, g.Tick())
		}
		if other, ok := seen[g.Checksum()]; ok {
			t.Errorf("%s has the checksum of %s", name, other)
		}
		seen[g.Checksum()] = name
	}
}

func TestAnUnknownSceneIsRefused(t *testing.T) {
	if _, err := gallery.New("stax"); err == nil || !strings.Contains(err.Error(), "stacks") {
		t.Errorf("got %v", err)
	}
}
