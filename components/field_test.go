package components_test

import (
	"encoding/json"
	"os"
	"reflect"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// The file stands for games' own, and is never written again.
func TestStoredFluidsAndSurfacesAreReadAndWrittenAlike(t *testing.T) {
	type level struct {
		Colliders []components.ColliderData
		Tiles     []components.Tile
		Attractor components.AttractorData
	}
	river := components.FluidData{Density: 0.5, Drag: 2, Flow: geom.V(3, -4)}
	want := level{
		[]components.ColliderData{components.Circle(3).AsFluid(river), components.Box(8, 2).Turned(0.5).OneWay(components.Up).WithSurfaceVel(geom.V(5, 1))},
		[]components.Tile{components.SolidTile().AsFluid(river), components.SolidTile().WithOwnEvents()},
		components.AttractorData{Radius: 1, Gravity: 2, Falloff: 3, Center: geom.V(4, 5), Adds: true},
	}
	written, err := json.MarshalIndent(want, "", "\t")
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile("testdata/fluids.json")
	if err != nil {
		t.Fatal(err)
	}
	var read level
	if err := json.Unmarshal(text, &read); err != nil || !reflect.DeepEqual(read, want) || string(written)+"\n" != string(text) {
		t.Errorf("it reads as %+v (%v), and the same values are now written as\n%s", read, err, written)
	}
}

func TestFlowsAndFacesFollowAFlipOrATurn(t *testing.T) {
	river := components.FluidData{Drag: 1, Flow: geom.V(3, -4)}
	expectSame(t, "a flipped flow", components.SolidTile().AsFluid(river).Flipped(true, false).Fluid().Flow, geom.V(-3, -4))
	const quarter = 1.5707963267948966
	expectSame(t, "a turned flow", components.Box(4, 2).AsFluid(river).Turned(quarter).Fluid().Flow, geom.V(4, 3))
	expectSame(t, "a turned face", components.Box(4, 2).OneWay(components.Up).Turned(quarter).OneWayFaces(), components.Right)
	all := components.Up | components.Down | components.Left | components.Right
	expectSame(t, "a part that blocks on every face", components.Box(4, 2).OneWay(all), components.Box(4, 2))
}
