package components_test

import (
	"encoding/json"
	"os"
	"reflect"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// stored has a value of each type that components are made of.
type stored struct {
	Pos        geom.Vec2
	Aabb       geom.Rect
	Mount      components.ID
	Lock       []components.Axes
	Directions []components.Direction
	Material   components.MaterialData
	Layers     components.LayersData
	Frame      components.FrameData
	Joints     []components.JointData
	Colliders  []components.ColliderData
	Tiles      []components.Tile
	Tilemap    components.TilemapData
}

func storedValues(t *testing.T) stored {
	t.Helper()
	layers := components.LayersData{Member: 1 << 63, Mask: 5}
	tiles := []components.Tile{
		{},
		components.SolidTile(),
		components.SlopeTile(components.TopLeft, 0.25, 0.75),
		components.BoxTile(geom.R(0.125, 0.5, 1, 1)).OneWay(components.Up).WithSurfaceVel(geom.V(3, 1)).WithValue(-4),
		components.SolidTile().AsSensor().WithMaterial(components.Rubber()).WithLayers(layers),
	}
	grid, err := components.NewGrid(12, 4, 3, func(col, row int) components.Tile { return tiles[col/2+row+row/2] })
	if err != nil {
		t.Fatal(err)
	}
	return stored{
		Pos: geom.V(0.1, -1e20), Aabb: geom.R(1, 2, 3, 4), Mount: 1<<62 - 1,
		Lock:       []components.Axes{components.AxisX, components.AxisY},
		Directions: []components.Direction{components.Up, components.Down, components.Left, components.Right},
		Material:   components.Rubber(), Layers: layers,
		Frame: components.FrameData{Area: geom.R(1, 2, 8, 9), Gravity: geom.V(3, 4), Priority: -1},
		Joints: []components.JointData{
			{Kind: components.FixedJoint}, {Kind: components.DistanceJoint}, {Kind: components.RopeJoint},
			{
				Kind: components.SpringJoint, A: 1, B: 2, AnchorA: geom.V(3, 4), AnchorB: geom.V(5, 6),
				Length: 7, Stiffness: 8, Damping: 9, BreakForce: 10, Broken: true,
			},
		},
		Colliders: []components.ColliderData{
			{}, components.Box(3, 0.1), components.Circle(4), components.Capsule(4, 10), components.RoundedBox(8, 6, 1.5),
			components.Slope(8, 4, components.BottomLeft), components.Slope(8, 4, components.BottomRight),
			components.Slope(8, 4, components.TopLeft), components.Slope(8, 4, components.TopRight),
			components.Compound(
				components.Box(20, 10).Moved(geom.V(1, -2)).AsHull().WithMaterial(components.MaterialData{}),
				components.Circle(3).AsSensor().WithValue(9).WithLayers(layers),
			),
		},
		Tiles: tiles, Tilemap: components.NewTilemap(grid, grid.Moved(geom.V(48, -6))),
	}
}

// The first release wrote the file. It stands for games' own files, so it is never written again.
func TestJSONOfTheFirstReleaseIsReadAndWrittenAlike(t *testing.T) {
	text, err := os.ReadFile("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	var read stored
	if err := json.Unmarshal(text, &read); err != nil {
		t.Fatal(err)
	}
	want := storedValues(t)
	if !reflect.DeepEqual(read, want) {
		t.Errorf("it reads as\n%+v\nwant\n%+v", read, want)
	}
	written, err := json.MarshalIndent(want, "", "\t")
	if err != nil || string(written)+"\n" != string(text) {
		t.Errorf("the same values are now written as\n%s\nwith the error %v", written, err)
	}
}

// This file too stands for games' own, and is never written again.
func TestStoredOutlinesAndAnglesAreReadAndWrittenAlike(t *testing.T) {
	want := []components.ColliderData{
		components.Polygon(geom.V(0, 0), geom.V(8, 0), geom.V(2, 2), geom.V(0, 8)).WithValue(3),
		components.Polyline(geom.V(0, 0), geom.V(8, 4), geom.V(20, 0)).Turned(0.5),
		components.Capsule(4, 10).Moved(geom.V(3, 0)).Turned(-2),
	}
	written, err := json.MarshalIndent(want, "", "\t")
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile("testdata/outlines.json")
	if err != nil {
		t.Fatal(err)
	}
	var read []components.ColliderData
	if err := json.Unmarshal(text, &read); err != nil || !reflect.DeepEqual(read, want) || string(written)+"\n" != string(text) {
		t.Errorf("it reads as %+v (%v), and the same values are now written as\n%s", read, err, written)
	}
}
