package assets_test

import (
	"encoding/json"
	"image"
	"testing"

	"github.com/ballast/ballast/assets"
)

// These tests hold what the demo relies on and an edit in LDtk could break.

type level struct {
	Identifier     string
	PxWid, PxHei   int
	LayerInstances []struct{ EntityInstances []entity }
}

type entity struct {
	Identifier    string     `json:"__identifier"`
	Pivot         [2]float64 `json:"__pivot"`
	Px            [2]int
	Width, Height int
}

func findLevel(t *testing.T, name string) level {
	t.Helper()
	data, err := assets.FS.ReadFile(assets.Project)
	if err != nil {
		t.Fatal(err)
	}
	var project struct{ Levels []level }
	if err := json.Unmarshal(data, &project); err != nil {
		t.Fatal(err)
	}
	for _, l := range project.Levels {
		if l.Identifier == name {
			return l
		}
	}
	t.Fatalf("no level is named %s", name)
	return level{}
}

// rects returns the bounds of each entity of one kind.
func (l level) rects(kind string) []image.Rectangle {
	var rects []image.Rectangle
	for _, layer := range l.LayerInstances {
		for _, e := range layer.EntityInstances {
			if e.Identifier == kind {
				corner := image.Pt(e.Px[0]-int(e.Pivot[0]*float64(e.Width)), e.Px[1]-int(e.Pivot[1]*float64(e.Height)))
				rects = append(rects, image.Rect(0, 0, e.Width, e.Height).Add(corner))
			}
		}
	}
	return rects
}

func TestShipsHoldWhatTheGameNeeds(t *testing.T) {
	for _, want := range []struct {
		level, kind string
		count       int
	}{
		{"Hauler", "Player", 2},
		{"Hauler", "Terminal", 5},
		{"Hauler", "Crate", 5},
		{"Hauler", "Lift", 1},
		{"Hauler", "Hold", 1},
		{"Derelict", "Cargo", 3},
		{"Salvager", "Player", 2},
		{"Salvager", "Terminal", 1},
		{"Salvager", "Hold", 1},
		{"Salvager", "Socket", 1},
		{"Wreck", "Cargo", 3},
		{"Wreck", "Thruster", 1},
	} {
		if got := len(findLevel(t, want.level).rects(want.kind)); got != want.count {
			t.Errorf("%s has %d of %s, want %d", want.level, got, want.kind, want.count)
		}
	}
}

func TestHatchesMeetWhenShipsStandSideBySide(t *testing.T) {
	hatch := func(l level) image.Rectangle {
		hatches := l.rects("Hatch")
		if len(hatches) != 1 {
			t.Fatalf("%s has %d hatches, want 1", l.Identifier, len(hatches))
		}
		return hatches[0]
	}
	hauler := findLevel(t, "Hauler")
	want := hatch(hauler).Add(image.Pt(16, 0))
	for _, name := range []string{"Derelict", "Wreck", "Outpost"} {
		other := findLevel(t, name)
		if got := hatch(other).Add(image.Pt(hauler.PxWid, hauler.PxHei-other.PxHei)); got != want {
			t.Errorf("with bottom edges level, the hatch of %s is at %v, want %v", name, got, want)
		}
	}
}
