package components_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

func ExampleColliderData_MarshalJSON() {
	text, _ := json.Marshal(components.Circle(8).AsSensor())
	fmt.Println(string(text))
	// Output: [{"Size":{"X":16,"Y":16},"Radius":8,"Sensor":true}]
}

func throughJSON[T any](t *testing.T, value T) (back T) {
	t.Helper()
	text, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(text, &back)
	}
	if err != nil {
		t.Fatalf("%T: %v", value, err)
	}
	return back
}

func survivesJSON[T comparable](t *testing.T, values ...T) {
	t.Helper()
	for _, value := range values {
		if back := throughJSON(t, value); back != value {
			t.Errorf("%T: %v came back as %v", value, value, back)
		}
	}
}

func jsonTiles() []components.Tile {
	return []components.Tile{
		{}, components.SolidTile(), components.SlopeTile(components.TopLeft, 0.1, 0.7).Flipped(true, false),
		components.BoxTile(geom.R(0, 0.3, 1, 1)).OneWay(components.Up).WithSurfaceVel(geom.V(3, 0)).WithValue(-4),
		components.SolidTile().AsSensor().WithMaterial(components.MaterialData{}).WithLayers(components.LayersData{Member: 2, Mask: components.AllLayers}),
	}
}

func TestComponentsRoundTripThroughJSON(t *testing.T) {
	survivesJSON(t, geom.V(0.1, -1e20))
	survivesJSON(t, geom.R(0, 0.1, 2, 3))
	survivesJSON(t, components.ID(1<<62+1))
	survivesJSON(t, components.AxisY)
	survivesJSON(t, components.Up|components.Left)
	survivesJSON(t, components.Ice())
	survivesJSON(t, components.LayersData{Member: 1 << 63, Mask: components.AllLayers})
	survivesJSON(t, components.FrameData{Area: geom.R(0, 0, 9, 9), Gravity: geom.V(0, 1), Priority: -1})
	survivesJSON(t, components.JointData{A: 1, B: 2, AnchorB: geom.V(1, 2), Length: 0.3, Kind: components.RopeJoint, Broken: true})
	survivesJSON(t, components.JointData{B: 2, Stiffness: 0.1, Kind: components.PullJoint})
	survivesJSON(t, components.JointLimitData{Min: -0.1, Max: 20}, components.JointLimitData{Min: -math.MaxFloat64, Max: math.MaxFloat64})
	survivesJSON(t, components.MotorData{Speed: -0.1, MaxForce: math.MaxFloat64, Target: 3, Gain: 10})
	survivesJSON(t, components.CollideByKind, components.AlwaysCollide, components.NeverCollide)
	survivesJSON(t, jsonTiles()...)
	survivesJSON(t, components.Grid{})
	survivesJSON(t, components.TilemapData{})
	survivesJSON(t, components.ColliderData{}, components.Box(0.1, 16), components.Box(-1, 2), components.Capsule(3, 7), components.Compound(
		components.Slope(8, 4, components.BottomRight).Moved(geom.V(0.3, 1)).WithValue(9).AsHull(),
		components.Circle(2).AsSensor().WithMaterial(components.Rubber()).WithLayers(components.LayersData{Member: 4, Mask: 1})))
}

func TestTilemapsRoundTripThroughJSON(t *testing.T) {
	kinds := jsonTiles()
	grid, err := components.NewGrid(12.5, 40, 20, func(col, row int) components.Tile { return kinds[col*row/7%len(kinds)] })
	if err != nil {
		t.Fatal(err)
	}
	want := components.NewTilemap(grid, grid.Moved(geom.V(0.1, -30)))
	got := throughJSON(t, want)
	if got.Len() != 2 || got.Grid(1).Bounds() != want.Grid(1).Bounds() || throughJSON(t, grid).Bounds() != grid.Bounds() {
		t.Fatalf("got %d grids, the second at %v", got.Len(), got.Grid(1).Bounds())
	}
	for cell := range 40 * 20 {
		if col, row := cell%40, cell/40; got.Grid(1).Tile(col, row) != grid.Tile(col, row) {
			t.Fatalf("the tile at %d, %d differs", col, row)
		}
	}
}

func TestBadTilemapJSONIsRefusedAndChangesNothing(t *testing.T) {
	const huge = `{"TileSize":1,"Cols":8192,"Rows":8192,"Runs":[[67108864,0]]}`
	for text, want := range map[string]string{
		`{}`: "a tilemap",
		`[{"TileSize":16,"Cols":2,"Rows":1,"Runs":[[1,0]]}]`:                                  "fill 1 of 2",
		`[{"TileSize":16,"Cols":2,"Rows":1,"Runs":[[2,1]]}]`:                                  "does not fit",
		`[{"TileSize":0,"Cols":2,"Rows":1,"Runs":[[2,0]]}]`:                                   "tile size",
		`[{"TileSize":16,"Cols":1,"Rows":1,"Tiles":[{"Size":{"X":9,"Y":9}}],"Runs":[[1,1]]}]`: "within its cell",
		"[" + huge + "," + huge + "," + huge + "]":                                            "too large",
	} {
		before, _ := components.TilesFromText(16, "#")
		after := before
		if err := json.Unmarshal([]byte(text), &after); err == nil || !strings.Contains(err.Error(), want) || after != before {
			t.Errorf("%s: got %v, want an error with %q and no change", text, err, want)
		}
	}
}

func FuzzShapesFromJSON(f *testing.F) {
	f.Add(`[{"TileSize":16,"Cols":2,"Rows":1,"Tiles":[{"Size":{"X":1,"Y":1},"Offset":{"X":0.5,"Y":0.5}}],"Runs":[[1,1],[1,0]]}]`)
	f.Add(`[{"Size":{"X":16,"Y":16},"Radius":8,"Material":{"Friction":1}}]`)
	f.Add(`[{"Angle":1,"Polygon":[{"X":0},{"X":8},{"X":2,"Y":2},{"Y":8}]},{"Polyline":[{"X":0},{"X":8}]}]`)
	f.Add(`[{"Size":{"X":8,"Y":8},"Sensor":true,"Fluid":{"Density":1,"Flow":{"X":2}}}]`)
	f.Fuzz(func(t *testing.T, text string) {
		var collider components.ColliderData
		if json.Unmarshal([]byte(text), &collider) == nil && collider.Bounds().Size().Len() < 1e6 && len(collider.Parts()) != len(throughJSON(t, collider).Parts()) {
			t.Error("the collider lost a part")
		}
		var tilemap components.TilemapData
		if json.Unmarshal([]byte(text), &tilemap) == nil && tilemap.Len() != throughJSON(t, tilemap).Len() {
			t.Error("the tilemap lost a grid")
		}
	})
}
